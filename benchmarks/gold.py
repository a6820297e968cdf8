"""The corpora that have gold keywords, by the kind of keyword that they hold."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from common import Loader, header, row
from measures import f1
from sklearn.base import clone
from sklearn.model_selection import KFold

import sklearn_keywords as kw

FAMILIES = {
    "keywords": ["semeval2010", "kdd", "taln-en", "theses100"],
    "tags": ["stackexchange", "citeulike180", "kpcrowd"],
    "phrases": ["inspec-test", "duc2001"],
    "Chinese": ["csl", "shence", "sohu", "weibo", "tnews"],
    "other": ["taln-fr", "pt-news", "pl-abstracts"],
}
ENGLISH = [*FAMILIES["keywords"], *FAMILIES["tags"], *FAMILIES["phrases"]]


def places(name: str) -> int:
    """Return how many keywords count. Short posts have few gold ones."""
    return 3 if name in ("stackexchange", "weibo", "tnews") else 10


def corpus_f1(load: Loader, name: str, lists: Iterable[Any]) -> float:
    """Return F1 over the documents that have gold keywords."""
    pairs = [pair for pair in zip(load(name).keywords, lists, strict=True) if pair[0]]
    return f1(*zip(*pairs, strict=True), places(name))


def out_of_fold(load: Loader, estimator: Any, name: str) -> float:
    documents = kw.TextAnalyzer().fit_transform(load(name).texts)
    gold = [each or [] for each in load(name).keywords]
    lists = np.empty(len(gold), object)
    for train, test in KFold(3, shuffle=True, random_state=0).split(documents):
        fitted = clone(estimator).fit(documents[train], [gold[each] for each in train])
        lists[test] = fitted.predict(documents[test])
    return corpus_f1(load, name, lists)


def family_table(
    columns: dict[str, Callable[[str], float]], families: Any = FAMILIES
) -> None:
    """Print a row for each corpus, and one with the mean of each family."""
    header("F1", *columns)
    for family in families:
        figures = []
        for name in FAMILIES[family]:
            figures.append([score(name) for score in columns.values()])
            row(name, *(f"{x:.1f}" for x in figures[-1]))
        row(f"**{family}**", *(f"**{x:.1f}**" for x in np.mean(figures, axis=0)))
