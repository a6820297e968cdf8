"""Counts for each key, which add up over batches, workers and calls."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .kernels.jit import Array
from .text.batch import Batch
from .text.keys import KeyTable, number


def _add_up(
    keys: Array, counts: Sequence[Array]
) -> tuple[KeyTable, Array, list[Array]]:
    table, rows, _ = number(keys)
    rows = rows.astype(np.intp)
    return table, rows, [np.bincount(rows, each, len(table.keys)) for each in counts]


class WordCounts(NamedTuple):
    """How often each word of a corpus occurs."""

    keys: Array
    documents: Array  # that hold it
    kept: Array  # of those, where it passes the word-class filter
    occurrences: Array
    n_documents: int  # that hold any word
    n_rows: int

    @classmethod
    def of(cls, batch: Batch) -> "WordCounts":
        terms = batch.terms.rows
        table, _, sums = _add_up(
            terms["key"], [np.ones(len(terms)), terms["kept"], terms["count"]]
        )
        n_documents = np.count_nonzero(batch.terms.sizes())
        return cls(table.keys, sums[0], sums[1], sums[2], int(n_documents), len(batch))

    @classmethod
    def merge(cls, parts: Sequence["WordCounts"]) -> "WordCounts":
        if len(parts) == 1:
            return parts[0]
        *arrays, n_documents, n_rows = zip(*parts, strict=True)
        keys, *counts = map(np.concatenate, arrays)
        table, _, (documents, kept, occurrences) = _add_up(keys, counts)
        return cls(
            table.keys, documents, kept, occurrences, sum(n_documents), sum(n_rows)
        )


def _plainest(rows: Array, ranks: Array, n_rows: int) -> Array:
    """Return, for each row, the position of its first lowest rank."""
    best = np.full(n_rows, np.iinfo(np.int64).max)
    np.minimum.at(best, rows, ranks << 32 | np.arange(len(rows)))
    return best & 0xFFFFFFFF


class Spellings(NamedTuple):
    """Words and phrases, each with a count and the plainest spelling met."""

    keys: Array
    counts: Array
    lengths: Array  # in tokens
    ranks: Array  # lower is plainer
    texts: Array

    @classmethod
    def of(
        cls,
        batch: Batch,
        keys: Array,
        docs: Array,
        tokens: Array,
        lengths: Array,
        counts: Array,
    ) -> "Spellings":
        """Tally spans of a batch. Only the plainest of each key become strings."""
        table, rows, (sums,) = _add_up(keys, [counts])
        ranks = batch.plainness(docs, tokens, lengths)
        best = _plainest(rows, ranks, len(table.keys))
        texts = np.array(batch.written(docs[best], tokens[best], lengths[best]), object)
        return cls(table.keys, sums, lengths[best], ranks[best], texts)

    @classmethod
    def merge(cls, parts: Sequence["Spellings"]) -> "Spellings":
        if len(parts) == 1:
            return parts[0]
        keys, counts, lengths, ranks, texts = map(
            np.concatenate, zip(*parts, strict=True)
        )
        table, rows, (sums,) = _add_up(keys, [counts])
        best = _plainest(rows, ranks, len(table.keys))
        return cls(table.keys, sums, lengths[best], ranks[best], texts[best])

    def take(self, rows: Array) -> "Spellings":
        return Spellings(*(field[rows] for field in self))
