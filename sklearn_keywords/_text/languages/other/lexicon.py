"""Without a lexicon, every word counts as a noun."""

from sklearn_keywords._text import classes as c
from sklearn_keywords._text.spelling import fold_case, unhyphenate


def describe(spelling: str, use_stop_words: bool) -> tuple[str, int, int, float]:
    """Return the normal form, word class, flags and rarity of a spelling."""
    word = unhyphenate(fold_case(spelling))
    return word, c.NOUN if len(word) > 1 else c.STOP, 0, 0.0
