"""Precision, recall and F1 of keyword lists against gold keywords."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn.metrics import make_scorer
from Stemmer import Stemmer

from sklearn_keywords._evaluation.gold import check_gold, check_predictions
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


def _count(
    y_true: Any, y_pred: Any, k: int | None, sample_weight: Any
) -> tuple[Array, Array, Array, Array]:
    """Return each document's hits, places, distinct gold keywords and weight."""
    p.check_values("a keyword metric", _K, {"k": k})
    gold_lists = check_gold(y_true)
    predictions = check_predictions(y_pred)
    if len(gold_lists) != len(predictions) or not predictions:
        raise InputError(
            f"There are {len(gold_lists)} lists of gold keywords for "
            f"{len(predictions)} documents. Pass one list for each, and at least one."
        )
    weights = check_sample_weight(sample_weight, len(predictions))
    weights = weights * [keywords is not None for keywords in gold_lists]
    if not weights.any():
        raise InputError("No document to score is labelled: each row of y is None.")
    counts = []
    for keywords, predicted in zip(gold_lists, predictions, strict=True):
        gold = set(map(comparable, keywords or ())) - {""}
        hits = gold.intersection(map(comparable, predicted[:k]))
        counts.append((len(hits), k or len(predicted), len(gold)))
    n_hits, places, n_gold = np.array(counts).T
    return n_hits, places, n_gold, weights


def _mean(hits: Array, totals: Array, weights: Array) -> float:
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
    hits, places, _, weights = _count(y_true, y_pred, k, sample_weight)
    return _mean(hits, places, weights)


def recall_at_k(
    y_true: Any, y_pred: Any, k: int | None = 10, *, sample_weight: Any = None
) -> float:
    """Return the mean over documents of hits / gold keywords. See :func:`f1_at_k`."""
    hits, _, gold, weights = _count(y_true, y_pred, k, sample_weight)
    return _mean(hits, gold, weights)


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
        The gold keywords of each document. One whose row is None is left out.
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
    hits, places, gold, weights = _count(y_true, y_pred, k, sample_weight)
    return _mean(2 * hits, places + gold, weights)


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
