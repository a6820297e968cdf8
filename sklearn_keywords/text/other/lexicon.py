"""Without a lexicon, every word counts as a noun."""

from ...kernels import classes
from ..spelling import fold_case, unhyphenate


def describe(spelling: str, use_stop_words: bool) -> tuple[str, int, int, float]:
    """Return the normal form, word class, flags and rarity of a spelling."""
    word = unhyphenate(fold_case(spelling))
    return word, classes.NOUN if len(word) > 1 else classes.STOP, 0, 0.0
