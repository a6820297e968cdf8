"""Fit and apply the extractors on a Dask bag or series of texts.

Documents stay on the workers: only statistics that add up travel.
"""

from functools import partial
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from ._analyzer import choose_analyzer
from ._base import BaseExtractor, PartialFitMixin
from ._extras import needs_extra
from ._input import InputError, make_batch, read_chunks
from ._partitions import LocalPartitions
from .text.reader import Settings, get_reader

with needs_extra("dask"):
    import dask.array
    import dask.bag

    from ._dask_partitions import DaskPartitions, remote

__all__ = ["extract", "fit", "predict", "transform"]

Extractor = TypeVar("Extractor", bound=BaseExtractor)


def _partitions(documents: Any) -> list[Any]:
    if not (isinstance(documents, dask.bag.Bag) or hasattr(documents, "divisions")):
        raise InputError(
            "documents must be a Dask bag or series, not a "
            f"{type(documents).__name__}. For texts in memory, call the estimator's "
            "own method."
        )
    return list(documents.to_delayed())


def _read(settings: Settings, documents: Any) -> LocalPartitions:
    reader = get_reader(settings)
    return LocalPartitions(
        [make_batch(reader, rows) for rows in read_chunks(documents)]
    )


def fit(estimator: Extractor, documents: Any) -> Extractor:
    """Fit an extractor or a topic model, as its own `fit` would.

    Parameters
    ----------
    estimator : estimator
        The TextRank, TF-IDF, PLSA or LDA estimator to fit.
    documents : dask.bag.Bag or dask.dataframe.Series
        The texts. Partitions of 10 to 50 million characters work best.

    Returns
    -------
    estimator
        The same object, fitted. It keeps no tie to Dask.
    """
    if not issubclass(type(estimator), PartialFitMixin):
        raise InputError(
            f"A {type(estimator).__name__} cannot be fitted on Dask: only the "
            "TextRank, TF-IDF, PLSA and LDA estimators can."
        )
    staged = estimator._staged()
    staged.analyzer_ = choose_analyzer(staged.analyzer, [])
    read = remote(partial(_read, staged._reader.settings), "read")
    staged._fit_corpus(
        DaskPartitions(list(map(read, _partitions(documents)))), None, strict=True
    )
    estimator._adopt(staged)
    return estimator


def _apply(method: Any, documents: Any) -> Any:
    results = method(documents)
    if isinstance(documents, list) or not hasattr(documents, "index"):
        return results.tolist()
    import pandas as pd

    return pd.Series(results, documents.index, object, "keywords")


def _keywords(estimator: BaseExtractor, method: str, documents: Any) -> Any:
    check_is_fitted(estimator)
    apply = remote(partial(_apply, getattr(estimator, method)), method)
    parts = list(map(apply, _partitions(documents)))
    if isinstance(documents, dask.bag.Bag):
        return dask.bag.from_delayed(parts)
    from dask.dataframe import from_delayed

    # Dask would otherwise turn each list into a string.
    with dask.config.set({"dataframe.convert-string": False}):
        return from_delayed(
            parts, ("keywords", object), documents.divisions, verify_meta=False
        )


def predict(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy bag or series, like `documents`, of lists of keywords."""
    return _keywords(estimator, "predict", documents)


def extract(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy bag or series of lists of :class:`~sklearn_keywords.Keyword`."""
    return _keywords(estimator, "extract", documents)


def _features(estimator: BaseExtractor, documents: Any) -> Any:
    features = estimator.transform(documents)
    return features if sparse.issparse(features) else np.asarray(features)


def transform(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy Dask array with a block, sparse or dense, for each partition."""
    meta = _features(estimator, [""])[:0]
    features = remote(partial(_features, estimator), "transform")
    blocks = [
        dask.array.from_delayed(features(part), (np.nan, meta.shape[1]), meta=meta)
        for part in _partitions(documents)
    ]
    return dask.array.concatenate(blocks, allow_unknown_chunksizes=True)
