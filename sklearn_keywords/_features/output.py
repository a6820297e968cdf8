"""Put the results of all batches together, in the form that the user asked for."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import get_config

from sklearn_keywords._utils.typing import Array

MAX_DENSE_CELLS = 250_000_000


def object_column(parts: Iterable[list[Any]]) -> Array:
    """Join lists of rows into a 1-D array, even if the rows are lists of one length."""
    return np.fromiter(chain.from_iterable(parts), object)


def normalize_rows(matrix: sparse.csr_matrix, norm: str | None) -> sparse.csr_matrix:
    """Scale rows in place. scikit-learn's `normalize` spends longer on its checks."""
    if norm is not None:
        rows = np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))
        power = 2 if norm == "l2" else 1
        norms = np.bincount(rows, np.abs(matrix.data) ** power) ** (1 / power)
        matrix.data /= norms[rows]
    return matrix


def _check_dense(n_rows: int, width: int, mend: str) -> None:
    if n_rows * width > MAX_DENSE_CELLS:
        raise ValueError(
            f"A dense result of {n_rows:,} rows and {width:,} columns is above the "
            f"limit of {MAX_DENSE_CELLS:,} cells. {mend}"
        )


def stack_sparse(parts: Iterable[sparse.csr_matrix], width: int, dense: bool) -> Any:
    """Stack sparse blocks of rows, in the container that the user asked for."""
    blocks = list(parts) or [sparse.csr_matrix((0, width))]
    matrix = blocks[0] if len(blocks) == 1 else sparse.vstack(blocks, format="csr")
    if dense:
        mend = (
            "Set max_features, or keep it sparse with sparse_output=True and "
            "set_output(transform='default')."
        )
        _check_dense(matrix.shape[0], width, mend)
        return matrix.toarray()
    as_array = get_config().get("sparse_interface") == "sparray"
    return sparse.csr_array(matrix) if as_array else matrix


def stack_dense(parts: Iterable[Array], width: int) -> Array:
    """Stack dense blocks of rows, refusing as soon as there are too many."""
    blocks = [np.zeros((0, width))]
    n_rows = 0
    for part in parts:
        n_rows += len(part)
        _check_dense(n_rows, width, "Lower n_components, or transform X in parts.")
        blocks.append(part)
    return np.concatenate(blocks)
