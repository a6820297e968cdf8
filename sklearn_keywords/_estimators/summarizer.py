"""Summaries by ranking sentences."""

from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.partitions import map_in_threads
from sklearn_keywords._corpus.rows import NO_DOCUMENTS, Row, make_batch, read_chunks
from sklearn_keywords._features.output import object_column
from sklearn_keywords._graph.sentences import summarise
from sklearn_keywords._interface.analyzer import (
    ANALYZER,
    TextAnalyzer,
    choose_settings,
    fitted_analyzer,
    with_default_analyzer,
)
from sklearn_keywords._interface.transformer import TextTransformer
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array


@public
class TextRankSummarizer(TextTransformer):
    """Summarise each document by its most central sentences.

    Sentences are the nodes, and the words that two share make an edge (Mihalcea
    and Tarau, 2004). The summary keeps their order and spelling.

    Parameters
    ----------
    n_sentences : int, default=3
        The most sentences in a summary.
    damping : float, default=0.85
        The share of a sentence's score that comes from similar ones.
    analyzer : TextAnalyzer, default=None
        Decides which words count.
    n_jobs : int, default=None
        Threads; -1 uses all processors.
    verbose : bool, default=False
        Show a progress bar.

    Attributes
    ----------
    analyzer_ : TextAnalyzer
        The analyzer in use, with its word lists read in.

    See Also
    --------
    TextRankExtractor : The same with words as nodes.

    Examples
    --------
    >>> from sklearn_keywords import TextRankSummarizer
    >>> text = "Bees like clover. Bees make honey in hives. Honey is sweet."
    >>> TextRankSummarizer(n_sentences=1).fit_transform([text])[0, 0]
    'Bees make honey in hives.'
    """

    _rules: ClassVar = {
        "n_sentences": p.integer(1),
        "damping": p.DAMPING,
        "analyzer": ANALYZER,
        "n_jobs": p.N_JOBS,
        "verbose": p.BOOLEAN | p.integer(0),
    }

    def __init__(
        self,
        n_sentences: int = 3,
        *,
        damping: float = 0.85,
        analyzer: TextAnalyzer | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_sentences = n_sentences
        self.damping = damping
        self.analyzer = analyzer
        self.n_jobs = n_jobs
        self.verbose = verbose

    def set_params(self, **params: Any) -> Self:
        """Set parameters; `analyzer__*` makes a default analyzer if there is none."""
        super().set_params(**with_default_analyzer(self.analyzer, params))
        return self

    def fit(self, X: Any, y: Any = None) -> Self:
        """Check the parameters and settle the analyzer; nothing is learnt."""
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """Fit, and return what `transform` would, reading `X` once."""
        return self._with_index(self._summaries(self._fit(X)), X)

    def transform(self, X: Any) -> Array:
        """Return the summaries, as an object array of shape (n_documents, 1)."""
        check_is_fitted(self)
        p.check_values(type(self).__name__, self._rules, vars(self))
        return self._with_index(self._summaries(read_chunks(X)), X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of the one output column."""
        check_is_fitted(self)
        return np.array(["summary"], dtype=object)

    def _fit(self, X: Any) -> list[list[Row]]:
        p.check_values(type(self).__name__, self._rules, vars(self))
        if not (chunks := list(read_chunks(X))):
            raise ValueError(NO_DOCUMENTS)
        self.analyzer_ = fitted_analyzer(choose_settings(self.analyzer, chunks))
        return chunks

    def _summaries(self, chunks: Any) -> Array:
        reader = get_reader(self.analyzer_.settings_)
        summary = partial(summarise, self.n_sentences, float(self.damping))

        def summarise_chunk(rows: list[Row]) -> list[str]:
            batch = make_batch(reader, rows)
            tokens, terms = (
                each.split(each.rows) for each in (batch.tokens, batch.terms)
            )
            return list(map(summary, (row.text for row in rows), tokens, terms))

        label = "Summarising" if self.verbose else ""
        summaries = map_in_threads(summarise_chunk, chunks, self.n_jobs, label)
        return object_column(summaries).reshape(-1, 1)
