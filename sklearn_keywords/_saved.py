"""What an estimator stores when it is saved, and what it works out again."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from sklearn.base import BaseEstimator

FORMAT_VERSION = 1

T = TypeVar("T")


def public(cls: type[T]) -> type[T]:
    """Name a class by the package, so that pickles hold no private module path."""
    cls.__module__ = "sklearn_keywords"
    return cls


class derived(Generic[T]):
    """A property that is computed once for each fit, and never saved."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        cache, name = instance._derived, self._compute.__name__
        if name not in cache:
            cache[name] = self._compute(instance)
        return cast(T, cache[name])


class SavedEstimator(BaseEstimator):
    """An estimator whose saved state is plain data with a format number."""

    _derived: dict[str, Any]

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__(), _format_version=FORMAT_VERSION)
        if "_derived" in state:
            state["_derived"] = {}
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        version = state.pop("_format_version")
        if version > FORMAT_VERSION:
            raise ValueError(
                f"This {type(self).__name__} was saved in format {version}, and this "
                f"release of sklearn-keywords reads formats up to {FORMAT_VERSION}. "
                "Upgrade sklearn-keywords to open it."
            )
        super().__setstate__(state)
