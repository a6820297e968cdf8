"""The base class of all extractors, and what it shows to a subclass."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.counts import WordCounts
from sklearn_keywords._corpus.partitions import (
    LocalPartitions,
    Partitions,
    map_in_threads,
)
from sklearn_keywords._corpus.rows import NO_DOCUMENTS
from sklearn_keywords._corpus.sources import Corpus, Source, TextSource
from sklearn_keywords._evaluation.gold import check_gold
from sklearn_keywords._evaluation.keywords import f1_at_k
from sklearn_keywords._features.columns import (
    ColumnCounts,
    KeywordColumns,
    TopicColumns,
)
from sklearn_keywords._features.output import object_column
from sklearn_keywords._features.pruning import Pruning
from sklearn_keywords._features.vocabulary import Vocabulary, fixed_names
from sklearn_keywords._interface.analyzer import (
    TextAnalyzer,
    fitted_analyzer,
    settings_and_chunks,
    with_default_analyzer,
)
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._interface.rules import OUTPUT_RULES, RANKING_RULES
from sklearn_keywords._interface.transformer import TextTransformer
from sklearn_keywords._persistence.rekeying import key_stamp, rekeyed
from sklearn_keywords._ranking.keywords import Ranked
from sklearn_keywords._ranking.models import ModelSpec
from sklearn_keywords._ranking.phrase_counts import PhraseCounts
from sklearn_keywords._ranking.rankings import (
    MatrixRanking,
    Ranking,
    TextbookRanking,
    WeightedRanking,
)
from sklearn_keywords._ranking.scoring import Scoring
from sklearn_keywords._ranking.seeds import Seeds
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.views import Candidates, Words, checked
from sklearn_keywords._ranking.weights import (
    OWN_SALIENCE,
    RankingWeights,
    default_weights,
)
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._text.lists.wordlists import WordList
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

__all__ = ["BaseExtractor", "Candidates", "Words"]


class _Counts(NamedTuple):
    """What one pass over a corpus counts. A fit that does not need a part has None."""

    words: WordCounts
    phrases: PhraseCounts | None
    columns: ColumnCounts | None

    @property
    def size(self) -> int:
        return len(self.words.glossary)

    @classmethod
    def merge(cls, parts: Sequence["_Counts"]) -> "_Counts":
        if len(parts) == 1:
            return parts[0]
        fields: Iterable[Any] = zip(*parts, strict=True)
        return cls(*(each[0] and each[0].merge(each) for each in fields))


class _Kept(NamedTuple):
    """What is left of a batch after that pass."""

    for_the_model: Any
    batch: Batch | None  # only if the caller wants results for these documents too
    shortlist: Scored | None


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
    _spec: ClassVar = ModelSpec("base", (), "candidates", shortlist=None)

    # The fitted state. Each is an immutable record, which a fit replaces.
    source_: Source
    word_counts_: WordCounts
    phrase_counts_: PhraseCounts | None
    scoring_: Scoring
    ranking_: Ranking
    columns_: KeywordColumns | TopicColumns

    def __init__(
        self,
        *,
        analyzer: TextAnalyzer | None = None,
        top_k: int | None = 10,
        min_score: float | None = None,
        ranking: str = "keywords",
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
        candidate e times as good, and a negative number makes it worse. Our extractors
        return a dict of named evidence. To keep that in a subclass, add your numbers
        to it under the name "score".
        """
        return np.zeros(len(candidates))

    # What it gets

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the corpus statistics and the columns.

        Parameters
        ----------
        X : iterable of str, of lists of tokens, or of analysed documents
            The documents. Topic models also take a non-negative matrix.
        y : list of lists of str, default=None
            Gold keywords, with None for an unlabelled document. Only
            :class:`KeywordRanker` and :class:`KeywordTagger` read them.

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

        def keywords(kept: Any) -> list[list[str]]:
            return self.rank(kept.batch, kept.shortlist).texts()

        parts = self._fit(X, y, keeps_batches=True)
        return object_column(parts.stream(keywords, "Ranking"))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Fit, and return what `transform` would, reading `X` once."""
        parts = self._fit(X, y, keeps_batches=True)
        return self._matrix(parts.stream(lambda kept: self._cells(kept.batch)), X)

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
            return self.rank(batch).with_spans(self.scoring_.allowed_keywords)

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

    # One batch at a time. The package's other modules build on these.

    def stream(self, X: Any, function: Callable[[Batch], Any]) -> Iterable[Any]:
        """Apply `function` to `X` batch by batch, so that memory stays bounded.

        :meta private:
        """
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        p.check_values(type(self).__name__, OUTPUT_RULES, vars(self))
        source = self.source_
        label = "Extracting" if self.verbose else ""
        return map_in_threads(
            lambda chunk: function(source.batch(chunk)),
            self._chunks(X),
            self.n_jobs,
            label,
        )

    def words(self, batch: Batch, shortlist: Scored | None = None) -> Words:
        """Return a batch as this model sees it, with its `shortlist` if that is known.

        :meta private:
        """
        return Words(
            batch,
            self.word_counts_,
            self.scoring_,
            self.weigh_words,
            self.weigh_salience,
            lambda each: self._spec.named_evidence(
                self.score_candidates(each), len(each)
            ),
            lambda batch: self._completed(batch, shortlist or self._shortlist(batch)),
        )

    def rank(self, batch: Batch, shortlist: Scored | None = None) -> Ranked:
        """Find the keywords of a batch.

        :meta private:
        """
        ranked = self._best(batch, shortlist)
        if self.min_score is None:
            return ranked
        return ranked.where(ranked.best.scores >= self.min_score)

    def _best(self, batch: Batch, shortlist: Scored | None) -> Ranked:
        best = self.ranking_.best(self.words(batch, shortlist), self.top_k)
        return Ranked(batch, best, np.full(len(best.scores), "", object))

    def _shortlist(self, batch: Batch) -> Scored:
        return self.scoring_.shortlisted(batch, self.top_k)

    def _completed(self, batch: Batch, shortlist: Scored) -> Scored:
        """Let the corpus add its whole strings, unless the user limits keywords."""
        counts = self.phrase_counts_
        if counts is None or not self.scoring_.model_weight:
            return shortlist
        if self.scoring_.allowed_keywords or self.analyzer_.settings_.pos:
            return shortlist
        records = counts.strings.completed(batch, shortlist.candidates)
        if records is shortlist.candidates:
            return shortlist
        return Scored(records, self.scoring_.log_prior(batch, records))

    def _corpus_evidence(self, candidates: Candidates) -> dict[str, Array]:
        counts = self.phrase_counts_
        return {} if counts is None else counts.evidence(candidates)

    def _chunks(self, X: Any) -> Iterable[Any]:
        return self.source_.chunks(X)

    def _cells(self, batch: Batch) -> Any:
        assert isinstance(self.columns_, KeywordColumns)
        words = self.words(batch)
        weights = checked(self.weigh_cells(words), len(words), "weigh_cells")
        return self.columns_.cells(batch, weights, self.norm)

    def _matrix(self, parts: Iterable[Any], X: Any) -> Any:
        dense = not self.sparse_output or self._output_container() != "default"
        return self._with_index(self.columns_.stack(parts, dense), X)

    # A fit, from top to bottom

    def fit_with_weights(self, X: Any, weights: RankingWeights) -> Self:
        """Fit with other weights for the ranking than the package's.

        :meta private:
        """
        self._fit(X, None, weights=weights)
        return self

    def _fit(
        self,
        X: Any,
        y: Any,
        in_stream: bool = False,
        keeps_batches: bool = False,
        weights: RankingWeights | None = None,
    ) -> Any:
        """Fit, and return the partitions of what was `_Kept`.

        A copy is fitted and its state is then taken, so a failure changes nothing.
        """
        p.check_values(type(self).__name__, self._rules, vars(self))
        staged = copy(self)
        if in_stream and self.__sklearn_is_fitted__():
            corpus = self._corpus(self.source_, self._chunks(X))
        else:
            parameters = vars(self).items()
            staged.__dict__ = {k: v for k, v in parameters if not k.endswith("_")}
            corpus = X if isinstance(X, Corpus) else self._corpus(*staged._open(X))
            staged.scoring_ = self._scoring(weights or self._default_weights())
            staged._start(corpus.source)
        if in_stream:
            staged._check_stream()
        kept = staged._add(corpus, y, keeps_batches)
        self.__dict__ = staged.__dict__
        return kept

    def _open(self, X: Any) -> tuple[Source, Iterable[Any]]:
        """Return how the documents of a first fit are read, and their chunks."""
        settings, chunks = settings_and_chunks(self.analyzer, X)
        return TextSource(settings), chunks

    def _corpus(self, source: Source, chunks: Iterable[Any]) -> Corpus:
        return Corpus(source, LocalPartitions(chunks, self.n_jobs, self.verbose))

    def _overrides(self, *methods: str) -> bool:
        """Tell whether a user's subclass has its own version of one of `methods`."""
        ours = next(each for each in type(self).__mro__ if "_spec" in vars(each))
        return any(getattr(type(self), m) is not getattr(ours, m) for m in methods)

    def _default_weights(self) -> RankingWeights:
        style = "keywords" if self.ranking == "textbook" else self.ranking
        weights = default_weights(style, self._spec.name)
        if not self._overrides("weigh_words", "weigh_salience"):
            return weights
        # A subclass's word weights count, even where its parent's were of no use.
        return weights.updated("evidence", {"salience": OWN_SALIENCE})

    def _scoring(self, weights: RankingWeights) -> Scoring:
        return Scoring(
            weights,
            float(self.model_weight),
            float(self.position_weight),
            float(self.phrase_weight),
            Seeds(
                TermList.read("seed_words", self.seed_words), float(self.seed_weight)
            ),
            TermList.read("allowed_keywords", self.allowed_keywords),
            self._spec.shortlist,
            worst_standing=r.STRING,
        )

    def _start(self, source: Source) -> None:
        """Fix the other parameters in the fitted state, before anything is counted."""
        self.source_ = source
        if isinstance(source, TextSource):
            self.analyzer_ = fitted_analyzer(source.settings)
        self.ranking_ = self._ranking(source)
        is_weighted = isinstance(self.ranking_, WeightedRanking)
        counts_phrases = is_weighted and self._spec.counts_phrases
        self.phrase_counts_ = PhraseCounts.empty() if counts_phrases else None
        vocabulary = Vocabulary.empty()
        if self.vocabulary is not None:
            vocabulary = Vocabulary.listed(fixed_names(self.vocabulary), source.reader)
        # A user who names the keywords or the word classes wants no other columns.
        takes_common_words = (
            is_weighted
            and self.analyzer_.settings_.pos in (None, "all")
            and self.allowed_keywords is None
        )
        self.columns_ = KeywordColumns(
            vocabulary,
            pending=None,
            pruning=self._pruning(),
            is_fixed=self.vocabulary is not None,
            takes_common_words=takes_common_words,
        )

    def _ranking(self, source: Source) -> Ranking:
        if self.ranking == "textbook":
            units = self._spec.textbook_units
            if units == "candidates" and self._overrides("weigh_words"):
                units = "words"
            return TextbookRanking(units, self._overrides("score_candidates"))
        if not source.has_text:
            return MatrixRanking()
        return WeightedRanking(float(self.overlap_penalty))

    def _pruning(self) -> Pruning:
        return Pruning(self.min_df, self.max_df, self.max_features)

    def _check_stream(self) -> None:
        if isinstance(self.columns_, KeywordColumns) and not self.columns_.is_fixed:
            self.columns_.pruning.check_stream()

    def _add(self, corpus: Corpus, y: Any, keeps_batches: bool) -> Partitions:
        """Count a corpus in one pass, and learn the model and the columns from that."""
        counts, kept = corpus.scan(partial(self._count, keeps_batches), _Counts.merge)
        if counts is None:
            raise ValueError(NO_DOCUMENTS)
        earlier = [self.word_counts_] if self.__sklearn_is_fitted__() else []
        self.word_counts_ = WordCounts.merge([*earlier, counts.words])
        if self.phrase_counts_ is not None:
            earlier_phrases = [self.phrase_counts_] if earlier else []
            self.phrase_counts_ = PhraseCounts.merge([*earlier_phrases, counts.phrases])
        self._learn(kept.map(attrgetter("for_the_model")), y)
        if isinstance(self.columns_, KeywordColumns) and counts.columns:
            allowed = self.scoring_.allowed_keywords
            self.columns_ = self.columns_.learn(
                counts.columns, self.word_counts_, self.source_, allowed
            )
        return kept

    def _count(self, keeps_batch: bool, batch: Batch) -> tuple[_Counts, _Kept]:
        """Count one batch. The prior stands in for the model, which comes later."""
        allowed = self.scoring_.allowed_keywords
        has_prior = isinstance(self.ranking_, WeightedRanking) or allowed is not None
        shortlist = None
        phrases = None
        columns = None
        if self.phrase_counts_ is not None:
            shortlist = self._shortlist(batch)
            phrases = PhraseCounts.of(batch, shortlist.candidates)
        if isinstance(self.columns_, KeywordColumns) and not self.columns_.is_fixed:
            likely = None
            if has_prior:
                shortlist = shortlist or self._shortlist(batch)
                likely = self._likely_keywords(shortlist)
            columns = self.columns_.count(batch, likely, allowed)
        kept = _Kept(self._keep(batch, shortlist), None, None)
        if keeps_batch:
            kept = kept._replace(batch=batch, shortlist=shortlist)
        return _Counts(WordCounts.of(batch), phrases, columns), kept

    def _likely_keywords(self, shortlist: Scored) -> Ragged:
        # The model will replace the last few of the prior's choice.
        most = self.top_k and self.top_k - self.top_k // 5
        return shortlist.best(most).candidates

    def _keep(self, batch: Batch, shortlist: Scored | None) -> Any:
        """Return what `_learn` needs of a batch; by default, nothing."""

    def _learn(self, kept: Partitions, y: Any) -> None:
        """Learn what the model needs beyond the counts, from what `_keep` gave."""
