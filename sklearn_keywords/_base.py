"""What all extractors share. An extractor adds one thing: how it weighs words."""

from abc import ABCMeta, abstractmethod
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from . import _ranking
from ._columns import ColumnIndex, Pruning, Vocabulary, fixed_names, keyword_spellings
from ._corpus import CorpusReader
from ._keyword import keyword_texts, keywords_with_spans
from ._keyword_metrics import check_gold, f1_at_k
from ._output import normalize_rows, object_column, stack_rows
from ._partitions import LocalPartitions, Partitions
from ._ranking import Scored, WordWeights
from ._rules import RANKING_RULES
from ._saved import derived
from ._steering import Steering
from ._tally import Spellings
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.keys import key_table
from .text.reader import Entries
from .text.spelling import as_names
from .text.wordlists import read_word_list


class Ranked(NamedTuple):
    """A batch with its word weights and its keywords."""

    batch: Batch
    weight: Array
    best: Scored


class BaseExtractor(CorpusReader, metaclass=ABCMeta):
    """Ranking, columns, and the public methods of every extractor."""

    _rules: ClassVar[dict[str, p.Rule]] = RANKING_RULES
    _overlap_scale: ClassVar[float] = 1.0
    _fitted: dict[str, Any]  # the parameters as of the last fit, with files read
    _pending: dict[str, Any] | None
    top_k: int | None
    norm: str | None
    sparse_output: bool

    @abstractmethod
    def _weigh(self, batch: Batch) -> WordWeights:
        """Return the model's view of each term of the batch."""

    def _learn(self, corpus: Partitions, y: Any) -> None:
        """Learn what the model needs beyond the word counts."""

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

    def fit_predict(self, X: Any, y: Any = None) -> Array:
        """Fit, and return what `predict` would, reading `X` once."""
        parts = self._fit(X, y)
        return object_column(parts.map(lambda part: _texts(self._ranked(part))).parts)

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Fit, and return what `transform` would, reading `X` once."""
        parts = self._fit(X, y).map(self._features).parts
        return self._with_index(self._stack(parts), X)

    def predict(self, X: Any) -> Array:
        """Return each document's keywords.

        Returns
        -------
        ndarray of shape (n_documents,), dtype object
            Lists of at most `top_k` strings, best first.
        """
        return object_column(self._stream(X, lambda batch: _texts(self._ranked(batch))))

    def extract(self, X: Any) -> Array:
        """Return each document's keywords with their scores and places.

        Returns
        -------
        ndarray of shape (n_documents,), dtype object
            Lists of at most `top_k` :class:`Keyword`, best first.
        """

        def keywords(batch: Batch) -> list[Any]:
            punctuated = self._steering.allowed is not None
            return keywords_with_spans(batch, self._ranked(batch).best, punctuated)

        return object_column(self._stream(X, keywords))

    def transform(self, X: Any) -> Any:
        """Return the model's weight for each column in each document.

        Returns
        -------
        sparse matrix or ndarray of shape (n_documents, n_columns)
            CSR by default. With ``output="topics"``, dense P(topic | document).
        """
        parts = list(self._stream(X, self._features))
        return self._with_index(self._stack(parts), X)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return F1 at `top_k`, from 0 to 1, against the gold keyword lists `y`."""
        gold = check_gold(y)
        return f1_at_k(gold, self.predict(X), k=self.top_k, sample_weight=sample_weight)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the word or phrase of each column of `transform`."""
        check_is_fitted(self)
        return np.array(self._columns["names"], object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each word and phrase."""
        return {
            name: column for column, name in enumerate(self.get_feature_names_out())
        }

    # Fitting

    def _fit(self, X: Any, y: Any, resume: bool = False) -> LocalPartitions:
        """Fit a copy and then take its state, so that a failure changes nothing."""
        strict, resume = not resume, resume and self.__sklearn_is_fitted__()
        staged = self._staged(resume)
        corpus = staged._read_corpus(X, resume)
        parts: Any = staged._fit_corpus(corpus, y, strict)
        self._adopt(staged)
        return parts

    def _staged(self, resume: bool = False) -> Self:
        """Return a checked copy to fit: blank, or with all that was learnt so far."""
        params = self.get_params(deep=False)
        p.check_values(type(self).__name__, self._rules, params)
        if resume:
            return copy(self)
        staged = type(self)(**params)
        staged._derived = {}
        staged._fitted = {
            name: value
            for name, value in params.items()
            if value is None or isinstance(value, str | int | float | np.generic)
        }
        for name in {"allowed_keywords", "seed_words"} & params.keys():
            if params[name] is not None:
                staged._fitted[name] = read_word_list(name, params[name])
        staged._fitted["vocabulary"] = None
        if params["vocabulary"] is not None:
            staged._fitted["vocabulary"] = fixed_names(params["vocabulary"])
        staged._columns = Vocabulary.empty()._asdict()
        staged._pending = None
        return staged

    def _adopt(self, staged: Self) -> None:
        unlearnt = {
            name: value for name, value in vars(self).items() if not name.endswith("_")
        }
        self.__dict__ = unlearnt | vars(staged)

    def _fit_corpus(self, corpus: Partitions, y: Any, strict: bool) -> Partitions:
        """Learn everything from batches; return them, ranked if that was needed."""
        self._count_words(corpus)
        self._learn(corpus, y)
        return self._learn_columns(corpus, strict)

    def _learn_columns(self, corpus: Partitions, strict: bool) -> Partitions:
        if (names := self._fitted["vocabulary"]) is not None:
            self._columns = Vocabulary.of(names, self._entries(names))._asdict()
            return corpus
        ranked = corpus.map(self._ranked, "Ranking")
        found = ranked.reduce(_spellings, Spellings.merge)
        if self._pending is not None:
            found = Spellings.merge([Spellings(**self._pending), found])
        columns = Vocabulary(**self._columns)
        is_new = key_table(columns.keys).find(found.keys) < 0
        # Kept for partial_fit: a later document may earn these phrases a column.
        self._pending = found.take(is_new & (found.counts < 2))._asdict()
        new = self._name(found.take(is_new & (found.counts >= 2)))
        if self._pruning.is_active():
            new = new.take(self._passing(corpus, new, len(columns.keys)))
        if strict and not len(new.keys):
            raise ValueError(
                "No column is left: X has no keywords, or min_df, max_df or "
                "allowed_keywords exclude them all."
            )
        self._columns = columns.extended(new)._asdict()
        self._derived.pop("_column_index", None)
        return ranked

    def _passing(self, corpus: Partitions, columns: Vocabulary, n_taken: int) -> Array:
        """Return the rows of the columns that survive pruning."""
        # Words are counted over all calls; phrases can be only in the text at hand.
        counts = corpus.reduce(ColumnIndex(columns).frequencies, sum)
        known = [
            self._word_counts(name, columns.keys)
            for name in ("documents", "occurrences")
        ]
        documents, occurrences = np.maximum(counts, known)
        return self._pruning.keep(
            columns.keys, documents, occurrences, self.n_documents_, n_taken
        )

    def _name(self, found: Spellings) -> Vocabulary:
        """Name what was found, in the order of the names."""
        names = as_names(found.texts.tolist())
        punctuated, allowed = np.zeros(len(names), bool), self._steering.allowed
        if allowed is not None and len(allowed.punctuated):
            punctuated = allowed.punctuated[allowed.table.find(found.keys)]
        named = Vocabulary.of(names, Entries(found.keys, found.lengths, punctuated))
        by_key = found.keys.argsort().tolist()  # for two that are spelt alike
        return named.take(np.array(sorted(by_key, key=names.__getitem__), int))

    # What follows from the fitted state

    @derived
    def _steering(self) -> Steering:
        return Steering(self._fitted, self._entries)

    @derived
    def _column_index(self) -> ColumnIndex:
        return ColumnIndex(Vocabulary(**self._columns))

    @derived
    def _pruning(self) -> Pruning:
        return Pruning(*(self._fitted[name] for name in Pruning._fields))

    # One batch

    def _ranked(self, batch: Batch | Ranked) -> Ranked:
        if isinstance(batch, Ranked):
            return batch
        weights = self._weigh(batch)
        if self._fitted.get("ranking") == "textbook":
            scored = self._textbook_scores(batch, weights.weight)
            best = _ranking.select(
                batch, scored, self.top_k, _ranking.overlap_penalties(0)
            )
            return Ranked(batch, weights.weight, best)
        penalties = _ranking.overlap_penalties(
            self._fitted["overlap_penalty"] * self._overlap_scale
        )
        best = _ranking.select(
            batch, self._phrase_scores(batch, weights), self.top_k, penalties
        )
        return Ranked(
            batch, weights.weight, Scored(best.candidates, np.exp(best.scores))
        )

    def _phrase_scores(self, batch: Batch, weights: WordWeights) -> Scored:
        """Return the candidates of the default ranking, with logarithmic scores."""
        candidates = self._steering.candidates(batch, lambda: batch.candidates)
        return Scored(
            candidates, self._steering.log_scores(batch, candidates, weights.salience)
        )

    def _textbook_scores(self, batch: Batch, weight: Array) -> Scored:
        candidates = self._steering.candidates(
            batch, lambda: self._textbook_candidates(batch, weight)
        )
        return self._steering.summed_weights(batch, candidates, weight)

    def _textbook_candidates(self, batch: Batch, weight: Array) -> Ragged:
        return _ranking.runs_of(batch, batch.terms.rows["kept"], 1)

    def _features(self, part: Batch | Ranked) -> Any:
        batch, weight = (
            part[:2] if isinstance(part, Ranked) else (part, self._weigh(part).weight)
        )
        return normalize_rows(self._column_index.cells(batch, weight), self.norm)

    def _stack(self, parts: list[Any]) -> Any:
        dense = not self.sparse_output or self._output_container() != "default"
        return stack_rows(parts, len(self._columns["keys"]), dense)


class PartialFitMixin:
    """For extractors whose statistics add up."""

    def partial_fit(self: Any, X: Any, y: Any = None) -> Any:
        """Learn from one more batch of documents.

        New columns go after the earlier ones; with `vocabulary` the width is fixed.

        Returns
        -------
        self
        """
        self._fit(X, y, resume=True)
        return self


def _texts(ranked: Ranked) -> list[list[str]]:
    chosen = ranked.best.candidates
    return chosen.split(keyword_texts(ranked.batch, chosen))


def _spellings(ranked: Ranked) -> Spellings:
    return keyword_spellings(ranked.batch, ranked.best.candidates)
