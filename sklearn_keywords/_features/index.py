"""Find the columns of a vocabulary in a batch, and fill their cells."""

import numpy as np
from scipy import sparse

from sklearn_keywords._features.pieces import characters_of_terms, is_character
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.phrases import Entries, find_phrases
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

# A character weighs this much of each word that holds it.
_CHARACTER_SHARE = 0.4


@helper
def _add_cell(column: int, value: float, n: int, row: Array, columns: Array) -> int:
    """Add to a cell of the dense `row`, and list its column if it is new."""
    if column < 0 or value == 0:
        return n
    columns[n] = column
    is_new = row[column] == 0
    row[column] += value
    return n + is_new


@helper
def _phrase_weight(text: Array, span: np.void, each_use: Array) -> float:
    """Return the mean weight of one use of a phrase's words.

    Function words count only in a phrase that has no others.
    """
    content = 0.0
    n_content = 0
    other = 0.0
    n_other = 0
    for i in range(span["token"], span["token"] + span["length"]):
        term = text[i]["term"]
        if term >= 0:
            content = content + each_use[term]
            n_content = n_content + (each_use[term] != 0)
        elif term < -1:
            other = other + each_use[-2 - term]
            n_other = n_other + 1
    return content / n_content if n_content else other / max(n_other, 1)


@kernel
def _fill_cells(
    tokens: Array,
    token_ptr: Array,
    term_ptr: Array,
    term_columns: Array,
    weights: Array,
    each_use: Array,
    spans: Array,
    span_ptr: Array,
    span_columns: Array,
    row: Array,
    data: Array,
    columns: Array,
    indptr: Array,
) -> None:
    """Write the CSR matrix `data`, `columns`, `indptr`, with unsorted columns.

    term_columns, weights, each_use : (n_terms,); the last is weight / count
    span_columns : (n_spans,), for the occurrences of phrases
    row : (n_columns,), working space, zero before and after
    """
    n = 0
    indptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        for term in range(term_ptr[doc], term_ptr[doc + 1]):
            n = _add_cell(term_columns[term], weights[term], n, row, columns)
        for s in range(span_ptr[doc], span_ptr[doc + 1]):
            weight = _phrase_weight(text, spans[s], each_use[term_ptr[doc] :])
            n = _add_cell(span_columns[s], weight, n, row, columns)
        for cell in range(indptr[doc], n):
            data[cell] = row[columns[cell]]
            row[columns[cell]] = 0.0
        indptr[doc + 1] = n


class ColumnIndex:
    """The columns of a vocabulary, by key."""

    def __init__(self, entries: Entries) -> None:
        self._phrases = entries.table()
        self._table = self._phrases.table
        self._has_phrases = bool(entries.lengths.max(initial=0) > 1)
        self._has_characters = bool(is_character(entries.keys).any())
        # A user's vocabulary may spell one key twice, as battery and batteries.
        repeats = len(self._table.keys) < len(entries.keys)
        self._copies = self._table.find(entries.keys) if repeats else None

    def cells(
        self, batch: Batch, weights: Array, phrase_share: float
    ) -> sparse.csr_matrix:
        """Return the weight of each column in each document, given each term's."""
        spans = Ragged(np.zeros(0, r.SPAN), np.zeros_like(batch.terms.ptr))
        tokens = Ragged(np.zeros(0, r.TOKEN), spans.ptr)
        if self._has_phrases:
            tokens = batch.literal_tokens
            spans = find_phrases(tokens, self._phrases, min_length=2)
        room = len(weights) + len(spans.rows)
        width = len(self._table.keys)
        data = np.empty(room)
        columns = np.empty(room + 1, np.int32)
        indptr = np.empty(len(batch) + 1, np.int32)
        _fill_cells(
            *tokens,
            batch.terms.ptr,
            self._table.find(batch.terms.rows["key"]),
            np.array(weights, float),
            phrase_share * weights / batch.counts,
            *spans,
            self._table.find(spans.rows["key"]),
            np.zeros(width),
            data,
            columns,
            indptr,
        )
        cells = shrink(data, indptr[-1]), shrink(columns, indptr[-1]), indptr
        matrix = sparse.csr_matrix(cells, (len(batch), width))
        if self._has_characters:
            matrix = matrix + self._character_cells(batch, weights)
        if self._copies is not None:
            matrix = matrix[:, self._copies]
        matrix.sort_indices()
        return matrix

    def _character_cells(self, batch: Batch, weights: Array) -> sparse.csr_matrix:
        keys, terms = characters_of_terms(batch)
        columns = self._table.find(keys)
        terms = terms[columns >= 0]
        places = batch.terms.owners()[terms], columns[columns >= 0]
        shape = len(batch), len(self._table.keys)
        return sparse.csr_matrix((_CHARACTER_SHARE * weights[terms], places), shape)
