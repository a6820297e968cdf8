"""Every keyword of every document as a row of a table."""

from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._ranking.keywords import occurrences
from sklearn_keywords._reports.terms import Terms
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.pipelines import last_step
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

Table: TypeAlias = dict[str, Any]


def fitted_extractor(estimator: Any, X: Any) -> tuple[BaseExtractor, Any]:
    """Return the extractor that `estimator` ends in, and `X` as it would get it."""
    extractor, X = last_step(estimator, X)
    if not isinstance(extractor, BaseExtractor):
        raise InputError(
            f"A {type(extractor).__name__} is no keyword extractor. Pass one, or a "
            "pipeline that ends in one."
        )
    check_is_fitted(extractor)
    return extractor, X


def index_labels(X: Any, rows: Array) -> Any:
    """Return the labels that a pandas index gives these rows, or else the rows."""
    if not hasattr(X, "iloc"):
        return rows
    labels = X.index.take(rows)
    return labels.tolist() if np.asarray(labels).dtype == object else np.asarray(labels)


def _rows(extractor: BaseExtractor, terms: Terms, batch: Batch) -> tuple[int, Table]:
    ranked = extractor.rank(batch)
    keywords, scores = ranked.best
    spans = occurrences(batch, keywords, extractor.scoring_.allowed_keywords)
    has_spans = spans.sizes() > 0
    first = np.full((len(scores), 2), -1)
    first[has_spans] = spans.rows[spans.ptr[:-1][has_spans]]
    return len(batch), {
        "document": keywords.owners(),
        "rank": keywords.places() + 1,
        "keyword": ranked.keywords(),
        "term": ranked.named(terms.of),
        "score": scores,
        "count": np.where(has_spans, spans.sizes(), keywords.rows["count"]),
        "start": first[:, 0],
        "end": first[:, 1],
    }


def _joined(pieces: list[Any]) -> Any:
    is_list = isinstance(pieces[0], list)
    return list(chain(*pieces)) if is_list else np.concatenate(pieces)


def keyword_table(extractor: Any, X: Any) -> Table:
    """Return one row for each keyword of each document.

    Parameters
    ----------
    extractor : fitted extractor, or a pipeline or search that ends in one
        It decides the keywords.
    X : documents
        Anything that `predict` takes. It is read in chunks.

    Returns
    -------
    dict of columns
        pandas and polars take it as it is. `document` is the label in the index of
        `X`, or else the row. `rank` counts from 1. `keyword` is spelt as in the
        document, and `term` is the one spelling of all its variants. `start` and `end`
        are those of the first of its `count` occurrences; -1 in a list of tokens, and
        for a tag that the text lacks.

    See Also
    --------
    top_keywords : What a whole corpus is about.

    Examples
    --------
    >>> from sklearn_keywords import TextRankExtractor, keyword_table
    >>> texts = ["Mobile phones are cheap.", "I lost my mobile phone."]
    >>> table = keyword_table(TextRankExtractor().fit(texts), texts)
    >>> table["keyword"], table["term"]
    (['Mobile phones', 'mobile phone'], ['mobile phone', 'mobile phone'])
    """
    documents = X
    extractor, X = fitted_extractor(extractor, X)
    none = np.zeros(0, np.int64)
    parts: list[Table] = [
        {
            "document": none,
            "rank": none,
            "keyword": [],
            "term": [],
            "score": np.zeros(0),
            "count": none,
            "start": none,
            "end": none,
        }
    ]
    n_documents = 0
    for size, part in extractor.stream(X, partial(_rows, extractor, Terms(extractor))):
        parts.append(part | {"document": part["document"] + n_documents})
        n_documents += size
    table = {name: _joined([part[name] for part in parts]) for name in parts[0]}
    return table | {"document": index_labels(documents, table["document"])}
