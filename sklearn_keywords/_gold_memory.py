"""How often a phrase, its words and its neighbours went with gold keywords."""

from typing import NamedTuple

import numpy as np

from .kernels import records as r
from .kernels.hashing import GOLDEN
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.keys import KeyTable, number

_N_FOLDS = 10
# A rate starts as if its key had been seen this often, at the overall rate.
_PRIOR_SIGHTINGS = 3


def memory_keys(batch: Batch, candidates: Ragged) -> Array:
    """Key each candidate by its phrase, first word, last word and two neighbours."""
    tokens, docs = batch.tokens.rows, candidates.owners()
    first = batch.tokens.ptr[docs] + candidates.rows["token"]
    end = first + candidates.rows["length"]
    following = end % max(len(tokens), 1)  # a document's first token follows a pause
    keys, joined = tokens["key"], tokens["flags"] & r.PAUSE == 0
    columns = [
        candidates.rows["key"],
        keys[first],
        keys[end - 1],
        keys[first - 1] * joined[first],
        keys[following] * joined[following],
    ]
    # Each column, and words apart from phrases, get keys of their own.
    roles = np.outer(np.where(end - first > 1, 9, 1), np.arange(len(columns)))
    return np.column_stack(columns) + roles.astype(np.uint64) * GOLDEN


class GoldMemory(NamedTuple):
    """For each key, how many candidates had it and how many of them were gold."""

    keys: Array
    seen: Array
    gold: Array

    @classmethod
    def of(cls, keys: Array, is_gold: Array) -> "GoldMemory":
        table, rows, _ = number(keys.ravel())
        gold = np.bincount(rows, is_gold.repeat(keys.shape[1]))
        return cls(
            table.keys, np.bincount(rows).astype(np.float32), gold.astype(np.float32)
        )

    def recall(self, table: KeyTable, keys: Array, base_rate: float) -> Array:
        """Return the features of candidates with these `keys`; `table` indexes ours."""
        rows = table.find(keys.ravel()).reshape(keys.shape)
        return _features(
            self.seen[rows] * (rows >= 0), self.gold[rows] * (rows >= 0), base_rate
        )


def _features(seen: Array, gold: Array, base_rate: float) -> Array:
    rates = (gold + _PRIOR_SIGHTINGS * base_rate) / (seen + _PRIOR_SIGHTINGS)
    return np.hstack([rates, gold[:, :3], seen[:, :3]])


def recall_out_of_fold(keys: Array, is_gold: Array, docs: Array) -> Array:
    """Return training features from which no document's own labels can be read."""
    rows = number(keys.ravel())[1].reshape(keys.shape)
    cells = rows.astype(np.int64) * _N_FOLDS + (docs % _N_FOLDS)[:, None]
    counts = []
    for weights in (None, is_gold.repeat(keys.shape[1])):
        everywhere, own_fold = (
            np.bincount(each.ravel(), weights)[each] for each in (rows, cells)
        )
        counts.append(everywhere - own_fold)
    return _features(counts[0], counts[1], float(is_gold.mean()))
