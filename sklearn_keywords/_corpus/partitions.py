"""A corpus in parts, and the few operations that a fit needs on it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, Protocol

from joblib import effective_n_jobs

Function = Callable[..., Any]

#: How many partial results are merged at once.
FAN_IN = 8


def with_progress(
    items: Iterable[Any], label: str, shown: bool, total: int | None = None
) -> Iterable[Any]:
    """Show a progress bar on standard error while `items` are consumed."""
    if not shown:
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total)


def _in_order(
    function: Function, items: Iterator[Any], n_jobs: int | None
) -> Iterator[Any]:
    head = list(islice(items, 2))
    n_threads = effective_n_jobs(n_jobs) if len(head) > 1 else 1
    items = chain(head, items)
    del head
    if n_threads == 1:
        yield from map(function, items)
        return
    # Not joblib.Parallel: it polls for results and runs ahead of its consumer.
    pool = ThreadPoolExecutor(n_threads)
    running: deque[Future[Any]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > n_threads + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def map_in_threads(
    function: Function, items: Iterable[Any], n_jobs: int | None, label: str = ""
) -> Iterable[Any]:
    """Map lazily and in order, a few items ahead; a `label` shows progress."""
    total = len(items) if isinstance(items, Sized) else None
    return with_progress(
        _in_order(function, iter(items), n_jobs), label, bool(label), total
    )


def _merge_as_they_come(results: Iterator[Any], merge: Function) -> Any:
    """Merge results, which have a `size`, while holding little more than their sum.

    Each one held is over twice the size of the next, so the time stays n log n.
    """
    held: list[Any] = []
    while group := list(islice(results, FAN_IN)):
        held.append(merge(group))
        del group
        while len(held) > 1 and held[-2].size <= 2 * held[-1].size:
            held[-2:] = [merge(held[-2:])]
    return merge(held) if held else None


class Partitions(Protocol):
    """Parts of a corpus, in this process or on a cluster.

    A *handle* stands for a value that may be far away; `fetch` returns the value.
    """

    def map(self, function: Function, label: str = "") -> "Partitions":
        """Replace each part by `function(part)`."""

    def regroup(self, function: Function) -> "Partitions":
        """Replace each list of neighbouring parts by `function(parts)`."""

    def reduce(self, function: Function, merge: Function) -> Any:
        """Return `merge([function(part), ...])`; `merge` must be associative."""

    def scan(self, function: Function, merge: Function) -> tuple[Any, "Partitions"]:
        """Reduce the first of two things that `function` gives, and keep the second.

        The first has a `size`. The old parts are let go one by one,
        so they need never be in memory together.
        """

    def advance(
        self, step: Function, update: Function, model: Any
    ) -> tuple["Partitions", Any]:
        """Run one round of a fit; return the new parts and a new model handle.

        `step(part, model)` gives a new part and statistics that add up, and
        `update(model, total)` gives the new model.
        """

    def fetch(self, handle: Any, function: Function) -> Any:
        """Return `function` of the value that a handle stands for."""


class LocalPartitions:
    """Parts in this process, worked on by threads. An iterator serves one pass."""

    def __init__(
        self, parts: Iterable[Any], n_jobs: int | None = None, verbose: bool = False
    ) -> None:
        self.parts = parts
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _with(self, parts: Iterable[Any]) -> "LocalPartitions":
        return LocalPartitions(list(parts), self.n_jobs, self.verbose)

    def map(self, function: Function, label: str = "") -> "LocalPartitions":
        return self._with(self.stream(function, label))

    def stream(self, function: Function, label: str = "") -> Iterable[Any]:
        """Yield `function(part)` for each part, in order."""
        label = label if self.verbose else ""
        return map_in_threads(function, self.parts, self.n_jobs, label)

    def regroup(self, function: Function) -> "LocalPartitions":
        return self._with(function(self.parts))

    def reduce(self, function: Function, merge: Function) -> Any:
        results = list(self.stream(function))
        return merge(results) if results else None

    def scan(
        self, function: Function, merge: Function
    ) -> tuple[Any, "LocalPartitions"]:
        kept = []

        def results() -> Iterator[Any]:
            for result, rest in self.stream(function, "Reading"):
                kept.append(rest)
                yield result

        total = _merge_as_they_come(results(), merge)
        return total, self._with(kept)

    def step(self, step: Function, model: Any) -> tuple["LocalPartitions", Any]:
        """Return the new parts and their statistics, added in a fixed order."""
        parts = []
        total = None
        results = map_in_threads(
            lambda part: step(part, model), self.parts, self.n_jobs
        )
        for part, statistics in results:
            parts.append(part)
            total = statistics if total is None else total + statistics
        return self._with(parts), total

    def advance(
        self, step: Function, update: Function, model: Any
    ) -> tuple["LocalPartitions", Any]:
        parts, total = self.step(step, model)
        return parts, update(model, total)

    def fetch(self, handle: Any, function: Function) -> Any:
        return function(handle)
