"""The base class of all extractors, and what it shows to a subclass."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.counts import WordCounts
from sklearn_keywords._corpus.partitions import Partitions, map_in_threads
from sklearn_keywords._corpus.phrase_counts import PhraseCounts
from sklearn_keywords._corpus.rows import NO_DOCUMENTS, read_chunks
from sklearn_keywords._corpus.sources import Corpus, Source, TextSource, read_corpus
from sklearn_keywords._estimators.analyzer import (
    TextAnalyzer,
    choose_settings,
    fitted_analyzer,
    with_default_analyzer,
)
from sklearn_keywords._estimators.docstrings import with_shared_docs
from sklearn_keywords._estimators.rules import OUTPUT_RULES, RANKING_RULES
from sklearn_keywords._estimators.transformer import TextTransformer
from sklearn_keywords._evaluation.keywords import check_gold, f1_at_k
from sklearn_keywords._features.columns import KeywordColumns, TopicColumns
from sklearn_keywords._features.output import object_column
from sklearn_keywords._features.pruning import Pruning
from sklearn_keywords._features.vocabulary import Vocabulary, fixed_names
from sklearn_keywords._persistence.rekeying import key_stamp, rekeyed
from sklearn_keywords._ranking.candidates import runs_of
from sklearn_keywords._ranking.keywords import Ranked, keywords_with_spans
from sklearn_keywords._ranking.ranking import Ranking
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._ranking.weights import default_weights
from sklearn_keywords._text.batch import Batch
from sklearn_keywords._text.term_list import TermList
from sklearn_keywords._text.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

__all__ = ["BaseExtractor", "Candidates", "Words"]


@with_shared_docs
class BaseExtractor(TextTransformer):
    """Subclass this to add an extractor. Read more in :doc:`/extending`.

    Write `weigh_words`, or `score_candidates`, or both. Every other method, cloning,
    searches and saving then work. A subclass with parameters of its own lists them in
    its `__init__`, with those below that it wants to offer, and calls this one.

    Parameters
    ----------
    %(ranking_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    %(shared_attributes)s
    """

    _rules: ClassVar[dict[str, p.Rule]] = RANKING_RULES
    #: Which table of evidence in the languages' `weights.json` ranks for this class.
    _model_name: ClassVar = "custom"

    # The fitted state. Each is an immutable record, which a fit replaces.
    source_: Source
    word_counts_: WordCounts
    phrase_counts_: PhraseCounts | None
    ranking_: Ranking
    columns_: KeywordColumns | TopicColumns

    def __init__(
        self,
        *,
        analyzer: TextAnalyzer | None = None,
        top_k: int | None = 10,
        min_score: float | None = None,
        ranking: str = "phrases",
        model_weight: float = 1.0,
        position_weight: float = 1.0,
        phrase_weight: float = 1.0,
        overlap_penalty: float = 1.0,
        seed_words: WordList = None,
        seed_weight: float = 5.0,
        allowed_keywords: WordList = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        vocabulary: Collection[str] | None = None,
        norm: str | None = "l2",
        sparse_output: bool = True,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.analyzer = analyzer
        self.top_k = top_k
        self.min_score = min_score
        self.ranking = ranking
        self.model_weight = model_weight
        self.position_weight = position_weight
        self.phrase_weight = phrase_weight
        self.overlap_penalty = overlap_penalty
        self.seed_words = seed_words
        self.seed_weight = seed_weight
        self.allowed_keywords = allowed_keywords
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features
        self.vocabulary = vocabulary
        self.norm = norm
        self.sparse_output = sparse_output
        self.n_jobs = n_jobs
        self.verbose = verbose

    # What a subclass writes

    def weigh_words(self, words: Words) -> Any:
        """Return a weight for each word of each document; by default, its count.

        ``ranking="textbook"`` ranks by these weights. `weigh_salience` and
        `weigh_cells` are worked out from them, unless a subclass writes those too.
        """
        return words.count

    def weigh_salience(self, words: Words) -> Any:
        """Return how telling one occurrence of each word is: weight / count.

        The default ranking raises a candidate by the geometric mean over its words.
        """
        return words.weight / words.count

    def weigh_cells(self, words: Words) -> Any:
        """Return each word's cell in `transform`; by default, its weight."""
        return words.weight

    def score_candidates(self, candidates: Candidates) -> Any:
        """Return a number for each candidate; by default, 0.

        Times `model_weight`, it is added to `candidates.log_prior`. So 1 makes a
        candidate e times as good, and a negative number makes it worse.
        """
        return np.zeros(len(candidates))

    def weighs_words(self) -> bool:
        """Tell whether this class has a `weigh_words` of its own.

        :meta private:
        """
        return type(self).weigh_words is not BaseExtractor.weigh_words

    # What it gets

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the corpus statistics and the columns.

        Parameters
        ----------
        X : iterable of str, of lists of tokens, or of analysed documents
            The documents. Topic models also take a non-negative matrix.
        y : list of lists of str, default=None
            Gold keywords. Only :class:`KeywordRanker` reads them.

        Returns
        -------
        self
        """
        self._fit(X, y)
        return self

    @available_if(lambda extractor: not get_tags(extractor).target_tags.required)
    def partial_fit(self, X: Any, y: Any = None) -> Self:
        """Learn from one more batch of documents.

        New columns go after the earlier ones; with `vocabulary` the width is fixed.

        Returns
        -------
        self
        """
        self._fit(X, y, in_stream=True)
        return self

    def fit_predict(self, X: Any, y: Any = None) -> Array:
        """Fit, and return what `predict` would, reading `X` once."""
        batches, ranked = self._fit(X, y)
        ranked = ranked or batches.map(self.rank, "Ranking")
        return object_column(ranked.map(Ranked.texts).parts)

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Fit, and return what `transform` would, reading `X` once."""
        batches, _ = self._fit(X, y)
        return self._matrix(batches.stream(self._cells), X)

    def predict(self, X: Any) -> Array:
        """Return each document's keywords.

        Returns
        -------
        ndarray of shape (n_documents,), dtype object
            Lists of at most `top_k` strings, best first.
        """
        return object_column(self.stream(X, lambda batch: self.rank(batch).texts()))

    def extract(self, X: Any) -> Array:
        """Return each document's keywords with their scores and places.

        Returns
        -------
        ndarray of shape (n_documents,), dtype object
            Lists of at most `top_k` :class:`Keyword`, best first.
        """

        def keywords(batch: Batch) -> list[Any]:
            punctuated = self.ranking_.allowed_keywords is not None
            return keywords_with_spans(batch, self.rank(batch).best, punctuated)

        return object_column(self.stream(X, keywords))

    def transform(self, X: Any) -> Any:
        """Return the model's weight for each column in each document.

        Returns
        -------
        sparse matrix or ndarray of shape (n_documents, n_columns)
            CSR by default. With ``output="topics"``, dense P(topic | document).
        """
        return self._matrix(self.stream(X, self._cells), X)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return F1 at `top_k`, from 0 to 1, against the gold keyword lists `y`."""
        gold = check_gold(y)
        return f1_at_k(gold, self.predict(X), k=self.top_k, sample_weight=sample_weight)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the word or phrase of each column of `transform`."""
        check_is_fitted(self)
        return np.array(self.columns_.names, object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each word and phrase."""
        return {
            name: column for column, name in enumerate(self.get_feature_names_out())
        }

    @property
    def n_documents_(self) -> int:
        return self.word_counts_.n_documents

    def set_params(self, **params: Any) -> Self:
        """Set parameters; `analyzer__*` makes a default analyzer if there is none."""
        super().set_params(**with_default_analyzer(self.analyzer, params))
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return "word_counts_" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_key_stamp": key_stamp()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        is_stale = self.__dict__.pop("_key_stamp", None) != key_stamp()
        if is_stale and self.__sklearn_is_fitted__() and self.source_.has_text:
            self.__dict__ = rekeyed(self.__dict__, self.source_.reader)

    # One batch at a time. The package's other modules build on these two.

    def stream(self, X: Any, function: Callable[[Batch], Any]) -> Iterable[Any]:
        """Apply `function` to `X` batch by batch, so that memory stays bounded.

        :meta private:
        """
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        p.check_values(type(self).__name__, OUTPUT_RULES, vars(self))
        source, label = self.source_, "Extracting" if self.verbose else ""
        return map_in_threads(
            lambda chunk: function(source.batch(chunk)),
            self._chunks(X),
            self.n_jobs,
            label,
        )

    def rank(self, batch: Batch) -> Ranked:
        """Find the keywords of a batch.

        :meta private:
        """
        candidates = self._candidates(Words(batch, self))
        return Ranked(batch, self.ranking_.best(candidates, self.top_k, self.min_score))

    def _candidates(self, words: Words) -> Candidates:
        has_phrases = self.source_.has_text and not (
            self.ranking_.textbook and self.weighs_words()
        )
        if has_phrases:
            return self.ranking_.shortlist(words.candidates, self.top_k)
        records = self.ranking_.allowed_or(
            words.batch, partial(self._textbook_candidates, words)
        )
        return Candidates(words, records)

    def _textbook_candidates(self, words: Words) -> Ragged:
        return runs_of(words.batch, words.batch.terms.rows["kept"], 1)

    def _chunks(self, X: Any) -> Iterable[Any]:
        return self.source_.chunks(X)

    def _cells(self, batch: Batch) -> Any:
        return self.columns_.cells(Words(batch, self), self.norm)

    def _matrix(self, parts: Iterable[Any], X: Any) -> Any:
        dense = not self.sparse_output or self._output_container() != "default"
        return self._with_index(self.columns_.stack(parts, dense), X)

    # Fitting

    def _fit(self, X: Any, y: Any, in_stream: bool = False) -> tuple[Any, Any]:
        """Return the partitions of batches, and of their keywords if those were needed.

        A copy is fitted and its state is then taken, so a failure changes nothing.
        """
        p.check_values(type(self).__name__, self._rules, vars(self))
        staged = copy(self)
        if in_stream and self.__sklearn_is_fitted__():
            corpus = read_corpus(
                self.source_, self._chunks(X), self.n_jobs, self.verbose
            )
        else:
            staged.__dict__ = {
                k: v for k, v in vars(self).items() if not k.endswith("_")
            }
            corpus = X if isinstance(X, Corpus) else staged._read(X)
            staged._start(corpus.source)
        if in_stream:
            staged._check_stream()
        ranked = staged._add(corpus, y)
        self.__dict__ = staged.__dict__
        return corpus.batches, ranked

    def _read(self, X: Any) -> Corpus:
        """Read the documents of a first fit, which decide the source."""
        chunks = list(read_chunks(X))
        source = TextSource(choose_settings(self.analyzer, chunks))
        return read_corpus(source, chunks, self.n_jobs, self.verbose)

    def _start(self, source: Source) -> None:
        """Fix the parameters in the fitted state, with their files read."""
        self.source_, self.phrase_counts_ = source, None
        if isinstance(source, TextSource):
            self.analyzer_ = fitted_analyzer(source.settings)
        self.ranking_ = Ranking(
            textbook=self.ranking == "textbook",
            weights=default_weights(self._model_name),
            model_weight=float(self.model_weight),
            position_weight=float(self.position_weight),
            phrase_weight=float(self.phrase_weight),
            overlap_penalty=float(self.overlap_penalty),
            seed_weight=float(self.seed_weight),
            seed_words=TermList.read("seed_words", self.seed_words),
            allowed_keywords=TermList.read("allowed_keywords", self.allowed_keywords),
            shortlists=self._model_name != "custom",
        )
        vocabulary = Vocabulary.empty()
        if self.vocabulary is not None:
            vocabulary = Vocabulary.listed(fixed_names(self.vocabulary), source.reader)
        # Who lists keywords or word classes, or wants the textbook, gets only those.
        takes_common_words = (
            isinstance(source, TextSource)
            and source.settings.pos in (None, "all")
            and self.allowed_keywords is None
            and not self.ranking_.textbook
        )
        self.columns_ = KeywordColumns(
            vocabulary,
            None,
            self._pruning(),
            self.vocabulary is not None,
            takes_common_words,
        )

    def _pruning(self) -> Pruning:
        return Pruning(self.min_df, self.max_df, self.max_features)

    def _check_stream(self) -> None:
        if isinstance(self.columns_, KeywordColumns) and not self.columns_.is_fixed:
            self.columns_.pruning.check_stream()

    def _add(self, corpus: Corpus, y: Any) -> Partitions | None:
        """Learn from a corpus: its words, then the model, then the columns."""
        counts = corpus.batches.reduce(WordCounts.of, WordCounts.merge)
        if counts is None:
            raise ValueError(NO_DOCUMENTS)
        if self.__sklearn_is_fitted__():
            counts = WordCounts.merge([self.word_counts_, counts])
        self.word_counts_ = counts
        if self._needs_phrase_counts():
            corpus = self._count_phrases(corpus)
        self._learn(corpus, y)
        if isinstance(self.columns_, TopicColumns) or self.columns_.is_fixed:
            return None
        ranked = corpus.batches.map(self.rank, "Ranking")
        allowed = self.ranking_.allowed_keywords
        self.columns_ = self.columns_.learn(corpus, ranked, counts, allowed)
        return ranked

    def _needs_phrase_counts(self) -> bool:
        is_weighed = "keyword_rate" in self.ranking_.weights.evidence
        return is_weighed and self.source_.has_text and not self.ranking_.textbook

    def _count_phrases(self, corpus: Corpus) -> Corpus:
        """Count the candidates; return the corpus with the shortlists kept at hand."""

        def shortlisted(batch: Batch) -> Batch:
            return replace(
                batch, candidates=self._candidates(Words(batch, self)).records
            )

        batches = corpus.batches.map(shortlisted, "Counting")
        counts = batches.reduce(PhraseCounts.of, PhraseCounts.merge)
        earlier = [] if self.phrase_counts_ is None else [self.phrase_counts_]
        self.phrase_counts_ = PhraseCounts.merge([*earlier, counts])
        return Corpus(corpus.source, batches)

    def _corpus_evidence(self, candidates: Candidates) -> dict[str, Array]:
        if self.phrase_counts_ is None:
            return {}
        return self.phrase_counts_.evidence(candidates, self.word_counts_)

    def _learn(self, corpus: Corpus, y: Any) -> None:
        """Learn what the model needs beyond the word counts."""
