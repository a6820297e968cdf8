"""Classify the entries of several words in the languages' lists."""

import numpy as np

from sklearn_keywords._text.arrays.batch import BatchReader
from sklearn_keywords._text.languages.language import language_of
from sklearn_keywords._text.languages.other.profiles import profile_of
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


def _phrases_of(number: int) -> tuple[TermList, Array]:
    """Return a language's phrases, and the word class of each."""
    language = language_of(number)
    classes = profile_of(language.code).classes if language.shares else {}
    phrases = tuple(entry for entry in classes if " " in entry)
    return TermList(phrases), np.array([classes[each] for each in phrases], np.uint8)


class ListedPhrases:
    """Phrases such as *sin embargo*, keyed for one reader as each language is met."""

    def __init__(self, reader: BatchReader) -> None:
        self._reader = reader
        self._by_language: dict[int, tuple[TermList, Array]] = {}

    def classify(self, tokens: Ragged, languages: Array) -> None:
        """Give each word of a listed phrase the phrase's class, in place."""
        for number in set(languages.tolist()):
            if number not in self._by_language:
                self._by_language[number] = _phrases_of(number)
            phrases, classes = self._by_language[number]
            if not phrases.entries:
                continue
            spans, entries = phrases.match(self._reader, tokens)
            docs = spans.owners()
            first = tokens.ptr[docs] + spans.rows["token"]
            lengths = spans.rows["length"] * (languages[docs] == number)
            for shift in range(lengths.max(initial=0)):
                rows = shift < lengths
                tokens.rows["word_class"][first[rows] + shift] = classes[entries[rows]]
