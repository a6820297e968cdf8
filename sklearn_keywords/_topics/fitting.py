"""The order in which the solvers run, for a first fit and for a later batch."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._corpus.partitions import Partitions, with_progress
from sklearn_keywords._topics.blocks import Block, padded
from sklearn_keywords._topics.solvers import PLSA, Collapsed, Model, Statistics
from sklearn_keywords._topics.starting import (
    group_topics,
    merge_block,
    merge_columns,
    n_starting_topics,
    topics_in_use,
)
from sklearn_keywords._utils.typing import Array

_PASSES_WITH_SPARE_TOPICS = 20
_WARM_UP_PASSES = 25
# More passes fit a later batch a little better, but let it carry a small topic off.
_BATCH_PASSES = 6
_SHARPENING_PASSES = 2
# A batch brings a new theme if its words are less like the earlier ones than this.
_FAMILIAR_AFFINITY = 0.5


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


def _folded_in(model: Model, block: Block) -> Block:
    """Drop a block's spare topics, and let its documents settle among the others."""
    groups = np.arange(n_starting_topics(model.n_topics)) % model.n_topics
    return merge_block(groups, block).settled(model.for_new_documents())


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
        in_use = np.zeros(len(alpha), bool)
        if start.earlier is not None:
            in_use[: start.n_topics] = topics_in_use(start.earlier[:, : start.n_topics])
        groups = group_topics(
            model.word_topics[:, : len(alpha)], start.n_topics, in_use
        )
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
        known: Model,
        occurrences: Array,
        solver: type[Model],
    ) -> Model:
        """Add a batch to a `known` model, whose topics keep their meaning.

        The batch's tokens are never seen again, so their shares are sharpened at the
        end: soft ones would blur the topics more with each batch.
        """
        earlier = padded(len(occurrences), known.n_topics)
        earlier[: len(known.word_topics)] = known.word_topics
        n_tokens = blocks.reduce(lambda block: float(block.counts.sum()), sum)
        if not n_tokens:
            return solver(earlier, start.alpha, start.beta)
        start = replace(start, earlier=earlier)
        blocks, model = self._take_in(blocks, start, occurrences)
        model = replace(model, left_out=model.left_out / 2)
        blocks, soft = self._run(blocks, model, _BATCH_PASSES)
        sharp = self._run(blocks, soft.continued_by(PLSA), _SHARPENING_PASSES)[1]
        # Each word gets back all its occurrences, shared among the topics as it now is.
        totals = sharp.word_topics.sum(axis=1, keepdims=True)
        scale = (occurrences[:, None] / np.maximum(totals, 1e-9)).astype(np.float32)
        sharp = replace(sharp, word_topics=sharp.word_topics * scale)
        if solver is PLSA:
            return sharp
        share = n_tokens / (n_tokens + known.topic_sizes.sum())
        alpha = start.alpha + share * (soft.alpha - start.alpha)
        beta = start.beta + share * (soft.beta - start.beta)
        return Model(sharp.word_topics, alpha, beta, history=sharp.history)

    def _take_in(
        self, blocks: Partitions, start: Collapsed, occurrences: Array
    ) -> tuple[Partitions, Model]:
        """Give a later batch's tokens their first topics."""
        assert start.earlier is not None
        earlier = start.earlier
        old = start.earlier.sum(axis=1)
        new = (occurrences - old).clip(0)
        affinity = np.sqrt(old / old.sum() * new / max(new.sum(), 1e-9)).sum()
        if (
            affinity < _FAMILIAR_AFFINITY
            and not topics_in_use(earlier[:, : start.n_topics]).all()
        ):
            # The new theme starts at random, and may take the place of an unused topic.
            wide = padded(*start.word_topics.shape)
            wide[:, : earlier.shape[1]] = earlier
            share = (new / np.maximum(occurrences, 1e-9)).astype(np.float32)
            start = replace(
                start,
                word_topics=wide + start.word_topics * share[:, None],
                earlier=wide,
            )
            return self._with_spare_topics(blocks, start, _PASSES_WITH_SPARE_TOPICS)
        # A known word starts in its topics, and a new one in all, by their sizes.
        shares = (earlier + earlier.sum(axis=0) / old.sum()) / (old[:, None] + 1)
        model = replace(
            start, word_topics=(earlier + new[:, None] * shares).astype(np.float32)
        )
        return blocks.map(partial(_folded_in, model)), model
