"""Tell a listed name, such as Go, from a verb or function word that is spelt alike."""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_AFTER_AN_ORDER = [c.TO, c.PREPOSITION, c.DETERMINER, c.PRONOUN, c.ADVERB]


def may_be_name(entry: str) -> bool:
    """Tell whether an entry's capital may set it apart from another word."""
    # Clustering means the same as a verb, and a lone c is no other word than C.
    return len(entry) > 1 and entry[0].isupper() and not entry.endswith("ing")


def is_ordinary_word(tokens: Ragged, spans: Ragged) -> Array:
    """Tell for each span whether it is one verb or function word, and no name."""
    docs = spans.owners()
    first = tokens.ptr[docs] + spans.rows["token"]
    own = tokens.rows[first]
    following = tokens.rows.take(first + 1, mode="wrap")
    goes_on = following["flags"] & r.PAUSE == 0  # a pause opens every document
    # The capital of "Go to the site" is that of its sentence.
    is_order = (
        (own["flags"] & (r.SENTENCE | r.LINE_END) > 0)
        & (own["flags"] & r.ALL_CAPS == 0)
        & goes_on
        & np.isin(following["word_class"], _AFTER_AN_ORDER)
    )
    previous = tokens.rows["flags"][first - 1] * (spans.rows["token"] > 0)
    is_in_chinese = (own["flags"] | previous | following["flags"] * goes_on) & r.HAN > 0
    return np.asarray(
        (spans.rows["length"] == 1)
        & ((own["word_class"] < c.FIRST_CONTENT) | (own["word_class"] == c.VERB))
        & ((own["flags"] & r.CAPITAL == 0) | is_order)
        & ~is_in_chinese
    )
