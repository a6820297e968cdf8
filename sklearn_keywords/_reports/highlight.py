"""Show a text with its keywords marked."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from sklearn_keywords._ranking.keywords import Keyword
from sklearn_keywords._utils.errors import InputError

# A letter or digit of a spaced language: "art" is not in "start".
_LETTER = r"[^\W_\u2e80-\ud7ff\uf900-\ufaff\U00020000-\U0003ffff]"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def _occurrences(text: str, keyword: str | Keyword) -> list[tuple[int, int]]:
    if isinstance(keyword, Keyword):
        if any(not 0 <= start < end <= len(text) for start, end in keyword.spans):
            raise ValueError(f"The spans of {keyword.text!r} lie outside this text.")
        return keyword.spans or _occurrences(text, keyword.text)
    if not isinstance(keyword, str):
        raise InputError(
            f"keywords holds the {type(keyword).__name__} {keyword!r:.50}. Pass one "
            "document's keywords, such as extractor.extract([text])[0]."
        )
    if not (keyword := keyword.strip()):
        return []
    before = f"(?<!{_LETTER})" if re.match(_LETTER, keyword[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, keyword[-1]) else ""
    words = r"\s+".join(map(re.escape, keyword.split()))
    return [
        match.span()
        for match in re.finditer(before + words + after, text, re.IGNORECASE)
    ]


@dataclass(frozen=True)
class Highlighted:
    """A text with marked spans, which a notebook shows as HTML."""

    text: str
    spans: list[tuple[int, int]]

    def _marked(self, opening: str, closing: str, escape: bool) -> str:
        cuts = [0, *(offset for span in self.spans for offset in span), len(self.text)]
        pieces = [self.text[start:end] for start, end in pairwise(cuts)]
        pieces = list(map(html.escape, pieces)) if escape else pieces
        pieces[1::2] = [opening + piece + closing for piece in pieces[1::2]]
        return _NOT_TEXT.sub("\ufffd", "".join(pieces))

    def _repr_html_(self) -> str:
        # The classes keep a notebook from reading "$5 or $6" as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
            f"{self._marked('<mark>', '</mark>', escape=True)}</div>"
        )

    def __repr__(self) -> str:
        return self._marked("[", "]", escape=False)


def highlight(text: str, keywords: Iterable[str | Keyword]) -> Highlighted:
    """Mark keywords in a text, for display in a notebook.

    Parameters
    ----------
    text : str
        The document. It is escaped, so markup in it stays text.
    keywords : list of str or of Keyword
        A string is found whatever its case. A :class:`Keyword` from `extract`
        brings its spans, which cover plurals and other spellings too. Keywords
        that overlap become one mark.

    Returns
    -------
    object
        Its ``_repr_html_`` wraps each keyword in ``<mark>``.

    Examples
    --------
    >>> from sklearn_keywords import highlight
    >>> highlight("Crude oil prices rose.", ["crude oil", "oil prices"])
    [Crude oil prices] rose.
    """
    if not isinstance(text, str) or isinstance(keywords, str | Keyword):
        raise InputError("highlight takes one string and a list of its keywords.")
    merged: list[tuple[int, int]] = []
    for start, end in sorted(
        span for keyword in keywords for span in _occurrences(text, keyword)
    ):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return Highlighted(text, merged)
