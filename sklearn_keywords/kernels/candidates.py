"""From spans to candidates: tallying them, and dropping chance ones."""

import numpy as np

from . import classes as c
from . import records as r
from .hashing import clear_slots, find_slot
from .jit import Array, helper, kernel
from .spans import permissions


@helper
def _vote(ballots: Array, row: int, side: int, neighbour: int) -> None:
    """Count a neighbour in a majority vote; -1 is a boundary and never wins."""
    leader, lead = ballots[row, side], ballots[row, side + 1]
    wins = (neighbour >= 0) & ((leader == neighbour) | (lead == 0))
    ballots[row, side] = neighbour if wins else leader
    ballots[row, side + 1] = lead + 1 if wins else lead - (lead > 0)


@kernel
def tally_spans(
    tokens: Array,
    token_ptr: Array,
    spans: Array,
    span_ptr: Array,
    grammar: Array,
    slots: Array,
    keys: Array,
    ballots: Array,
    candidates: Array,
    candidate_ptr: Array,
) -> None:
    """Gather the spans of each document into one candidate for each key."""
    candidate_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        base, n = candidate_ptr[doc], 0
        mask = clear_slots(slots, span_ptr[doc + 1] - span_ptr[doc])
        for s in range(span_ptr[doc], span_ptr[doc + 1]):
            span = spans[s]
            slot = find_slot(span["key"], slots, mask, keys)
            if slots[slot] < 0:
                slots[slot], keys[n] = n, span["key"]
                new = candidates[base + n]
                new["key"], new["token"] = span["key"], span["token"]
                new["length"], new["count"] = span["length"], 0
                new["open_left"], new["open_right"], new["whole"] = 0, 0, 0
                new["work"] = False
                ballots[n, 1], ballots[n, 3] = 0, 0
                n += 1
            row = slots[slot]
            first = start + span["token"]
            end = first + span["length"]
            left = permissions(tokens, first, first - 1, stop, grammar)
            right = permissions(tokens, end, end, stop, grammar)
            _vote(ballots, row, 0, tokens[first - 1]["term"] if left & c.FIRST else -1)
            _vote(ballots, row, 2, tokens[end]["term"] if right & c.LAST else -1)
            open_left = left & c.EXTENDS_LEFT != 0
            open_right = right & c.EXTENDS_RIGHT != 0
            before = tokens[first]["flags"]
            after = tokens[end]["flags"] if end < stop else r.WORK_CLOSE
            candidate = candidates[base + row]
            candidate["last"] = span["token"]
            candidate["count"] += 1
            candidate["open_left"] += open_left
            candidate["open_right"] += open_right
            candidate["whole"] += not (open_left or open_right)
            lead_left, lead_right = ballots[row, 1], ballots[row, 3]
            candidate["bound"] = lead_left if lead_left > lead_right else lead_right
            candidate["work"] |= before & r.WORK_OPEN != 0 and after & r.WORK_CLOSE != 0
        candidate_ptr[doc + 1] = base + n


@helper
def _run_length(tokens: Array, first: int, stop: int, grammar: Array, most: int) -> int:
    """Return the length of the noun phrase around a token, up to `most`."""
    left, right = first, first + 1
    while right - left < most:
        if permissions(tokens, left, left - 1, stop, grammar) & c.EXTENDS_LEFT:
            left -= 1
        elif permissions(tokens, right, right, stop, grammar) & c.EXTENDS_LEFT:
            right += 1
        else:
            break
    return right - left


@helper
def _is_fragment(candidate: np.void, tokens: Array, end: int) -> bool:
    """Tell whether one character always follows, as when a name is cut in two."""
    count = candidate["count"]
    return (
        count > 1
        and candidate["bound"] == candidate["open_right"] == count
        and tokens[end]["word_class"] == c.CHAR_NOUN
        and tokens[end - 1]["flags"] & r.HAN != 0
    )


@kernel
def admit_candidates(
    tokens: Array,
    token_ptr: Array,
    headers: Array,
    grammar: Array,
    max_length: int,
    keeps_parts: Array,
    candidates: Array,
    candidate_ptr: Array,
) -> None:
    """Drop, in place, the candidates that are only chance parts of a phrase.

    `keeps_parts` says for each language whether every single word, and every span
    of the title, is a candidate.
    """
    n, row = 0, 0
    for doc in range(len(headers)):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        lenient = keeps_parts[headers[doc]["language"]]
        while row < candidate_ptr[doc + 1]:
            candidate = candidates[row]
            first, length = start + candidate["token"], candidate["length"]
            may, numbers = 0, 0
            for i in range(first, first + length):
                may |= grammar[tokens[i]["word_class"]]
                numbers += tokens[i]["word_class"] in (c.HAN_NUMBER, c.HAN_MODEL)
            if tokens[first + length - 1]["word_class"] == c.CHAR_VERB:
                may |= c.DOUBTFUL * (length > 1)  # the 日志存 of 日志存到云盘
            repeated = candidate["count"] > 1
            in_title = lenient and candidate["token"] < headers[doc]["title_length"]
            if candidate["work"]:
                admitted = True
            elif (
                numbers == length
                or (may & c.DOUBTFUL and not repeated)
                or (
                    length < max_length
                    and _is_fragment(candidate, tokens, first + length)
                )
            ):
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
