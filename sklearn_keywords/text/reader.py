"""Apply an analyzer's settings to strings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..kernels import classes, documents, spans
from ..kernels import records as r
from ..kernels.jit import Array
from . import characters
from .batch import Batch, PhraseTable, Ragged, find_phrases
from .keys import decode, empty_slots, encode, number
from .languages import LANGUAGES, build_grammar
from .tokenizer import Source, Tokenizer, shrink

#: In another context the segmenter may cut a phrase into this many more pieces.
RESEGMENTATION_SLACK = 3
_CHINESE_RUN = re.compile("[\u3400-\u9fff]{2,}")


class Settings(NamedTuple):
    """All that decides how a text is analysed, with the user's files read."""

    language: str
    stop_words: tuple[str, ...]
    builtin_stop_words: bool
    user_dict: tuple[str, ...]
    pos: tuple[str, ...] | str | None
    max_phrase_length: int
    segmenter: str


class Entries(NamedTuple):
    """A list of words and phrases as keys. An entry with no word has length 0."""

    keys: Array
    lengths: Array
    punctuated: Array

    def table(self) -> PhraseTable:
        table, rows, _ = number(self.keys)
        punctuated = np.bincount(rows, self.punctuated, len(table.keys)) > 0
        max_length = int(self.lengths.max(initial=0)) + RESEGMENTATION_SLACK
        return PhraseTable(
            table, max_length, punctuated if punctuated.any() else punctuated[:0]
        )


def _chinese_runs(entries: Sequence[str]) -> tuple[str, ...]:
    """Return the Chinese parts of `entries`, spelt as the segmenter sees them."""
    if not entries:
        return ()
    text = characters.fold(encode("\0".join(entries) + "\0"))
    characters.simplify(text, np.array([0, len(text.chars)]))
    return tuple(_CHINESE_RUN.findall(decode(text.chars)))


class Reader:
    """Turns strings into a `Batch`. Holds no state that reading changes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.grammar = build_grammar(settings.pos)
        spaced = "en" if settings.language in ("auto", "zh") else settings.language
        main = (
            (spaced, "zh") if settings.language == "auto" else (settings.language,) * 2
        )
        self._main_languages = [LANGUAGES.index(language) for language in main]
        self._tokenizer = Tokenizer(
            spaced,
            settings.segmenter,
            settings.builtin_stop_words,
            _chinese_runs(settings.user_dict),
        )
        # IT and it are different words, and a stop word means both.
        stop_words = [
            spelt
            for word in settings.stop_words
            for spelt in (word.lower(), word.upper())
        ]
        self._listed: PhraseTable | None = None
        if stop_words or settings.user_dict:
            entries = self.read_entries([*settings.user_dict, *stop_words])
            self._listed = entries.table()
            rows = self._listed.table.find(entries.keys)
            self._listed_classes = np.full(
                len(self._listed.table.keys), classes.USER_WORD
            )
            self._listed_classes[rows[len(settings.user_dict) :]] = classes.BANNED

    def read_entries(self, entries: Sequence[str]) -> Entries:
        """Return the key that each word or phrase has in running text."""
        tokens, ptr, _ = self._tokenizer.tokenize([Source(entry) for entry in entries])
        keys = np.zeros(len(entries), np.uint64)
        punctuated = np.zeros(len(entries), bool)
        spans.whole_keys(tokens, ptr, keys, punctuated)
        return Entries(keys, ptr[1:] - ptr[:-1], punctuated)

    def read(self, sources: Sequence[Source]) -> Batch:
        tokens, ptr, forms = self._tokenizer.tokenize(sources)
        if self._listed is not None:
            matches = find_phrases(Ragged(tokens, ptr), self._listed)
            found = self._listed_classes[self._listed.table.find(matches.rows["key"])]
            documents.apply_matches(tokens, ptr, *matches, found, len(forms) - 1)
            tokens = shrink(tokens, ptr[-1])

        headers = np.empty(len(sources), r.HEADER)
        documents.read_headers(tokens, ptr, *self._main_languages, headers)
        longest = int((ptr[1:] - ptr[:-1]).max(initial=0))
        terms, term_ptr = np.empty(len(tokens), r.TERM), np.empty_like(ptr)
        scratch = empty_slots(longest), np.empty(longest, np.uint64)
        documents.collect_terms(
            tokens, ptr, forms, self.grammar, *scratch, terms, term_ptr
        )
        return Batch(
            [source.text for source in sources],
            np.array([source.cuts is not None for source in sources], bool),
            headers,
            Ragged(tokens, ptr),
            Ragged(shrink(terms, term_ptr[-1]), term_ptr),
            self.grammar,
            self.settings.max_phrase_length,
        )


@lru_cache(maxsize=16)
def get_reader(settings: Settings) -> Reader:
    """Share one reader among the clones that a search makes."""
    return Reader(settings)
