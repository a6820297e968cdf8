"""What PLSA and LDA share: input as text or a matrix, topics, and held-out scores."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, cast

import numpy as np
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from sklearn_keywords._corpus.matrix import MatrixSource, check_matrix, is_matrix
from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._corpus.sources import Source
from sklearn_keywords._evaluation.gold import holds_keywords
from sklearn_keywords._evaluation.keywords import check_sample_weight
from sklearn_keywords._features.cells import cell_formula
from sklearn_keywords._features.columns import TopicColumns
from sklearn_keywords._features.output import stack_dense
from sklearn_keywords._interface.rules import TOPIC_RULES
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.phrase_counts import CORPUS_EVIDENCE
from sklearn_keywords._ranking.rankings import WeightedRanking
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._topics.model import Topics, TopicSettings
from sklearn_keywords._topics.sample import Sample
from sklearn_keywords._topics.stability import Trials
from sklearn_keywords._topics.training import TermCounts
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

_UNCHOSEN = 0  # topics, until the documents have been counted


class TopicModel(BaseExtractor, metaclass=ABCMeta):
    """An extractor whose word weight is P(word | document) under a topic model."""

    _spec: ClassVar = ModelSpec("topics", CORPUS_EVIDENCE, "words", counts_phrases=True)
    _rules: ClassVar = TOPIC_RULES

    n_components: int | str
    output: str
    max_iter: int
    tol: float
    random_state: Any
    topics_: Topics
    #: Some of the training documents, for `stability`. They are never saved.
    _sample: Sample | None = None

    @abstractmethod
    def _solver_and_priors(self) -> tuple[str, float | str, float | str]:
        """Return the name of the solver, α and β."""

    @property
    def n_components_(self) -> int:
        return len(self.topics_.components)

    @property
    def components_(self) -> Array:
        return self.topics_.components

    @property
    def topic_vocabulary_(self) -> Array:
        return self.topics_.words.names

    @property
    def topic_sizes_(self) -> Array:
        return self.topics_.sizes

    @property
    def n_iter_(self) -> int:
        return self.topics_.n_iter

    @property
    def count_scale_(self) -> float:
        return cast(MatrixSource, self.source_).scale

    def top_words(self, n: int = 10, input_features: Any = None) -> list[list[str]]:
        """Return the `n` most probable words of each topic, best first.

        For a model that was fitted on a matrix, `input_features` names its columns, as
        a vectorizer's `get_feature_names_out` does.
        """
        p.check_values("top_words", {"n": p.integer(1)}, {"n": n})
        return list(
            self.word_names(input_features)[self.topics_.top_columns(n)].tolist()
        )

    def word_names(self, input_features: Any = None) -> Array:
        """Return the word of each column of `components_`.

        :meta private:
        """
        check_is_fitted(self)
        self._check_input_features(input_features)
        if input_features is None or self.source_.has_text:
            return self.topic_vocabulary_
        return np.array(list(input_features), object)[self.topics_.words.keys]

    def transform_topics(self, X: Any) -> Array:
        """Return P(topic | document), whatever `output` is.

        Returns
        -------
        ndarray of shape (n_documents, n_components_)
            Each row sums to 1.
        """
        parts = self.stream(X, lambda batch: self.topics_.inference.mixtures(batch))
        return stack_dense(parts, self.n_components_)

    def stability(self, X: Any) -> float:
        """Return the merit of this model's settings, on `X` and its own documents.

        :meta private:
        """
        parts = list(self.stream(X, lambda batch: Sample.of(TermCounts.of(batch))))
        parts += [self._sample] if self._sample else []
        trials = self._trials(Sample.merge(parts)) if parts else None
        if trials is None or not trials.can_tell():
            raise ValueError("There are too few documents or words to score.")
        return trials.merit(self.topic_settings_, self._seed())

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return the held-out log-likelihood per word, or F1 against gold keywords.

        Class labels as `y` are ignored. Half of each document's tokens decide its
        topics, and the score is the mean log-probability of the other half.
        """
        if holds_keywords(y):
            return super().score(X, y, sample_weight)
        parts = self.stream(
            X, lambda batch: self.topics_.smooth_inference.complete(batch)
        )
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

    def extract(self, X: Any) -> Array:
        """Return each document's keywords with scores and spans; for text only."""
        if is_matrix(X):
            raise InputError(
                "extract needs text, since a matrix has no spans. Use predict."
            )
        return super().extract(X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of each column of `transform`: a keyword or a topic."""
        check_is_fitted(self)
        self._check_input_features(input_features)
        return super().get_feature_names_out()

    def weigh_words(self, words: Words) -> Array:
        """Return P(word | document)."""
        return self.topics_.inference.word_probabilities(words.batch)

    def weigh_salience(self, words: Words) -> Array:
        """Return ln(1 + P(word | document) / P(word))."""
        return np.log1p(self.topics_.inference.lift(words.batch, words.weight))

    def score_candidates(self, candidates: Candidates) -> dict[str, Array]:
        """Return what the corpus's other documents say of each candidate."""
        return self._corpus_evidence(candidates)

    def weigh_cells(self, words: Words) -> Array:
        """Return TF-IDF raised by the salience, or else P(word | document).

        The second is for ``ranking="textbook"``, and for a matrix. A word outside the
        topics then gets its share of the corpus.
        """
        counts = self.word_counts_
        keys = words.batch.terms.rows["key"]
        occurrences = np.maximum(counts.look_up(counts.occurrences, keys), 1)
        weights = np.where(
            words.weight > 0, words.weight, occurrences / counts.n_tokens
        )
        return self.cell_formula_.cells(words, weights)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in super().__getstate__().items() if k != "_sample"}

    def _check_input_features(self, names: Any) -> None:
        if names is None or self.source_.has_text:
            return
        if len(names) != self.n_features_in_:
            raise ValueError(
                f"input_features should have length equal to {self.n_features_in_}."
            )
        if list(names) != list(getattr(self, "feature_names_in_", names)):
            raise ValueError("input_features is not equal to feature_names_in_.")

    def _open(self, X: Any) -> tuple[Source, Iterable[Any]]:
        if not is_matrix(X):
            return super()._open(X)
        matrix = check_matrix(X, "X")
        validate_data(self, X, skip_check_array=True)
        source = MatrixSource.of(matrix, getattr(self, "feature_names_in_", None))
        return source, source.chunks(matrix)

    def _chunks(self, X: Any) -> Iterable[Any]:
        if is_matrix(X):
            if self.source_.has_text:
                raise InputError(
                    "This model was fitted on text, so X must be text, not a matrix."
                )
            validate_data(self, X, reset=False, skip_check_array=True)
        return super()._chunks(X)

    def _start(self, source: Source) -> None:
        super()._start(source)
        solver, alpha, beta = self._solver_and_priors()
        n_topics = _UNCHOSEN if self.n_components == "auto" else int(self.n_components)
        self.topic_settings_ = TopicSettings(
            solver, n_topics, alpha, beta, self.max_iter, self.tol, self._pruning()
        )
        self.cell_formula_ = cell_formula(
            not isinstance(self.ranking_, WeightedRanking)
        )
        if self.output == "topics":
            self.columns_ = TopicColumns(type(self).__name__.lower(), n_topics)

    def _check_stream(self) -> None:
        self.topic_settings_.pruning.check_stream()

    def _cells(self, batch: Batch) -> Any:
        if isinstance(self.columns_, TopicColumns):
            return self.topics_.inference.mixtures(batch)
        return super()._cells(batch)

    def _keep(self, batch: Batch, shortlist: Scored | None) -> TermCounts:
        return TermCounts.of(batch)

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31))

    def _trials(self, sample: Sample) -> Trials:
        return Trials.of(sample, self.topic_settings_, self.source_.has_text)

    def _learn(self, kept: Partitions, y: Any) -> None:
        seed = self._seed()
        earlier = getattr(self, "topics_", None)
        if earlier is None:
            self._sample = sample = Sample.of_corpus(kept)
            if (settings := self.topic_settings_).n_topics == _UNCHOSEN:
                n_topics = self._trials(sample).best_count(settings, seed)
                self.topic_settings_ = settings._replace(n_topics=n_topics)
                if isinstance(self.columns_, TopicColumns):
                    self.columns_ = replace(self.columns_, n_topics=n_topics)
        self.topics_ = self.topic_settings_.fit(
            self.source_, kept, self.word_counts_, earlier, seed, self.verbose
        )
