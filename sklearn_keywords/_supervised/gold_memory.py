"""How often a phrase, its words and its neighbours went with gold keywords."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch, as_spans
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.keys import GOLDEN, KeyTable, key_table, number
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

_N_FOLDS = 10
# A rate starts as if its key had been seen this often, at the overall rate.
_PRIOR_SIGHTINGS = 3
# A candidate is remembered as a whole, by two of its words, and by its neighbours.
_PARTS = "phrase", "first", "last", "before", "after"


def _with_roles(keys: Array, roles: Array) -> Array:
    return np.asarray(keys + roles.astype(np.uint64) * GOLDEN)


class Parts(NamedTuple):
    """The remembered parts of candidates. Both arrays are (n_candidates, n_parts)."""

    spans: Array  # of length 0 and key 0 where there is no neighbour
    roles: Array  # tell the parts apart, and those of words from those of phrases

    @classmethod
    def of(cls, batch: Batch, candidates: Ragged) -> "Parts":
        tokens = batch.tokens.rows
        rows = candidates.rows
        start = batch.tokens.ptr[candidates.owners()]
        first = start + rows["token"]
        end = first + rows["length"]
        following = end % max(
            len(tokens), 1
        )  # a document's first token follows a pause
        joined = tokens["flags"] & r.PAUSE == 0
        spans = np.zeros((len(rows), len(_PARTS)), r.SPAN)
        spans[:, 0] = as_spans(candidates).rows
        words = (
            (first, True),
            (end - 1, True),
            (first - 1, joined[first]),
            (following, joined[following]),
        )
        for column, (token, exists) in enumerate(words, 1):
            spans["key"][:, column] = tokens["key"][token] * exists
            spans["token"][:, column] = np.where(exists, token, first) - start
            spans["length"][:, column] = exists
        roles = np.outer(np.where(rows["length"] > 1, 9, 1), np.arange(len(_PARTS)))
        return cls(spans, roles.astype(np.uint8))

    def keys(self) -> Array:
        return _with_roles(self.spans["key"], self.roles)

    def glossary(self, batch: Batch, candidates: Ragged) -> Glossary:
        """Spell the parts that exist."""
        spans = Ragged(self.spans.ravel(), candidates.ptr * len(_PARTS))
        return Glossary.of_spans(batch, spans.where(spans.rows["length"] > 0))[0]


@record
@dataclass(frozen=True, eq=False)
class GoldMemory:
    """For each key in each role, how many candidates had it, and how many were gold."""

    glossary: Glossary
    roles: Array
    seen: Array
    gold: Array
    gold_rate: float  # over all candidates

    @classmethod
    def of(cls, parts: Parts, spellings: Glossary, is_gold: Array) -> "GoldMemory":
        _, rows, first = number(parts.keys().ravel())
        nothing = Glossary.of_strings([""], np.zeros(1, np.uint64), np.zeros(1))
        spellings = Glossary.concatenate([spellings, nothing])
        return cls(
            spellings.take(spellings.table.find(parts.spans["key"].ravel()[first])),
            parts.roles.ravel()[first],
            np.bincount(rows).astype(np.float32),
            np.bincount(rows, is_gold.repeat(len(_PARTS))).astype(np.float32),
            float(is_gold.mean()),
        )

    @cached_property
    def _table(self) -> KeyTable:
        return key_table(_with_roles(self.glossary.keys, self.roles))

    def recall(self, keys: Array) -> dict[str, Array]:
        """Return the features of candidates whose parts have these `keys`."""
        rows = self._table.find(keys.ravel()).reshape(keys.shape)
        return _features(
            self.seen[rows] * (rows >= 0), self.gold[rows] * (rows >= 0), self.gold_rate
        )


def _features(seen: Array, gold: Array, base_rate: float) -> dict[str, Array]:
    rates = (gold + _PRIOR_SIGHTINGS * base_rate) / (seen + _PRIOR_SIGHTINGS)
    tables = {"gold_rate": rates, "gold": gold[:, :3], "seen": seen[:, :3]}
    return {
        f"{part}_{name}": column
        for name, table in tables.items()
        for part, column in zip(_PARTS, table.T, strict=False)
    }


def recall_out_of_fold(keys: Array, is_gold: Array, docs: Array) -> dict[str, Array]:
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
