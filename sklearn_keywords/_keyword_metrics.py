"""Precision, recall and F1 of keyword lists against gold keywords."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

import numpy as np
from Stemmer import Stemmer

from . import _params as p
from ._input import InputError, column_cells
from ._keyword import Keyword
from .kernels.jit import Array

_has_chinese = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]").search
_words = re.compile(r"[^\W_]+").findall
_K = {"k": p.NONE | p.integer(1)}


@lru_cache(maxsize=100_000)
def comparable(keyword: str) -> str:
    """Return the form in which keywords are compared."""
    text = unicodedata.normalize("NFKC", keyword).casefold()
    if _has_chinese(text):
        return "".join(text.split())
    # A stemmer must not be shared between threads, and one without a cache is cheap.
    return " ".join(Stemmer("porter", 0).stemWords(_words(text)))


def _keyword_lists(rows: Any, name: str) -> list[list[str]]:
    if isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "UO":
        rows = rows.tolist()
    lists: list[list[Any]] = []
    for index, row in enumerate(column_cells(rows, name, "keyword lists")):
        is_list = isinstance(row, Iterable) and not isinstance(
            row, str | bytes | Mapping
        )
        keywords = (
            [k.text if isinstance(k, Keyword) else k for k in row]
            if is_list
            else [None]
        )
        if not all(isinstance(keyword, str) for keyword in keywords):
            raise InputError(
                f"Row {index} of {name} is {row!r:.60}, but each row must be a list "
                "of keywords. Split a joined string, as with .split(';'), and use [] "
                "for no keywords. Class labels cannot score keywords: put a "
                "classifier after the extractor."
            )
        lists.append(keywords)
    return lists


def check_gold(y: Any) -> list[list[str]]:
    """Return `y` as a list of gold keywords for each document."""
    if y is None:
        raise InputError(
            "This requires y to be passed, but the target y is None. "
            "Pass a list of gold keywords for each document."
        )
    return _keyword_lists(y, "y")


def _count(y_true: Any, y_pred: Any, k: int | None) -> Array:
    """Return the hits, the places and the distinct gold keywords of each document."""
    p.check_values("a keyword metric", _K, {"k": k})
    gold_lists, predictions = check_gold(y_true), _keyword_lists(y_pred, "y_pred")
    if len(gold_lists) != len(predictions) or not predictions:
        raise InputError(
            f"There are {len(gold_lists)} lists of gold keywords for "
            f"{len(predictions)} documents. Pass one list for each, and at least one."
        )
    counts = []
    for keywords, predicted in zip(gold_lists, predictions, strict=True):
        gold = set(map(comparable, keywords)) - {""}
        hits = gold.intersection(map(comparable, predicted[:k]))
        counts.append((len(hits), k or len(predicted), len(gold)))
    return np.array(counts).T


def _mean(hits: Array, totals: Array, sample_weight: Any) -> float:
    weights = check_sample_weight(sample_weight, len(hits))
    return float(np.average(hits / np.maximum(totals, 1), weights=weights))


def check_sample_weight(sample_weight: Any, n_documents: int) -> Array:
    weights = (
        np.ones(n_documents)
        if sample_weight is None
        else np.asarray(sample_weight, float)
    )
    if (
        weights.shape != (n_documents,)
        or not 0 < weights.sum() < np.inf
        or (weights < 0).any()
    ):
        raise InputError(
            f"sample_weight must hold {n_documents} finite, non-negative numbers, not "
            "all zero."
        )
    return weights


def precision_at_k(
    y_true: Any, y_pred: Any, k: int | None = 10, *, sample_weight: Any = None
) -> float:
    """Return the mean over documents of hits / k. See :func:`f1_at_k`."""
    hits, places, _ = _count(y_true, y_pred, k)
    return _mean(hits, places, sample_weight)


def recall_at_k(
    y_true: Any, y_pred: Any, k: int | None = 10, *, sample_weight: Any = None
) -> float:
    """Return the mean over documents of hits / gold keywords. See :func:`f1_at_k`."""
    hits, _, gold = _count(y_true, y_pred, k)
    return _mean(hits, gold, sample_weight)


def f1_at_k(
    y_true: Any, y_pred: Any, k: int | None = 10, *, sample_weight: Any = None
) -> float:
    """Return the mean over documents of 2 hits / (k + distinct gold keywords).

    Keywords are compared after NFKC and case folding: Chinese without spaces,
    other text word by word as Porter stems, without punctuation. Two predictions
    that compare equal use two of the k places.

    Parameters
    ----------
    y_true : list of lists of str
        The gold keywords of each document.
    y_pred : list of lists of str
        The predicted keywords, best first.
    k : int or None, default=10
        How many predictions count; None is the length of each list.
    sample_weight : array-like of shape (n_documents,), default=None
        The weight of each document.

    Returns
    -------
    float
        From 0 to 1.

    Examples
    --------
    >>> from sklearn_keywords.metrics import f1_at_k
    >>> f1_at_k([["solar panel", "grid"]], [["Solar panels", "dust"]], k=2)
    0.5
    """
    hits, places, gold = _count(y_true, y_pred, k)
    return _mean(2 * hits, places + gold, sample_weight)


_METRICS = {"f1": f1_at_k, "precision": precision_at_k, "recall": recall_at_k}


def _score_keywords(
    metric: str,
    k: int | None,
    estimator: Any,
    X: Any,
    y: Any = None,
    sample_weight: Any = None,
) -> float:
    return _METRICS[metric](
        check_gold(y), estimator.predict(X), k, sample_weight=sample_weight
    )


def make_keyword_scorer(metric: str = "f1", k: int | None = 10) -> Callable[..., float]:
    """Return a scorer for the `scoring` parameter of a search.

    Parameters
    ----------
    metric : {"f1", "precision", "recall"}, default="f1"
        What to measure.
    k : int or None, default=10
        How many predictions count. The extractor's `top_k` should be no lower.
    """
    rules = _K | {"metric": p.one_of(*_METRICS)}
    p.check_values("make_keyword_scorer", rules, {"metric": metric, "k": k})
    return partial(_score_keywords, metric, k)
