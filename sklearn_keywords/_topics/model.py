"""A topic model's settings, its fitted topics, and the way from one to the other."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sklearn_keywords._corpus.counts import WordCounts
from sklearn_keywords._corpus.matrix import MatrixSource
from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._corpus.sources import Source
from sklearn_keywords._features.pruning import Pruning
from sklearn_keywords._features.vocabulary import Vocabulary
from sklearn_keywords._text.arrays.glossary import UNSPELT
from sklearn_keywords._topics.blocks import padded
from sklearn_keywords._topics.fitting import Schedule
from sklearn_keywords._topics.inference import TopicInference
from sklearn_keywords._topics.solvers import PLSA, Collapsed, Model, Variational
from sklearn_keywords._topics.starting import (
    DEFAULT_ALPHA,
    DEFAULT_BETA,
    n_starting_topics,
    random_topics,
)
from sklearn_keywords._topics.training import TrainingWords
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

MAX_TOPIC_CELLS = 200_000_000  # topics × words
SOLVERS = {"plsa": PLSA, "collapsed": Collapsed, "variational": Variational}


@record
@dataclass(frozen=True, eq=False)
class Topics:
    """Fitted topics."""

    solver: str
    words: Vocabulary
    components: Array  # P(word | topic), as (n_topics, n_words)
    sizes: Array  # the expected training tokens in each topic
    alpha: Array  # PLSA has no priors: its own only smooth the held-out score
    beta: float
    n_iter: int
    history: Array  # the objective at each pass

    @cached_property
    def inference(self) -> TopicInference:
        n_topics, n_words = self.components.shape
        model = SOLVERS[self.solver](
            padded(n_words, n_topics), np.array(self.alpha), self.beta
        )
        sizes = self.sizes + n_words * model.beta
        model.word_topics[:, :n_topics] = np.maximum(
            self.components.T * sizes - model.beta, 0
        )
        return TopicInference(model, self.words.glossary.table)

    @cached_property
    def smooth_inference(self) -> TopicInference:
        """For held-out scores, in which no word may be impossible."""
        if self.solver != "plsa":
            return self.inference
        model = Collapsed(
            self.inference.model.word_topics, np.array(self.alpha), self.beta
        )
        return TopicInference(model, self.inference.words)

    def top_columns(self, n: int) -> Array:
        """Return the places in `words` of each topic's most probable ones."""
        return np.array(
            [np.argsort(-topic, kind="stable")[:n] for topic in self.components]
        )


@record
class TopicSettings(NamedTuple):
    """The parameters of a topic model."""

    solver: str
    n_topics: int
    alpha: float | str  # "auto" learns it
    beta: float | str
    max_iter: int
    tol: float
    pruning: Pruning

    def fit(
        self,
        source: Source,
        term_counts: Partitions,
        counts: WordCounts,
        earlier: Topics | None,
        seed: int,
        verbose: bool,
    ) -> Topics:
        """Fit topics to a corpus, or add it to `earlier` ones."""
        words = self._words(source, counts, earlier)
        occurrences = counts.look_up(counts.occurrences, words.keys)
        self._check_size(counts, occurrences)
        training = TrainingWords.of(words.keys, occurrences, counts.n_documents)
        if source.has_text:
            training = training.without_bursts(
                counts.look_up(counts.documents, words.keys)
            )
        start, model = self.solve(training, term_counts, earlier, seed, verbose)
        solver = SOLVERS[self.solver]
        components = np.add(
            model.word_topics[:, : self.n_topics].T,
            model.beta + 1e-30,
            dtype=float,
            order="C",
        )
        priors = start if solver is PLSA else model
        # Later batches do not run the variational solver, so they add to no bound.
        keeps_history = earlier is not None and solver is not PLSA
        return Topics(
            self.solver,
            words,
            components / components.sum(axis=1, keepdims=True),
            model.topic_sizes,
            priors.alpha,
            priors.beta,
            len(model.history),
            earlier.history if earlier and keeps_history else np.array(model.history),
        )

    def solve(
        self,
        training: TrainingWords,
        term_counts: Partitions,
        earlier: Topics | None,
        seed: int,
        verbose: bool,
    ) -> tuple[Model, Model]:
        """Run the solver; return where it started and where it ended."""
        blocks = training.blocks(term_counts, n_starting_topics(self.n_topics))
        start = self._start(training, earlier, seed)
        solver = SOLVERS[self.solver]
        schedule = Schedule(self.max_iter, self.tol, verbose)
        if earlier is None:
            return start, schedule.fit(blocks, start, solver)
        known = earlier.inference.model
        return start, schedule.resume(
            blocks, start, known, training.occurrences, solver
        )

    def _words(
        self, source: Source, counts: WordCounts, earlier: Topics | None
    ) -> Vocabulary:
        """Return the words to model: the earlier ones, then the new."""
        known = Vocabulary.empty() if earlier is None else earlier.words
        words = (
            source.all_words() if isinstance(source, MatrixSource) else counts.glossary
        )
        documents, kept, occurrences = counts.look_up_all(
            words.keys, counts.documents, counts.kept, counts.occurrences
        )
        # In a large corpus nearly every verb passes for a noun somewhere.
        is_new = (2 * kept >= documents) & (known.glossary.table.find(words.keys) < 0)
        # A word from an older format may have no spelling until it is met again.
        rows = (is_new & (words.plainness < UNSPELT)).nonzero()[0]
        passing = self.pruning.keep(
            words.keys[rows], documents[rows], occurrences[rows], counts.n_documents
        )
        return known.extended(Vocabulary.found(words.take(rows[passing]), source))

    def _check_size(self, counts: WordCounts, occurrences: Array) -> None:
        if not counts.kept.any():
            raise ValueError(
                "X holds no word for the topics: its documents are empty, or hold only "
                "stop words, numbers and words that the analyzer's pos leaves out."
            )
        if not occurrences.any():
            raise ValueError(
                "No word is left for the topics. Lower min_df or raise max_df."
            )
        if self.n_topics * len(occurrences) > MAX_TOPIC_CELLS:
            raise ValueError(
                f"{self.n_topics:,} topics × {len(occurrences):,} words is above the "
                f"limit of {MAX_TOPIC_CELLS:,}. Lower n_components, or set min_df or "
                "max_features."
            )

    def _start(
        self, words: TrainingWords, earlier: Topics | None, seed: int
    ) -> Collapsed:
        """Return the collapsed solver, with random counts for spare topics too."""
        if earlier is None:
            alpha = np.full(
                self.n_topics,
                DEFAULT_ALPHA if self.alpha == "auto" else float(self.alpha),
            )
            beta = DEFAULT_BETA if self.beta == "auto" else float(self.beta)
        else:
            alpha = np.array(earlier.alpha)
            beta = earlier.beta
        n_topics = n_starting_topics(self.n_topics)
        return Collapsed(
            random_topics(words.keys, words.occurrences, n_topics, seed),
            alpha,
            beta,
            learns_alpha=self.alpha == "auto",
            learns_beta=self.beta == "auto",
            left_out=words.left_out(),
        )
