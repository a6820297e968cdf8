"""What every estimator here has in common."""

from typing import Any, Self

from sklearn import get_config
from sklearn.base import TransformerMixin
from sklearn.utils import Tags, TransformerTags

from sklearn_keywords._interface.saved import SavedEstimator


class TextTransformer(TransformerMixin, SavedEstimator):
    """Reads a column of strings, and knows when `set_output` asks for a table."""

    _container: str | None = None

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose "default", "pandas" or "polars" output; tables are dense."""
        super().set_output(transform=transform)
        if transform is not None:
            self._container = transform
        return self

    def __sklearn_clone__(self) -> Any:
        return super().__sklearn_clone__().set_output(transform=self._container)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags

    def _output_container(self) -> str:
        return str(self._container or get_config()["transform_output"])

    def _with_index(self, rows: Any, X: Any) -> Any:
        """Hand on the index of a Series, which scikit-learn 1.6 would drop."""
        if hasattr(X, "iloc") and self._output_container() == "pandas":
            import pandas as pd

            return pd.DataFrame(rows, X.index, copy=False)
        return rows
