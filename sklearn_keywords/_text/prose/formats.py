"""Decide once which format a document has, on evidence that prose does not show."""

import re

from sklearn_keywords._text.prose.html import read_html
from sklearn_keywords._text.prose.latex import read_latex
from sklearn_keywords._text.prose.markdown import read_markdown
from sklearn_keywords._text.prose.page import Draft

_is_whole_page = re.compile(r"[\s\ufeff]*+<(?:!doctype|html|\?xml)\b", re.I).match
_opens_with_tag = re.compile(r"[\s\ufeff]*+<[A-Za-z!]").match
# An end tag, an attribute, a tag that needs no end, a comment, or CDATA.
_has_tag = re.compile(
    r"""< (?: /[a-z][\w:-]* \s*+ >
    | [a-z][\w:-]*+ (?: \s+ [\w:-]++ ){0,3} \s+ (?: [\w:-]++ = [^\s=] | data- )
    | (?: br | hr | p | li | rt ) \s*+ > | [a-z][\w:-]*+ \s*+ />
    | !-- | !\[CDATA\[ )""",
    re.IGNORECASE | re.VERBOSE,
).search
# A fence, a heading, a link, or the definition of one.
_has_markdown_structure = re.compile(
    r"```|~~~|\]\(|\]: |\n#{1,6} \S|\A#{1,6} \S"
).search
# A code span or emphasis. `re` finds a pattern fast if it starts with one character.
_MARKDOWN_SPANS = [
    re.compile(pattern).search
    for pattern in (
        r"`[^`\n]+`",
        r"\*[^\s*][^*\n]*\*",
        r"_(?<!\w_)(?!_[a-z]\w{0,40}__)_?[A-Za-z][^_\n]*_",  # but not __init__
    )
]
_has_latex = re.compile(
    r"""\\ (?: begin | (?:sub)*section | emph | text[a-z]{2} | cite[a-z]* | [a-z]*ref
    | label | frac | math[a-z]{2,4} | documentclass | usepackage ) \*? [{\[]""",
    re.VERBOSE,
).search


def _is_markdown(text: str) -> bool:
    if _has_markdown_structure(text):
        return True
    # In a piece of HTML, a star or a backtick is just a character.
    is_html = _opens_with_tag(text) and _has_tag(text)
    return not is_html and any(has_span(text) for has_span in _MARKDOWN_SPANS)


def read_format(draft: Draft) -> None:
    """Remove the markup of HTML, Markdown or LaTeX, if the document is one of them."""
    if _is_whole_page(draft.text):
        read_html(draft)
        return
    if _is_markdown(draft.text):
        read_markdown(draft)
    # Markdown may hold either of the others, outside its code, which is gone by now.
    if _has_tag(draft.text):
        read_html(draft)
    elif _has_latex(draft.text):
        read_latex(draft)
