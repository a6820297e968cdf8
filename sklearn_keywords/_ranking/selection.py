"""Choose the best candidates of each document, sparing it near-repeats."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text.batch import Batch
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

PENALTIES = ("shared_words", "nothing_new", "inside", "crossing", "crowding")
SHARED_WORDS, NOTHING_NEW, INSIDE, CROSSING, CROWDING = range(len(PENALTIES))


@helper
def _sift_down(heap: Array, size: int, place: int, scores: Array) -> None:
    """Restore the heap below `place`. A tie goes to the earlier candidate."""
    row = heap[place]
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size:
            child += _beats(heap[child + 1], heap[child], scores)
        if not _beats(heap[child], row, scores):
            break
        heap[place], place = heap[child], child
    heap[place] = row


@helper
def _beats(one: int, other: int, scores: Array) -> bool:
    return (scores[one] > scores[other]) | (
        (scores[one] == scores[other]) & (one < other)
    )


@helper
def _penalty(
    candidate: np.void, tokens: Array, uses: Array, covered: Array, penalties: Array
) -> float:
    """Return what a candidate loses for repeating the keywords chosen so far."""
    first, length = candidate["token"], candidate["length"]
    shared, most = 0, 0
    for i in range(first, first + length):
        used = uses[tokens[i]["term"]] if tokens[i]["term"] >= 0 else 0
        shared += used > 0
        most = used if used > most else most
    penalty = penalties[SHARED_WORDS] * shared / length
    penalty += penalties[NOTHING_NEW] * (shared == length)
    penalty += penalties[CROWDING] * (most - 1) * (most > 1)
    # It cuts through a chosen phrase, and hardly occurs apart from it.
    if (
        covered[first] >= candidate["count"]
        or covered[first + length] >= candidate["count"]
    ):
        penalty += penalties[INSIDE] + penalties[CROSSING] * (length > 1)
    return penalty


@helper
def _is_variant(candidate: np.void, tokens: Array, uses: Array, covered: Array) -> bool:
    """Tell a phrase, seen once, that overlaps a chosen one and adds at most verbs."""
    first, end = candidate["token"], candidate["token"] + candidate["length"]
    overlaps, nested, adds = covered[end] > 0, True, candidate["work"]
    for i in range(first, end):
        term, word_class = tokens[i]["term"], tokens[i]["word_class"]
        overlaps |= covered[i] > 0
        nested &= i == first or covered[i] > 0
        # At the end of a phrase a verb may be its noun, as in 语义分割.
        verb = word_class == c.CHAR_VERB or (word_class == c.HAN_VERB and i < end - 1)
        adds |= term >= 0 and uses[term] == 0 and not verb
    return candidate["count"] == 1 and overlaps and not (nested or adds)


@kernel
def _select_best(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    headers: Array,
    scores: Array,
    penalties: Array,
    top_k: int,
    scratch: Array,
    current: Array,
    chosen: Array,
    chosen_ptr: Array,
) -> None:
    """Choose greedily; `current` ends up holding the penalised scores.

    Penalties only grow, so only the leading candidate's needs bringing up to date.
    Without penalties, variants are kept too.

    scores, current, chosen : (n_candidates,)
    penalties : (n_languages, n_penalties)
    scratch : (3, more than any document's tokens or candidates). Its rows are the heap;
        for each term, the chosen keywords that use it; and for each token, the count
        of a chosen phrase that covers the gap before it.
    """
    heap, uses, covered = scratch[0], scratch[1], scratch[2]
    n = 0
    chosen_ptr[0] = 0
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        own_penalties = penalties[headers[doc]["language"]]
        size = candidate_ptr[doc + 1] - candidate_ptr[doc]
        for i in range(len(text) + 1):
            uses[i], covered[i] = 0, 0
        for place in range(size - 1, -1, -1):
            row = candidate_ptr[doc] + place
            heap[place], current[row] = row, scores[row]
            _sift_down(heap, size, place, current)
        while size and n - chosen_ptr[doc] < top_k:
            row = heap[0]
            best = candidates[row]
            score = scores[row] + _penalty(best, text, uses, covered, own_penalties)
            if score < current[row]:
                current[row] = score
            elif own_penalties[CROSSING] and _is_variant(best, text, uses, covered):
                heap[0], size = heap[size - 1], size - 1
            else:
                heap[0], size = heap[size - 1], size - 1
                chosen[n], n = row, n + 1
                for i in range(best["token"], best["token"] + best["length"]):
                    if text[i]["term"] >= 0:
                        uses[text[i]["term"]] += 1
                    if i > best["token"] and covered[i] < best["count"]:
                        covered[i] = best["count"]
            _sift_down(heap, size, np.int64(0), current)
        chosen_ptr[doc + 1] = n


class Scored(NamedTuple):
    """Candidates with a score each."""

    candidates: Ragged
    scores: Array


def select(batch: Batch, scored: Scored, top_k: int | None, penalties: Array) -> Scored:
    """Keep each document's best candidates, best first, with their penalised scores."""
    candidates, n = scored.candidates, len(scored.scores)
    room = int(np.maximum(candidates.sizes(), batch.tokens.sizes()).max()) + 1
    current, chosen = np.empty(n), np.empty(n, np.int64)
    ptr = np.empty_like(candidates.ptr)
    _select_best(
        *candidates,
        *batch.tokens,
        batch.headers,
        scored.scores,
        penalties,
        n if top_k is None else int(top_k),
        np.empty((3, room), np.int32),
        current,
        chosen,
        ptr,
    )
    chosen = chosen[: ptr[-1]]
    return Scored(Ragged(candidates.rows.take(chosen), ptr), current[chosen])
