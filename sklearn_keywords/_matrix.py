"""Matrices as input: checked for the kernels, and dressed as batches."""

from collections.abc import Iterator
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from ._input import is_missing
from .kernels import classes
from .kernels import records as r
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.languages import build_grammar

MAX_COUNT = 1e12
_CELLS_IN_A_BATCH = 100_000


def is_matrix(X: Any) -> bool:
    """Tell a matrix of numbers from documents, without consuming a generator."""
    if sparse.issparse(X):
        return True
    if isinstance(X, list | tuple):
        first = X[0] if len(X) and isinstance(X[0], list | tuple | np.ndarray) else ()
        return _holds_numbers(first)
    if not hasattr(X, "__array__") or len(getattr(X, "shape", (0, 0))) != 2:
        return False
    if hasattr(X, "shape") and X.shape[1] != 1:
        return not any(isinstance(cell, str) for cell in np.asarray(X[:100]).flat)
    return _holds_numbers(np.asarray(X).ravel())


def _holds_numbers(cells: Any) -> bool:
    first = next((cell for cell in cells if not is_missing(cell)), None)
    return isinstance(first, Number | np.bool_)


def _check_structure(matrix: Any, name: str) -> None:
    """Refuse indices that point outside the matrix, before SciPy follows them."""
    try:
        if matrix.format in ("csr", "csc", "bsr"):
            matrix.copy().check_format(full_check=True)
        elif matrix.format == "coo":
            sparse.coo_matrix((matrix.data, (matrix.row, matrix.col)), matrix.shape)
    except ValueError as error:
        raise ValueError(f"{name} is a malformed sparse matrix: {error}.") from error


def check_matrix(X: Any, name: str) -> sparse.csr_matrix:
    """Return a canonical CSR copy of a matrix of finite, non-negative numbers."""
    if sparse.issparse(X):
        _check_structure(X, name)
    X = check_array(X, accept_sparse="csr", ensure_all_finite=False, input_name=name)
    matrix = sparse.csr_matrix(X, dtype=np.float64, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    for wrong, fault, mend in (
        (~np.isfinite(matrix.data), "NaN or infinity", "Replace it, as with 0"),
        (matrix.data < 0, "Negative values", "Pass counts or weights, such as TF-IDF"),
    ):
        if wrong.any():
            cell = wrong.argmax()
            row = matrix.indptr.searchsorted(cell, "right") - 1
            raise ValueError(
                f"{fault} in data passed as {name}: row {row}, column "
                f"{matrix.indices[cell]} is {matrix.data[cell]}. {mend}."
            )
    return matrix


def row_blocks(indptr: Array, size: int) -> Iterator[slice]:
    """Cut rows into runs of about `size` cells, each row counting as one more."""
    cost = indptr + np.arange(len(indptr))
    n_blocks = max(round(cost[-1] / size), 1)
    if n_blocks > 1:
        n_blocks += n_blocks % 2  # an odd one out would leave a thread idle
    ends = np.unique(cost.searchsorted(np.linspace(0, cost[-1], n_blocks + 1))).tolist()
    return map(slice, ends, ends[1:])


class MatrixBatch(Batch):
    """Rows of a matrix as documents: each cell is a word, keyed by its column."""

    def __init__(self, rows: sparse.csr_matrix, words: Array, scale: float) -> None:
        counts = rows.data * scale
        if counts.max(initial=0) > MAX_COUNT:
            raise ValueError(
                f"X holds a count above the limit of {MAX_COUNT:g}. Scale X down."
            )
        ptr = rows.indptr.astype(np.int64)
        terms = np.zeros(rows.nnz, r.TERM)
        terms["key"] = rows.indices
        terms["count"] = np.maximum(counts, 1e-12)
        terms["kept"] = True
        terms["token"] = np.arange(rows.nnz) - ptr[:-1].repeat(np.diff(ptr))
        self.terms, self.words = Ragged(terms, ptr), words
        self.headers = np.zeros(rows.shape[0], r.HEADER)
        self.grammar, self.max_phrase_length = build_grammar(None), 1

    @cached_property
    def tokens(self) -> Ragged:  # type: ignore[override]
        terms = self.terms.rows
        tokens = np.zeros(len(terms), r.TOKEN)
        tokens["key"], tokens["term"] = terms["key"], terms["token"]
        tokens["flags"], tokens["word_class"] = r.PAUSE | r.LINE_END, classes.NOUN
        return Ragged(tokens, self.terms.ptr)

    def written(self, docs: Array, tokens: Array, lengths: Array) -> list[str]:
        return list(self.words[self.terms.rows["key"][self.terms.ptr[docs] + tokens]])


def matrix_chunks(matrix: sparse.csr_matrix) -> list[sparse.csr_matrix]:
    return [matrix[rows] for rows in row_blocks(matrix.indptr, _CELLS_IN_A_BATCH)]
