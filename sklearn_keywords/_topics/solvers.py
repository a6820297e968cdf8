"""The three solvers. Each is an E-step over a block and an M-step over their sum.

Both steps are pure functions of a `Model`, so threads, `partial_fit` and Dask all
run the same code, and a lost step can be run again.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from sklearn_keywords._topics.blocks import Block, Weights, padded
from sklearn_keywords._topics.counts import column_sums, relax, smooth
from sklearn_keywords._topics.dirichlet import (
    GREATEST_PRIOR,
    LEAST_PRIOR,
    entropy,
    expected_log,
    expected_tables,
    exposure,
    log_density,
    newton,
)
from sklearn_keywords._topics.expectation import (
    ALPHA,
    COLLAPSED_STEP,
    LEAST_WEIGHT,
    LEFT_OUT,
    PLAIN_STEP,
    PRIOR_PART,
    TOKEN_PART,
    VARIATIONAL_STEP,
)
from sklearn_keywords._utils.typing import Array


@dataclass
class Statistics:
    """What an E-step reports, and what adds up over blocks."""

    word_topics: Array
    objective: float
    n_documents: int
    prior_sums: Array | float = 0.0  # for each topic, whatever learning α needs
    exposure: float = 0.0

    def __add__(self, other: Self) -> Self:
        return type(self)(
            *(vars(self)[name] + value for name, value in vars(other).items())
        )


@dataclass
class Model:
    """Expected counts of each word in each topic, with the priors on them."""

    method: ClassVar[int]
    #: The passes over which the objective must have settled.
    PATIENCE: ClassVar = 3

    word_topics: Array
    alpha: Array
    beta: float
    learns_alpha: bool = False
    learns_beta: bool = False
    earlier: Array | None = None  # the counts of earlier calls to partial_fit
    history: tuple[float, ...] = ()
    left_out: float = 1.0  # how much of its own share a token ignores, if collapsed

    @property
    def n_topics(self) -> int:
        return len(self.alpha)

    @cached_property
    def topic_sizes(self) -> Array:
        sums = np.zeros(self.word_topics.shape[1])
        column_sums(self.word_topics, sums)
        return sums[: self.n_topics]

    @cached_property
    def weights(self) -> Weights:
        constants = padded(4, self.n_topics)
        constants[ALPHA, : self.n_topics] = self.alpha
        return Weights(
            self.method, self.n_topics, self._word_weights(constants), constants
        )

    def for_new_documents(self) -> Weights:
        """Return the weights for documents whose tokens are not in the counts."""
        return self.weights

    def _word_weights(self, constants: Array) -> Array:
        return self.smoothed()

    def smoothed(self) -> Array:
        """Return P(word | topic), in the kernels' layout."""
        scale_and_floor = padded(2, self.n_topics)
        scale_and_floor[0, : self.n_topics] = 1 / self._smoothed_sizes
        scale_and_floor[1, : self.n_topics] = LEAST_WEIGHT
        weights = padded(len(self.word_topics), self.n_topics, np.empty)
        smooth(self.word_topics, self.beta, scale_and_floor, weights)
        return weights

    @property
    def _smoothed_sizes(self) -> Array:
        sizes = self.topic_sizes + len(self.word_topics) * self.beta
        return np.asarray(np.maximum(sizes, LEAST_WEIGHT))

    def step(self, block: Block) -> tuple[Block, Statistics]:
        """Run the E-step on one block."""
        return self._expect(block)

    def _expect(self, block: Block, step_size: float = 1.0) -> tuple[Block, Statistics]:
        word_topics = padded(len(self.word_topics), self.n_topics)
        block, evidence = block.expect(self.weights, word_topics, step_size)
        log_likelihood = np.einsum("i,i", block.counts, np.log(evidence), dtype=float)
        return block, Statistics(
            word_topics, float(log_likelihood), len(block.doc_topics)
        )

    def update(self, total: Statistics) -> Self:
        """Run the M-step."""
        counts = (
            total.word_topics
            if self.earlier is None
            else total.word_topics + self.earlier
        )
        return replace(
            self, word_topics=counts, history=(*self.history, total.objective)
        )

    def continued_by(self, solver: type["Model"]) -> "Model":
        """Hand these topics to another solver, as its start."""
        fields: dict[str, Any] = {
            name: vars(self)[name] for name in Model.__match_args__
        }
        return replace(solver(**fields), history=())


@dataclass
class PLSA(Model):
    """Expectation-maximisation of the likelihood (Hofmann 2001)."""

    method = PLAIN_STEP

    def __post_init__(self) -> None:
        self.alpha = np.zeros(self.n_topics)
        self.beta = 0.0


@dataclass
class Collapsed(Model):
    """Zero-order collapsed variational inference (Asuncion et al. 2009)."""

    method = COLLAPSED_STEP

    #: Going past each update nearly halves the passes.
    STEP_SIZE: ClassVar = 1.7
    # Its objective creeps while topics are still parting.
    PATIENCE: ClassVar = 30
    PRIOR_INTERVAL: ClassVar = 4

    def for_new_documents(self) -> Weights:
        # In a text of a few words, leaving out own shares can end on a wrong topic.
        return self.weights._replace(method=PLAIN_STEP)

    def _word_weights(self, constants: Array) -> Array:
        constants[TOKEN_PART, : self.n_topics] = 1 / self._smoothed_sizes
        constants[PRIOR_PART, : self.n_topics] = self.beta / self._smoothed_sizes
        constants[LEFT_OUT] = self.left_out
        return self.smoothed()

    @property
    def _updates_priors(self) -> bool:
        return (len(self.history) + 1) % self.PRIOR_INTERVAL == 0 and self.n_topics > 1

    def step(self, block: Block) -> tuple[Block, Statistics]:
        block, statistics = self._expect(block, self.STEP_SIZE)
        if self.learns_alpha and self._updates_priors:
            statistics.prior_sums = expected_tables(block.doc_topics, self.alpha)
            sizes = block.doc_topics.sum(axis=1, dtype=float)
            statistics.exposure = exposure(sizes, self.alpha.sum())
        return block, statistics

    def update(self, total: Statistics) -> Self:
        model = super().update(total)
        relaxed = padded(len(self.word_topics), self.n_topics, np.empty)
        relax(self.word_topics, self.STEP_SIZE, model.word_topics, relaxed)
        model.word_topics = relaxed
        if self.learns_alpha and self._updates_priors:
            model.alpha = _bounded(total.prior_sums / total.exposure)
        if self.learns_beta and self._updates_priors:
            n_words = len(self.word_topics)
            tables = expected_tables(
                model.word_topics, np.full(self.n_topics, self.beta)
            )
            exposed = exposure(model.topic_sizes, n_words * self.beta)
            model.beta = float(_bounded(tables.sum() / (n_words * exposed)))
        return model


def _bounded(prior: Any) -> Array:
    return np.asarray(np.clip(prior, LEAST_PRIOR, GREATEST_PRIOR))


@dataclass
class Variational(Model):
    """Variational EM (Blei, Ng and Jordan 2003); the objective is the lower bound.

    A pass sets γ = α + counts and λ = β + counts. The priors then take Newton
    steps, with γ and λ held as they are.
    """

    method = VARIATIONAL_STEP

    @cached_property
    def _lambda(self) -> Array:
        return np.add(self.word_topics[:, : self.n_topics], self.beta, dtype=float)

    @cached_property
    def _expected_log_topics(self) -> Array:
        return expected_log(self._lambda, axis=0)

    def _word_weights(self, constants: Array) -> Array:
        weights = padded(*self._lambda.shape)
        floor = np.log(LEAST_WEIGHT)
        weights[:, : self.n_topics] = np.exp(
            np.maximum(self._expected_log_topics, floor)
        )
        return weights

    def step(self, block: Block) -> tuple[Block, Statistics]:
        gamma = block.doc_topics[:, : self.n_topics] + self.alpha
        expected = expected_log(gamma, axis=1)
        block, statistics = self._expect(block)
        statistics.prior_sums = expected.sum(axis=0)
        statistics.objective += entropy(gamma, expected, axis=1)
        return block, statistics

    def update(self, total: Statistics) -> Self:
        # The E-step's shares were optimal for the γ and λ that it started from. With
        # those held, the priors rise first; then γ and λ follow from the new priors.
        alpha = self.alpha
        beta = np.array([self.beta])
        n_words = len(self.word_topics)
        mean_log_theta = np.asarray(total.prior_sums) / total.n_documents
        mean_log_beta = np.array([self._expected_log_topics.mean()])
        if self.learns_alpha:
            alpha = newton(alpha, mean_log_theta)
        if self.learns_beta:
            beta = newton(beta, mean_log_beta, n_words)
        bound = (
            total.objective
            + total.n_documents * log_density(alpha, mean_log_theta)
            + self.n_topics * log_density(beta, mean_log_beta, n_words)
            + entropy(self._lambda, self._expected_log_topics, axis=0)
        )
        model = super().update(replace(total, objective=bound))
        model.alpha = alpha
        model.beta = float(beta[0])
        return model
