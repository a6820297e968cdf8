"""Matrices as input: checked for the kernels, and dressed as batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Number
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from sklearn_keywords._corpus.rows import is_missing
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.phrases import Entries
from sklearn_keywords._text.languages.language import build_grammars
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.ragged import Ragged, row_blocks
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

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


class MatrixBatch(Batch):
    """Rows of a matrix as documents: each cell is a word, keyed by its column."""

    def __init__(self, source: "MatrixSource", rows: sparse.csr_matrix) -> None:
        counts = rows.data * source.scale
        if counts.max(initial=0) > MAX_COUNT:
            raise ValueError(
                f"X holds a count above the limit of {MAX_COUNT:g}. Scale X down."
            )
        ptr = rows.indptr.astype(np.int64)
        terms = np.zeros(rows.nnz, r.TERM)
        terms["key"] = rows.indices
        terms["count"] = 1
        terms["kept"] = terms["content"] = True
        terms["token"] = np.arange(rows.nnz) - ptr[:-1].repeat(np.diff(ptr))
        self.reader = source
        self.terms = Ragged(terms, ptr)
        self._words = source.words
        self.headers = np.zeros(rows.shape[0], r.HEADER)
        self._counts = np.maximum(counts, 1e-12).astype(np.float32).astype(float)

    @property
    def counts(self) -> Array:
        return self._counts

    @cached_property
    def tokens(self) -> Ragged:  # type: ignore[override]
        terms = self.terms.rows
        tokens = np.zeros(len(terms), r.TOKEN)
        tokens["key"] = terms["key"]
        tokens["term"] = terms["token"]
        tokens["flags"] = r.PAUSE | r.LINE_END
        tokens["word_class"] = c.NOUN
        return Ragged(tokens, self.terms.ptr)

    def plainness(self, docs: Array, tokens: Array, lengths: Array) -> Array:
        return np.zeros(len(docs), np.int32)

    def pieces(self, docs: Array, tokens: Array, lengths: Array) -> str:
        return "\0" * len(docs)  # a column is known by its number

    def written(self, docs: Array, tokens: Array, lengths: Array) -> list[str]:
        return list(self._words[self.terms.rows["key"][self.terms.ptr[docs] + tokens]])


@record
@dataclass(frozen=True, eq=False)
class MatrixSource:
    """The rows of a count matrix, read as documents without phrases or positions."""

    words: Array  # the name of each column
    scale: float  # on every count

    has_text: ClassVar = False
    max_phrase_length: ClassVar = 1

    @classmethod
    def of(cls, matrix: sparse.csr_matrix, names: Any) -> "MatrixSource":
        if names is None:
            names = [f"x{column}" for column in range(matrix.shape[1])]
        # Priors would swamp weights far below 1, such as normalised TF-IDF.
        fractional = (matrix.data != matrix.data.round()).any()
        return cls(
            np.array(names, object),
            float(1 / matrix.data.mean()) if fractional else 1.0,
        )

    @property
    def reader(self) -> Self:
        return self

    @cached_property
    def grammars(self) -> Array:
        return build_grammars(None)

    def read_entries(self, entries: Sequence[str]) -> Entries:
        columns = {word: column for column, word in enumerate(self.words)}
        keys = [
            columns.get(text, len(columns) + row) for row, text in enumerate(entries)
        ]
        return Entries(
            np.array(keys, np.uint64),
            np.ones(len(keys), int),
            np.zeros(len(keys), bool),
        )

    def chunks(self, X: Any) -> list[sparse.csr_matrix]:
        if not is_matrix(X) and not (
            isinstance(X, np.ndarray) and X.dtype.kind in "biuf"
        ):
            raise InputError(
                "This model was fitted on a matrix, so X must be one, not text."
            )
        matrix = check_matrix(X, "X")
        return [matrix[rows] for rows in row_blocks(matrix.indptr, _CELLS_IN_A_BATCH)]

    def batch(self, chunk: sparse.csr_matrix) -> Batch:
        return MatrixBatch(self, chunk)

    def all_words(self) -> Glossary:
        keys = np.arange(len(self.words), dtype=np.uint64)
        return Glossary.of_strings([""] * len(keys), keys, np.ones(len(keys)))

    def names(self, glossary: Glossary) -> tuple[list[str], Array]:
        """Return the name of each entry, and the order of their columns."""
        return self.words[glossary.keys].tolist(), glossary.keys.argsort()
