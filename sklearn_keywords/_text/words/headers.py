"""The main language and the title of each document."""

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_LONGEST_TITLE = 50


_LONGEST_UNTITLED_NOTE = 30


@kernel
def _read_headers(
    tokens: Array,
    token_ptr: Array,
    spaced: Array,
    english: int,
    chinese: int,
    headers: Array,
) -> None:
    """Find each document's main language and the length of its title."""
    for doc in range(len(headers)):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        lead = 0
        for i in range(start, stop):
            # Chinese writers quote more Latin words than the reverse.
            flags = tokens[i]["flags"]
            lead += 2 if flags & r.HAN else (0 if flags & r.NUMERIC else -1)
        line = 0
        heading = 0
        prose = 0
        for i in range(start + 1, stop):
            flags = tokens[i]["flags"]
            if i - start > _LONGEST_TITLE:
                break
            if flags & r.LINE_END:
                line = i - start
                break
            prose |= flags & r.PERIOD
            if flags & r.HEADING_END and not heading and not prose:
                heading = i - start
        if not line:
            line = stop - start if stop - start <= _LONGEST_UNTITLED_NOTE else heading
        headers[doc]["language"] = (
            chinese if lead > 0 and spaced[doc] == english else spaced[doc]
        )
        headers[doc]["title_length"] = line


def read_headers(tokens: Ragged, languages: Array, chosen: str) -> Array:
    """Return a HEADER for each document, given the `languages` of its spaced words."""
    headers = np.empty(len(languages), r.HEADER)
    _read_headers(
        *tokens, languages, LANGUAGES["en"].number, LANGUAGES["zh"].number, headers
    )
    if chosen != "auto":
        headers["language"] = LANGUAGES[chosen].number
    return headers
