"""Look up each distinct spelling of a batch in its language's lexicon."""

from functools import cache
from typing import Any

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.keys import hash_words, number
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.strings import cut_out
from sklearn_keywords._utils.typing import Array

#: A longer word is encoded data or a ruled line, and is skipped.
MAX_WORD_LENGTH = 80
_MOST_REMEMBERED = 250_000
_FACTS = np.dtype(
    [("normal", object), ("word_class", "u1"), ("flags", "u2"), ("rarity", "f4")]
)


@cache
def remembered(code: str, use_stop_words: bool) -> dict[int, bytes]:
    """Return the FORM records of the spellings met so far, by the spelling's key."""
    return {}


def _spaced_forms(
    keys: Array, chars: Array, places: Array, code: str, use_stop_words: bool
) -> Array:
    known, spelling_keys = remembered(code, use_stop_words), keys.tolist()
    found: list[Any] = list(map(known.get, spelling_keys))
    if None in found:
        new = [row for row, form in enumerate(found) if form is None]
        spellings = cut_out(chars, places.take(new, 0)).split("\0")[:-1]
        facts = np.array(
            LANGUAGES[code].lexicon.describe(spellings, code, use_stop_words), _FACTS
        )
        forms = np.zeros(len(new), r.FORM)
        forms["key"], forms["size"] = hash_words(facts["normal"].tolist())
        for name in ("word_class", "flags", "rarity"):
            forms[name] = facts[name]
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        for row, form in zip(
            new, forms.view(f"V{r.FORM.itemsize}").tolist(), strict=True
        ):
            found[row] = known[spelling_keys[row]] = form
    return np.frombuffer(b"".join(found), r.FORM)


def look_up(
    tokens: Array, chars: Array, places: Array, code: str, use_stop_words: bool
) -> tuple[Array, Array]:
    """Return the FORM of each distinct spelling, and each token's row among those.

    `places` are the tokens' in `chars`. Words that are not Chinese are in language
    `code`.
    """
    _, form_ids, first = number(tokens["key"])
    tokens, places = tokens.take(first), places.take(first, 0)
    forms = np.zeros(len(tokens), r.FORM)
    forms["key"], forms["size"] = tokens["key"], tokens["size"]
    scripts = tokens["flags"] & (r.HAN | r.NUMERIC)
    is_word = tokens["size"] <= MAX_WORD_LENGTH
    forms["word_class"] = np.where(is_word, c.NUMBER, c.BANNED)

    han = (is_word & (scripts == r.HAN)).nonzero()[0]
    if len(han):
        forms["word_class"][han], forms["rarity"][han] = LANGUAGES[
            "zh"
        ].lexicon.describe(
            tokens["key"][han], chars, places.take(han, 0), use_stop_words
        )
    spaced = (is_word & (scripts == 0)).nonzero()[0]
    if len(spaced):
        found = _spaced_forms(
            tokens["key"][spaced], chars, places.take(spaced, 0), code, use_stop_words
        )
        forms.put(spaced, found)
    return forms, form_ids
