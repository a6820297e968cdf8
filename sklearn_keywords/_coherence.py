"""NPMI coherence: how often the top words of a topic occur together."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from ._analyzer import TextAnalyzer, choose_analyzer, fitted_settings
from ._input import NO_DOCUMENTS, InputError, column_cells, make_batch, read_chunks
from ._topic_base import BaseTopicModel
from .kernels.jit import Array
from .text.batch import Batch, Ragged
from .text.keys import KeyTable, number
from .text.reader import get_reader

_EPSILON = 1e-12  # keeps the logarithm finite for words that never meet
_RULES = {"top_n": p.integer(2), "window_size": p.NONE | p.integer(2, 1000)}


def _windows(words: Ragged, n_words: int, window_size: int | None) -> sparse.csc_matrix:
    """Return which of the topics' words each window holds; others are -1 in `words`."""
    sizes = words.sizes()
    n_windows = (
        np.ones_like(sizes)
        if window_size is None
        else np.maximum(sizes - window_size + 1, 1)
    )
    places = (words.rows >= 0).nonzero()[0]
    docs = words.owners()[places]
    # A word lies in the window that starts at it, and in those just before.
    starts = (places - words.ptr[docs])[:, None] - np.arange(window_size or 1)
    rows = (
        starts.clip(0, n_windows[docs, None] - 1)
        + (n_windows.cumsum() - n_windows)[docs, None]
    )
    cells = rows.ravel(), words.rows[places].repeat(rows.shape[1])
    held = sparse.csc_matrix((np.ones(rows.size), cells), (n_windows.sum(), n_words))
    return held.sign()


def _find_words(table: KeyTable, batch: Batch) -> Ragged:
    return Ragged(table.find(batch.tokens.rows["key"]), batch.tokens.ptr)


def _locate(
    topics: Any, X: Any, top_n: int, analyzer: TextAnalyzer | None
) -> tuple[list[Array], Iterable[Ragged]]:
    """Number the topics' words; return them, and the documents in those numbers."""
    if isinstance(topics, BaseTopicModel):
        check_is_fitted(topics)
        keys = np.asarray(topics._topic_words["keys"])[topics._top_columns(top_n)]
        table, rows, _ = number(keys.ravel())
        documents = topics._stream(X, partial(_find_words, table))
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
        tokens = np.array([ids.get(token, -1) for cell in cells for token in cell], int)
        documents = [Ragged(tokens, np.cumsum([0, *map(len, cells)]))]
    else:
        chunks = list(read_chunks(cells))
        reader = get_reader(fitted_settings(choose_analyzer(analyzer, chunks)))
        table, rows, _ = number(reader.read_entries(words).keys)
        documents = [_find_words(table, make_batch(reader, chunk)) for chunk in chunks]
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
    numbered, documents = _locate(topics, X, top_n, analyzer)
    if min(map(len, numbered)) < 2:
        raise ValueError("Coherence needs at least two words in each topic.")
    n_words = 1 + max(int(topic.max()) for topic in numbered)
    together, n_windows = sparse.csr_matrix((n_words, n_words)), 0
    for words in documents:
        windows = _windows(words, n_words, window_size)
        together = together + windows.T @ windows
        n_windows = n_windows + windows.shape[0]
    if not n_windows:
        raise ValueError(NO_DOCUMENTS)

    scores = []
    for topic in numbered:
        joint = together[topic][:, topic].toarray() / n_windows
        chance = np.outer(joint.diagonal(), joint.diagonal())
        pmi = np.log((joint + _EPSILON) / np.where(chance, chance, 1))
        npmi = pmi / -np.log(joint + _EPSILON)
        scores.append(np.where(chance, npmi, -1)[np.triu_indices(len(topic), 1)].mean())
    return float(np.mean(scores))


def coherence_scorer(estimator: Any, X: Any, y: Any = None) -> float:
    """Score a topic model, or a pipeline that ends in one, by :func:`npmi_coherence`.

    Pass it as ``scoring=coherence_scorer``.
    """
    if isinstance(estimator, Pipeline):
        X = estimator[:-1].transform(X) if len(estimator) > 1 else X
        estimator = estimator[-1]
    if not isinstance(estimator, BaseTopicModel):
        raise InputError(
            f"coherence_scorer needs a topic model, not a {type(estimator).__name__}."
        )
    return npmi_coherence(estimator, X)
