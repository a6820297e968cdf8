"""Find the labelled documents that are most like a new one, in bounded time."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from sklearn_keywords._ranking.heap import best_rows
from sklearn_keywords._ranking.views import Words
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

_WORDS_OF_A_DOCUMENT = 2000
# A word lists only the documents where it weighs most, so that a query's cost does not
# grow with the corpus.
_DOCUMENTS_OF_A_WORD = 150


def largest(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    """Keep the `most` largest cells of each row."""
    cells, ptr = best_rows(
        matrix.data.astype(float), matrix.indptr.astype(np.int64), most
    )
    return sparse.csr_array(
        (matrix.data[cells], matrix.indices[cells], ptr), matrix.shape
    )


def word_matrix(words: Words, values: Array) -> sparse.csr_array:
    """Put a value for each content word into the column that it has in the corpus."""
    terms = words.batch.terms.rows
    glossary = words.counts.glossary
    columns = glossary.table.find(terms["key"])
    keep = (columns >= 0) & terms["kept"]
    cells = values[keep], (words.document[keep], columns[keep])
    return sparse.csr_array(cells, (len(words.batch), len(glossary)))


def unit_rows(words: Words) -> sparse.csr_array:
    """Return each document's most telling words, as a TF-IDF row of length 1."""
    idf = np.log((words.counts.n_documents + 2) / (words.document_frequency + 1))
    weights = (1 + np.log(words.count)) * idf
    rows = largest(word_matrix(words, weights), _WORDS_OF_A_DOCUMENT)
    rows.data /= np.sqrt(rows.power(2).sum(axis=1)).repeat(np.diff(rows.indptr))
    return rows


@record
@dataclass(frozen=True, eq=False)
class SavedMatrix:
    """A sparse matrix as plain arrays."""

    values: Array
    columns: Array
    ptr: Array
    width: int

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "SavedMatrix":
        values = matrix.data.astype(np.float32)
        return cls(values, matrix.indices, matrix.indptr, int(matrix.shape[1]))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        shape = len(self.ptr) - 1, self.width
        return sparse.csr_array((self.values, self.columns, self.ptr), shape)


def inverted_index(batches: Iterable[Words]) -> sparse.csr_array:
    """Return the documents of each word, as (n_words, n_documents)."""
    rows = sparse.csr_array(sparse.vstack(list(map(unit_rows, batches))))
    return largest(rows.T.tocsr(), _DOCUMENTS_OF_A_WORD)
