"""What PLSA and LDA share: input as text or matrix, fold-in, and held-out scores."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _params as p
from ._base import RANKING_RULES, BaseExtractor, PartialFitMixin, Ranked
from ._columns import Vocabulary
from ._input import InputError
from ._keyword_metrics import check_sample_weight
from ._matrix import MatrixBatch, check_matrix, is_matrix, matrix_chunks
from ._partitions import LocalPartitions, Partitions
from ._ranking import Scored, WordWeights
from ._saved import derived
from ._tally import Spellings
from .kernels import topics
from .kernels.jit import Array
from .text.batch import Batch
from .text.keys import KeyTable, key_table
from .text.reader import Entries
from .topics.blocks import Block, Weights, make_block, padded, regroup_blocks
from .topics.fitting import Schedule
from .topics.starting import n_starting_topics, random_topics
from .topics.solvers import Collapsed, Model

MAX_TOPICS = 2000
MAX_CELLS = 200_000_000  # topics × words

# Held-out words outside the model share this much probability, as if so many.
_UNKNOWN_SHARE, _UNKNOWN_WORDS = 0.01, 100_000

TOPIC_RULES = RANKING_RULES | {
    "n_components": p.integer(1, MAX_TOPICS),
    "output": p.one_of("topics", "keywords"),
    "max_iter": p.integer(1),
    "tol": p.real(0),
    "random_state": p.NONE
    | p.integer(0, 2**32 - 1)
    | p.instance(np.random.RandomState, "a RandomState"),
}


class BaseTopicModel(PartialFitMixin, BaseExtractor):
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
        return np.array([np.argsort(-topic, kind="stable")[:n] for topic in self.components_])

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return the held-out log-likelihood per word, or F1 if `y` is given.

        Without `y`, half of each document's tokens decide its topics, and the
        score is the mean log-probability of the other half.
        """
        if y is not None:
            return super().score(X, y, sample_weight)
        log_likelihood, sizes = np.hstack([np.zeros((2, 0)), *self._stream(X, self._complete)])
        weights = check_sample_weight(sample_weight, len(sizes)) if sizes.any() else sizes
        if not (weights * sizes).any():
            raise ValueError("X holds too few words to score: none is left to hold out.")
        return float((weights * log_likelihood).sum() / (weights * sizes).sum())

    def perplexity(self, X: Any) -> float:
        """Return exp(-score(X)) for held-out documents; lower is better."""
        return float(np.exp(-self.score(X)))

    def extract(self, X: Any) -> Array:
        """Return each document's keywords with scores and spans; for text only."""
        if is_matrix(X):
            raise InputError("extract needs text, since a matrix has no spans. Use predict.")
        return super().extract(X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of each column of `transform`: a keyword or a topic."""
        check_is_fitted(self)
        if input_features is not None and self._takes_matrix:
            self._check_input_features(input_features)
        if self._fitted["output"] == "keywords":
            return super().get_feature_names_out()
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{k}" for k in range(len(self.components_))], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags

    # Matrices as input

    @property
    def _takes_matrix(self) -> bool:
        return "n_features_in_" in vars(self)

    @derived
    def _matrix_words(self) -> Array:
        numbered = [f"x{column}" for column in range(self.n_features_in_)]
        return np.array(getattr(self, "feature_names_in_", numbered), object)

    def _check_input_features(self, names: Any) -> None:
        if len(names) != self.n_features_in_:
            raise ValueError(f"input_features should have length equal to {self.n_features_in_}.")
        if hasattr(self, "feature_names_in_") and list(names) != list(self.feature_names_in_):
            raise ValueError("input_features is not equal to feature_names_in_.")

    def _read_corpus(self, X: Any, resume: bool) -> LocalPartitions:
        if not (self._takes_matrix if resume else is_matrix(X)):
            if resume:
                self._refuse_matrix(X)
            return super()._read_corpus(X, resume)
        if not resume:
            matrix = check_matrix(X, "X")
            validate_data(self, X, skip_check_array=True)
            fractional = (matrix.data != matrix.data.round()).any()
            self.count_scale_ = float(1 / matrix.data.mean()) if fractional else 1.0
        chunks, prepare = self._matrix_chunks(X if resume else matrix, checked=not resume)
        return LocalPartitions(chunks, self.n_jobs, self.verbose).map(prepare)

    def _matrix_chunks(self, X: Any, checked: bool = False) -> tuple[list[Any], Any]:
        if not checked:
            if isinstance(X, list | tuple) and any(isinstance(row, str) for row in X[:1]):
                raise InputError("This model was fitted on a matrix, so X must be one, not text.")
            validate_data(self, X, reset=False, skip_check_array=True) if is_matrix(X) else None
            X = check_matrix(X, "X")
        prepare = partial(MatrixBatch, words=self._matrix_words, scale=self.count_scale_)
        return matrix_chunks(X), prepare

    def _refuse_matrix(self, X: Any) -> None:
        if is_matrix(X):
            raise InputError("This model was fitted on text, so X must be text, not a matrix.")

    def _chunks(self, X: Any) -> tuple[Iterable[Any], Callable[[Any], Batch]]:
        if self._takes_matrix:
            return self._matrix_chunks(X)
        self._refuse_matrix(X)
        return super()._chunks(X)

    def _entries(self, texts: list[str]) -> Entries:
        if not self._takes_matrix:
            return super()._entries(texts)
        columns = {word: column for column, word in enumerate(self._matrix_words)}
        keys = [columns.get(text, len(columns) + row) for row, text in enumerate(texts)]
        return Entries(np.array(keys, np.uint64), np.ones(len(keys), int), np.zeros(len(keys), bool))

    def _name(self, found: Spellings) -> Vocabulary:
        if not self._takes_matrix:
            return super()._name(found)
        names = list(self._matrix_words[np.sort(found.keys)])
        return Vocabulary.of(names, self._entries(names))

    # Fitting

    def _choose_topic_words(self, corpus: Partitions) -> Vocabulary:
        """Return the words to model: the earlier ones, then the new."""
        earlier = Vocabulary(**getattr(self, "_topic_words", Vocabulary.empty()._asdict()))
        if self._takes_matrix:
            words = Vocabulary.of(list(self._matrix_words), self._entries(list(self._matrix_words)))
        else:
            words = self._name(corpus.reduce(_kept_spellings, Spellings.merge))
        documents, kept, occurrences = (
            self._word_counts(name, words.keys) for name in ("documents", "kept", "occurrences")
        )
        # In a large corpus nearly every verb passes for a noun somewhere.
        rows = ((2 * kept >= documents) & (key_table(earlier.keys).find(words.keys) < 0)).nonzero()[0]
        passing = self._pruning.keep(
            words.keys[rows], documents[rows], occurrences[rows], self.n_documents_, len(earlier.keys)
        )
        return earlier.extended(words.take(rows[passing]))

    def _learn(self, corpus: Partitions, y: Any) -> None:
        n_topics = int(self._fitted["n_components"])
        words = self._choose_topic_words(corpus)
        occurrences = self._word_counts("occurrences", words.keys)
        if not occurrences.any():
            raise ValueError("No word is left for the topics. Lower min_df or raise max_df.")
        if n_topics * len(words.keys) > MAX_CELLS:
            raise ValueError(
                f"{n_topics:,} topics × {len(words.keys):,} words is above the limit of "
                f"{MAX_CELLS:,}. Lower n_components, or set min_df or max_features."
            )
        if hasattr(self, "components_"):
            model = self._add_batch(corpus, words.keys, occurrences)
        else:
            model = self._fit_topics(corpus, words.keys, occurrences)

        self._topic_words, self.topic_vocabulary_ = words._asdict(), words.names
        components = np.add(model.word_topics[:, :n_topics].T, model.beta + 1e-30, dtype=float, order="C")
        self.components_ = components / components.sum(axis=1, keepdims=True)
        self.topic_sizes_, self.n_iter_ = model.topic_sizes, len(model.history)
        self._keep(model)
        self._derived.clear()

    def _fit_topics(self, corpus: Partitions, keys: Array, occurrences: Array) -> Model:
        alpha, beta = self._priors()
        n_topics = n_starting_topics(len(alpha))
        counts = random_topics(keys, occurrences, n_topics, self._seed())
        start = Collapsed(counts, alpha, beta, *self._learns_priors())
        blocks = _blocks(corpus, keys, n_topics)
        return self._schedule().fit(blocks, start, np.full(n_topics, alpha[0]), self._solver())

    def _add_batch(self, corpus: Partitions, keys: Array, occurrences: Array) -> Model:
        n_topics, n_known = self.components_.shape
        counts = random_topics(keys, occurrences, n_topics, self._seed())
        earlier = padded(len(keys), n_topics)
        earlier[:n_known] = counts[:n_known] = self._model.word_topics
        start = Collapsed(counts, *self._priors(), *self._learns_priors(), earlier)
        n_tokens = corpus.reduce(partial(_n_tokens, key_table(keys)), sum)
        if not n_tokens:
            return replace(self._model, word_topics=earlier)
        share = n_tokens / (n_tokens + self.topic_sizes_.sum())
        return self._schedule().resume(_blocks(corpus, keys, n_topics), start, share, self._solver())

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31))

    def _schedule(self) -> Schedule:
        return Schedule(self._fitted["max_iter"], self._fitted["tol"], self.verbose)

    def _learn_columns(self, corpus: Partitions, strict: bool) -> Partitions:
        if self._fitted["output"] == "topics":
            return corpus
        return super()._learn_columns(corpus, strict)

    # What follows from the fitted state

    @derived
    def _topic_table(self) -> KeyTable:
        return key_table(self._topic_words["keys"])

    @derived
    def _model(self) -> Model:
        n_topics, n_words = self.components_.shape
        model = self._solver()(padded(n_words, n_topics), *self._priors())
        sizes = self.topic_sizes_ + n_words * model.beta
        model.word_topics[:, :n_topics] = np.maximum(self.components_.T * sizes - model.beta, 0)
        return model

    @derived
    def _weights(self) -> Weights:
        return self._model.for_new_documents()

    @derived
    def _p_w_given_z(self) -> Array:
        return self._model.smoothed()

    @derived
    def _p_w(self) -> Array:
        shares = self.topic_sizes_ / self.topic_sizes_.sum()
        return np.asarray(np.einsum("k,kw->w", shares, self.components_))

    @derived
    def _scoring_model(self) -> tuple[Weights, Array]:
        """Return fold-in weights and P(word | topic) in which nothing is zero."""
        return self._weights, self._p_w_given_z

    # One batch

    def _weigh(self, batch: Batch) -> WordWeights:
        terms = batch.terms.rows
        words = self._topic_table.find(terms["key"])
        block = make_block(batch.terms.ptr, words, terms["count"], len(self.components_))
        p_w_given_d = block.word_probabilities(self._p_w_given_z, block.fold_in(self._weights))
        known = words >= 0
        weight, lift = np.zeros(len(terms)), np.ones(len(terms))
        weight[known] = p_w_given_d
        lift[known] = p_w_given_d / np.maximum(self._p_w[block.words], topics.LEAST_WEIGHT)
        return WordWeights(weight, np.log1p(lift))

    def _phrase_scores(self, batch: Batch, weights: WordWeights) -> Scored:
        if not self._takes_matrix:
            return super()._phrase_scores(batch, weights)
        # A matrix has no phrases and no positions.
        salience = weights.salience ** self._fitted["model_weight"]
        candidates, scores = self._textbook_scores(batch, batch.terms.rows["count"] * salience)
        return Scored(candidates, np.log(np.maximum(scores, topics.LEAST_WEIGHT)))

    def _features(self, part: Batch | Ranked) -> Any:
        if self._fitted["output"] == "keywords":
            return super()._features(part)
        assert isinstance(part, Batch)
        return _block(self._topic_table, len(self.components_), part).fold_in(self._weights)

    def _stack(self, parts: list[Any]) -> Any:
        if self._fitted["output"] == "keywords":
            return super()._stack(parts)
        return np.concatenate([np.zeros((0, len(self.components_))), *parts])

    def _complete(self, batch: Batch) -> Array:
        """Return each document's log-likelihood of its held-out half, and that size."""
        terms = batch.terms.where(batch.terms.rows["kept"])
        keys, counts = np.array(terms.rows["key"]), np.array(terms.rows["count"])
        seen = np.empty_like(counts)
        topics.split_counts(terms.ptr, keys, counts, seen)
        words, n_topics = self._topic_table.find(keys), len(self.components_)
        weights, p_w_given_z = self._scoring_model
        mixtures = make_block(terms.ptr, words, seen, n_topics).fold_in(weights)
        known = make_block(terms.ptr, words, counts, n_topics)
        probability = np.full(len(keys), _UNKNOWN_SHARE / _UNKNOWN_WORDS)
        probability[words >= 0] = known.word_probabilities(p_w_given_z, mixtures) * (1 - _UNKNOWN_SHARE)
        held_out, owners = np.maximum(counts - seen, 0), terms.owners()
        totals = held_out * np.log(probability), held_out
        return np.array([np.bincount(owners, each, len(batch)) for each in totals])


def _block(table: KeyTable, n_topics: int, batch: Batch) -> Block:
    terms = batch.terms.rows
    return make_block(batch.terms.ptr, table.find(terms["key"]), terms["count"], n_topics)


def _blocks(corpus: Partitions, keys: Array, n_topics: int) -> Partitions:
    blocks = corpus.map(partial(_block, key_table(keys), n_topics))
    return blocks.regroup(partial(regroup_blocks, n_words=len(keys)))


def _n_tokens(table: KeyTable, batch: Batch) -> float:
    terms = batch.terms.rows
    return float(terms["count"][table.find(terms["key"]) >= 0].sum())


def _kept_spellings(batch: Batch) -> Spellings:
    terms = batch.terms.where(batch.terms.rows["kept"])
    ones = np.ones(len(terms.rows), np.int32)
    return Spellings.of(batch, terms.rows["key"], terms.owners(), terms.rows["token"], ones, ones)
