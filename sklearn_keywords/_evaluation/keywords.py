"""Precision, recall and F1 of keyword lists against gold keywords."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from numbers import Number
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics import make_scorer
from Stemmer import Stemmer

from sklearn_keywords._corpus.rows import column_cells
from sklearn_keywords._ranking.keywords import Keyword
from sklearn_keywords._text.arrays.characters import normal_characters
from sklearn_keywords._text.arrays.spelling import fold_case
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.typing import Array

_has_chinese = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]").search
_words = re.compile(r"[a-z0-9\x80-\U0010ffff]+(?:[+#]+(?![a-z]))?").findall
_K = {"k": p.NONE | p.integer(1)}


@lru_cache(maxsize=100_000)
def comparable(keyword: str) -> str:
    """Return the form in which keywords are compared.

    Spellings that an extractor takes for one keyword have the same form.
    """
    text = fold_case(keyword if keyword.isascii() else normal_characters(keyword))
    if _has_chinese(text):
        return "".join(text.replace("-", "").split())
    if not text.isascii():  # to `re`, a vowel sign is no letter
        text = "".join(
            char if unicodedata.category(char)[0] in "LMN" or char.isascii() else " "
            for char in text
        )
    singulars = LANGUAGES["en"].data["irregular_plurals"]
    words = [singulars.get(word, word) for word in _words(text)]
    # A stemmer must not be shared between threads, and one without a cache is cheap.
    return " ".join(Stemmer("porter", 0).stemWords(words))


def holds_keywords(y: Any) -> bool:
    """Tell lists of gold keywords from class labels, and from no `y` at all."""
    if y is None or sparse.issparse(y):
        return False
    rows = np.asarray(y, object) if len(getattr(y, "shape", ())) == 2 else y
    if hasattr(y, "columns"):
        rows = rows[:, 0]
    return any(
        isinstance(row, Iterable)
        and not isinstance(row, str | bytes)
        and not any(isinstance(item, Number | np.bool_) for item in row)
        for row in (rows.to_pylist() if hasattr(rows, "to_pylist") else rows)
    )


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
    gold_lists = check_gold(y_true)
    predictions = _keyword_lists(y_pred, "y_pred")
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

    Keywords are compared after NFKC and case folding: Chinese as Simplified and
    without spaces, other text word by word as Porter stems, without punctuation but
    for a trailing + or #. Two predictions that compare equal use two of the k places.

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
    return make_scorer(_METRICS[metric], k=k)
