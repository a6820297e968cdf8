"""Counts for each word or phrase, which add up over batches, workers and calls."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch, word_spans
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.keys import KeyTable, key_table, number
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: Past so many keys, `KeyCounts` forgets the rarer half, so that memory stays bounded.
MOST_KEYS = 3_000_000


@dataclass(frozen=True, eq=False)
class Counts:
    """A glossary and, in a subclass's fields, arrays beside it and plain totals."""

    glossary: Glossary

    def _counts(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)[1:]}

    @classmethod
    def merge(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        glossary, rows = Glossary.concatenate(
            [part.glossary for part in parts]
        ).distinct()

        def add_up(name: str) -> Any:
            values = [getattr(part, name) for part in parts]
            if hasattr(values[0], "merge"):
                return values[0].merge(values)
            if not np.ndim(values[0]):
                return sum(values)
            return np.bincount(rows, np.concatenate(values), len(glossary))

        return cls(glossary, *map(add_up, parts[0]._counts()))

    def take(self, rows: Array) -> Self:
        counts = (v[rows] if np.ndim(v) else v for v in self._counts().values())
        return type(self)(self.glossary.take(rows), *counts)

    def look_up_all(self, keys: Array, *counts: Array) -> list[Array]:
        """Return some of this record's arrays for `keys`; 0 for an unseen key."""
        if not len(self.glossary):
            return [np.zeros(len(keys)) for _ in counts]
        rows = self.glossary.table.find(keys)
        is_known = (rows >= 0).astype(float)
        return [np.asarray(each).take(rows) * is_known for each in counts]

    def look_up(self, counts: Array, keys: Array) -> Array:
        return self.look_up_all(keys, counts)[0]


@record
@dataclass(frozen=True, eq=False)
class WordCounts(Counts):
    """How often each word of a corpus occurs."""

    documents: Array  # that hold it
    kept: Array  # of those, where it passes the word-class filter, outside asides
    occurrences: Array
    n_documents: int  # that hold more than function words
    n_rows: int

    @classmethod
    def of(cls, batch: Batch) -> "WordCounts":
        glossary, rows = Glossary.of_spans(batch, word_spans(batch.terms))
        documents, kept, occurrences = (
            np.bincount(rows, each).astype(float)
            for each in (None, batch.kept_in_prose, batch.counts)
        )
        n_documents = int(
            np.count_nonzero(batch.terms.where(batch.terms.rows["content"]).sizes())
        )
        return cls(glossary, documents, kept, occurrences, n_documents, len(batch))

    @cached_property
    def n_tokens(self) -> float:
        return float(self.occurrences.sum())


@record
@dataclass(frozen=True, eq=False)
class KeyCounts:
    """How often each of some keys was met. Without spellings, it stays small."""

    keys: Array
    counts: Array

    @classmethod
    def of(cls, keys: Array, counts: Array | None = None) -> "KeyCounts":
        table, rows, _ = number(keys)
        return cls(table.keys, np.bincount(rows, counts).astype(np.int32))

    @classmethod
    def merge(cls, parts: Sequence["KeyCounts"]) -> "KeyCounts":
        keys = np.concatenate([part.keys for part in parts])
        merged = cls.of(keys, np.concatenate([part.counts for part in parts]))
        if len(merged.keys) <= MOST_KEYS:
            return merged
        keep = (
            merged.counts
            > np.partition(merged.counts, -MOST_KEYS // 2)[-MOST_KEYS // 2]
        )
        return cls(merged.keys[keep], merged.counts[keep])

    @cached_property
    def table(self) -> KeyTable:
        return key_table(self.keys)

    @cached_property
    def writable_counts(self) -> Array:
        """The counts as kernels take them, which a memory-mapped model's are not."""
        return np.array(self.counts)

    def look_up(self, keys: Array) -> Array:
        if not len(self.keys):
            return np.zeros(len(keys), np.int32)
        rows = self.table.find(keys)
        return self.writable_counts.take(rows) * (rows >= 0)
