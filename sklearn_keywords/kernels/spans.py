"""Find spans of tokens: by their word classes, by their words, or from a list."""

import numpy as np

from . import classes as c
from . import records as r
from .hashing import GOLDEN, append_token, find_slot
from .jit import Array, helper, kernel

LONGEST_WORK_TITLE = 12


@helper
def _put(spans: Array, n: int, key: np.uint64, token: int, length: int) -> int:
    """Store a span if there is room; the caller counts it either way."""
    if n < len(spans):
        spans[n]["key"], spans[n]["token"], spans[n]["length"] = key, token, length
    return n + 1


@helper
def continues(tokens: Array, i: int, stop: int) -> bool:
    """Tell whether token `i` may share a phrase with the one before it."""
    return (
        i < stop
        and not tokens[i]["flags"] & r.PAUSE
        and tokens[i]["key"] != tokens[i - 1]["key"]
    )


@helper
def _work_length(tokens: Array, i: int, stop: int) -> int:
    """Return the length of the title in 《》 that starts at token `i`, or 0."""
    if not tokens[i]["flags"] & r.WORK_OPEN:
        return 0
    for j in range(i + 1, i + LONGEST_WORK_TITLE + 1):
        if tokens[j - 1]["word_class"] == c.BANNED:
            break
        if j == stop or tokens[j]["flags"] & r.WORK_CLOSE:
            return j - i
        if tokens[j]["flags"] & r.PAUSE:
            break
    return 0


@kernel
def grammar_spans(
    tokens: Array,
    token_ptr: Array,
    grammar: Array,
    max_length: int,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List every span whose word classes can form a keyword."""
    n = 0
    span_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        inside_work = start
        for i in range(start, stop):
            work = _work_length(tokens, i, stop) if max_length > 1 else 0
            if work:
                key = tokens[i]["key"]
                for j in range(i + 1, i + work):
                    key = append_token(key, tokens, j)
                if work > 1 or tokens[i]["word_class"] != c.NUMBER:
                    n = _put(spans, n, key, i - start, work)
                inside_work = i + work
            if i < inside_work:
                continue
            key, may = tokens[i]["key"], grammar[tokens[i]["word_class"]]
            if may & c.ALONE or (max_length == 1 and may & c.KEPT and may & c.LAST):
                n = _put(spans, n, key, i - start, 1)
            goes_on, j = may & c.FIRST, i + 1
            while goes_on and j < i + max_length and continues(tokens, j, stop):
                key, may = (
                    append_token(key, tokens, j),
                    grammar[tokens[j]["word_class"]],
                )
                goes_on, j = may & c.INNER, j + 1
                if may & c.LAST:
                    n = _put(spans, n, key, i - start, j - i)
        span_ptr[doc + 1] = n


@kernel
def run_spans(
    tokens: Array,
    token_ptr: Array,
    chosen: Array,
    term_ptr: Array,
    max_length: int,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List the runs of adjacent tokens whose terms are `chosen`."""
    n = 0
    span_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start, stop, length = token_ptr[doc], token_ptr[doc + 1], 0
        for i in range(start, stop):
            term = tokens[i]["term"]
            if term < 0 or not chosen[term_ptr[doc] + term]:
                length = 0
            elif 0 < length < max_length and continues(tokens, i, stop):
                length += 1
                key = append_token(spans[n - 1]["key"], tokens, i)
                _put(spans, n - 1, key, i + 1 - length - start, length)
            else:
                n, length = _put(spans, n, tokens[i]["key"], i - start, 1), 1
        span_ptr[doc + 1] = n


@kernel
def listed_spans(
    tokens: Array,
    token_ptr: Array,
    slots: Array,
    keys: Array,
    punctuated: Array,
    max_length: int,
    per_document: bool,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List every span whose key is in a table.

    A span crosses punctuation only if its entry is `punctuated` too. With
    `per_document`, each key in the table has `doc * GOLDEN` added to it.
    """
    n = 0
    span_ptr[0] = 0
    stops = r.LINE_END if len(punctuated) else r.PAUSE
    for doc in range(len(token_ptr) - 1):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        salt = np.uint64(doc * per_document) * GOLDEN
        for i in range(start, stop):
            key, j, crossed = tokens[i]["key"], i + 1, 0
            while True:
                row = slots[find_slot(key + salt, slots, len(slots) - 1, keys)]
                if row >= 0 and (not crossed or punctuated[row]):
                    n = _put(spans, n, key, i - start, j - i)
                if j == stop or j - i == max_length or tokens[j]["flags"] & stops:
                    break
                crossed |= tokens[j]["flags"] & r.PAUSE
                key, j = append_token(key, tokens, j), j + 1
        span_ptr[doc + 1] = n


@kernel
def whole_keys(tokens: Array, token_ptr: Array, keys: Array, punctuated: Array) -> None:
    """Key each document as one phrase, and note if it holds punctuation."""
    for doc in range(len(keys)):
        for i in range(token_ptr[doc], token_ptr[doc + 1]):
            if i == token_ptr[doc]:
                keys[doc] = tokens[i]["key"]
            else:
                keys[doc] = append_token(keys[doc], tokens, i)
                punctuated[doc] |= tokens[i]["flags"] & r.PAUSE != 0
