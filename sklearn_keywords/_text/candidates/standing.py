"""How surely a document shows each of its candidates to be a whole term.

The verdict is a trait that the ranking weighs. It drops nothing.
"""

from functools import cache

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.candidates.spans import permissions
from sklearn_keywords._text.languages.language import by_language
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_GUESSED = c.HAN_UNKNOWN, c.HAN_GLUED, c.HAN_MODEL
_OFTEN_HALF_A_WORD = c.CHAR_VERB, c.CHAR_ADJECTIVE


@helper
def _run_length(tokens: Array, first: int, stop: int, grammar: Array, most: int) -> int:
    """Return the length of the noun phrase around a token, up to `most`."""
    left = first
    right = first + 1
    while right - left < most:
        if permissions(tokens, left, left - 1, stop, grammar) & c.EXTENDS_LEFT:
            left -= 1
        elif permissions(tokens, right, right, stop, grammar) & c.EXTENDS_LEFT:
            right += 1
        else:
            break
    return right - left


@helper
def _is_fragment(candidate: np.void, tokens: Array, first: int) -> bool:
    """Tell a piece of Chinese that always has the same neighbour, as a cut name has."""
    count = candidate["count"]
    end = first + candidate["length"]
    if not tokens[end - 1]["flags"] & r.HAN:
        return False
    if count == 1:  # cut at a loose character, as 磷酸铁 is in 磷酸铁锂电池
        ends_loose = (
            tokens[end - 1]["word_class"] == c.CHAR_NOUN and candidate["open_right"] > 0
        )
        return ends_loose or (
            tokens[first]["word_class"] == c.CHAR_NOUN and candidate["open_left"] > 0
        )
    if candidate["bound"] < count:
        return False
    if candidate["open_right"] == count and tokens[end]["word_class"] == c.CHAR_NOUN:
        return True
    # A word that the dictionary knows is whole, whatever its neighbours.
    is_guessed = (
        candidate["open_left"] == count
        and tokens[first - 1]["word_class"] in _GUESSED
        and end - first > 1
    )
    for i in range(first, end):
        is_guessed |= tokens[i]["word_class"] in _GUESSED
    return is_guessed and count in (candidate["open_left"], candidate["open_right"])


@helper
def _standing(
    candidate: np.void,
    text: Array,
    title_length: int,
    grammar: Array,
    max_length: int,
    keeps_parts: bool,
) -> int:
    """Judge one candidate. With `keeps_parts`, words and title spans count as whole."""
    first = candidate["token"]
    length = candidate["length"]
    count = candidate["count"]
    may = 0
    n_numbers = 0
    is_linked = False
    for i in range(first, first + length):
        word_class = text[i]["word_class"]
        may |= grammar[word_class]
        is_linked |= word_class in (c.OF, c.POSSESSIVE, c.NUMBER)
        n_numbers += word_class in (c.HAN_NUMBER, c.HAN_MODEL)
    ends_loose = text[first + length - 1]["word_class"] in _OFTEN_HALF_A_WORD
    if length > 1 and (ends_loose or text[first]["word_class"] == c.CHAR_VERB):
        may |= c.DOUBTFUL  # the 日志存 of 日志存到云盘, the 帮朋友 of 帮朋友订餐

    if candidate["work"]:
        return r.WHOLE
    if is_linked and count == 1:
        return r.FRAGMENT
    if length < max_length and _is_fragment(candidate, text, first):
        return r.FRAGMENT
    if n_numbers == length or (may & c.DOUBTFUL and count == 1):
        return r.DOUBTED
    if not may & c.KEPT:
        return r.WHOLE if keeps_parts and count > 1 else r.DOUBTED
    if keeps_parts and (length == 1 or count > 1 or first < title_length):
        return r.WHOLE
    if candidate["whole"] or (count > 1 and candidate["bound"] < count):
        return r.WHOLE
    # A run that is too long for a keyword is represented by its words and by its end.
    if length == 1:
        run = _run_length(text, first, len(text), grammar, max_length + 1)
        return r.WHOLE if may & c.FREE or run > max_length else r.PIECE
    ends_run = length == max_length and not (keeps_parts or candidate["open_right"])
    return r.WHOLE if ends_run else r.PIECE


@helper
def _demote_inner_words(
    candidates: Array, text: Array, grammar: Array, uses: Array
) -> None:
    """Make a piece of each word that occurs only inside a whole: *rule* of law."""
    for i in range(len(text)):
        uses[i] = 0
    for row in range(len(candidates)):
        phrase = candidates[row]
        if phrase["length"] > 1 and phrase["standing"] == r.WHOLE:
            for i in range(phrase["token"], phrase["token"] + phrase["length"]):
                uses[i] = max(uses[i], phrase["count"])
    for row in range(len(candidates)):
        word = candidates[row]
        is_free = grammar[text[word["token"]]["word_class"]] & c.FREE
        is_inner = word["length"] == 1 and uses[word["token"]] >= word["count"]
        if is_inner and not is_free and word["standing"] == r.WHOLE:
            word["standing"] = r.PIECE


@kernel
def _judge_candidates(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    headers: Array,
    grammars: Array,
    max_length: int,
    keeps_parts: Array,
    scratch: Array,
) -> None:
    """Write each candidate's standing. `scratch` fits any document's tokens."""
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        language = headers[doc]["language"]
        for row in range(candidate_ptr[doc], candidate_ptr[doc + 1]):
            candidates[row]["standing"] = _standing(
                candidates[row],
                text,
                headers[doc]["title_length"],
                grammars[language],
                max_length,
                keeps_parts[language],
            )
        if not keeps_parts[language]:
            own = candidates[candidate_ptr[doc] : candidate_ptr[doc + 1]]
            _demote_inner_words(own, text, grammars[language], scratch)


@cache
def _keeps_parts() -> Array:
    return by_language(lambda language: language.data["keeps_parts"])


def judge(batch: Batch, candidates: Ragged, grammars: Array) -> None:
    """Write the `standing` of each candidate."""
    scratch = np.empty(len(batch.tokens.rows), np.int32)
    rules = grammars, batch.reader.max_phrase_length, _keeps_parts()
    _judge_candidates(*candidates, *batch.tokens, batch.headers, *rules, scratch)
