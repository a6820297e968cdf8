"""List the spans of tokens that may be keywords."""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import append_token
from sklearn_keywords._text.arrays.phrases import put_span
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

LONGEST_WORK_TITLE = 12


@helper
def continues(tokens: Array, i: int, stop: int) -> bool:
    """Tell whether token `i` may share a phrase with the one before it."""
    if i >= stop or tokens[i]["flags"] & r.PAUSE:
        return False
    # A word is doubled by a slip or for emphasis, unless it is a name: Bora Bora.
    is_name = (
        tokens[i]["flags"] & tokens[i - 1]["flags"] & (r.CAPITAL | r.ALL_CAPS)
        == r.CAPITAL
    )
    return bool(tokens[i]["key"] != tokens[i - 1]["key"] or is_name)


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
    grammars: Array,
    max_length: int,
    opening: int,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List the spans whose word classes can form a keyword.

    Past the first `opening` words, skips the parts of a phrase that cannot recur.
    `grammars` is (n_languages, n_classes). If `spans` is too short, `span_ptr` still
    counts them all.
    """
    n = 0
    span_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        grammar = grammars[headers[doc]["language"]]
        words = terms[term_ptr[doc] : term_ptr[doc + 1]]
        inside_work = start
        for i in range(start, stop):
            work = _work_length(tokens, i, stop) if max_length > 1 else 0
            if work:
                key = tokens[i]["key"]
                for j in range(i + 1, i + work):
                    key = append_token(key, tokens, j)
                if work > 1 or tokens[i]["word_class"] != c.NUMBER:
                    n = put_span(spans, n, key, i - start, work)
                inside_work = i + work
            key = tokens[i]["key"]
            may = grammar[tokens[i]["word_class"]]
            if i < inside_work or not may:
                continue
            if may & c.ALONE or (max_length == 1 and may & c.KEPT and may & c.LAST):
                n = put_span(spans, n, key, i - start, 1)
            if max_length == 1 or not may & c.FIRST:
                continue
            linked = False  # by a word such as *of*, so it is seldom a term
            wanted = i - start < opening
            recurs = _recurs(tokens[i], words)
            begins = not permissions(tokens, i, i - 1, stop, grammar) & c.EXTENDS_LEFT
            j = i + 1
            may = permissions(tokens, i + 1, i + 1, stop, grammar)
            while may and j < i + max_length:
                key = append_token(key, tokens, j)
                recurs &= _recurs(tokens[j], words)
                j += 1
                following = permissions(tokens, j, j, stop, grammar)
                ends = following & c.EXTENDS_RIGHT == 0
                whole = ends & (begins | (j - i == max_length))
                if may & c.LAST and (recurs | wanted | (whole & (not linked))):
                    n = put_span(spans, n, key, i - start, j - i)
                linked |= may & (c.DOUBTFUL | c.FIRST) == c.DOUBTFUL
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
    """List the runs of adjacent tokens whose terms are `chosen`, an (n_terms,) mask."""
    n = 0
    span_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        length = 0
        for i in range(start, stop):
            term = tokens[i]["term"]
            if term < 0 or not chosen[term_ptr[doc] + term]:
                length = 0
            elif 0 < length < max_length and continues(tokens, i, stop):
                length += 1
                key = append_token(spans[n - 1]["key"], tokens, i)
                put_span(spans, n - 1, key, i + 1 - length - start, length)
            else:
                n = put_span(spans, n, tokens[i]["key"], i - start, 1)
                length = 1
        span_ptr[doc + 1] = n
