"""From spans to candidates: one for each distinct word or phrase of a document."""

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
from sklearn_keywords._text.candidates.standing import judge
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

# Later in a text, a part of a phrase that occurs once is all but never a keyword.
_OPENING = 150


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
                new["standing"] = r.WHOLE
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


def possible_phrases(batch: Batch, opening: int = _OPENING) -> Ragged:
    """Return the words and phrases whose word classes allow them as keywords.

    Past the first `opening` words, a part of a phrase is left out if it cannot recur.
    """
    spans = list_spans(
        grammar_spans,
        batch.tokens,
        *batch.terms,
        batch.headers,
        batch.reader.grammars,
        batch.reader.max_phrase_length,
        opening,
        room=2 * len(batch.tokens.rows),
    )
    candidates = tally(batch, spans)
    judge(batch, candidates, _phrase_grammars(batch))
    return candidates


def find_candidates(batch: Batch) -> Ragged:
    return possible_phrases(batch) if batch.candidates is None else batch.candidates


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
