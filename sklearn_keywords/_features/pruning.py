"""Limits on columns and topic words."""

from numbers import Integral
from typing import NamedTuple

import numpy as np

from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
class Pruning(NamedTuple):
    """Limits on columns and topic words, with scikit-learn's meanings."""

    min_df: float
    max_df: float
    max_features: int | None

    def is_active(self) -> bool:
        return self.min_df > isinstance(self.min_df, Integral) or bool(
            self._final_limits()
        )

    def _final_limits(self) -> list[str]:
        """Name the limits that can be judged only when the whole corpus is known."""
        is_set = {
            "min_df": not isinstance(self.min_df, Integral) and self.min_df > 0,
            "max_df": isinstance(self.max_df, Integral) or self.max_df < 1,
            "max_features": self.max_features is not None,
        }
        return [name for name in is_set if is_set[name]]

    def check_stream(self) -> None:
        """Refuse the limits that `partial_fit` cannot honour."""
        for name in self._final_limits():
            raise ValueError(
                f"partial_fit cannot honour {name}={getattr(self, name)}: it depends "
                "on the whole corpus, and a word is never dropped again. Use a whole "
                "number for min_df, or fit on a sample and pass its columns as "
                "vocabulary."
            )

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
    ) -> Array:
        """Return the rows that pass."""
        low, high = self.bounds(n_documents)
        rows = ((documents >= low * (low > 1)) & (documents <= high)).nonzero()[0]
        if self.max_features is None:
            return rows
        # Keys break ties, so that the order of the documents does not matter.
        commonest = np.lexsort((keys[rows], -occurrences[rows]))
        return np.sort(rows[commonest[: self.max_features]])
