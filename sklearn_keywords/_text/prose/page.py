"""The text of a batch as an array that can be overwritten."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.strings import decode, encode
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

#: Invisible, so that the words on both sides join.
SKIP = 0x2064
#: Invisible too, but a part of the span of the word before it.
ENTITY_REST = 0x2063
#: No phrase crosses it.
BREAK = ord("|")
#: No phrase crosses it, and it ends a line for certain.
PARAGRAPH = 0x2029
PADDING = 4


class Draft:
    """One document while it is cleaned.

    `codes` is a view of that document alone, so no offset can reach another one.
    """

    def __init__(self, text: str, codes: Array) -> None:
        self.codes = codes
        self.asides: list[tuple[int, int]] = []
        self.is_edited = False
        self._text: str | None = text

    @property
    def text(self) -> str:
        """The document as it now is. Ask once for each pass, not after each edit."""
        if self._text is None:
            self._text = decode(self.codes)
        return self._text

    def fill(self, start: int, end: int, code: int) -> None:
        self.codes[start:end] = code
        self.is_edited = True
        self._text = None

    def skip(self, start: int, end: int) -> None:
        """Remove markup that may stand inside a phrase."""
        self.fill(start, end, SKIP)

    def blank(self, start: int, end: int) -> None:
        """Remove something that no phrase goes on across."""
        has_lines = ord("\n") in self.codes[start:end]
        self.fill(start, end, PARAGRAPH if has_lines else BREAK)

    def put(self, place: int, char: str) -> None:
        self.fill(place, place + 1, ord(char))

    def set_aside(self, start: int, end: int) -> None:
        """Keep words that may be no prose, and let them rank lower."""
        self.asides.append((start, end))


class Page:
    """All documents of a batch, each followed by a NUL, with more NULs at both ends.

    A kernel can therefore always look a few characters ahead or behind.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        padding = "\0" * PADDING
        self._texts = texts
        self._asides: list[tuple[int, int]] = []
        self.text = padding + "\0".join(texts) + "\0" + padding
        self.codes = encode(self.text)
        sizes = (len(text) + 1 for text in texts)
        #: Where each document starts, and where the last one's NUL ends.
        self.starts = np.fromiter(accumulate(sizes, initial=PADDING), np.int32)
        self.edited = np.zeros(len(texts), bool)

    def _own_codes(self, doc: int) -> Array:
        return self.codes[self.starts[doc] : self.starts[doc + 1] - 1]

    def draft(self, doc: int) -> Draft:
        """Return a document to edit, with the text that the user gave."""
        return Draft(self._texts[doc], self._own_codes(doc))

    def accept(self, doc: int, draft: Draft) -> None:
        """Note what was done to a document's draft."""
        self.edited[doc] |= draft.is_edited
        offset = int(self.starts[doc])
        size = len(draft.codes)
        self._asides += [
            (offset + min(start, size), offset + min(end, size))
            for start, end in draft.asides
        ]

    def mark_asides(self, tokens: Ragged) -> None:
        """Flag the tokens that start in an aside. No phrase crosses its edges."""
        if not self._asides:
            return
        starts = tokens.rows["start"] + self.starts[tokens.owners()]
        flags = tokens.rows["flags"]
        for first, end in starts.searchsorted(self._asides).tolist():
            flags[first:end] |= r.ASIDE
            flags[first : first + 1] |= r.PAUSE
            flags[end : end + 1] |= r.PAUSE

    def prose(self) -> list[str]:
        """Return each document as it now is."""
        texts = list(self._texts)
        for doc in self.edited.nonzero()[0].tolist():
            texts[doc] = decode(self._own_codes(doc))
        return texts
