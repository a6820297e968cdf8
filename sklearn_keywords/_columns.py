"""Which words and phrases become columns, and the cells under them."""

from collections.abc import Collection, Mapping, Set
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ._tally import Spellings
from .kernels.jit import Array
from .text.batch import Batch, PhraseTable, Ragged, find_phrases
from .text.reader import Entries


class Vocabulary(NamedTuple):
    """Named words and phrases, in a fixed order."""

    names: Array
    keys: Array
    lengths: Array
    punctuated: Array

    @classmethod
    def of(cls, names: list[str], entries: Entries) -> "Vocabulary":
        return cls(np.array(names, object), *entries)

    @classmethod
    def empty(cls) -> "Vocabulary":
        return cls.of(
            [],
            Entries(np.zeros(0, np.uint64), np.zeros(0, np.int32), np.zeros(0, bool)),
        )

    def table(self) -> PhraseTable:
        return Entries(self.keys, self.lengths, self.punctuated).table()

    def extended(self, more: "Vocabulary") -> "Vocabulary":
        """Append `more`; a name that is taken gets a mark, to stay unique."""
        names, *fields = map(np.concatenate, zip(self, more, strict=True))
        if len(set(names.tolist())) < len(names):
            seen = set()
            for row, name in enumerate(names.tolist()):
                while name in seen:
                    name += "_"
                names[row] = name
                seen.add(name)
        return Vocabulary(names, *fields)

    def take(self, rows: Any) -> "Vocabulary":
        return Vocabulary(*(field[rows] for field in self))


def fixed_names(vocabulary: Collection[str]) -> list[str]:
    """Return the names in a `vocabulary` parameter, in the order of their columns."""
    names = (
        sorted(vocabulary)
        if isinstance(vocabulary, Set)
        else list(map(str, vocabulary))
    )
    if isinstance(vocabulary, Mapping):
        if sorted(vocabulary.values()) != list(range(len(names))):
            raise ValueError("The values of vocabulary must be 0, 1, 2, ... each once.")
        names.sort(key=vocabulary.__getitem__)
    if not names or len(set(names)) < len(names):
        raise ValueError("vocabulary must hold at least one term, and none twice.")
    return names


class Pruning(NamedTuple):
    """Limits on columns and topic words, with scikit-learn's meanings."""

    min_df: float
    max_df: float
    max_features: int | None

    def is_active(self) -> bool:
        return self.bounds(2**40) != (1, 2**40) or self.max_features is not None

    def bounds(self, n_documents: int) -> tuple[float, float]:
        low, high = (
            limit if isinstance(limit, Integral) else limit * n_documents
            for limit in (self.min_df, self.max_df)
        )
        return float(low), float(high)

    def keep(
        self,
        keys: Array,
        documents: Array,
        occurrences: Array,
        n_documents: int,
        n_taken: int,
    ) -> Array:
        """Return the rows that pass, given that `n_taken` places are filled."""
        low, high = self.bounds(n_documents)
        rows = ((documents >= low * (low > 1)) & (documents <= high)).nonzero()[0]
        if self.max_features is None:
            return rows
        # Keys break ties, so that the order of the documents does not matter.
        commonest = np.lexsort((keys[rows], -occurrences[rows]))
        return np.sort(rows[commonest[: max(self.max_features - n_taken, 0)]])


def keyword_spellings(batch: Batch, chosen: Ragged) -> Spellings:
    """Tally the chosen phrases, and the words of all chosen candidates.

    A phrase counts 1 for each document and a word 2, since a count of 2 earns a column.
    """
    docs, lengths = chosen.owners(), chosen.rows["length"]
    rows, owners = batch.terms_in(chosen)
    terms = batch.terms.rows.take(rows)
    is_word, is_phrase = terms["kept"] | (lengths[owners] == 1), lengths > 1
    terms = terms.compress(is_word)
    ones = np.ones(len(terms), np.int32)
    return Spellings.of(
        batch,
        np.concatenate([terms["key"], chosen.rows["key"][is_phrase]]),
        np.concatenate([docs[owners[is_word]], docs[is_phrase]]),
        np.concatenate([terms["token"], chosen.rows["token"][is_phrase]]),
        np.concatenate([ones, lengths[is_phrase]]),
        np.concatenate([2 * ones, np.ones(is_phrase.sum(), np.int32)]),
    )


class ColumnIndex:
    """Finds the columns of a vocabulary in a batch."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._phrases = vocabulary.table()
        self._table = self._phrases.table
        self._has_phrases = bool(vocabulary.lengths.max(initial=0) > 1)
        # A user's vocabulary may spell one key twice, as battery and batteries.
        repeats = len(self._table.keys) < len(vocabulary.keys)
        self._copies = self._table.find(vocabulary.keys) if repeats else None

    def cells(self, batch: Batch, weights: Array) -> sparse.csr_matrix:
        """Return the weight of each column in each document.

        An occurrence of a phrase weighs the mean of one occurrence of its words.
        """
        shape = len(batch), len(self._table.keys)
        matrix = _csr(
            weights, self._table.find(batch.terms.rows["key"]), batch.terms.ptr, shape
        )
        if self._has_phrases:
            spans = find_phrases(batch.tokens, self._phrases)
            spans = spans.where(spans.rows["length"] > 1)
            total = batch.sum_over_words(spans, weights / batch.terms.rows["count"])
            n_words = np.maximum(batch.sum_over_words(spans, weights != 0), 1)
            matrix += _csr(
                total / n_words, self._table.find(spans.rows["key"]), spans.ptr, shape
            )
        if self._copies is not None:
            matrix = matrix[:, self._copies]
            matrix.sort_indices()
        return matrix

    def frequencies(self, batch: Batch) -> Array:
        """Return for each column the documents that hold it, and its occurrences."""
        counts = self.cells(batch, batch.terms.rows["count"].astype(float))
        width = counts.shape[1]
        return np.array(
            [np.bincount(counts.indices, each, width) for each in (None, counts.data)]
        )


def _csr(
    values: Array, columns: Array, ptr: Array, shape: tuple[int, int]
) -> sparse.csr_matrix:
    places = ((columns >= 0) & (values != 0)).nonzero()[0]
    indptr = places.searchsorted(ptr).astype(np.int32)
    matrix = sparse.csr_matrix((values[places], columns[places], indptr), shape)
    matrix.sum_duplicates()
    return matrix
