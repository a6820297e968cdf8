"""Tell a keyword in wording that many documents repeat, such as a footer."""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import GOLDEN
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_CONTEXT = 2  # words to each side


def _context_keys(batch: Batch, keywords: Ragged) -> Array:
    """Key the words around each keyword's first use in its sentence, less numbers.

    It is 0 where that sentence is the whole document: a short review may well repeat.
    """
    tokens = batch.tokens.rows
    docs = keywords.owners()
    starts = (tokens["flags"] & (r.SENTENCE | r.LINE_END) > 0).nonzero()[0]
    bounds = np.append(starts, len(tokens))
    sums = np.append(
        np.uint64(0), (tokens["key"] * (tokens["word_class"] != c.NUMBER)).cumsum()
    )
    first = batch.tokens.ptr[docs] + keywords.rows["token"]
    sentence = starts.searchsorted(first, "right")
    start = bounds[sentence - 1]
    end = bounds[sentence]
    around = (
        sums[np.minimum(first + keywords.rows["length"] + _CONTEXT, end)]
        - sums[np.maximum(first - _CONTEXT, start)]
    )
    return np.asarray(around * (end - start < batch.tokens.sizes()[docs]))


def use_keys(batch: Batch, keywords: Ragged) -> Array:
    """Key each keyword with the words around it; 0 if a repeat would mean nothing."""
    is_written = keywords.rows["count"] > 0
    written = keywords.where(is_written)
    contexts = _context_keys(batch, written)
    uses = np.zeros(len(is_written), np.uint64)
    uses[is_written] = (contexts * GOLDEN + written.rows["key"]) * (contexts > 0)
    return uses
