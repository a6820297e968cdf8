"""What all extractors share. An extractor adds one thing: how it weighs words."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from . import _ranking
from ._analyzer import ANALYZER, AnalyzerOwner, choose_analyzer, fitted_settings
from ._columns import ColumnIndex, Pruning, Vocabulary, fixed_names, keyword_spellings
from ._input import make_batch, read_chunks
from ._keyword import keyword_texts, keywords_with_spans
from ._keyword_metrics import check_gold, f1_at_k
from ._output import TableOutputMixin, normalize_rows, object_column, stack_rows
from ._partitions import LocalPartitions, Partitions, map_in_threads
from ._ranking import Scored, WordWeights
from ._saved import derived
from ._tally import Spellings, WordCounts
from .kernels.jit import Array
from .text.batch import Batch, PhraseTable, Ragged, find_phrases, first_spans
from .text.keys import KeyTable, key_table
from .text.reader import Entries, Reader, get_reader
from .text.spelling import as_names
from .text.wordlists import read_word_list

_DOCUMENT_FREQUENCY = p.integer(1) | p.Rule(
    "a float from 0 to 1", lambda v: isinstance(v, float | np.floating) and 0 <= v <= 1
)

#: These shape the output and take effect at once; all others do at the next fit.
_OUTPUT_RULES = {
    "top_k": p.NONE | p.integer(1),
    "norm": p.NONE | p.one_of("l1", "l2"),
    "sparse_output": p.BOOLEAN,
    "n_jobs": p.N_JOBS,
    "verbose": p.BOOLEAN | p.integer(0),
}
SHARED_RULES = _OUTPUT_RULES | {
    "analyzer": ANALYZER,
    "allowed_keywords": p.WORD_LIST,
    "overlap_penalty": p.real(0, 100),
    "min_df": _DOCUMENT_FREQUENCY,
    "max_df": _DOCUMENT_FREQUENCY,
    "max_features": p.NONE | p.integer(1),
    "vocabulary": p.NONE | p.STRINGS,
}
RANKING_RULES = SHARED_RULES | {
    "ranking": p.one_of("phrases", "textbook"),
    "model_weight": p.real(0, 10),
    "position_weight": p.real(0, 10),
    "phrase_weight": p.real(1e-3, 1e3),
    "seed_words": p.WORD_LIST,
    "seed_weight": p.real(1e-3, 1e3),
}


class Ranked(NamedTuple):
    """A batch with its word weights and its keywords."""

    batch: Batch
    weight: Array
    best: Scored


class BaseExtractor(TableOutputMixin, AnalyzerOwner, metaclass=ABCMeta):
    """Input, columns, and the public methods of every extractor."""

    _rules: ClassVar[dict[str, p.Rule]] = RANKING_RULES
    _overlap_scale: ClassVar[float] = 1.0
    top_k: int | None
    norm: str | None
    sparse_output: bool
    n_jobs: int | None
    verbose: bool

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
        return self._stack(self._fit(X, y).map(self._features).parts)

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
            return keywords_with_spans(batch, self._ranked(batch).best, self._allowed is not None)

        return object_column(self._stream(X, keywords))

    def transform(self, X: Any) -> Any:
        """Return the model's weight for each column in each document.

        Returns
        -------
        sparse matrix or ndarray of shape (n_documents, n_columns)
            CSR by default. With ``output="topics"``, dense P(topic | document).
        """
        return self._stack(list(self._stream(X, self._features)))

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
        return {name: column for column, name in enumerate(self.get_feature_names_out())}

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_words")

    # Fitting

    def _fit(self, X: Any, y: Any, resume: bool = False) -> LocalPartitions:
        """Fit a copy and then take its state, so that a failure changes nothing."""
        strict, resume = not resume, resume and self.__sklearn_is_fitted__()
        staged = self._staged(resume)
        corpus = staged._read_corpus(X, resume)
        parts: Any = staged._fit_corpus(corpus, y, strict)
        self._adopt(staged)
        return parts  # type: ignore[no-any-return]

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
        unlearnt = {name: value for name, value in vars(self).items() if not name.endswith("_")}
        self.__dict__ = unlearnt | vars(staged)

    def _read_corpus(self, X: Any, resume: bool) -> LocalPartitions:
        chunks = list(read_chunks(X))
        if not chunks:
            raise ValueError("X holds no documents. If it is a generator, it may be exhausted.")
        if not resume:
            self.analyzer_ = choose_analyzer(self.analyzer, chunks)
        corpus = LocalPartitions(chunks, self.n_jobs, self.verbose)
        return corpus.map(partial(make_batch, self._reader), "Reading")

    def _fit_corpus(self, corpus: Partitions, y: Any, strict: bool) -> Partitions:
        """Learn everything from batches; return them, ranked if that was needed."""
        self._count_words(corpus)
        self._learn(corpus, y)
        return self._learn_columns(corpus, strict)

    def _count_words(self, corpus: Partitions) -> None:
        words = corpus.reduce(WordCounts.of, WordCounts.merge)
        if self.__sklearn_is_fitted__():
            words = WordCounts.merge([WordCounts(**self._words), words])
        if not words.kept.any():
            raise ValueError(
                "X holds no word that can be a keyword: its documents are empty, or hold "
                "only stop words, numbers and words that the analyzer's pos leaves out."
            )
        self._words: dict[str, Any] = words._asdict()
        self.n_documents_ = words.n_documents
        self._derived.pop("_word_table", None)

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
        known = [self._word_counts(name, columns.keys) for name in ("documents", "occurrences")]
        return self._pruning.keep(columns.keys, *np.maximum(counts, known), self.n_documents_, n_taken)

    def _name(self, found: Spellings) -> Vocabulary:
        """Name what was found, in the order of the names."""
        names = as_names(found.texts.tolist())
        punctuated = np.zeros(len(names), bool)
        if self._allowed is not None and len(self._allowed.punctuated):
            punctuated = self._allowed.punctuated[self._allowed.table.find(found.keys)]
        named = Vocabulary.of(names, Entries(found.keys, found.lengths, punctuated))
        return named.take(np.array(sorted(range(len(names)), key=names.__getitem__), int))

    # What follows from the fitted state

    @derived
    def _reader(self) -> Reader:
        return get_reader(fitted_settings(self.analyzer_))

    def _entries(self, texts: list[str]) -> Entries:
        return self._reader.read_entries(texts)

    def _listed(self, name: str) -> PhraseTable | None:
        entries = self._fitted[name]
        return None if entries is None else self._entries(entries).table()

    @derived
    def _allowed(self) -> PhraseTable | None:
        return self._listed("allowed_keywords")

    @derived
    def _seeds(self) -> PhraseTable | None:
        return self._listed("seed_words")

    @derived
    def _word_table(self) -> KeyTable:
        return key_table(self._words["keys"])

    def _word_counts(self, field: str, keys: Array) -> Array:
        """Look up one field of the corpus's word counts; 0 for an unseen word."""
        rows = self._word_table.find(keys)
        return np.asarray(self._words[field])[rows] * (rows >= 0)

    @derived
    def _column_index(self) -> ColumnIndex:
        return ColumnIndex(Vocabulary(**self._columns))

    @derived
    def _pruning(self) -> Pruning:
        return Pruning(*(self._fitted[name] for name in Pruning._fields))

    @derived
    def _trait_weights(self) -> Array:
        names = "model_weight", "position_weight", "phrase_weight"
        return _ranking.trait_weights(*(self._fitted[name] for name in names))

    # One batch

    def _ranked(self, batch: Batch | Ranked) -> Ranked:
        if isinstance(batch, Ranked):
            return batch
        weights = self._weigh(batch)
        if self._fitted.get("ranking") == "textbook":
            scored = self._textbook_scores(batch, weights.weight)
            best = _ranking.select(batch, scored, self.top_k, _ranking.overlap_penalties(0))
            return Ranked(batch, weights.weight, best)
        penalties = _ranking.overlap_penalties(self._fitted["overlap_penalty"] * self._overlap_scale)
        best = _ranking.select(batch, self._phrase_scores(batch, weights), self.top_k, penalties)
        return Ranked(batch, weights.weight, Scored(best.candidates, np.exp(best.scores)))

    def _candidates(self, batch: Batch) -> Ragged:
        if self._allowed is None:
            return batch.candidates
        return batch.tally(find_phrases(batch.tokens, self._allowed))

    def _phrase_scores(self, batch: Batch, weights: WordWeights) -> Scored:
        """Return the candidates of the default ranking, with logarithmic scores."""
        candidates = self._candidates(batch)
        return Scored(candidates, self._log_scores(batch, candidates, weights.salience))

    def _log_scores(
        self, batch: Batch, candidates: Ragged, salience: Array, traits: Array | None = None
    ) -> Array:
        scores = _ranking.log_scores(batch, candidates, salience, self._trait_weights, traits)
        if self._seeds is not None:
            scores += np.log(self._seed_factors(batch, candidates))
        return scores

    def _textbook_scores(self, batch: Batch, weight: Array) -> Scored:
        """Return the textbook's candidates, each with the sum of its words' weights."""
        if self._allowed is None:
            candidates = self._textbook_candidates(batch, weight)
        else:
            candidates = self._candidates(batch)
        scores = batch.sum_over_words(first_spans(candidates), weight)
        if self._seeds is not None:
            scores *= self._seed_factors(batch, candidates) ** np.sign(scores)
        return Scored(candidates, scores)

    def _textbook_candidates(self, batch: Batch, weight: Array) -> Ragged:
        return _ranking.runs_of(batch, batch.terms.rows["kept"], 1)

    def _seeded_terms(self, batch: Batch) -> Array:
        """Tell for each term whether it occurs in a seed word or phrase."""
        seeded = np.zeros(len(batch.terms.rows), bool)
        if self._seeds is not None:
            seeded[batch.terms_in(find_phrases(batch.tokens, self._seeds))[0]] = True
        return seeded

    def _seed_factors(self, batch: Batch, candidates: Ragged) -> Array:
        seeded = batch.sum_over_words(first_spans(candidates), self._seeded_terms(batch))
        return np.where(seeded > 0, float(self._fitted["seed_weight"]), 1.0)

    def _features(self, part: Batch | Ranked) -> Any:
        batch, weight = part[:2] if isinstance(part, Ranked) else (part, self._weigh(part).weight)
        return normalize_rows(self._column_index.cells(batch, weight), self.norm)

    # Many batches

    def _stream(self, X: Any, function: Callable[[Batch], Any]) -> Iterable[Any]:
        """Apply `function` to `X` batch by batch, so that memory stays bounded."""
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        p.check_values(type(self).__name__, _OUTPUT_RULES, vars(self))
        chunks, prepare = self._chunks(X)
        label = "Extracting" if self.verbose else ""
        return map_in_threads(lambda chunk: function(prepare(chunk)), chunks, self.n_jobs, label)

    def _chunks(self, X: Any) -> tuple[Iterable[Any], Callable[[Any], Batch]]:
        """Return pieces of `X`, and the function that makes a batch of one."""
        return read_chunks(X), partial(make_batch, self._reader)

    def _stack(self, parts: list[Any]) -> Any:
        dense = not self.sparse_output or self._outputs_table()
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
