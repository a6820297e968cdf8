"""Fit and apply the extractors on a Dask bag or series of texts.

Documents stay on the workers: only a sample, and statistics that add up, travel.
"""

import re
from copy import copy
from functools import partial
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.partitions import LocalPartitions
from sklearn_keywords._corpus.rows import Row, read_chunks
from sklearn_keywords._corpus.sources import Corpus, TextSource
from sklearn_keywords._interface.analyzer import choose_settings
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.extras import needs_extra
from sklearn_keywords.base import BaseExtractor

with needs_extra("dask"):
    import dask.array
    import dask.bag
    from dask.base import compute
    from dask.delayed import delayed

    from sklearn_keywords._dask_partitions import DaskPartitions, Opaque, remote

__all__ = ["extract", "fit", "predict", "transform"]

Extractor = TypeVar("Extractor", bound=BaseExtractor)

_SAMPLED_PARTITIONS = 8


# Unless told otherwise, Dask's data frames turn every cell into a string.
_PRINTED_LIST = re.compile(r"""\[(?:(?:'[^']*'|"[^"]*")(?:,?\s+|(?=\])))+\]""")


def _checked(documents: Any) -> Any:
    if not (isinstance(documents, dask.bag.Bag) or hasattr(documents, "divisions")):
        raise InputError(
            "documents must be a Dask bag or series, not a "
            f"{type(documents).__name__}. For texts in memory, call the estimator's "
            "own method."
        )
    return documents


def _rows(partition: Any) -> Any:
    """Return a partition's documents, unless Dask has spoilt lists of tokens."""
    if not hasattr(partition, "iloc"):
        return partition
    texts = [
        cell
        for cell in np.ravel(partition.head(100))
        if isinstance(cell, str) and cell != "[]"
    ]
    if texts and all(map(_PRINTED_LIST.fullmatch, texts)):
        raise InputError(
            f"The series holds lists in their printed form, such as {texts[0]:.40}. "
            "Dask turns lists of tokens into strings: use a bag, or make the series "
            'under dask.config.set({"dataframe.convert-string": False}).'
        )
    return partition


def _first_chunk(partition: Any) -> list[Row]:
    return next(read_chunks(_rows(partition)), [])


def _sample(partitions: list[Any]) -> list[list[Row]]:
    """Fetch the first rows of a few partitions, to learn the corpus's languages."""
    places = np.unique(
        np.linspace(0, len(partitions) - 1, _SAMPLED_PARTITIONS, dtype=int)
    )
    first_chunk = remote(_first_chunk, "sample")
    return list(compute(*(first_chunk(partitions[place]) for place in places)))


def _read(source: TextSource, partition: Any) -> LocalPartitions:
    return LocalPartitions(list(source.chunks(_rows(partition))))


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
    if not (isinstance(estimator, BaseExtractor) and hasattr(estimator, "partial_fit")):
        raise InputError(
            f"A {type(estimator).__name__} cannot be fitted on Dask: only the "
            "TextRank, TF-IDF, PLSA and LDA estimators can."
        )
    if getattr(estimator.analyzer, "learn_words", False):
        raise ValueError(
            "learn_words needs the texts in one place. Fit a TextAnalyzer on a sample, "
            "and pass its learned_words_ as user_dict."
        )
    partitions = _checked(documents).to_delayed()
    settings = choose_settings(estimator.analyzer, [])
    if settings.is_automatic:
        settings = choose_settings(estimator.analyzer, _sample(partitions))
    source = TextSource(settings)
    read = remote(partial(_read, source), "read")
    parts = list(map(read, partitions))
    return estimator.fit(Corpus(source, DaskPartitions(parts)))


def _apply(partition: Any, method: Opaque) -> Any:
    results = method.value(_rows(partition))
    if not hasattr(partition, "iloc"):
        return results.tolist()
    import pandas as pd

    return pd.Series(results, partition.index, object, "keywords")


def _keywords(estimator: BaseExtractor, name: str, documents: Any) -> Any:
    check_is_fitted(estimator)
    # A copy, so that a later fit does not change what is computed.
    method = Opaque(getattr(copy(estimator), name))
    if isinstance(_checked(documents), dask.bag.Bag):
        shared = delayed(method, traverse=False, pure=False)
        return documents.map_partitions(_apply, shared)
    import pandas as pd
    from dask.dataframe.dispatch import make_meta

    # Partition for partition, so that Dask never has to match rows by their index.
    meta = pd.Series([], make_meta(documents).index, object, "keywords")
    return documents.map_partitions(_apply, method, meta=meta)


def predict(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy bag or series, like `documents`, of lists of keywords."""
    return _keywords(estimator, "predict", documents)


def extract(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy bag or series of lists of :class:`~sklearn_keywords.Keyword`."""
    return _keywords(estimator, "extract", documents)


def _features(estimator: BaseExtractor, documents: Any) -> Any:
    features = estimator.transform(_rows(documents))
    return features if sparse.issparse(features) else np.asarray(features)


def transform(estimator: BaseExtractor, documents: Any) -> Any:
    """Return a lazy Dask array with a block, sparse or dense, for each partition."""
    meta = _features(estimator, [""])[:0]
    features = remote(partial(_features, copy(estimator)), "transform")
    blocks = [
        dask.array.from_delayed(features(part), (np.nan, meta.shape[1]), meta=meta)
        for part in _checked(documents).to_delayed()
    ]
    return dask.array.concatenate(blocks, allow_unknown_chunksizes=True)
