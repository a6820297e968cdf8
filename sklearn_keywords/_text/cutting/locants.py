"""Keep the 5 of 5-羟色胺 and the α of α-淀粉酶 with their word."""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.fusing import fuse_runs, keys_of_runs
from sklearn_keywords._text.prose.page import Page
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_HYPHENS = [ord(char) for char in "-\u2010\u2011\uff0d"]
# Before a commoner word, a digit numbers an item of a list: 1-概述.
_LEAST_RARITY = 0.8


def join_locants(tokens: Ragged, page: Page, forms: Array, is_cut: Array) -> Ragged:
    """Fuse one digit or letter, a hyphen and a Chinese noun, unless the user cut."""
    rows = tokens.rows
    first = ((rows["size"] == 1) & (rows["flags"] & r.HAN == 0))[:-1].nonzero()[0]
    docs = tokens.ptr.searchsorted(first, "right") - 1
    mark = rows[first]
    word = rows[first + 1]
    is_rare = forms["rarity"][word["term"]] >= _LEAST_RARITY
    first = first[
        np.isin(page.codes[page.starts[docs] + mark["end"]], _HYPHENS)
        & (first + 1 < tokens.ptr[docs + 1])
        & (word["start"] == mark["end"] + 1)
        & (word["word_class"] >= c.HAN_NOUN)
        & (word["word_class"] <= c.HAN_VERBAL_NOUN)
        & (is_rare | (mark["flags"] & r.NUMERIC == 0))
        & ~is_cut[docs]
    ]
    if not len(first):
        return tokens
    lengths = np.full(len(first), 2)
    keys, sizes = keys_of_runs(rows, first, lengths)
    rows["flags"][first] &= ~np.uint16(r.NUMERIC)
    return fuse_runs(
        tokens,
        first,
        lengths,
        key=keys,
        size=sizes,
        word_class=c.HAN_NOUN,
        term=len(forms) - 1,
    )
