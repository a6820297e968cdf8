"""Start a topic model, and run its solver until it settles."""

from operator import attrgetter
from typing import Any

import numpy as np

from .._partitions import Partitions, with_progress
from ..kernels import topics
from ..kernels.jit import Array
from .blocks import Block, padded
from .solvers import Collapsed, Model, Statistics

#: Passes of the collapsed solver that give the other two their start.
WARM_UP_PASSES = 40
# Near the start all topics are alike, and the objective barely moves.
_LEAST_COLLAPSED_PASSES = 30


def default_priors(n_topics: int) -> tuple[Array, float]:
    """Return the α and β that learning starts from."""
    return np.full(n_topics, 0.1), 0.05


def random_topics(keys: Array, occurrences: Array, n_topics: int, seed: int) -> Array:
    """Share each word's count among the topics at random, whatever the words' order."""
    draws = np.empty((len(keys), n_topics), np.float32)
    topics.draw_uniform(np.array(keys), np.uint64(seed), draws)
    draws = -np.log(draws)
    word_topics = padded(len(keys), n_topics)
    word_topics[:, :n_topics] = draws * (occurrences / draws.sum(axis=1))[:, None]
    return word_topics


def _step(block: Block, model: Model) -> tuple[Block, Statistics]:
    return model.step(block)


def _update(model: Model, total: Statistics) -> Model:
    return model.update(total)


def _settled(history: tuple[float, ...], tol: float) -> bool:
    recent = np.array(history[-4:])
    return len(recent) == 4 and bool(np.ptp(recent) < 3 * tol * abs(recent[-1]))


def _iterate(
    blocks: Partitions, model: Model, max_iter: int, tol: float, label: str
) -> tuple[Partitions, Model]:
    least = _LEAST_COLLAPSED_PASSES if isinstance(model, Collapsed) else 0
    handle: Any = model
    for _ in with_progress(range(max_iter), label, bool(label)):
        blocks, handle = blocks.advance(_step, _update, handle)
        history = blocks.fetch(handle, attrgetter("history"))
        if len(history) >= least and _settled(history, tol):
            break
    return blocks, blocks.fetch(handle, _itself)


def _itself(model: Model) -> Model:
    return model


def solve(
    blocks: Partitions, start: Collapsed, solver: type[Model], max_iter: int, tol: float, verbose: bool
) -> Model:
    """Fit `solver`. From a random start, the collapsed solver finds better optima."""
    model: Model = start
    if solver is not Collapsed:
        blocks, model = _iterate(blocks, model, WARM_UP_PASSES, 0, "Starting" * bool(verbose))
        model = model.continued_by(solver)
    return _iterate(blocks, model, max_iter, tol, "Fitting" * bool(verbose))[1]
