"""The distinct words of each document."""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import clear_slots, empty_slots, find_slot
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array


@kernel
def _collect_terms(
    tokens: Array,
    token_ptr: Array,
    headers: Array,
    forms: Array,
    grammars: Array,
    slots: Array,
    keys: Array,
    terms: Array,
    term_ptr: Array,
) -> None:
    """List each document's distinct words, and point its tokens at them.

    `grammars` is (n_languages, n_classes). `slots` and `keys` are a hash table for the
    longest document. `terms` has room for every token.
    """
    term_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start = token_ptr[doc]
        base = term_ptr[doc]
        n_terms = 0
        grammar = grammars[headers[doc]["language"]]
        mask = clear_slots(slots, token_ptr[doc + 1] - start)
        for i in range(start, token_ptr[doc + 1]):
            token = tokens[i]
            may = grammar[token["word_class"]]
            if token["word_class"] == c.BANNED:
                token["term"] = -1
                continue
            content = token["word_class"] >= c.FIRST_CONTENT or may & c.KEPT != 0
            slot = find_slot(token["key"], slots, mask, keys)
            if slots[slot] < 0:
                slots[slot] = n_terms
                keys[n_terms] = token["key"]
                term = terms[base + n_terms]
                term["key"] = token["key"]
                term["token"] = i - start
                term["count"] = 0
                term["kept"] = False
                term["content"] = False
                term["capitals"] = 0
                term["han"] = token["flags"] & r.HAN != 0
                term["rarity"] = forms[token["term"]]["rarity"]
                n_terms += 1
            token["term"] = slots[slot] if content else -2 - slots[slot]
            term = terms[base + slots[slot]]
            term["count"] += 1
            term["content"] |= content
            vote = 1 if token["flags"] & r.CAPITAL else -3
            term["capitals"] = min(max(int(term["capitals"]) + vote, 0), 100)
            term["kept"] |= may & c.KEPT != 0
            if (
                tokens[start + term["token"]]["flags"] & r.PLURAL
                > token["flags"] & r.PLURAL
            ):
                term["token"] = i - start
        term_ptr[doc + 1] = base + n_terms


def collect_terms(
    tokens: Ragged, headers: Array, forms: Array, grammars: Array
) -> Ragged:
    """Return each document's TERM records."""
    longest = int(tokens.sizes().max(initial=0))
    terms = np.empty(len(tokens.rows), r.TERM)
    ptr = np.empty_like(tokens.ptr)
    table = empty_slots(longest), np.empty(longest, np.uint64)
    _collect_terms(*tokens, headers, forms, grammars, *table, terms, ptr)
    return Ragged(shrink(terms, ptr[-1]), ptr)
