"""Tell whether an English word such as *filter* is a noun or a verb.

A logistic model decides. Each of its features is a word class, such as that of the
next word, so the model knows no words. `benchmarks/fit_verbs.py` fits its weights.
"""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.class_sets import BOUNDARY, MAYBE_NOUNS, is_in
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.words.context import class_after, class_before, shows_noun
from sklearn_keywords._utils.jit import helper
from sklearn_keywords._utils.typing import Array

WEIGHTS_FILE = files(LANGUAGES["en"].package) / "verbs.json"

#: Whose class each feature is, in the order of `features`. "It" is the word itself.
FEATURES = (
    "own",
    "own, if it ends in -s",
    "own, if it is a noun elsewhere",
    "before",
    "before, if that is a plural",
    "before, if it agrees",
    "two before",
    "two before, if it agrees",
    "after",
    "after, if it ends in -s",
    "after, if it agrees",
    "two after",
)
#: The value of a feature whose condition does not hold. Its weight is 0.
ABSENT = BOUNDARY + 1


@helper
def features(tokens: Array, i: int, use: np.void) -> tuple[int | np.int64, ...]:
    """Return the value of each of the `FEATURES` for token `i`.

    The words before it have their final classes, and the rest those of the lexicon.
    """
    # Numba loops over a tuple only if all its items have one type.
    own = np.int64(tokens[i]["word_class"])
    before = class_before(tokens, i)
    after = class_after(tokens, i)
    two_before = BOUNDARY if before == BOUNDARY else class_before(tokens, i - 1)
    two_after = BOUNDARY if after == BOUNDARY else class_after(tokens, i + 1)
    ends_in_s = tokens[i]["flags"] & r.PLURAL != 0
    follows_noun = is_in(before, MAYBE_NOUNS)
    follows_plural = follows_noun and tokens[i - 1]["flags"] & r.PLURAL != 0
    # As a verb it would agree with the noun before it: *it plans*, *they plan*.
    agrees = follows_noun and follows_plural != ends_in_s
    is_noun_elsewhere = use["as_noun"] > shows_noun(tokens, i)
    return (
        own,
        own if ends_in_s else ABSENT,
        own if is_noun_elsewhere else ABSENT,
        before,
        before if follows_plural else ABSENT,
        before if agrees else ABSENT,
        two_before,
        two_before if agrees else ABSENT,
        after,
        after if ends_in_s else ABSENT,
        after if agrees else ABSENT,
        two_after,
    )


@helper
def verb_log_odds(tokens: Array, i: int, use: np.void, weights: Array) -> float:
    total = 0.0
    for feature, value in enumerate(features(tokens, i, use)):
        total += weights[feature, value]
    return total


@cache
def verb_weights() -> Array:
    """Return the log odds that each value adds, as (n_features, ABSENT + 1)."""
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    weights = np.zeros((len(FEATURES), ABSENT + 1))
    for row, feature in zip(weights, FEATURES, strict=True):
        for name, weight in stored[feature].items():
            row[BOUNDARY if name == "boundary" else class_code(name)] = weight
    return weights
