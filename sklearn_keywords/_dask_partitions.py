"""`Partitions` on Dask: each partition holds ordinary local ones.

Every value is the result of a task, never scattered data, so that Dask can work
out again whatever a lost worker held.
"""

from collections.abc import Callable
from functools import partial, reduce
from operator import add, getitem, methodcaller
from typing import Any
from uuid import uuid4

from dask.base import is_dask_collection, persist
from dask.delayed import delayed
from dask.sizeof import sizeof

from sklearn_keywords._corpus.partitions import FAN_IN, Function, LocalPartitions
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._topics.solvers import Model, Statistics

# Dask moves what it believes to be small.
for _holder in (LocalPartitions, Batch, Model, Statistics):
    sizeof.register(_holder)(lambda holder: sum(map(sizeof, vars(holder).values())))


class Opaque:
    """Keeps Dask from taking a value apart in search of tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self._token = uuid4().hex

    def __dask_tokenize__(self) -> str:
        return self._token


def _call(function: Opaque, *arguments: Any) -> Any:
    return function.value(*arguments)


def remote(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """Make a function lazy. It travels once, however often it is called."""
    shared = delayed(Opaque(function), traverse=False, pure=False)
    return partial(delayed(_call, name=f"keywords-{name}", pure=False), shared)


def _merge_present(merge: Function, *values: Any) -> Any:
    present = [value for value in values if value is not None]
    return merge(present) if present else None


def _merge_in_tree(merge: Function, values: list[Any]) -> Any:
    merge_some = remote(partial(_merge_present, merge), "merge")
    while len(values) > 1:
        values = [
            merge_some(*values[i : i + FAN_IN]) for i in range(0, len(values), FAN_IN)
        ]
    return values[0]


def _unzip(pairs: list[Any]) -> tuple[list[Any], list[Any]]:
    item = delayed(getitem)
    return [item(pair, 0) for pair in pairs], [item(pair, 1) for pair in pairs]


def _step(step: Function, part: LocalPartitions, model: Any) -> Any:
    return part.step(step, model)


def _unwrap(opaque: Opaque) -> Any:
    return opaque.value


def _as_handle(model: Any) -> Any:
    if is_dask_collection(model):
        return model
    return delayed(_unwrap, pure=False)(Opaque(model))


class DaskPartitions:
    """Parts that stay on Dask's workers, once they have been worked out."""

    def __init__(self, parts: list[Any]) -> None:
        self.parts = parts

    def _each(self, method: str, *arguments: Any) -> list[Any]:
        return list(map(remote(methodcaller(method, *arguments), method), self.parts))

    def map(self, function: Function, label: str = "") -> "DaskPartitions":
        return DaskPartitions(list(persist(*self._each("map", function))))

    def regroup(self, function: Function) -> "DaskPartitions":
        return DaskPartitions(list(persist(*self._each("regroup", function))))

    def reduce(self, function: Function, merge: Function) -> Any:
        return _merge_in_tree(merge, self._each("reduce", function, merge)).compute()

    def scan(self, function: Function, merge: Function) -> tuple[Any, "DaskPartitions"]:
        results, kept = _unzip(self._each("scan", function, merge))
        # One graph for both, so that each part is read once.
        total, *kept = persist(_merge_in_tree(merge, results), *kept)
        return total.compute(), DaskPartitions(kept)

    def advance(
        self, step: Function, update: Function, model: Any
    ) -> tuple["DaskPartitions", Any]:
        model = _as_handle(model)
        run = remote(partial(_step, step), "expect")
        results = [run(part, model) for part in self.parts]
        parts, statistics = _unzip(results)
        total = _merge_in_tree(partial(reduce, add), statistics)
        # One graph for both, so that each E-step runs once.
        model, *parts = persist(remote(update, "update")(model, total), *parts)
        return DaskPartitions(parts), model

    def fetch(self, handle: Any, function: Function) -> Any:
        return remote(function, "fetch")(handle).compute()
