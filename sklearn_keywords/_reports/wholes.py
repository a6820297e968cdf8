"""Grow a Chinese term into the longer one that it is nearly always a piece of.

An extractor that reads each document alone cannot know that 王者 is a piece of
王者荣耀. A report on the whole corpus can.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.characters import normal_characters
from sklearn_keywords._text.cutting.wholeness import Wholeness
from sklearn_keywords._utils.ragged import Ragged

_REACH = 4  # words to each side
_LEAST_USES = 5
_LEAST_SHARE = 0.45
_LEAST_BOUND = 0.8
#: More uses of one term tell nothing new.
MOST_USES = 50


class Neighbours(NamedTuple):
    """The text that a keyword could grow into, at its first use in one document."""

    before: str
    after: str


def neighbours_of(batch: Batch, keywords: Ragged) -> list[Neighbours]:
    """Return the Chinese words on both sides of each keyword, up to any pause."""
    tokens = batch.tokens.rows
    is_word = (tokens["flags"] & r.HAN > 0) & (tokens["word_class"] != c.BANNED)
    joins = is_word & np.roll(is_word, 1) & (tokens["flags"] & (r.PAUSE | r.SPACE) == 0)
    edges = np.append((~joins).nonzero()[0], len(tokens))
    docs = keywords.owners()
    first = batch.tokens.ptr[docs] + keywords.rows["token"]
    last = first + keywords.rows["length"] - 1
    left = np.maximum(edges[edges.searchsorted(first, "right") - 1], first - _REACH)
    right = np.minimum(edges[edges.searchsorted(last, "right")] - 1, last + _REACH)
    starts = tokens["start"]
    ends = tokens["end"]
    places = np.column_stack(
        [docs, starts[left], starts[first], ends[last], ends[right]]
    )
    return [
        Neighbours(batch.texts[doc][before:start], batch.texts[doc][end:after])
        for doc, before, start, end, after in places.tolist()
    ]


def _constant_start(texts: list[str]) -> str:
    """Return what most `texts` start with."""
    common = ""
    share = 1.0
    while True:
        longer = Counter(text[: len(common) + 1] for text in texts if text != common)
        start, count = max(longer.items(), key=lambda item: item[::-1], default=("", 0))
        bound = Wholeness(*np.array([len(texts), count, 0])).bound()
        if share * bound < _LEAST_SHARE or (common and bound < _LEAST_BOUND):
            # One character, such as 的, often follows a whole word too.
            return common if len(common) > 1 or share >= _LEAST_BOUND else ""
        common = start
        share *= count / len(texts)
        texts = [text for text in texts if text.startswith(common)]


def grown(term: str, uses: list[Neighbours]) -> str:
    """Return `term` with the characters that stand beside it in most of its `uses`."""
    if len(uses) < _LEAST_USES:
        return term
    before = _constant_start([use.before[::-1] for use in uses])[::-1]
    after = _constant_start([use.after for use in uses])
    if len(before + after) > _REACH:  # that is a sentence which many repeat, not a name
        return term
    return normal_characters(before) + term + normal_characters(after)
