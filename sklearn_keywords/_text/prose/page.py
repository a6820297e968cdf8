"""The text of a batch as an array that can be overwritten."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text.strings import decode, encode
from sklearn_keywords._utils.ragged import Ragged

#: Invisible: the words on both sides join. The second is also a part of the first's
#: span.
SKIP, ENTITY_REST = 0x2064, 0x2063
#: No phrase crosses these. The second also ends a line for certain.
BREAK, PARAGRAPH = ord("|"), 0x2029
PADDING = 4


class Page:
    """All documents of a batch, each followed by a NUL, with more NULs at both ends.

    A kernel can therefore always look a few characters ahead or behind.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        padding = "\0" * PADDING
        self._texts = texts
        self.text = padding + "\0".join(texts) + "\0" + padding
        self.codes = encode(self.text)
        sizes = (len(text) + 1 for text in texts)
        #: Where each document starts, and where the last one's NUL ends.
        self.starts = np.fromiter(accumulate(sizes, initial=PADDING), np.int32)
        self.edited = np.zeros(len(texts), bool)
        #: Stretches whose words can be columns, but no keywords.
        self.muted: list[tuple[int, int]] = []

    def extent(self, doc: int) -> tuple[int, int]:
        return int(self.starts[doc]), int(self.starts[doc + 1]) - 1

    def skip(self, start: int, end: int) -> None:
        self.codes[start:end] = SKIP

    def blank(self, start: int, end: int) -> None:
        has_lines = self.text.find("\n", start, end) >= 0
        self.codes[start:end] = PARAGRAPH if has_lines else BREAK

    def mute(self, start: int, end: int) -> None:
        self.muted.append((start, end))

    def mark_asides(self, tokens: Ragged) -> None:
        """Make stop words of the tokens that start in the muted stretches."""
        if not self.muted:
            return
        starts = tokens.rows["start"] + self.starts[tokens.owners()]
        for first, end in starts.searchsorted(self.muted).tolist():
            classes = tokens.rows["word_class"][first:end]
            classes[classes != c.BANNED] = c.STOP

    def prose(self) -> list[str]:
        """Return each document as it now is."""
        texts = list(self._texts)
        for doc in self.edited.nonzero()[0].tolist():
            texts[doc] = decode(self.codes[slice(*self.extent(doc))])
        return texts
