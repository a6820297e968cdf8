"""What PLSA and LDA share: their words, their fit, and held-out scores."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from ._base import PartialFitMixin, Ranked
from ._columns import Vocabulary
from ._keyword_metrics import check_sample_weight
from ._matrix_input import MatrixExtractor
from ._partitions import Partitions
from ._ranking import WordWeights
from ._rules import TOPIC_RULES
from ._saved import derived
from ._tally import Spellings
from .kernels.jit import Array
from .text.batch import Batch
from .text.keys import key_table
from .topics.blocks import padded
from .topics.fitting import Schedule
from .topics.inference import FittedTopics
from .topics.solvers import Collapsed, Model
from .topics.starting import n_starting_topics, random_topics
from .topics.training import TrainingWords

MAX_TOPIC_CELLS = 200_000_000  # topics × words


class BaseTopicModel(PartialFitMixin, MatrixExtractor):
    """An extractor whose word weight is P(word | document) under a topic model."""

    _rules: ClassVar = TOPIC_RULES
    random_state: Any

    @abstractmethod
    def _solver(self) -> type[Model]:
        """Return the solver to fit with."""

    @abstractmethod
    def _priors(self) -> tuple[Array, float]:
        """Return α and β for the collapsed solver: to start from, or as fitted."""

    @abstractmethod
    def _keep(self, model: Model) -> None:
        """Store what only this kind of model has."""

    def _learns_priors(self) -> tuple[bool, bool]:
        return False, False

    def top_words(self, n: int = 10) -> list[list[str]]:
        """Return the `n` most probable words of each topic, best first."""
        check_is_fitted(self)
        p.check_values("top_words", {"n": p.integer(1)}, {"n": n})
        return list(self.topic_vocabulary_[self._top_columns(n)].tolist())

    def _top_columns(self, n: int) -> Array:
        return np.array(
            [np.argsort(-topic, kind="stable")[:n] for topic in self.components_]
        )

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return the held-out log-likelihood per word, or F1 if `y` is given.

        Without `y`, half of each document's tokens decide its topics, and the
        score is the mean log-probability of the other half.
        """
        if y is not None:
            return super().score(X, y, sample_weight)
        parts = self._stream(X, lambda batch: self._smooth_topics.complete(batch))
        log_likelihood, sizes = np.hstack([np.zeros((2, 0)), *parts])
        weights = (
            check_sample_weight(sample_weight, len(sizes)) if sizes.any() else sizes
        )
        if not (weights * sizes).any():
            raise ValueError(
                "X holds too few words to score: none is left to hold out."
            )
        return float((weights * log_likelihood).sum() / (weights * sizes).sum())

    def perplexity(self, X: Any) -> float:
        """Return exp(-score(X)) for held-out documents; lower is better."""
        return float(np.exp(-self.score(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of each column of `transform`: a keyword or a topic."""
        check_is_fitted(self)
        self._check_input_features(input_features)
        if self._fitted["output"] == "keywords":
            return super().get_feature_names_out()
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{k}" for k in range(len(self.components_))], object)

    # Fitting

    def _choose_topic_words(self, corpus: Partitions) -> Vocabulary:
        """Return the words to model: the earlier ones, then the new."""
        earlier = Vocabulary(
            **getattr(self, "_topic_words", Vocabulary.empty()._asdict())
        )
        if self._takes_matrix:
            words = self._matrix_columns(np.arange(self.n_features_in_))
        else:
            words = self._name(corpus.reduce(_kept_spellings, Spellings.merge))
        documents, kept, occurrences = (
            self._word_counts(name, words.keys)
            for name in ("documents", "kept", "occurrences")
        )
        # In a large corpus nearly every verb passes for a noun somewhere.
        rows = (
            (2 * kept >= documents) & (key_table(earlier.keys).find(words.keys) < 0)
        ).nonzero()[0]
        passing = self._pruning.keep(
            words.keys[rows],
            documents[rows],
            occurrences[rows],
            self.n_documents_,
            len(earlier.keys),
        )
        return earlier.extended(words.take(rows[passing]))

    def _learn(self, corpus: Partitions, y: Any) -> None:
        n_topics = int(self._fitted["n_components"])
        words = self._choose_topic_words(corpus)
        occurrences = self._word_counts("occurrences", words.keys)
        if not occurrences.any():
            raise ValueError(
                "No word is left for the topics. Lower min_df or raise max_df."
            )
        if n_topics * len(words.keys) > MAX_TOPIC_CELLS:
            raise ValueError(
                f"{n_topics:,} topics × {len(words.keys):,} words is above the limit "
                f"of {MAX_TOPIC_CELLS:,}. Lower n_components, or set min_df or "
                "max_features."
            )
        training = TrainingWords.of(words.keys, occurrences, self.n_documents_)
        if not self._takes_matrix:
            documents = self._word_counts("documents", words.keys)
            training = training.without_bursts(documents)
        fit = self._add_batch if hasattr(self, "components_") else self._fit_topics
        model = fit(training.blocks(corpus, n_starting_topics(n_topics)), training)

        self._topic_words, self.topic_vocabulary_ = words._asdict(), words.names
        components = np.add(
            model.word_topics[:, :n_topics].T,
            model.beta + 1e-30,
            dtype=float,
            order="C",
        )
        self.components_ = components / components.sum(axis=1, keepdims=True)
        self.topic_sizes_, self.n_iter_ = model.topic_sizes, len(model.history)
        self._keep(model)
        self._derived.clear()

    def _start(self, words: TrainingWords) -> Collapsed:
        """Return the collapsed solver, with random counts for spare topics too."""
        n_topics = n_starting_topics(int(self._fitted["n_components"]))
        seed = int(check_random_state(self.random_state).randint(2**31))
        counts = random_topics(words.keys, words.occurrences, n_topics, seed)
        return Collapsed(
            counts, *self._priors(), *self._learns_priors(), left_out=words.left_out()
        )

    def _fit_topics(self, blocks: Partitions, words: TrainingWords) -> Model:
        return self._schedule().fit(blocks, self._start(words), self._solver())

    def _add_batch(self, blocks: Partitions, words: TrainingWords) -> Model:
        known, start = self._topics.model.word_topics, self._start(words)
        earlier = padded(*start.word_topics.shape)
        earlier[: len(known), : known.shape[1]] = known
        n_tokens = blocks.reduce(lambda block: float(block.counts.sum()), sum)
        if not n_tokens:
            return self._solver()(earlier, *self._priors())
        # Only the batch's own tokens start at random.
        new = 1 - earlier.sum(axis=1) / np.maximum(words.occurrences, 1e-9)
        start.word_topics *= new.clip(0)[:, None]
        start.word_topics += earlier
        start.earlier = earlier
        share = n_tokens / (n_tokens + self.topic_sizes_.sum())
        return self._schedule().resume(
            blocks, start, share, words.occurrences, self._solver()
        )

    def _schedule(self) -> Schedule:
        return Schedule(self._fitted["max_iter"], self._fitted["tol"], self.verbose)

    def _learn_columns(self, corpus: Partitions, strict: bool) -> Partitions:
        if self._fitted["output"] == "topics":
            return corpus
        return super()._learn_columns(corpus, strict)

    # What follows from the fitted state

    @derived
    def _topics(self) -> FittedTopics:
        n_topics, n_words = self.components_.shape
        model = self._solver()(padded(n_words, n_topics), *self._priors())
        sizes = self.topic_sizes_ + n_words * model.beta
        model.word_topics[:, :n_topics] = np.maximum(
            self.components_.T * sizes - model.beta, 0
        )
        return FittedTopics(model, key_table(self._topic_words["keys"]))

    @derived
    def _smooth_topics(self) -> FittedTopics:
        """The topics for held-out scores, in which no word may be impossible."""
        return self._topics

    # One batch

    def _weigh(self, batch: Batch) -> WordWeights:
        probability, lift = self._topics.word_probabilities(batch)
        return WordWeights(probability, np.log1p(lift))

    def _features(self, part: Batch | Ranked) -> Any:
        if self._fitted["output"] == "keywords":
            return super()._features(part)
        assert isinstance(part, Batch)
        return self._topics.mixtures(part)

    def _stack(self, parts: list[Any]) -> Any:
        if self._fitted["output"] == "keywords":
            return super()._stack(parts)
        return np.concatenate([np.zeros((0, len(self.components_))), *parts])


def _kept_spellings(batch: Batch) -> Spellings:
    terms = batch.terms.where(batch.terms.rows["kept"])
    ones = np.ones(len(terms.rows), np.int32)
    return Spellings.of(
        batch, terms.rows["key"], terms.owners(), terms.rows["token"], ones, ones
    )
