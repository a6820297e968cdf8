"""What stands beside a word, and how else its document uses it.

`tokens` is always one document, so nothing here can look into another.
"""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.class_sets import (
    BOUNDARY,
    DETERMINERS,
    PREPOSITIONS,
    class_set,
    is_in,
)
from sklearn_keywords._utils.jit import helper
from sklearn_keywords._utils.typing import Array

_BEFORE_NOUN = DETERMINERS | PREPOSITIONS | class_set(c.ADJECTIVE)

#: How often one document uses one spelling, and how often plainly as a noun.
USES = np.dtype([("document", "i4"), ("count", "i4"), ("as_noun", "i4")], align=True)


@helper
def class_before(tokens: Array, i: int) -> int:
    """Return the class of the word before token `i`, or BOUNDARY at a pause."""
    if i == 0 or tokens[i]["flags"] & r.PAUSE:
        return BOUNDARY
    return int(tokens[i - 1]["word_class"])


@helper
def class_after(tokens: Array, i: int) -> int:
    """Return the class of the word after token `i`, or BOUNDARY at a pause."""
    if i + 1 == len(tokens) or tokens[i + 1]["flags"] & r.PAUSE:
        return BOUNDARY
    return int(tokens[i + 1]["word_class"])


@helper
def shows_noun(tokens: Array, i: int) -> bool:
    """Tell whether the word before token `i` is one that no verb follows."""
    return bool(is_in(class_before(tokens, i), _BEFORE_NOUN))


@helper
def count_uses(tokens: Array, doc: int, uses: Array) -> None:
    """Fill the USES record of each spelling in document number `doc`."""
    for i in range(len(tokens)):
        token = tokens[i]
        if token["word_class"] < c.FIRST_CONTENT or token["flags"] & r.HAN:
            continue
        use = uses[token["term"]]
        if use["document"] != doc:
            use["document"] = doc
            use["count"] = 0
            use["as_noun"] = 0
        use["count"] += 1
        use["as_noun"] += shows_noun(tokens, i)
