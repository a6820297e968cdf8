"""Summaries by ranking sentences."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from ._analyzer import (
    ANALYZER,
    AnalyzerOwner,
    TextAnalyzer,
    choose_analyzer,
    fitted_settings,
)
from ._input import NO_DOCUMENTS, Row, make_batch, read_chunks
from ._output import object_column
from ._partitions import map_in_threads
from ._saved import public
from .kernels import graph
from .kernels.jit import Array
from .text.reader import get_reader
from .text.sentences import join_sentences, sentence_ends

# A word links a sentence to this many later ones that hold it, which keeps the
# graph linear in the text's length.
_LINKS = 20


def _similarities(sentences: Array, words: Array, n_sentences: int) -> Array:
    """Return an edge for each shared word, weighing 1 / (ln |a| + ln |b|)."""
    log_sizes = np.log1p(np.bincount(sentences, minlength=n_sentences))
    words, sentences = np.divmod(
        np.unique(words * n_sentences + sentences), n_sentences
    )
    parts = [np.empty(0, graph.EDGE)]
    for lag in range(1, _LINKS + 1):
        shared = (words[lag:] == words[:-lag]).nonzero()[0]
        if not len(shared):
            break
        edges = np.empty(len(shared), graph.EDGE)
        edges["source"], edges["target"] = sentences[shared], sentences[shared + lag]
        edges["weight"] = 1 / (log_sizes[edges["source"]] + log_sizes[edges["target"]])
        parts.append(edges)
    return np.concatenate(parts, dtype=graph.EDGE)


@public
class TextRankSummarizer(AnalyzerOwner):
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
        self.analyzer_ = choose_analyzer(self.analyzer, chunks)
        return chunks

    def _summaries(self, chunks: Any) -> Array:
        reader = get_reader(fitted_settings(self.analyzer_))

        def summarise(rows: list[Row]) -> list[str]:
            batch = make_batch(reader, rows)
            tokens, terms = (
                each.split(each.rows) for each in (batch.tokens, batch.terms)
            )
            return list(map(self._summary, batch.texts, tokens, terms))

        label = "Summarising" if self.verbose else ""
        summaries = map_in_threads(summarise, chunks, self.n_jobs, label)
        return object_column(summaries).reshape(-1, 1)

    def _summary(self, text: str, tokens: Array, terms: Array) -> str:
        ends = sentence_ends(text)
        places = np.searchsorted(ends, tokens["start"], "right")
        kept = np.append(terms["kept"], False)[tokens["term"]]
        edges = _similarities(
            places[kept], tokens["term"][kept].astype(np.int64), len(ends)
        )
        scores, ones = np.ones((2, len(ends)))
        scratch = np.empty((graph.SCRATCH_ROWS, len(ends)))
        graph.rank_nodes(
            edges, True, ones, float(self.damping), 100, 1e-6, scratch, scores
        )

        has_words = np.bincount(places, minlength=len(ends)) > 0
        order = np.argsort(-scores.round(10), kind="stable")
        chosen: dict[str, int] = {}  # a repeated sentence is taken once
        for row in order[has_words[order]].tolist():
            if len(chosen) == self.n_sentences:
                break
            chosen.setdefault(
                text[ends[row - 1] if row else 0 : ends[row]].strip(), row
            )
        return join_sentences(sorted(chosen, key=chosen.__getitem__))
