"""Reach the estimator at the end of a pipeline or inside a search."""

from typing import Any

from sklearn.pipeline import Pipeline


def last_step(estimator: Any, X: Any) -> tuple[Any, Any]:
    """Return the fitted estimator that does the work, and `X` as it would get it."""
    estimator = getattr(estimator, "best_estimator_", estimator)
    if not isinstance(estimator, Pipeline):
        return estimator, X
    return last_step(
        estimator[-1], estimator[:-1].transform(X) if len(estimator) > 1 else X
    )
