"""Recognise documents that are neither English nor Chinese, by their function words."""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.spelling import fold_case
from sklearn_keywords._text.strings import cut_out
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_KANA = re.compile("[\u3041-\u30fa]")
_ENOUGH_WORDS = 200


@kernel
def _find_unusual(
    tokens: Array,
    token_ptr: Array,
    form_ids: Array,
    forms: Array,
    chars: Array,
    places: Array,
    unusual: Array,
) -> None:
    """Mark documents with kana, or with more unknown words than English grammar.

    `form_ids` is (n_tokens,), `places` is (n_tokens, 2), `unusual` is (n_documents,).
    """
    for doc in range(len(unusual)):
        unknown, grammar, han, kana = 0, 0, 0, 0
        for i in range(token_ptr[doc], token_ptr[doc + 1]):
            word_class, flags = forms[form_ids[i]]["word_class"], tokens[i]["flags"]
            han += int(flags & r.HAN != 0)
            unknown += int(word_class == c.UNKNOWN)
            grammar += int(c.DETERMINER <= word_class <= c.OF and tokens[i]["size"] > 1)
            kana += int(0x3041 <= chars[places[i, 0]] <= 0x30FA)
        unusual[doc] = 3 * kana > han or unknown > max(grammar, han, 1)


@cache
def _languages_of_words() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for code, language in LANGUAGES.items():
        if language.shares:
            for word in language.lexicon.function_words(code):
                languages[word].append(code)
    return dict(languages)


def _detect(spellings: list[str]) -> str:
    """Return the language whose function words stand out most, or else English."""
    if 4 * sum(bool(_KANA.match(word)) for word in spellings) > len(spellings):
        return "ja"
    # Capitals mark names and abbreviations, and single letters are in every list.
    words = [
        fold_case(word)
        for word in spellings
        if (word[1:].islower() and word.isalpha()) or not word.isascii()
    ]
    english, hits = LANGUAGES["en"].lexicon, defaultdict(list)
    for word in words:
        for code in _languages_of_words().get(word, ()):
            hits[code].append(word)
    best = max(
        hits, key=lambda code: len(set(hits[code])) + len(hits[code]), default="en"
    )
    own = {word for word in hits[best] if not english.is_common(word)}
    is_latin = max(own, default="") < "\u0370"
    n_english = sum(english.is_common(word) for word in words if word not in hits[best])
    is_sure = len(own) >= (2 if is_latin else 1) and 14 * len(hits[best]) >= len(words)
    return best if is_sure and len(hits[best]) > n_english else "en"


def detect_languages(
    tokens: Ragged, form_ids: Array, forms: Array, chars: Array, places: Array
) -> dict[str, list[int]]:
    """Return the documents of each other language, given the words' English forms."""
    unusual = np.empty(len(tokens.ptr) - 1, bool)
    _find_unusual(*tokens, form_ids, forms, chars, places, unusual)
    documents = defaultdict(list)
    for doc in unusual.nonzero()[0].tolist():
        opening = places[tokens.ptr[doc] : tokens.ptr[doc + 1]][:_ENOUGH_WORDS]
        if (code := _detect(cut_out(chars, opening).split("\0")[:-1])) != "en":
            documents[code].append(doc)
    return documents
