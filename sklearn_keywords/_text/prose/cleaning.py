"""Take each document of a page through the steps that it needs.

A step runs only on documents that hold its *cue*, a pair of characters, so plain text
pays for one pass.
"""

from collections.abc import Callable
from functools import cache
from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._text.prose import addresses, asides, formats, latex, typography
from sklearn_keywords._text.prose.captions import remove_caption_marks
from sklearn_keywords._text.prose.html import decode_entities
from sklearn_keywords._text.prose.lines import mend_lines
from sklearn_keywords._text.prose.page import Draft, Page
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

_ANY = ""
_PLANE = 0x10000


class _Step(NamedTuple):
    apply: Callable[[Draft], None]
    #: Each is any of its first characters, followed by any of its second.
    cues: list[tuple[str, str]]


# A long run of these characters is a cue too.
_ENCODED_DATA = _Step(addresses.remove_encoded_data, [("\n", "M"), ("\x1b", "[")])
_RUN_CHARACTERS = ascii_letters + digits + "+/"

_MARKUP_STEPS = [
    _Step(remove_caption_marks, [("<", digits + "c")]),
    _Step(
        formats.read_format,
        [
            ("<", ascii_letters + "/!?"),
            ("`*", _ANY),
            ("]", "(:["),
            ("~", "~"),
            ("_", ascii_letters),
            ("#", " "),
            ("\\", ascii_letters),
        ],
    ),
    _Step(latex.remove_formulas, [("$", _ANY), ("\\", "[(")]),
    _Step(decode_entities, [("&", ascii_letters + "#")]),
    _Step(
        addresses.remove_addresses,
        [(":：", "/／"), ("@", _ANY), ("wW", "."), (".", "coeg")],
    ),
    _Step(addresses.remove_dois, [(digits, "/")]),
    _ENCODED_DATA,
    _Step(asides.mark_hashtags, [("#", _ANY)]),
    _Step(asides.mark_tags, [("@[", _ANY), ("图频", ")）】:：")]),
    _Step(asides.mark_chinese_credits, [("记通编", "者讯辑"), ("日报网", "电专讯")]),
    _Step(asides.mark_english_credits, [("B", "yY"), (")", " ")]),
]
_TYPOGRAPHY_STEPS = [
    _Step(typography.respell, [("".join(typography.RESPELT), _ANY)]),
    _Step(typography.join_hyphenated, [("-", "\r\n")]),
]
_STEPS = _MARKUP_STEPS + _TYPOGRAPHY_STEPS
_CUES = [(step, cue) for step in _STEPS for cue in step.cues]
_RUN_BIT = 1 << len(_CUES)


@kernel
def _find_cues(codes: Array, starts: Array, table: Array, found: Array) -> None:
    """Write for each document a bit for each cue that it holds.

    `table` is (2, 65536): the bits of the cues that a character is the first of, and
    the second of.
    """
    for doc in range(len(found)):
        bits = 0
        run = 0
        longest_run = 0
        for i in range(starts[doc], starts[doc + 1] - 1):
            as_first = table[0, codes[i] & 0xFFFF]
            bits |= as_first & table[1, codes[i + 1] & 0xFFFF]
            run = (run + 1) * (as_first & _RUN_BIT != 0)
            longest_run = max(longest_run, run)
        found[doc] = bits | _RUN_BIT * (longest_run >= addresses.SHORTEST_DATA)


@cache
def _cue_table() -> Array:
    table = np.zeros((2, _PLANE), np.int64)
    for place, (_, cue) in enumerate(_CUES):
        for row, chars in zip(table, cue, strict=True):
            row[encode(chars) if chars else slice(None)] |= 1 << place
    table[0, encode(_RUN_CHARACTERS)] |= _RUN_BIT
    return table


@cache
def _steps_with_bits(reads_markup: bool) -> list[tuple[_Step, int]]:
    """Return the steps to take, each with the bits of its cues."""
    return [
        (
            step,
            sum(1 << place for place, (owner, _) in enumerate(_CUES) if owner is step)
            | _RUN_BIT * (step is _ENCODED_DATA),
        )
        for step in (_STEPS if reads_markup else _TYPOGRAPHY_STEPS)
    ]


def clean(page: Page, is_uncut: Array, reads_markup: bool) -> None:
    """Clean the documents that are `is_uncut`; a list of tokens is taken as it is."""
    found = np.empty(len(is_uncut), np.int64)
    _find_cues(page.codes, page.starts, _cue_table(), found)
    for doc in (found * is_uncut).nonzero()[0].tolist():
        cues = int(found[doc])
        draft = page.draft(doc)
        for step, bits in _steps_with_bits(reads_markup):
            if cues & bits:
                step.apply(draft)
        page.accept(doc, draft)
    mend_lines(page, is_uncut)
