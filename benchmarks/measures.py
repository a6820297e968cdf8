"""The benchmarks' measures of keyword lists, written apart from the package's own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from Stemmer import Stemmer

_has_chinese = re.compile("[\u3400-\u9fff]").search
_words = re.compile(r"[^\W_]+[+#]*").findall
_stems = Stemmer("porter").stemWords
_FINITE_VERBS = {"VB", "VBZ", "VBP", "VBD", "MD"}


@cache
def form(keyword: str) -> str:
    text = unicodedata.normalize("NFKC", keyword).casefold()
    return (
        "".join(text.split()) if _has_chinese(text) else " ".join(_stems(_words(text)))
    )


def f1(gold: Iterable[list[str]], lists: Iterable[list[str]], k: int = 10) -> float:
    """Return the mean F1 at `k`, in percent."""
    scores = []
    for keywords, predicted in zip(gold, lists, strict=True):
        wanted = set(map(form, keywords))
        scores.append(
            2 * len(wanted & set(map(form, predicted[:k]))) / (k + len(wanted))
        )
    return 100 * float(np.mean(scores))


def nested_share(lists: Iterable[list[str]]) -> float:
    """Return the share of lists whose first five hold one keyword inside another."""

    def is_nested(keywords: list[str]) -> bool:
        forms = [
            each if _has_chinese(each) else f" {each} "
            for each in map(form, keywords[:5])
        ]
        return any(
            inner in outer or (bool(_has_chinese(outer)) and inner.strip() in outer)
            for inner, outer in permutations(forms, 2)
        )

    return float(np.mean(list(map(is_nested, lists))))


def fragment_share(words: list[Any], lists: Iterable[list[Any]]) -> float:
    """Return the share of keywords with no span that has gold bounds at both ends."""
    found = []
    for bounds, keywords in zip(words, lists, strict=True):
        starts, ends = ({word[side] for word in bounds} for side in (0, 1))
        found += [
            not any(a in starts and b in ends for a, b in each.spans)
            for each in keywords
        ]
    return float(np.mean(found))


def not_noun_phrase_share(words: list[Any], lists: Iterable[list[Any]]) -> float:
    """Return the share of keywords that always hold a verb, or end in no noun."""

    def is_wrong(tagged: list[Any], start: int, end: int) -> bool:
        tags = [tag for a, b, tag in tagged if a < end and b > start]
        ends_well = tags[-1].startswith("NN") or tags[-1] in ("CD", "FW", "ADD", "GW")
        return not ends_well or not _FINITE_VERBS.isdisjoint(tags)

    return float(
        np.mean(
            [
                all(is_wrong(tagged, *span) for span in each.spans)
                for tagged, keywords in zip(words, lists, strict=True)
                for each in keywords
            ]
        )
    )


def subject_share(texts: list[str], lists: Iterable[list[str]]) -> float:
    """Return how often the first five hold a headline's name that is used five times.

    A name is a capitalised word that the body never writes in lower case, and that
    stands inside a sentence somewhere.
    """
    found = []
    for text, keywords in zip(texts, lists, strict=True):
        headline, _, body = text.partition("\n")
        uses = Counter(_words(body))
        chosen = set(" ".join(map(form, keywords[:5])).split())
        for word in set(re.findall(r"\b[A-Z][A-Za-z]{2,}\b", headline)):
            if (
                uses[word] >= 5
                and not uses[word.lower()]
                and re.search(rf"[a-z,] {word}\b", body)
            ):
                found.append(form(word) in chosen)
    return float(np.mean(found))
