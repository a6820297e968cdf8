"""From spans to candidates: tallying them, and dropping chance ones."""

from functools import cache

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import clear_slots, empty_slots, find_slot
from sklearn_keywords._text.arrays.phrases import list_spans
from sklearn_keywords._text.candidates.spans import (
    grammar_spans,
    permissions,
    run_spans,
)
from sklearn_keywords._text.languages.language import by_language
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

_GUESSED = c.HAN_UNKNOWN, c.HAN_GLUED, c.HAN_MODEL


@helper
def _vote(votes: Array, row: int, side: int, neighbour: int) -> None:
    """Count a neighbour in a Boyer-Moore majority vote. -1, a boundary, never wins."""
    leader = votes[row, side]
    lead = votes[row, side + 1]
    wins = (neighbour >= 0) & ((leader == neighbour) | (lead == 0))
    votes[row, side] = neighbour if wins else leader
    votes[row, side + 1] = lead + 1 if wins else lead - (lead > 0)


@kernel
def _tally_spans(
    tokens: Array,
    token_ptr: Array,
    spans: Array,
    span_ptr: Array,
    headers: Array,
    grammars: Array,
    slots: Array,
    keys: Array,
    votes: Array,
    candidates: Array,
    candidate_ptr: Array,
) -> None:
    """Gather the spans of each document into one candidate for each key.

    `slots` and `keys` are a hash table for one document's spans. `votes` is (n_spans,
    4): the leading left neighbour and its lead, then the same for the right one.
    """
    candidate_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        base = candidate_ptr[doc]
        n = 0
        grammar = grammars[headers[doc]["language"]]
        mask = clear_slots(slots, span_ptr[doc + 1] - span_ptr[doc])
        for s in range(span_ptr[doc], span_ptr[doc + 1]):
            span = spans[s]
            slot = find_slot(span["key"], slots, mask, keys)
            if slots[slot] < 0:
                slots[slot] = n
                keys[n] = span["key"]
                new = candidates[base + n]
                new["key"] = span["key"]
                new["token"] = span["token"]
                new["length"] = span["length"]
                new["count"] = 0
                new["open_left"] = 0
                new["open_right"] = 0
                new["whole"] = 0
                new["asides"] = 0
                new["work"] = False
                votes[n, 1] = 0
                votes[n, 3] = 0
                n += 1
            row = slots[slot]
            first = start + span["token"]
            end = first + span["length"]
            left = permissions(tokens, first, first - 1, stop, grammar)
            right = permissions(tokens, end, end, stop, grammar)
            _vote(votes, row, 0, tokens[first - 1]["term"] if left & c.FIRST else -1)
            _vote(votes, row, 2, tokens[end]["term"] if right & c.LAST else -1)
            open_left = left & c.EXTENDS_LEFT != 0
            open_right = right & c.EXTENDS_RIGHT != 0
            before = tokens[first]["flags"]
            after = tokens[end]["flags"] if end < stop else r.WORK_CLOSE
            candidate = candidates[base + row]
            candidate["last"] = span["token"]
            candidate["count"] += 1
            candidate["asides"] += before & r.ASIDE != 0
            candidate["open_left"] += open_left
            candidate["open_right"] += open_right
            candidate["whole"] += not (open_left or open_right)
            lead_left = votes[row, 1]
            lead_right = votes[row, 3]
            candidate["bound"] = lead_left if lead_left > lead_right else lead_right
            candidate["work"] |= before & r.WORK_OPEN != 0 and after & r.WORK_CLOSE != 0
        candidate_ptr[doc + 1] = base + n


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


@kernel
def _admit_candidates(
    tokens: Array,
    token_ptr: Array,
    headers: Array,
    grammars: Array,
    max_length: int,
    keeps_parts: Array,
    every: bool,
    candidates: Array,
    candidate_ptr: Array,
) -> None:
    """Drop, in place, the candidates that are only chance parts of a phrase.

    `keeps_parts` says for each language whether every single word, and every span
    of the title, is a candidate. If `every` one is wanted, only fragments go.
    """
    n = 0
    row = 0
    for doc in range(len(headers)):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        grammar = grammars[headers[doc]["language"]]
        lenient = keeps_parts[headers[doc]["language"]]
        while row < candidate_ptr[doc + 1]:
            candidate = candidates[row]
            first = start + candidate["token"]
            length = candidate["length"]
            may = 0
            numbers = 0
            linked = False
            for i in range(first, first + length):
                may |= grammar[tokens[i]["word_class"]]
                linked |= tokens[i]["word_class"] in (c.OF, c.POSSESSIVE, c.NUMBER)
                numbers += tokens[i]["word_class"] in (c.HAN_NUMBER, c.HAN_MODEL)
            if tokens[first + length - 1]["word_class"] in (
                c.CHAR_VERB,
                c.CHAR_ADJECTIVE,
            ):
                may |= c.DOUBTFUL * (length > 1)  # the 日志存 of 日志存到云盘
            repeated = candidate["count"] > 1
            in_title = lenient and candidate["token"] < headers[doc]["title_length"]
            if candidate["work"]:
                admitted = True
            elif (linked and not repeated) or (
                length < max_length and _is_fragment(candidate, tokens, first)
            ):
                admitted = False
            elif every:
                admitted = True
            elif numbers == length or (may & c.DOUBTFUL and not repeated):
                admitted = False
            elif not may & c.KEPT:
                admitted = lenient and repeated
            elif (
                candidate["whole"]
                or in_title
                or (length == 1 and (lenient or may & c.FREE))
                or (repeated and (lenient or candidate["bound"] < candidate["count"]))
            ):
                admitted = True
            elif length == 1:
                # In a run too long to be a keyword, each word stands alone.
                run = _run_length(tokens, first, stop, grammar, max_length + 1)
                admitted = run > max_length
            else:
                admitted = length == max_length and not (
                    lenient or candidate["open_right"]
                )
            if admitted:
                candidates[n] = candidate
                n += 1
            row += 1
        candidate_ptr[doc + 1] = n


def _phrase_grammars(batch: Batch) -> Array:
    """Return the grammars; without phrases, no word is a part of one."""
    grammars = batch.reader.grammars
    alone = np.uint16(c.KEPT | c.DOUBTFUL)
    return grammars if batch.reader.max_phrase_length > 1 else grammars & alone


def tally(batch: Batch, spans: Ragged) -> Ragged:
    """Gather spans into one CANDIDATE for each distinct key of each document."""
    most = int(spans.sizes().max(initial=0))
    candidates = np.empty(len(spans.rows), r.CANDIDATE)
    ptr = np.empty_like(spans.ptr)
    _tally_spans(
        *batch.tokens,
        *spans,
        batch.headers,
        _phrase_grammars(batch),
        empty_slots(most),
        np.empty(most, np.uint64),
        np.empty((most, 4), np.int32),
        candidates,
        ptr,
    )
    return Ragged(shrink(candidates, ptr[-1]), ptr)


def possible_phrases(batch: Batch, every: bool = True) -> Ragged:
    """Return the words and phrases whose word classes allow them as keywords."""
    spans = list_spans(
        grammar_spans,
        batch.tokens,
        *batch.terms,
        batch.headers,
        batch.reader.grammars,
        batch.reader.max_phrase_length,
        every,
        room=2 * len(batch.tokens.rows),
    )
    rows, ptr = tally(batch, spans)
    rules = _phrase_grammars(batch), batch.reader.max_phrase_length, _keeps_parts()
    _admit_candidates(*batch.tokens, batch.headers, *rules, every, rows, ptr)
    return Ragged(shrink(rows, ptr[-1]), ptr)


@cache
def _keeps_parts() -> Array:
    return by_language(lambda language: language.data["keeps_parts"])


def find_candidates(batch: Batch) -> Ragged:
    """Return the possible phrases that are more than chance parts of a longer one."""
    if batch.candidates is not None:
        return batch.candidates
    return possible_phrases(batch, every=False)


def runs_of(batch: Batch, chosen: Array, max_length: int) -> Ragged:
    """Return as candidates the runs of adjacent words whose terms are `chosen`."""
    spans = list_spans(
        run_spans,
        batch.tokens,
        np.array(chosen),
        batch.terms.ptr,
        max_length,
        room=len(batch.tokens.rows),
    )
    return tally(batch, spans)
