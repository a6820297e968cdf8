"""The E-step of PLSA and of both LDA solvers.

All three share a word's count among topics in proportion to a word weight times a
document weight, and never store those shares. Arrays over topics are float32, one
row for each word or document, and padded with zeros for `lanes`.
"""

import math
from typing import Any

import numpy as np

from sklearn_keywords._topics.dirichlet import scalar_digamma
from sklearn_keywords._topics.lanes import WIDTH, load, maximum, splat, store, total
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

PLAIN_STEP, VARIATIONAL_STEP, COLLAPSED_STEP = range(3)

#: Keeps every product of two weights clear of zero and of slow subnormal numbers.
LEAST_WEIGHT = 1e-15

# Rows of `constants`: α, one token's part of a topic, β's part of a topic, and (in
# its first place) how much of a token is left out as its own share.
ALPHA, TOKEN_PART, PRIOR_PART, LEFT_OUT = range(4)
# Rows of `scratch`: the document's weights, and its new counts.
_WEIGHTS, _COUNTS = range(2)
#: So many words' weights stay in the nearest cache from one loop to the next.
CELLS_AT_ONCE = 64


@helper
def _weigh_document(
    method: int,
    n_topics: int,
    topics: Array,
    doc: int,
    constants: Array,
    scratch: Array,
) -> float:
    """Turn a document's topic counts into weights; return what normalises them."""
    size = 0.0
    for k in range(n_topics):
        size += topics[doc, k] + constants[ALPHA, k]
    shift = scalar_digamma(size) if method == VARIATIONAL_STEP else 0.0
    scale = 1 / size if method == PLAIN_STEP and size > 0 else 1.0
    for k in range(n_topics):
        weight = (topics[doc, k] + np.float64(constants[ALPHA, k])) * scale
        if method == VARIATIONAL_STEP:
            weight = math.exp(scalar_digamma(weight) - shift)
        scratch[_WEIGHTS, k] = weight if weight > LEAST_WEIGHT else LEAST_WEIGHT
        scratch[_COUNTS, k] = 0
    return 1 / size if method == COLLAPSED_STEP else 1.0


@helper
def _without_own(
    of_word: Any, of_document: Any, to_own: Any, constants: Array, k: int
) -> Any:
    """Return the collapsed shares, given what scales the plain ones to one token."""
    own = of_word * of_document * to_own
    of_word = maximum(
        of_word - own * load(constants, TOKEN_PART, k), load(constants, PRIOR_PART, k)
    )
    return of_word * maximum(of_document - own, load(constants, ALPHA, k))


@helper
def _share_words(
    collapsed: bool,
    words: Array,
    counts: Array,
    weights: Array,
    constants: Array,
    scratch: Array,
    word_topics: Array,
    to_own: Array,
    sums: Array,
) -> None:
    """Share a document's words among the topics, and add up the shares.

    Shares are worked out again in each loop: short loops of independent words keep
    the processor busier than one long chain for each word.
    """
    width = weights.shape[1]
    for cell in range(len(words)):
        summed = splat(0.0)
        for k in range(0, width, WIDTH):
            summed = summed + load(weights, words[cell], k) * load(scratch, _WEIGHTS, k)
        sums[cell] = total(summed)
    if collapsed:
        for cell in range(len(words)):
            to_own[cell] = min(counts[cell], constants[LEFT_OUT, 0]) / sums[cell]
        for cell in range(len(words)):
            summed = splat(0.0)
            own = splat(to_own[cell])
            for k in range(0, width, WIDTH):
                of_word = load(weights, words[cell], k)
                of_document = load(scratch, _WEIGHTS, k)
                summed = summed + _without_own(of_word, of_document, own, constants, k)
            sums[cell] = total(summed)
    for cell in range(len(words)):
        word = words[cell]
        own = splat(to_own[cell])
        count = splat(counts[cell])
        inverse = splat(np.float32(1) / sums[cell])
        for k in range(0, width, WIDTH):
            of_word = load(weights, word, k)
            of_document = load(scratch, _WEIGHTS, k)
            if collapsed:
                share = _without_own(of_word, of_document, own, constants, k)
            else:
                share = of_word * of_document
            share = share * inverse * count
            store(scratch, _COUNTS, k, load(scratch, _COUNTS, k) + share)
            if len(word_topics):
                store(word_topics, word, k, load(word_topics, word, k) + share)


@kernel
def expect(
    method: int,
    n_topics: int,
    indptr: Array,
    words: Array,
    counts: Array,
    weights: Array,
    constants: Array,
    step_size: float,
    max_steps: int,
    tol: float,
    scratch: Array,
    to_own: Array,
    doc_topics: Array,
    word_topics: Array,
    evidence: Array,
) -> None:
    """Update each document's topic counts, until they settle or for `max_steps`.

    Adds the expected counts to `word_topics`, unless that is empty. Writes each
    word's normaliser, its probability under the weights, to `evidence`.

    indptr : (n_documents + 1,) with `words`, `counts` (n_cells,), the CSR counts n(d,w)
    weights : (n_words, width), P(w|z) or its variational counterpart
    constants : (4, width), the rows ALPHA to LEFT_OUT
    step_size : how far to go towards each update; above 1 goes past it
    scratch : (2, width); to_own : (CELLS_AT_ONCE,), both working space
    doc_topics : (n_documents, width), N_dk, updated in place
    word_topics : (n_words, width), N_wk; evidence : (n_cells,)
    """
    for doc in range(len(indptr) - 1):
        stop = indptr[doc + 1]
        for _ in range(max_steps):
            scale = _weigh_document(
                method, n_topics, doc_topics, doc, constants, scratch
            )
            for start in range(indptr[doc], stop, CELLS_AT_ONCE):
                cells = slice(start, min(start + CELLS_AT_ONCE, stop))
                sums = evidence[cells]
                _share_words(
                    method == COLLAPSED_STEP,
                    words[cells],
                    counts[cells],
                    weights,
                    constants,
                    scratch,
                    word_topics,
                    to_own,
                    sums,
                )
                for cell in range(len(sums)):
                    sums[cell] *= scale
            moved = 0.0
            size = 0.0
            for k in range(n_topics):
                change = scratch[_COUNTS, k] - doc_topics[doc, k]
                value = doc_topics[doc, k] + step_size * change
                doc_topics[doc, k] = value if value > LEAST_WEIGHT else 0.0
                moved = moved + abs(change)
                size = size + scratch[_COUNTS, k]
            if moved <= tol * size:
                break


@kernel
def mix_topics(
    indptr: Array,
    words: Array,
    p_w_given_z: Array,
    p_z_given_d: Array,
    p_w_given_d: Array,
) -> None:
    """Write Σ_z P(w|z) P(z|d) for each cell.

    `p_w_given_z` is (n_words, width), `p_z_given_d` is (n_documents, width), and
    `p_w_given_d` is (n_cells,).
    """
    for doc in range(len(indptr) - 1):
        for cell in range(indptr[doc], indptr[doc + 1]):
            summed = splat(0.0)
            for k in range(0, p_w_given_z.shape[1], WIDTH):
                of_word = load(p_w_given_z, words[cell], k)
                summed = summed + of_word * load(p_z_given_d, doc, k)
            p_w_given_d[cell] = total(summed)
