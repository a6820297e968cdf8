"""The corpora that have gold keywords, by the kind of keyword that they hold."""

from collections.abc import Iterable
from typing import Any

from common import Loader
from measures import f1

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
