"""NPMI coherence: how often the top words of a topic occur together."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.rows import (
    NO_DOCUMENTS,
    column_cells,
    make_batch,
    read_chunks,
)
from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._interface.analyzer import TextAnalyzer, choose_settings
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import number
from sklearn_keywords._text.arrays.phrases import PhraseTable, find_phrases
from sklearn_keywords._text.reader import get_reader
from sklearn_keywords._topics.npmi import mean_npmi
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.pipelines import last_step
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_RULES = {"top_n": p.integer(2), "window_size": p.NONE | p.integer(2, 1000)}


class _Occurrences(NamedTuple):
    """Where the topics' terms stand in some documents."""

    spans: Ragged  # with the fields "token" and "length"
    terms: Array  # the number of each span's term
    sizes: Array  # the tokens in each document

    def windows(self, n_terms: int, window_size: int | None) -> sparse.csc_matrix:
        """Return which terms each window holds; without a size, each document."""
        size = window_size or int(self.sizes.max(initial=1))
        n_windows = np.maximum(self.sizes - size + 1, 1)
        docs = self.spans.owners()
        starts = self.spans.rows["token"]
        # A span lies in the window that starts at it, and in those just before.
        first = np.maximum(starts + self.spans.rows["length"] - size, 0)
        counts = np.maximum(np.minimum(starts, n_windows[docs] - 1) - first + 1, 0)
        first = first + (n_windows.cumsum() - n_windows)[docs]
        rows = (first - counts.cumsum() + counts).repeat(counts) + np.arange(
            counts.sum()
        )
        cells = rows, self.terms.repeat(counts)
        return sparse.csc_matrix(
            (np.ones(len(rows)), cells), (n_windows.sum(), n_terms)
        ).sign()


def _in_batch(wanted: PhraseTable, batch: Batch) -> _Occurrences:
    spans = find_phrases(batch.literal_tokens, wanted)
    return _Occurrences(
        spans, wanted.table.find(spans.rows["key"]), batch.tokens.sizes()
    )


def _in_token_lists(ids: dict[str, int], documents: list[Any]) -> _Occurrences:
    terms = np.array([ids.get(token, -1) for each in documents for token in each], int)
    tokens = Ragged(np.ones(len(terms), r.SPAN), np.cumsum([0, *map(len, documents)]))
    tokens.rows["token"] = tokens.places()
    return _Occurrences(tokens.where(terms >= 0), terms[terms >= 0], tokens.sizes())


def _locate(
    topics: Any, X: Any, top_n: int, analyzer: TextAnalyzer | None
) -> tuple[list[Array], Iterable[_Occurrences]]:
    """Number the topics' words; return them, and the documents in those numbers."""
    if isinstance(topics, TopicModel):
        check_is_fitted(topics)
        keys = topics.topics_.words.keys[topics.topics_.top_columns(top_n)]
        table, rows, _ = number(keys.ravel())
        max_length = 1  # a model's words are single tokens
        documents = topics.stream(X, partial(_in_batch, PhraseTable(table, max_length)))
        return list(rows.reshape(keys.shape)), documents

    if not all(map(p.STRINGS.accepts, topics)):
        raise InputError(
            "topics must be a fitted topic model, or a list of words for each topic."
        )
    lists = [list(topic)[:top_n] for topic in topics]
    words = [word for topic in lists for word in topic]
    cells = list(column_cells(X, "X", "documents"))
    if analyzer is None and all(isinstance(cell, list | tuple) for cell in cells):
        ids = {word: row for row, word in enumerate(dict.fromkeys(words))}
        rows = np.array([ids[word] for word in words])
        documents = [_in_token_lists(ids, cells)]
    else:
        chunks = list(read_chunks(cells))
        reader = get_reader(choose_settings(analyzer, chunks))
        entries = reader.read_entries(words)
        wanted = entries.table()
        rows = wanted.table.find(entries.keys)
        documents = [_in_batch(wanted, make_batch(reader, chunk)) for chunk in chunks]
    return np.split(rows, np.cumsum([len(topic) for topic in lists])[:-1]), documents


def npmi_coherence(
    topics: Any,
    X: Any,
    *,
    top_n: int = 10,
    window_size: int | None = None,
    analyzer: TextAnalyzer | None = None,
) -> float:
    """Return the mean normalised pointwise mutual information of topics' top words.

    For two words it is ln(P(a, b) / (P(a) P(b))) / -ln P(a, b): 1 if they occur
    only together, 0 if by chance, and -1 if one does not occur at all.

    Parameters
    ----------
    topics : fitted topic model, or list of lists of str
        The topics, each with its best words first.
    X : documents
        Where the words are counted. With lists of words and lists of tokens,
        and no `analyzer`, strings are compared exactly.
    top_n : int, default=10
        How many words of each topic count.
    window_size : int, default=None
        Count in sliding windows of this many words; None counts in documents.
    analyzer : TextAnalyzer, default=None
        How `X` is read if `topics` are lists. A model uses its own.

    Returns
    -------
    float
        The mean over topics of the mean over their pairs of words.

    Examples
    --------
    >>> from sklearn_keywords.metrics import npmi_coherence
    >>> round(npmi_coherence([["rice", "tea"]], ["rice and tea", "coal"]), 3)
    1.0
    """
    p.check_values(
        "npmi_coherence", _RULES, {"top_n": top_n, "window_size": window_size}
    )
    topics, X = last_step(topics, X)
    numbered, documents = _locate(topics, X, top_n, analyzer)
    if min(map(len, numbered)) < 2:
        raise ValueError("Coherence needs at least two words in each topic.")
    n_words = 1 + max(int(topic.max()) for topic in numbered)
    together = sparse.csr_matrix((n_words, n_words))
    n_windows = 0
    for occurrences in documents:
        windows = occurrences.windows(n_words, window_size)
        together = together + windows.T @ windows
        n_windows = n_windows + windows.shape[0]
    if not n_windows:
        raise ValueError(NO_DOCUMENTS)
    return mean_npmi(together, n_windows, numbered)


def _topic_model(scorer: str, estimator: Any, X: Any) -> tuple[TopicModel, Any]:
    estimator, X = last_step(estimator, X)
    if not isinstance(estimator, TopicModel):
        raise InputError(
            f"{scorer} needs a topic model, not a {type(estimator).__name__}."
        )
    return estimator, X


def coherence_scorer(estimator: Any, X: Any, y: Any = None) -> float:
    """Score a topic model, or a pipeline that ends in one, by :func:`npmi_coherence`.

    Pass it as ``scoring=coherence_scorer``.
    """
    return npmi_coherence(*_topic_model("coherence_scorer", estimator, X))


def stability_scorer(estimator: Any, X: Any, y: Any = None) -> float:
    """Score a topic model's settings by how stable and coherent their topics are.

    Pass it as ``scoring=stability_scorer`` to choose `n_components` without labels. It
    is the :ref:`measure <stability>` that ``n_components="auto"`` maximises.

    `X` is pooled with a sample of the documents that the model was just fitted on, so
    neither their order nor the folds matter, and ``cv=2`` is enough. That sample is not
    saved: a model from a file is scored on `X` alone.
    """
    model, X = _topic_model("stability_scorer", estimator, X)
    return model.stability(X)
