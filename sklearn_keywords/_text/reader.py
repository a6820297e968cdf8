"""Apply an analyzer's settings to strings."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.characters import normal_characters
from sklearn_keywords._text.arrays.phrases import Entries, as_entries
from sklearn_keywords._text.arrays.spelling import as_plain_text
from sklearn_keywords._text.cutting.new_words import MOST_CHARACTERS, find_new_words
from sklearn_keywords._text.cutting.segmenting import UserWords
from sklearn_keywords._text.languages.language import build_grammars
from sklearn_keywords._text.lists.listed_phrases import ListedPhrases
from sklearn_keywords._text.lists.synonyms import Pairs, Synonyms
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._text.lists.user_words import apply_lists, protected_pattern
from sklearn_keywords._text.tokenizer import RawText, Tokenizer
from sklearn_keywords._text.words.abbreviations import merge_abbreviations
from sklearn_keywords._text.words.detection import main_languages
from sklearn_keywords._text.words.forms import Lexicon
from sklearn_keywords._text.words.headers import read_headers
from sklearn_keywords._text.words.terms import collect_terms
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

_CHINESE_RUN = re.compile("[\u3400-\u9fff]{2,}")
#: A corpus's languages are those of so many documents' first characters.
_SAMPLE_SIZE = 100
_OPENING = 400
_OPENING_OF_A_PAGE = 50_000  # the prose of a web page starts late


@record
class Settings(NamedTuple):
    """All that decides how a text is analysed, with the user's files read."""

    language: str
    stop_words: tuple[str, ...]
    builtin_stop_words: bool
    user_dict: tuple[str, ...]
    pos: tuple[str, ...] | str | None
    max_phrase_length: int
    segmenter: str
    split_words: tuple[str, ...] = ()  # of the dictionary, with a frequency of 0
    ignore: tuple[str, ...] = ()
    markup: str | None = "auto"
    learned_words: tuple[str, ...] | None = None  # None unless they were looked for
    detects_languages: bool = True  # whether "auto" knows more than English and Chinese
    corpus_languages: tuple[str, ...] = ()  # as `main_languages` found them
    synonyms: Pairs = ()

    @property
    def is_automatic(self) -> bool:
        """Whether each document's language is detected."""
        return self.language == "auto" and self.detects_languages


def _chinese_runs(entries: Sequence[str]) -> tuple[str, ...]:
    """Return the Chinese parts of `entries`, spelt as the segmenter sees them."""
    if not entries:
        return ()
    return tuple(_CHINESE_RUN.findall(normal_characters("\0".join(entries))))


class Reader:
    """Turns strings into a `Batch`. Holds no state that reading changes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.max_phrase_length = settings.max_phrase_length
        self.grammars = build_grammars(settings.pos)
        spaced = "en" if settings.language in ("auto", "zh") else settings.language
        user_words = (*settings.user_dict, *(settings.learned_words or ()))
        labels = tuple(chain.from_iterable(settings.synonyms))
        # A label of several words is found whatever symbols stand around them.
        lone_labels = [label for label in labels if " " not in label]
        self.lexicon = Lexicon(
            spaced,
            settings.builtin_stop_words,
            settings.corpus_languages if settings.is_automatic else None,
        )
        self._tokenizer = Tokenizer(
            self.lexicon,
            settings.segmenter,
            UserWords(*map(_chinese_runs, (user_words + labels, settings.split_words))),
            protected_pattern([*settings.user_dict, *lone_labels]),
            settings.ignore,
            settings.markup,
        )
        self._synonyms = (
            Synonyms(settings.synonyms, self._tokenize_entries) if labels else None
        )
        # IT and it are different words, and a stop word means both.
        stop_words = [
            spelt
            for word in settings.stop_words
            for spelt in (word.lower(), word.upper())
        ]
        self._listed = TermList((*user_words, *stop_words))
        self._phrases = ListedPhrases(self)
        self._n_user_words = len(user_words)

    def __reduce__(self) -> Any:
        return get_reader, (self.settings,)

    def read_entries(self, entries: Sequence[str]) -> Entries:
        """Return the key that each word or phrase has in a batch."""
        tokens = self._tokenize_entries(entries)
        if self._synonyms:
            tokens = self._synonyms.fuse(tokens, fused_form=0)
        return as_entries(tokens)

    def _tokenize_entries(self, entries: Sequence[str]) -> Ragged:
        sources = list(map(RawText, entries))
        return self._tokenizer.tokenize(sources, as_prose=False).tokens

    def synonym_terms(self, keys: Array) -> Array:
        """Return the term that `synonyms` gives each key, or an empty string."""
        if self._synonyms:
            return self._synonyms.terms_of(keys)
        return np.full(len(keys), "", object)

    def find_languages(self, texts: Sequence[str]) -> tuple[str, ...]:
        """Return the main languages of a corpus, from a sample of its texts."""
        # Not every nth text: in a corpus of translations, languages take turns.
        sample = random.Random(0).sample(texts, min(len(texts), _SAMPLE_SIZE))
        sources = [
            RawText(text[: _OPENING_OF_A_PAGE if "<" in text[:_OPENING] else _OPENING])
            for text in sample
        ]
        prose = self._tokenizer.characters(sources)[0].prose()
        return main_languages([as_plain_text(each)[:_OPENING] for each in prose])

    def find_new_words(self, chunks: list[list[RawText]]) -> tuple[str, ...]:
        """Return the Chinese words of a corpus that no list here has, best first."""
        size = sum(len(source.text) for chunk in chunks for source in chunk)
        sample = chunks[:: size // MOST_CHARACTERS + 1]
        found = find_new_words(self._tokenizer.characters(chunk)[1] for chunk in sample)
        listed = {
            *chain(*self._tokenizer.user_words),
            *_chinese_runs(self.settings.stop_words),
        }
        return tuple(word for word in found if word not in listed)

    def read(self, sources: Sequence[RawText]) -> Batch:
        tokens, forms, languages, prose = self._tokenizer.tokenize(sources)
        self._phrases.classify(tokens, languages)
        if self._synonyms:
            tokens = self._synonyms.fuse(tokens, len(forms) - 1)
        if self._listed.entries:
            matches, entries = self._listed.match(self, tokens)
            is_stop_word = entries >= self._n_user_words
            tokens = apply_lists(tokens, matches, is_stop_word, len(forms) - 1)
        headers = read_headers(tokens, languages, self.settings.language)
        terms = collect_terms(tokens, headers, forms, self.grammars)
        if self.max_phrase_length > 1:
            merge_abbreviations(tokens, prose)
        return Batch(
            self,
            prose,
            np.array([source.cuts is not None for source in sources], bool),
            headers,
            tokens,
            terms,
        )


@lru_cache(maxsize=16)
def get_reader(settings: Settings) -> Reader:
    """Share one reader among the clones that a search makes."""
    return Reader(settings)
