"""Look up each distinct spelling of a batch in its language's lexicon."""

import os
import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import KeyTable, find_slot, hash_words, number
from sklearn_keywords._text.arrays.spelling import Facts
from sklearn_keywords._text.arrays.strings import cut_out
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.words.normal_forms import normal_forms
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

#: A longer word is encoded data or a ruled line, and is skipped.
MAX_WORD_LENGTH = 80
_MOST_REMEMBERED = 2**18


class Lexicon(NamedTuple):
    """The settings that decide what is known of a word that is not Chinese."""

    language: str  # gives the word classes
    use_stop_words: bool
    corpus_languages: tuple[str, ...] | None  # give the normal forms; else `language`

    def describe(self, spellings: list[str]) -> list[Facts]:
        facts: list[Facts] = LANGUAGES[self.language].lexicon.describe(
            spellings, self.language, self.use_stop_words
        )
        if self.corpus_languages is None:
            return facts
        is_english = self.language == "en" and not self.corpus_languages
        rows = [
            row
            for row, spelling in enumerate(spellings)
            if not (is_english and spelling.isascii())  # those have their form already
        ]
        forms = normal_forms(
            [spellings[row] for row in rows], self.corpus_languages, self.use_stop_words
        )
        for row, form in zip(rows, forms, strict=True):
            facts[row] = form, *facts[row][1:]
        return facts


@kernel
def _remember(keys: Array, n_known: int, slots: Array, known: Array) -> None:
    """Add `keys`, which are new, to a table that holds `n_known`."""
    for i in range(len(keys)):
        slots[find_slot(keys[i], slots, len(slots) - 1, known)] = n_known + i
        known[n_known + i] = keys[i]


class _Memory:
    """The FORM records of the spellings met so far, by the spelling's key."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._size = 0
        self._table = KeyTable(
            np.empty(_MOST_REMEMBERED, np.uint64),
            np.full(2 * _MOST_REMEMBERED, -1, np.int32),
        )
        self._forms = np.zeros(_MOST_REMEMBERED, r.FORM)

    def recall(self, keys: Array) -> tuple[Array, Array]:
        """Return a form for each key, and the rows where it is not yet known."""
        with self._lock:
            rows = self._table.find(keys)
            return self._forms.take(rows), (rows < 0).nonzero()[0]

    def add(self, keys: Array, forms: Array) -> None:
        with self._lock:
            if self._size + len(keys) > _MOST_REMEMBERED:
                self._table.slots[:] = -1
                self._size = 0
            # Another thread may have added some meanwhile.
            new = (self._table.find(keys) < 0).nonzero()[0][:_MOST_REMEMBERED]
            self._forms[self._size : self._size + len(new)] = forms.take(new)
            _remember(keys[new], self._size, self._table.slots, self._table.keys)
            self._size += len(new)


@lru_cache(maxsize=16)
def remembered(lexicon: Lexicon) -> _Memory:
    return _Memory()


if hasattr(os, "register_at_fork"):  # a child must not inherit a lock that is held
    os.register_at_fork(after_in_child=remembered.cache_clear)


def _describe(tokens: Array, chars: Array, places: Array, lexicon: Lexicon) -> Array:
    """Ask the lexicons about distinct spellings, given one token of each."""
    forms = np.zeros(len(tokens), r.FORM)
    forms["key"] = tokens["key"]
    forms["size"] = tokens["size"]
    scripts = tokens["flags"] & (r.HAN | r.NUMERIC)
    is_word = tokens["size"] <= MAX_WORD_LENGTH
    forms["word_class"] = np.where(is_word, c.NUMBER, c.BANNED)

    han = (is_word & (scripts == r.HAN)).nonzero()[0]
    if len(han):
        chinese = LANGUAGES["zh"].lexicon
        forms["word_class"][han], forms["rarity"][han] = chinese.describe(
            tokens["key"][han], chars, places.take(han, 0), lexicon.use_stop_words
        )
    spaced = (is_word & (scripts == 0)).nonzero()[0]
    if len(spaced):
        spellings = cut_out(chars, places.take(spaced, 0)).split("\0")[:-1]
        normal, *facts = zip(*lexicon.describe(spellings), strict=True)
        forms["key"][spaced], forms["size"][spaced] = hash_words(normal)
        for name, values in zip(("word_class", "flags", "rarity"), facts, strict=True):
            forms[name][spaced] = values
    return forms


def look_up(
    tokens: Array, chars: Array, places: Array, lexicon: Lexicon
) -> tuple[Array, Array]:
    """Return the FORM of each distinct spelling, and each token's row among those.

    `places` are the tokens' in `chars`.
    """
    spellings, form_ids, first = number(tokens["key"])
    memory = remembered(lexicon)
    forms, new = memory.recall(spellings.keys)
    if len(new):
        rows = first[new]
        described = _describe(tokens.take(rows), chars, places.take(rows, 0), lexicon)
        forms.put(new, described)
        memory.add(spellings.keys[new], described)
    return forms, form_ids
