"""The documents of a corpus that have gold keywords."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from sklearn_keywords._evaluation.gold import Gold
from sklearn_keywords._evaluation.keywords import comparable
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import key_table
from sklearn_keywords._text.arrays.phrases import keys_by_document
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


class Labelled(NamedTuple):
    """A batch with the gold keywords of its documents."""

    batch: Batch
    gold: list[list[str]]
    numbers: Array  # of its documents, among all that are labelled

    def where(self, keep: Array) -> "Labelled":
        gold = list(compress(self.gold, keep))
        return Labelled(self.batch.where(keep), gold, self.numbers[keep])

    def is_gold(self, records: Ragged) -> Array:
        """Tell which candidates F1 would count, or are a synonym of a gold keyword."""
        forms = [set(map(comparable, keywords)) for keywords in self.gold]
        texts = keyword_texts(self.batch, records)
        pairs = zip(texts, records.owners().tolist(), strict=True)
        is_alike = [comparable(text) in forms[doc] for text, doc in pairs]
        keys = self.batch.reader.read_entries(list(chain(*self.gold))).keys
        gold = Ragged(keys.view([("key", "u8")]), np.cumsum([0, *map(len, self.gold)]))
        rows = key_table(keys_by_document(gold)).find(keys_by_document(records))
        return np.asarray(np.array(is_alike, bool) | (rows >= 0))


def labelled_parts(batches: Sequence[Batch], gold: Gold) -> list[Labelled]:
    """Pair batches with their rows of `gold`, and leave out the rows that are None."""
    ptr = np.cumsum([0, *map(len, batches)])
    if len(gold) != ptr[-1]:
        raise InputError(f"y has {len(gold)} rows, but X has {ptr[-1]}.")
    has_gold = np.array([row is not None for row in gold], bool)
    numbers = has_gold.cumsum() - 1
    lists = [row or [] for row in gold]
    return [
        Labelled(batch, lists[rows], numbers[rows]).where(has_gold[rows])
        for batch, rows in zip(batches, map(slice, ptr, ptr[1:]), strict=True)
        if has_gold[rows].any()
    ]


def sample(parts: list[Labelled], most: int) -> list[Labelled]:
    """Keep at most so many documents, drawn at random."""
    n_documents = sum(len(part.gold) for part in parts)
    keep = np.random.default_rng(0).permutation(n_documents) < most
    return [
        part.where(keep[part.numbers]) for part in parts if keep[part.numbers].any()
    ]
