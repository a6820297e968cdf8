"""Reach the estimator inside a pipeline, a search or a `FrozenEstimator`."""

from typing import Any

from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline


def steps_of(estimator: Any) -> list[Any]:
    """Return the estimators that data passes through, without their wrappers."""
    if isinstance(estimator, FrozenEstimator):
        return steps_of(estimator.estimator)
    if hasattr(estimator, "best_estimator_"):
        return steps_of(estimator.best_estimator_)
    if not isinstance(estimator, Pipeline):
        return [estimator]
    steps = [step for _, step in estimator.steps if step not in (None, "passthrough")]
    return [inner for step in steps for inner in steps_of(step)] or [estimator]


def last_step(estimator: Any, X: Any) -> tuple[Any, Any]:
    """Return the fitted estimator that does the work, and `X` as it would get it."""
    *transformers, last = steps_of(estimator)
    for transformer in transformers:
        X = transformer.transform(X)
    return last, X


def input_names(estimator: Any) -> Any:
    """Return the names that earlier steps give the last step's columns, or None."""
    names = None
    for transformer in steps_of(estimator)[:-1]:
        try:
            names = transformer.get_feature_names_out(names)
        except AttributeError:  # a step that cleans strings, or hashes them
            names = None
    return names
