"""Rules for parameter values, and the error that breaking one raises."""

import math
import os
from collections.abc import Callable, Collection, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np


class InvalidParameterError(ValueError, TypeError):
    """A parameter has a wrong type or value."""


class Rule(NamedTuple):
    """A test of a value, and the words that describe what passes it."""

    wording: str
    accepts: Callable[[Any], Any]

    def __or__(self, other: "Rule") -> "Rule":
        return Rule(
            f"{self.wording} or {other.wording}",
            lambda value: self.accepts(value) or other.accepts(value),
        )


def _is_number(value: Any, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def integer(low: int, high: int = 2**31 - 1) -> Rule:
    span = f"of at least {low}" if high == 2**31 - 1 else f"from {low} to {high:,}"
    return Rule(
        f"an integer {span}", lambda v: _is_number(v, Integral) and low <= v <= high
    )


def real(low: float, high: float = math.inf) -> Rule:
    span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
    return Rule(
        f"a number {span}",
        lambda v: _is_number(v, Real) and low <= v <= high and math.isfinite(v),
    )


def one_of(*options: str) -> Rule:
    wording = " or ".join(map(repr, options))
    return Rule(wording, lambda value: isinstance(value, str) and value in options)


def instance(kind: type, wording: str) -> Rule:
    return Rule(wording, lambda value: isinstance(value, kind))


NONE = Rule("None", lambda value: value is None)
BOOLEAN = Rule("True or False", lambda value: isinstance(value, bool | np.bool_))
DAMPING = Rule(
    "a number from 0 to below 1", lambda v: _is_number(v, Real) and 0 <= v < 1
)
N_JOBS = NONE | Rule("a non-zero integer", lambda v: _is_number(v, Integral) and v != 0)
STRINGS = Rule(
    "a list of strings",
    lambda value: (
        isinstance(value, Collection)
        and not isinstance(value, str | bytes)
        and all(isinstance(item, str) for item in value)
    ),
)
WORD_LIST = (
    NONE
    | STRINGS
    | Rule("the path of a file", lambda value: isinstance(value, str | os.PathLike))
)


def check_values(
    owner: str, rules: Mapping[str, Rule], values: Mapping[str, Any]
) -> None:
    """Raise an error that names the first value to break its rule."""
    for name, rule in rules.items():
        if not rule.accepts(values[name]):
            raise InvalidParameterError(
                f"The {name!r} parameter of {owner} must be {rule.wording}. "
                f"Got {values[name]!r:.200} instead."
            )
