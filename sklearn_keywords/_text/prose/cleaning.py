"""Run the patterns of markup over a page, each where its cue is."""

import re
from functools import cache

import numpy as np

from sklearn_keywords._text.prose.html import read_html
from sklearn_keywords._text.prose.lines import mend_lines
from sklearn_keywords._text.prose.page import Page
from sklearn_keywords._text.prose.rules import LONG_RUN, LONG_RUN_LENGTH, MARKUP
from sklearn_keywords._text.strings import encode
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

_PLANE = 0x10000


@kernel
def _find_cues(
    codes: Array, starts: Array, cues: Array, long_run: int, found: Array
) -> None:
    """Write for each document a bit for each pattern whose cue it holds.

    `cues` is (2, 65536): the bits of the patterns that a character is the first of a
    cue of, and the second. `long_run` has the bit of the pattern whose cue is a long
    run of its first characters.
    """
    for doc in range(len(found)):
        bits, run, longest = 0, 0, 0
        for i in range(starts[doc], starts[doc + 1] - 1):
            bits |= cues[0, codes[i] & 0xFFFF] & cues[1, codes[i + 1] & 0xFFFF]
            run = (run + 1) * (cues[0, codes[i] & 0xFFFF] & long_run != 0)
            longest = max(longest, run)
        found[doc] = bits | long_run * (longest >= LONG_RUN_LENGTH)


@cache
def _cues() -> tuple[Array, int]:
    cues, long_run = np.zeros((2, _PLANE), np.int64), 0
    for place, markup in enumerate(MARKUP):
        long_run |= (markup.cue == LONG_RUN) << place
        for row, chars in zip(cues, markup.cue, strict=True):
            row[encode(chars) if chars else slice(None)] |= 1 << place
    cues[1] &= ~long_run
    return cues, long_run


@cache
def _pattern(place: int) -> re.Pattern[str]:
    return re.compile(MARKUP[place].pattern, re.VERBOSE)


def clean(page: Page, is_uncut: Array, reads_markup: bool) -> None:
    if reads_markup:
        _remove_markup(page, is_uncut)
    mend_lines(page)


def _remove_markup(page: Page, is_uncut: Array) -> None:
    found = np.empty(len(page.edited), np.int64)
    _find_cues(page.codes, page.starts, *_cues(), found)
    found *= is_uncut
    present, starts = int(np.bitwise_or.reduce(found)), page.starts.tolist()
    while present:
        place = (present & -present).bit_length() - 1
        present &= present - 1
        pattern, action = _pattern(place), MARKUP[place].action
        for doc in (found & 1 << place).nonzero()[0].tolist():
            start, end = starts[doc], starts[doc + 1] - 1
            for match in pattern.finditer(page.text, start, end):
                page.edited[doc] = True
                if action is None:
                    read_html(page, start, end)
                    break
                action(page, match)
