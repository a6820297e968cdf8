"""Boilerplate, known by neighbours that are the same in document after document.

A footer or a byline always stands among the same words. A corpus's subject may be in
as many documents, but among other words in each.
"""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import BASE, scramble
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_REACH = 2  # words to each side
_EDGE = r.SENTENCE | r.LINE_END
# From the first of these shares of a candidate's documents to the second, a context
# that they have in common turns from a set phrase into boilerplate.
_SET_PHRASE_SHARE = 0.3
_BOILERPLATE_SHARE = 0.7
# So many other documents with the same context leave no doubt.
_ENOUGH_DOCUMENTS = 6


@helper
def _with_neighbours(key: np.uint64, text: Array, first: int, end: int) -> np.uint64:
    """Mix the words around a span into `key`, as far as its sentence goes."""
    left = first
    while left > first - _REACH and not text[left]["flags"] & _EDGE:
        left -= 1
    right = end
    while right < min(end + _REACH, len(text)) and not text[right]["flags"] & _EDGE:
        right += 1
    for i in range(left, right):
        # A footer stays one when its date changes.
        if text[i]["word_class"] != c.NUMBER and not first <= i < end:
            key = key * BASE + text[i]["key"]
    return scramble(key)


@kernel
def _key_contexts(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    keys: Array,
) -> None:
    """Key each candidate with its count and the words at its first and last use.

    A document of one sentence has no footer, and a short post may well repeat another.
    There every key is 0, so it counts as a copy.
    """
    for doc in range(len(token_ptr) - 1):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        has_sentences = False
        for i in range(1, len(text)):
            has_sentences |= text[i]["flags"] & _EDGE != 0
        for row in range(candidate_ptr[doc], candidate_ptr[doc + 1]):
            candidate = candidates[row]
            key = candidate["key"] * BASE + np.uint64(candidate["count"])
            for first in (int(candidate["token"]), int(candidate["last"])):
                end = min(first + candidate["length"], len(text))
                key = _with_neighbours(key, text, first, end)
            keys[row] = key if has_sentences else np.uint64(0)


def context_keys(batch: Batch, candidates: Ragged) -> Array:
    keys = np.empty(len(candidates.rows), np.uint64)
    _key_contexts(*candidates, *batch.tokens, keys)
    return keys


def boilerplate(same_context: Array, holding: Array, ptr: Array) -> Array:
    """Return how surely each candidate is boilerplate, from 0 to 1.

    Of the documents `holding` it, `same_context` have the neighbours that it has here.
    `ptr` says where each document's candidates start.
    """
    # The copies of a document share all its contexts, so they count as one.
    sizes = np.diff(ptr)
    copies = np.minimum.reduceat(same_context, ptr[:-1][sizes > 0])
    copies = np.maximum(copies, 1).repeat(sizes[sizes > 0])
    same = np.maximum(same_context / copies - 1, 0)
    share = same / np.maximum(holding / copies - 1, 1)
    is_fixed = (share - _SET_PHRASE_SHARE) / (_BOILERPLATE_SHARE - _SET_PHRASE_SHARE)
    is_common = (same - 1) / (_ENOUGH_DOCUMENTS - 1)
    return np.asarray(is_fixed.clip(0, 1) * is_common.clip(0, 1))
