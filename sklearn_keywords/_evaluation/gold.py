"""Check lists of keywords, as users pass them."""

import re
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from sklearn_keywords._corpus.rows import column_cells, is_missing
from sklearn_keywords._ranking.keywords import Keyword
from sklearn_keywords._utils.errors import InputError

#: Each document's gold keywords, or None if nobody labelled it.
Gold: TypeAlias = list[list[str] | None]

_separator = re.compile(r"[,;|，；、\t\n]").search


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


def _mend(row: Any, name: str) -> str:
    """Say how to make lists of rows like this one."""
    if isinstance(row, str) and row.startswith("["):
        return f"Parse the strings: [ast.literal_eval(row) for row in {name}]."
    if isinstance(row, str) and (found := _separator(row)):
        return f"Split the strings: [row.split({found[0]!r}) for row in {name}]."
    return (
        f"Split a joined string, as with [row.split(';') for row in {name}], and use "
        "[] for no keywords. Class labels cannot score keywords: put a classifier "
        "after the extractor."
    )


def _keywords(row: Any, index: int, name: str) -> list[str]:
    if isinstance(row, Iterable) and not isinstance(row, str | bytes | Mapping):
        keywords = [each.text if isinstance(each, Keyword) else each for each in row]
        if all(isinstance(keyword, str) for keyword in keywords):
            return keywords
    raise InputError(
        f"Row {index} of {name} is {row!r:.60}, but each row must be a list of "
        f"keywords. {_mend(row, name)}"
    )


def _rows(rows: Any, name: str) -> Iterable[tuple[int, Any]]:
    if isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "UO":
        rows = rows.tolist()
    return enumerate(column_cells(rows, name, "keyword lists"))


def check_predictions(y_pred: Any) -> list[list[str]]:
    return [_keywords(row, index, "y_pred") for index, row in _rows(y_pred, "y_pred")]


def _check_split(gold: Gold) -> None:
    """Refuse lists that each hold all of a document's keywords as one string."""
    rows = [row for row in gold if row]
    joined = [found for row in rows if (found := _separator(row[0]))]
    # One keyword may hold a comma, as *Paris, Texas* does, so most rows must agree.
    if 2 * len(joined) > len(rows) > 1 and all(len(row) == 1 for row in rows):
        raise InputError(
            f"Each row of y holds one string, such as {joined[0].string!r:.60}, which "
            "seems to be several keywords. Split them: "
            f"[row[0].split({joined[0][0]!r}) for row in y]."
        )


def check_gold(y: Any) -> Gold:
    """Return `y` as a list for each labelled document, without blank keywords."""
    if y is None:
        raise InputError(
            "This requires y to be passed, but the target y is None. "
            "Pass a list of gold keywords for each document."
        )
    gold: Gold = [
        None
        if is_missing(row)
        else list(filter(None, map(str.strip, _keywords(row, index, "y"))))
        for index, row in _rows(y, "y")
    ]
    _check_split(gold)
    return gold
