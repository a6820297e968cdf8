"""Without a lexicon, every word that is in no list counts as a noun."""

import re

from Stemmer import Stemmer

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays.spelling import (
    Facts,
    fold_case,
    is_quantity,
    unhyphenate,
    with_turkish_i,
)
from sklearn_keywords._text.languages.other.profiles import profile_of

_is_hiragana = re.compile("[\u3041-\u309f]+").fullmatch
# Unlike a letter, one Korean syllable is often a noun.
_is_letter = re.compile("[^\uac00-\ud7a3]?").fullmatch


def folded(spelling: str, code: str) -> str:
    """Spell a word as the lists of its language do."""
    return unhyphenate(fold_case(with_turkish_i(spelling, code)))


def stems(words: list[str], code: str) -> list[str]:
    """Stem each part of the folded `words`.

    Function words stay whole, or French *par* would be one word with *pari*.
    """
    try:
        stem = Stemmer(code, 0).stemWord
    except KeyError:  # it has no rules for this language
        return words
    whole = profile_of(code).function_words
    return [
        " ".join(part if part in whole else stem(part) or part for part in word.split())
        for word in words
    ]


def describe(spellings: list[str], code: str, use_stop_words: bool) -> list[Facts]:
    listed = profile_of(code).classes
    words = [folded(spelling, code) for spelling in spellings]

    def classify(spelling: str, word: str) -> int:
        word_class = listed.get(word)
        if word_class == c.STOP and len(word) > 3 and spelling.istitle():
            return c.SHOUTED  # inside a sentence it is a name, or a German noun
        if word_class == c.VAGUE_NOUN and not use_stop_words:
            return c.NOUN
        if word_class is not None:
            return word_class
        is_ending = code == "ja" and _is_hiragana(word)
        return c.STOP if is_ending or _is_letter(word) or is_quantity(word) else c.NOUN

    return [
        (stem, classify(spelling, word), 0, 0.0)
        for spelling, word, stem in zip(
            spellings, words, stems(words, code), strict=True
        )
    ]
