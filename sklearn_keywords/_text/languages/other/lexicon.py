"""Without a lexicon, every word that is in no stop list counts as a noun."""

import re
from functools import cache

from Stemmer import Stemmer

from sklearn_keywords._text import classes as c
from sklearn_keywords._text.spelling import Facts, fold_case, is_quantity, unhyphenate

_is_hiragana = re.compile("[\u3041-\u309f]+").fullmatch


@cache
def function_words(code: str) -> frozenset[str]:
    """Return the stop list of a language; "other" has none."""
    from stopwordsiso import stopwords

    return frozenset(unhyphenate(fold_case(word)) for word in stopwords(code))


def _stems(words: list[str], code: str) -> list[str]:
    try:
        stemmer = Stemmer(code, 0)
    except KeyError:  # it has no rules for this language
        return words
    return [" ".join(stemmer.stemWords(word.split())) or word for word in words]


def describe(spellings: list[str], code: str, use_stop_words: bool) -> list[Facts]:
    words = [unhyphenate(fold_case(spelling)) for spelling in spellings]
    # Stop lists hold a few nouns. With a capital, the context decides, as for SHOUTED.
    listed = function_words(code)
    return [
        (stem, c.SHOUTED, 0, 0.0)
        if word in listed and len(word) > 3 and spelling.istitle()
        else (word, c.STOP, 0, 0.0)
        if word in listed
        or len(word) < 2
        or is_quantity(word)
        or (code == "ja" and _is_hiragana(word))
        else (stem, c.NOUN, 0, 0.0)
        for spelling, word, stem in zip(
            spellings, words, _stems(words, code), strict=True
        )
    ]
