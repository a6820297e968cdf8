"""Describe and score candidates: one formula, with each language's constants.

The logarithm of a score is a weighted sum of the traits below, plus the logarithm
of a factor for the class of each word.
"""

import math

import numpy as np

from . import records as r
from .jit import Array, helper, kernel

TRAITS = (
    "salience",
    "word_count",
    "rarity",
    "count",
    "position",
    "lateness",
    "in_title",
    "spread",
    "phrase",
    "extra_words",
    "lone_phrase",
    "phrase_count",
    "phrase_in_title",
    "word_in_long_text",
    "characters",
    "open_left",
    "open_right",
    "never_whole",
    "part_word",
    "bound",
    "capitals",
    "enclosed",
    "work",
    "title_only",
    "least_rarity",
    "pause_after",
)
(
    SALIENCE,
    WORD_COUNT,
    RARITY,
    COUNT,
    POSITION,
    LATENESS,
    IN_TITLE,
    SPREAD,
    PHRASE,
    EXTRA_WORDS,
    LONE_PHRASE,
    PHRASE_COUNT,
    PHRASE_IN_TITLE,
    WORD_IN_LONG_TEXT,
    CHARACTERS,
    OPEN_LEFT,
    OPEN_RIGHT,
    NEVER_WHOLE,
    PART_WORD,
    BOUND,
    CAPITALS,
    ENCLOSED,
    WORK,
    TITLE_ONLY,
    LEAST_RARITY,
    PAUSE_AFTER,
) = range(len(TRAITS))
N_TRAITS = len(TRAITS)
POSITIONAL = [POSITION, LATENESS, IN_TITLE, PHRASE_IN_TITLE, TITLE_ONLY]

PLACES = ("alone", "first", "inner", "last")
_LOGS = np.log(np.maximum(np.arange(2048.0), 1))


@helper
def _log(n: int) -> float:
    return _LOGS[n] if n < len(_LOGS) else math.log(n)


@helper
def _describe(
    candidate: np.void, tokens: Array, terms: Array, salience: Array, title: int, x: Array
) -> None:
    first, length, count = candidate["token"], candidate["length"], candidate["count"]
    n_words, total_salience, total_count, rarity, size = 0, 0.0, 0.0, 0.0, 0
    least = 1.0
    for i in range(first, first + length):
        term = tokens[i]["term"]
        size += tokens[i]["size"]
        if term >= 0 and terms[term]["kept"]:
            n_words += 1
            total_salience += salience[term]
            total_count += _log(np.int64(terms[term]["count"]))
            rarity += terms[term]["rarity"]
            least = min(least, terms[term]["rarity"])
    per_word, per_occurrence = 1 / (n_words + (n_words == 0)), 1 / count
    phrase, in_title = length > 1, first < title
    x[SALIENCE] = total_salience * per_word
    x[WORD_COUNT] = total_count * per_word
    x[RARITY] = rarity * per_word
    x[COUNT] = _log(np.int64(count))
    x[POSITION] = _log(first + 20) - _LOGS[20]
    x[LATENESS] = first / len(tokens)
    x[IN_TITLE] = in_title
    x[SPREAD] = (candidate["last"] - first) / len(tokens)
    x[PHRASE] = phrase
    x[EXTRA_WORDS] = (length - 2) * (phrase and not candidate["work"])
    x[LONE_PHRASE] = phrase and count == 1
    x[PHRASE_COUNT] = phrase * x[COUNT]
    x[PHRASE_IN_TITLE] = phrase and in_title
    x[WORD_IN_LONG_TEXT] = (not phrase) * (_log(len(tokens) + 100) - _LOGS[200])
    x[CHARACTERS] = (not phrase) * _log(size)
    x[OPEN_LEFT] = candidate["open_left"] * per_occurrence
    x[OPEN_RIGHT] = candidate["open_right"] * per_occurrence
    x[NEVER_WHOLE] = candidate["whole"] == 0
    x[PART_WORD] = (not phrase) * (1 - candidate["whole"] * per_occurrence)
    x[BOUND] = (count > 1) * candidate["bound"] * per_occurrence
    x[CAPITALS] = candidate["capitals"] == count and not tokens[first]["flags"] & r.SENTENCE
    x[ENCLOSED] = candidate["enclosed"]
    x[WORK] = candidate["work"]
    x[TITLE_ONLY] = in_title and count == 1
    x[LEAST_RARITY] = least
    x[PAUSE_AFTER] = first + length == len(tokens) or tokens[first + length]["flags"] & r.PAUSE != 0


@helper
def _class_factors(candidate: np.void, tokens: Array, factors: Array) -> float:
    first, last = candidate["token"], candidate["token"] + candidate["length"] - 1
    if candidate["work"]:
        return 0.0
    if first == last:
        return factors[tokens[first]["word_class"], 0]
    total = factors[tokens[first]["word_class"], 1] + factors[tokens[last]["word_class"], 3]
    for i in range(first + 1, last):
        total += factors[tokens[i]["word_class"], 2]
    return total


@kernel
def score_candidates(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    terms: Array,
    term_ptr: Array,
    headers: Array,
    salience: Array,
    weights: Array,
    factors: Array,
    traits: Array,
    scores: Array,
) -> None:
    """Write each candidate's log score, and its traits if `traits` has the rows."""
    keeps_traits = len(traits) == len(candidates)
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        words = terms[term_ptr[doc] : term_ptr[doc + 1]]
        own_salience = salience[term_ptr[doc] : term_ptr[doc + 1]]
        language, title = headers[doc]["language"], headers[doc]["title_length"]
        for row in range(candidate_ptr[doc], candidate_ptr[doc + 1]):
            x = traits[row * keeps_traits]
            _describe(candidates[row], text, words, own_salience, title, x)
            score = _class_factors(candidates[row], text, factors)
            for trait in range(N_TRAITS):
                score += weights[language, trait] * x[trait]
            scores[row] = score


@kernel
def sum_over_words(
    spans: Array,
    span_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    values: Array,
    term_ptr: Array,
    totals: Array,
) -> None:
    """Add up, for each span, the values of its words."""
    for doc in range(len(span_ptr) - 1):
        for row in range(span_ptr[doc], span_ptr[doc + 1]):
            first = token_ptr[doc] + spans[row]["token"]
            totals[row] = 0.0
            for i in range(first, first + spans[row]["length"]):
                if tokens[i]["term"] >= 0:
                    totals[row] += values[term_ptr[doc] + tokens[i]["term"]]
