"""Choose the best candidates of each document, sparing it near-repeats."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._ranking.heap import best_rows, sift_down
from sklearn_keywords._ranking.traits import SHORT_TEXT
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

PENALTIES = (
    "shared_words",
    "nothing_new",
    "inside",
    "crossing",
    "crowding",
    "nested",
    "nested_in_head",
)
SHARED_WORDS, NOTHING_NEW, INSIDE, CROSSING, CROWDING, NESTED, NESTED_IN_HEAD = range(7)
#: The keywords that people read first. Repeats wait until these are chosen.
HEAD = 5
# A name of the title is the text's subject if it is written so many times.
_USES_OF_A_SUBJECT = 5
# Far down a long list, a candidate is compared with the best keywords only.
_COMPARED = 100
# How two candidates stand to each other, as bits. AKIN is inside, but for word endings.
APART, OVERLAPPING, ONE_INSIDE, AKIN = 0, 1, 2, 4
_SHORTEST_STEM = 4
_LONGEST_ENDING = 5
_CASE_BIT = np.uint32(32)
# In a short text, what may be no whole term must score this close to the best.
_UNSURE_MARGIN = 1.5


@helper
def _penalty(
    candidate: np.void, tokens: Array, uses: Array, covered: Array, penalties: Array
) -> float:
    """Return what a candidate loses for repeating the keywords chosen so far."""
    first = candidate["token"]
    length = candidate["length"]
    shared = 0
    most = 0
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
    first = candidate["token"]
    end = candidate["token"] + candidate["length"]
    overlaps = covered[end] > 0
    nested = True
    adds = candidate["work"]
    for i in range(first, end):
        term = tokens[i]["term"]
        word_class = tokens[i]["word_class"]
        overlaps |= covered[i] > 0
        nested &= i == first or covered[i] > 0
        # At the end of a phrase a verb may be its noun, as in 语义分割.
        verb = word_class == c.CHAR_VERB or (word_class == c.HAN_VERB and i < end - 1)
        adds |= term >= 0 and uses[term] == 0 and not verb
    return candidate["count"] == 1 and overlaps and not (nested or adds)


@helper
def _holds_characters(
    codes: Array, tokens: Array, outer: np.void, inner: np.void
) -> bool:
    """Tell whether one candidate's text holds another's, as 锂电池 holds 电池."""
    start = tokens[outer["token"]]["start"]
    stop = tokens[outer["token"] + outer["length"] - 1]["end"]
    first = tokens[inner["token"]]["start"]
    size = tokens[inner["token"] + inner["length"] - 1]["end"] - first
    for i in range(start, stop - size + 1):
        j = 0
        while j < size and codes[i + j] == codes[first + j]:
            j += 1
        if j == size:
            return True
    return False


@helper
def _are_akin(codes: Array, one: np.void, other: np.void) -> bool:
    """Tell two spaced words that differ only in ending: *cluster*, *clustering*."""
    size = min(one["end"] - one["start"], other["end"] - other["start"])
    stem = (
        max(one["end"] - one["start"], other["end"] - other["start"]) - _LONGEST_ENDING
    )
    stem = max(stem, size - 1, _SHORTEST_STEM)
    if size < stem or one["flags"] & r.HAN:
        return False
    for i in range(stem):
        if (codes[one["start"] + i] ^ codes[other["start"] + i]) & ~_CASE_BIT:
            return False
    return True


@helper
def _relation(codes: Array, tokens: Array, one: np.void, other: np.void) -> int:
    """Tell whether one candidate lies inside the other, or ends as the other begins."""
    if (tokens[one["token"]]["flags"] | tokens[other["token"]]["flags"]) & r.HAN and (
        _holds_characters(codes, tokens, one, other)
        or _holds_characters(codes, tokens, other, one)
    ):
        return ONE_INSIDE
    relation = APART
    for shift in range(1 - other["length"], one["length"]):
        first = max(shift, 0)
        end = min(shift + other["length"], one["length"])
        n_same = 0
        i = first
        while i < end:
            word = tokens[one["token"] + i]
            other_word = tokens[other["token"] + i - shift]
            if word["key"] == other_word["key"]:
                n_same += 1
            elif not _are_akin(codes, word, other_word):
                break
            i += 1
        is_inside = i == end and end - first in (one["length"], other["length"])
        if n_same == end - first:
            relation |= ONE_INSIDE if is_inside else OVERLAPPING
        elif is_inside:
            relation |= AKIN
    return relation


@helper
def _is_padding(
    candidate: np.void, chosen: np.void, relation: int, n_words: int
) -> bool:
    """Tell whether a list that held both would hold a mere piece of its own keyword."""
    if not relation & (OVERLAPPING | ONE_INSIDE):
        return False
    unsure = r.PIECE if n_words < SHORT_TEXT else r.DOUBTED
    if unsure <= candidate["standing"] <= r.FRAGMENT:
        return bool(candidate["count"] <= chosen["count"])
    return bool(
        relation & ONE_INSIDE
        and unsure <= chosen["standing"] <= r.FRAGMENT
        and chosen["length"] < candidate["length"]
        and chosen["count"] <= candidate["count"]
    )


@helper
def _names_subject(
    candidate: np.void, tokens: Array, terms: Array, title: int, uses: Array
) -> bool:
    """Tell whether a candidate holds a subject that no chosen keyword does."""
    for i in range(candidate["token"], candidate["token"] + candidate["length"]):
        term = tokens[i]["term"]
        if (
            term >= 0
            and terms[term]["capitals"] >= _USES_OF_A_SUBJECT
            and terms[term]["token"] < title
            and not uses[term]
        ):
            return True
    return False


@kernel
def _select_best(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    terms: Array,
    term_ptr: Array,
    headers: Array,
    codes: Array,
    code_ptr: Array,
    scores: Array,
    penalties: Array,
    subject_bonus: Array,
    is_strict: bool,
    top_k: int,
    scratch: Array,
    current: Array,
    chosen: Array,
    chosen_ptr: Array,
) -> None:
    """Choose greedily; `current` ends up holding the penalised scores.

    Within the head, and again after it, scores only fall. So only the leading
    candidate's needs bringing up to date. If `is_strict`, any overlap drops a
    candidate.

    codes, code_ptr : the characters of the documents
    scores, current, chosen : (n_candidates,)
    penalties : (n_languages, n_penalties); subject_bonus : (n_languages,)
    scratch : (3, more than any document's tokens or candidates). Its rows are the heap;
        for each term, the chosen keywords that use it; and for each token, the count
        of a chosen phrase that covers the gap before it.
    """
    heap = scratch[0]
    uses = scratch[1]
    covered = scratch[2]
    n = 0
    chosen_ptr[0] = 0
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        words = terms[term_ptr[doc] :]
        own = penalties[headers[doc]["language"]]
        bonus = subject_bonus[headers[doc]["language"]]
        title = headers[doc]["title_length"]
        base = n
        size = candidate_ptr[doc + 1] - candidate_ptr[doc]
        for i in range(len(text) + 1):
            uses[i] = 0
            covered[i] = 0
        for place in range(size):
            heap[place] = candidate_ptr[doc] + place
        needs_heap = True
        while size and n - base < top_k:
            for place in range(size - 1 if needs_heap else -1, -1, -1):
                row = heap[place]
                current[row] = scores[row] + bonus * _names_subject(
                    candidates[row], text, words, title, uses
                )
                sift_down(heap, size, place, current)
            row = heap[0]
            needs_heap = False
            best = candidates[row]
            relation = APART
            is_padding = (
                n > base
                and len(text) < SHORT_TEXT
                and r.PIECE <= best["standing"] <= r.FRAGMENT
                and scores[row] < scores[chosen[base]] - _UNSURE_MARGIN
            )
            for earlier in range(base, n if is_strict else min(n, base + _COMPARED)):
                other = candidates[chosen[earlier]]
                found = _relation(codes[code_ptr[doc] :], text, best, other)
                relation |= found
                is_padding |= _is_padding(best, other, found, len(text))
            score = scores[row] + bonus * _names_subject(best, text, words, title, uses)
            score += _penalty(best, text, uses, covered, own)
            score += (relation & (ONE_INSIDE | AKIN) != 0) * own[
                NESTED_IN_HEAD if n - base < HEAD else NESTED
            ]
            is_current = score >= current[row] - 1e-9
            is_needless = is_padding or (
                is_current and _is_variant(best, text, uses, covered)
            )
            if (is_strict and relation & ~AKIN) or (own[CROSSING] and is_needless):
                heap[0] = heap[size - 1]
                size = size - 1
            elif not is_current:
                current[row] = score
            else:
                heap[0] = heap[size - 1]
                size = size - 1
                current[row] = (
                    score if n == base else min(score, current[chosen[n - 1]])
                )
                chosen[n] = row
                n = n + 1
                needs_heap = n - base == HEAD
                for i in range(best["token"], best["token"] + best["length"]):
                    if text[i]["term"] >= 0:
                        uses[text[i]["term"]] += 1
                    if i > best["token"] and covered[i] < best["count"]:
                        covered[i] = best["count"]
            sift_down(heap, size, np.int64(0), current)
        chosen_ptr[doc + 1] = n


class Scored(NamedTuple):
    """Candidates with a score each."""

    candidates: Ragged
    scores: Array

    def best(self, most: int | None) -> "Scored":
        """Keep each document's highest scores, best first."""
        rows, ptr = best_rows(self.scores, self.candidates.ptr, most)
        return Scored(Ragged(self.candidates.rows.take(rows), ptr), self.scores[rows])

    def where(self, keep: Array) -> "Scored":
        return Scored(self.candidates.where(keep), self.scores[keep])


def select(
    batch: Batch,
    scored: Scored,
    top_k: int | None,
    penalties: Array,
    subject_bonus: Array,
    is_strict: bool,
) -> Scored:
    """Keep each document's best candidates, best first, with their penalised scores."""
    candidates = scored.candidates
    n = len(scored.scores)
    room = max(n, len(batch.tokens.rows)) + 1  # only what is used costs memory
    current = np.empty(n)
    chosen = np.empty(n, np.int64)
    ptr = np.empty_like(candidates.ptr)
    _select_best(
        *candidates,
        *batch.tokens,
        *batch.terms,
        batch.headers,
        *batch.characters(),
        scored.scores,
        penalties,
        subject_bonus,
        is_strict,
        n if top_k is None else int(top_k),
        np.empty((3, room), np.int32),
        current,
        chosen,
        ptr,
    )
    chosen = chosen[: ptr[-1]]
    return Scored(Ragged(candidates.rows.take(chosen), ptr), current[chosen])
