"""Typed records of fitted state, which are saved as plain dicts."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

#: The saved form of an estimator or of a record.
State: TypeAlias = dict[str, Any]

_KIND = "__record__"
_RECORDS: dict[str, Any] = {}


def record(cls: type[T]) -> type[T]:
    """Let a named tuple or a frozen dataclass be saved.

    Its name and the names of its fields are then a part of the saved format. What a
    `cached_property` works out from the fields is not saved.
    """
    _RECORDS[cls.__name__] = cls
    return cls


def public(cls: type[T]) -> type[T]:
    """Name a class by the package, so that saved files hold no private module path."""
    cls.__module__ = "sklearn_keywords"
    return cls


def _is_record(value: Any) -> bool:
    return _RECORDS.get(type(value).__name__) is type(value)


def _fields(value: Any) -> dict[str, Any]:
    names = (
        [each.name for each in fields(value)] if is_dataclass(value) else value._fields
    )
    return {name: getattr(value, name) for name in names}


def flat(kind: str, **values: Any) -> dict[str, Any]:
    """Return the saved form of a record of the class named `kind`."""
    return {_KIND: kind, **values}


def flatten(value: Any) -> Any:
    if not _is_record(value):
        return value
    values = {name: flatten(each) for name, each in _fields(value).items()}
    return flat(type(value).__name__, **values)


def unflatten(value: Any) -> Any:
    if not (isinstance(value, dict) and isinstance(value.get(_KIND), str)):
        return value
    values = {name: unflatten(item) for name, item in value.items() if name != _KIND}
    return _RECORDS[value[_KIND]](**values)


def map_records(value: Any, kind: type[T], function: Callable[[T], T]) -> Any:
    """Return `value` with `function` applied to each record of a `kind` within it."""
    if isinstance(value, kind):
        return function(value)
    if not _is_record(value):
        return value
    values = _fields(value).items()
    return type(value)(**{k: map_records(v, kind, function) for k, v in values})
