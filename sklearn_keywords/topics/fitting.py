"""The order in which the solvers run, for a first fit and for a later batch."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .._partitions import Partitions, with_progress
from ..kernels.jit import Array
from .blocks import Block
from .solvers import PLSA, Collapsed, Model, Statistics
from .starting import group_topics, merge_block, merge_columns, n_starting_topics

_PASSES_WITH_SPARE_TOPICS = 20
_WARM_UP_PASSES = 25
_SHARPENING_PASSES = 3
# How far earlier counts fade while a batch is fitted, so that it can correct them.
_REVISION = 3


def _starting_passes(solver: type[Model], n_topics: int) -> tuple[int, int]:
    """Return the collapsed passes with spare topics, and those after the merge."""
    if solver is PLSA and n_topics > 20:
        # With many topics a full start doubles the time of EM, for 4% of perplexity.
        effort = 20 / n_topics
        passes = (
            _PASSES_WITH_SPARE_TOPICS * max(effort, 0.5),
            _WARM_UP_PASSES * effort**2,
        )
        return int(passes[0]), int(passes[1])
    return _PASSES_WITH_SPARE_TOPICS, 0 if solver is Collapsed else _WARM_UP_PASSES


def _step(block: Block, model: Model) -> tuple[Block, Statistics]:
    return model.step(block)


def _update(model: Model, total: Statistics) -> Model:
    return model.update(total)


def _has_settled(model: Model, tol: float) -> bool:
    recent = np.array(model.history[-model.PATIENCE - 1 :])
    return len(recent) > model.PATIENCE and bool(np.ptp(recent) < tol * abs(recent[-1]))


def _without_caches(model: Model) -> Model:
    return replace(model)


class Schedule(NamedTuple):
    """How long a solver runs."""

    max_iter: int
    tol: float
    verbose: bool

    def _run(
        self, blocks: Partitions, model: Model, passes: int | None = None
    ) -> tuple[Partitions, Model]:
        """Run so many `passes`, or else until the objective settles."""
        handle: Any = model
        label = "Starting" if passes else "Fitting"
        for _ in with_progress(range(passes or self.max_iter), label, self.verbose):
            blocks, handle = blocks.advance(_step, _update, handle)
            if blocks.fetch(
                handle, partial(_has_settled, tol=0 if passes else self.tol)
            ):
                break
        return blocks, blocks.fetch(handle, _without_caches)

    def _with_spare_topics(
        self, blocks: Partitions, start: Collapsed, passes: int
    ) -> tuple[Partitions, Model]:
        """Fit the spare topics in `start`'s counts too, then merge the most alike."""
        alpha = np.full(n_starting_topics(start.n_topics), start.alpha.mean())
        alpha[: start.n_topics] = start.alpha
        wide = replace(start, alpha=alpha, learns_alpha=False, learns_beta=False)
        blocks, model = self._run(blocks, wide, passes)
        groups = group_topics(model.word_topics[:, : len(alpha)], start.n_topics)
        merged = replace(start, word_topics=merge_columns(groups, model.word_topics))
        if start.earlier is not None:
            merged.earlier = merge_columns(groups, start.earlier)
        return blocks.map(partial(merge_block, groups)), merged

    def fit(self, blocks: Partitions, start: Collapsed, solver: type[Model]) -> Model:
        """Fit `solver`, starting with the collapsed one, which finds better optima."""
        with_spares, warm_up = _starting_passes(solver, start.n_topics)
        blocks, model = self._with_spare_topics(blocks, start, with_spares)
        if warm_up:
            blocks, model = self._run(blocks, model, warm_up)
        return self._run(blocks, model.continued_by(solver))[1]

    def resume(
        self,
        blocks: Partitions,
        start: Collapsed,
        share: float,
        occurrences: Array,
        solver: type[Model],
    ) -> Model:
        """Add a batch, which is `share` of all tokens, to the earlier counts.

        A new theme can take a spare topic, for which two earlier ones then merge. The
        batch's tokens are never seen again, so their shares are sharpened step by
        step: soft ones would blur the topics more with each batch.
        """
        assert start.earlier is not None
        faded = np.float32(1 / (1 + _REVISION * share))
        start = replace(
            start, word_topics=start.word_topics * faded, earlier=start.earlier * faded
        )
        blocks, model = self._with_spare_topics(
            blocks, start, _PASSES_WITH_SPARE_TOPICS
        )
        model = replace(model, left_out=model.left_out / 2)
        blocks, soft = self._run(blocks, model, _WARM_UP_PASSES)
        sharp = self._run(blocks, soft.continued_by(PLSA), _SHARPENING_PASSES)[1]
        # Each word gets back all its occurrences, shared among the topics as it now is.
        totals = sharp.word_topics.sum(axis=1, keepdims=True)
        sharp.word_topics *= occurrences[:, None] / np.maximum(totals, 1e-9)
        if solver is PLSA:
            return sharp
        alpha = start.alpha + share * (soft.alpha - start.alpha)
        beta = start.beta + share * (soft.beta - start.beta)
        return Model(sharp.word_topics, alpha, beta, history=sharp.history)
