"""Put the results of all batches together, in the form that the user asked for."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn import get_config
from sklearn.base import TransformerMixin

from ._saved import SavedEstimator
from .kernels.jit import Array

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


def stack_rows(parts: list[Any], width: int, dense: bool) -> Any:
    """Stack sparse or dense blocks of rows."""
    if parts and not sparse.issparse(parts[0]):
        return np.concatenate(parts)
    parts = parts or [sparse.csr_matrix((0, width))]
    matrix = parts[0] if len(parts) == 1 else sparse.vstack(parts, format="csr")
    if dense and matrix.shape[0] * width > MAX_DENSE_CELLS:
        raise ValueError(
            f"A dense result of {matrix.shape[0]:,} rows and {width:,} columns would "
            f"take {matrix.shape[0] * width * 8e-9:.1f} GB. Set max_features, or keep "
            "it sparse with sparse_output=True and set_output(transform='default')."
        )
    return matrix.toarray() if dense else matrix


class TableOutputTransformer(TransformerMixin, SavedEstimator):
    """Knows when `set_output` asks for a table, which has to be dense."""

    _container: str | None = None

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose "default", "pandas" or "polars" output; tables are dense."""
        super().set_output(transform=transform)
        if transform is not None:
            self._container = transform
        return self

    def __sklearn_clone__(self) -> Any:
        return super().__sklearn_clone__().set_output(transform=self._container)

    def _output_container(self) -> str:
        return str(self._container or get_config()["transform_output"])

    def _with_index(self, rows: Any, X: Any) -> Any:
        """Hand on the index of a Series, which scikit-learn 1.6 would drop."""
        if hasattr(X, "iloc") and self._output_container() == "pandas":
            import pandas as pd

            return pd.DataFrame(rows, X.index, copy=False)
        return rows
