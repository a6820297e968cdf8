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
def permissions(tokens: Array, joint: int, i: int, stop: int, grammar: Array) -> int:
    """Return what token `i` may do, or 0 if a phrase cannot go on at `joint`."""
    return grammar[tokens[i]["word_class"]] if continues(tokens, joint, stop) else 0


@helper
def _recurs(token: np.void, terms: Array) -> bool:
    return token["term"] < 0 or terms[token["term"]]["count"] > 1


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
    terms: Array,
    term_ptr: Array,
    headers: Array,
    grammar: Array,
    max_length: int,
    every: bool,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List the spans whose word classes can form a keyword.

    Unless `every` one is wanted, skips the parts of a longer phrase that lie outside
    the title and cannot occur twice: they would not be admitted anyway.
    """
    n = 0
    span_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        words, inside_work = terms[term_ptr[doc] : term_ptr[doc + 1]], start
        for i in range(start, stop):
            work = _work_length(tokens, i, stop) if max_length > 1 else 0
            if work:
                key = tokens[i]["key"]
                for j in range(i + 1, i + work):
                    key = append_token(key, tokens, j)
                if work > 1 or tokens[i]["word_class"] != c.NUMBER:
                    n = _put(spans, n, key, i - start, work)
                inside_work = i + work
            key, may = tokens[i]["key"], grammar[tokens[i]["word_class"]]
            if i < inside_work or not may:
                continue
            if may & c.ALONE or (max_length == 1 and may & c.KEPT and may & c.LAST):
                n = _put(spans, n, key, i - start, 1)
            if max_length == 1 or not may & c.FIRST:
                continue
            wanted = every or i - start < headers[doc]["title_length"]
            recurs = _recurs(tokens[i], words)
            begins = not permissions(tokens, i, i - 1, stop, grammar) & c.EXTENDS_LEFT
            j, may = i + 1, permissions(tokens, i + 1, i + 1, stop, grammar)
            while may and j < i + max_length:
                key = append_token(key, tokens, j)
                recurs &= _recurs(tokens[j], words)
                j += 1
                following = permissions(tokens, j, j, stop, grammar)
                ends = following & c.EXTENDS_RIGHT == 0
                whole = ends & (begins | (j - i == max_length))
                if may & c.LAST and (wanted | recurs | whole):
                    n = _put(spans, n, key, i - start, j - i)
                may = following if may & c.INNER else 0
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
