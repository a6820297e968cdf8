"""HTML, cut into tags and text by the standard's rules."""

from typing import Any

from sklearn_keywords._text.prose.page import BREAK, PARAGRAPH, SKIP, Page

# These stand inside a word or a phrase. Any other element ends one.
_INLINE = frozenset(
    [
        "a",
        "abbr",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "del",
        "dfn",
        "em",
        "font",
        "i",
        "ins",
        "kbd",
        "mark",
        "nobr",
        "q",
        "s",
        "samp",
        "small",
        "span",
        "strike",
        "strong",
        "sub",
        "time",
        "tt",
        "u",
        "var",
        "wbr",
        "code",
    ]
)
_PAUSES = frozenset(["img", "sup", "input", "button", "label"])
# Inside these a line break in the source is white space.
_FLOWING = frozenset(
    ["p", "h1", "h2", "h3", "h4", "h5", "h6", "li", "td", "th", "title", "body", "html"]
)
_NOT_PROSE = frozenset(
    ["script", "style", "svg", "math", "template", "pre", "noscript", "rt"]
)
_KNOWN = (
    _INLINE
    | _PAUSES
    | _FLOWING
    | _NOT_PROSE
    | {"div", "table", "tr", "option", "video"}
)

#: A tag that prose such as "if x<y then z>0" cannot be mistaken for.
SURE_TAG = r"""< (?: /? [a-z][\w:-]{0,30} \s{0,9} /? > | !-- | !doctype | \?xml
    | [a-z][\w:-]{0,30} (?: \s+ [\w:-]+ ){1,3}+ =["']
    | [a-z][\w:-]{0,30} (?: \s+ [\w:-]+ = [^\s<>]+ ){1,20}+ \s* /? > )"""


def _is_prose(tag: Any) -> bool:
    """Tell the "<y and z>" of a comparison from a tag, whose attributes have values."""
    values = [value for _, value in tag.attrs]
    n_bare = sum(not value for value in values)
    return 2 * n_bare > len(values) + (6 if tag.tag in _KNOWN else 0)


def read_html(page: Page, start: int, end: int) -> None:
    """Overwrite the tags, comments and scripts of one document."""
    from turbohtml import TokenType, tokenize

    # On one line, a token's column is its offset.
    source = page.text[start:end].replace("\n", " ").replace("\r", " ")
    hidden: tuple[str, int] | None = None  # the element being skipped, and its start
    flowing, position = 0, start
    for token in tokenize(source, capture_source=True):
        if token.source is None:
            continue
        opens, name = token.type == TokenType.START_TAG, token.tag
        if opens and " " in token.source and _is_prose(token):
            continue
        first = start + token.col
        if flowing and page.text.find("\n", position, first) >= 0:
            text = page.codes[position:first]
            text[(text == ord("\n")) | (text == ord("\r"))] = ord(" ")
        position = first + len(token.source)
        if hidden and name == hidden[0] and not opens:
            first, hidden = hidden[1], None
        elif not hidden and opens and name in _NOT_PROSE and not token.self_closing:
            hidden = name, first
        if name in _FLOWING:
            flowing = max(flowing + (1 if opens else -1), 0)
        is_inline = name is None or name in _INLINE or name == "rt"
        page.codes[first:position] = (
            SKIP if is_inline else BREAK if name in _PAUSES else PARAGRAPH
        )
    if hidden and hidden[0] in ("script", "style"):
        page.blank(hidden[1], end)
