"""The E-step of PLSA and of both LDA solvers.

All three share a word's count among topics in proportion to a word weight times a
document weight, and never store those shares. Arrays over topics are float32, one
row for each word or document, and padded with zeros for `lanes`.
"""

import math
from typing import Any

import numpy as np

from .hashing import GOLDEN, scramble
from .jit import Array, helper, kernel
from .lanes import WIDTH, load, maximum, splat, store, total

PLSA, VARIATIONAL, COLLAPSED = range(3)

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
def _digamma(x: float) -> float:
    shift = 0.0
    while x < 6:
        shift, x = shift + 1 / x, x + 1
    f = 1 / (x * x)
    series = f * (1 / 12 - f * (1 / 120 - f * (1 / 252 - f / 240)))
    return math.log(x) - 0.5 / x - series - shift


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
    shift = _digamma(size) if method == VARIATIONAL else 0.0
    scale = 1 / size if method == PLSA and size > 0 else 1.0
    for k in range(n_topics):
        weight = (topics[doc, k] + np.float64(constants[ALPHA, k])) * scale
        if method == VARIATIONAL:
            weight = math.exp(_digamma(weight) - shift)
        scratch[_WEIGHTS, k] = weight if weight > LEAST_WEIGHT else LEAST_WEIGHT
        scratch[_COUNTS, k] = 0
    return 1 / size if method == COLLAPSED else 1.0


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
            summed, own = splat(0.0), splat(to_own[cell])
            for k in range(0, width, WIDTH):
                of_word = load(weights, words[cell], k)
                of_document = load(scratch, _WEIGHTS, k)
                summed = summed + _without_own(of_word, of_document, own, constants, k)
            sums[cell] = total(summed)
    for cell in range(len(words)):
        word, own = words[cell], splat(to_own[cell])
        count, inverse = splat(counts[cell]), splat(np.float32(1) / sums[cell])
        for k in range(0, width, WIDTH):
            of_word, of_document = load(weights, word, k), load(scratch, _WEIGHTS, k)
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
                    method == COLLAPSED,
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
            moved, size = 0.0, 0.0
            for k in range(n_topics):
                change = scratch[_COUNTS, k] - doc_topics[doc, k]
                value = doc_topics[doc, k] + step_size * change
                doc_topics[doc, k] = value if value > LEAST_WEIGHT else 0.0
                moved, size = moved + abs(change), size + scratch[_COUNTS, k]
            if moved <= tol * size:
                break


@kernel
def relax(previous: Array, step_size: float, word_topics: Array) -> None:
    """Stretch the step from `previous` to `word_topics`, in place."""
    step, zero = splat(step_size), splat(0.0)
    for word in range(len(word_topics)):
        for k in range(0, word_topics.shape[1], WIDTH):
            old = load(previous, word, k)
            moved = old + step * (load(word_topics, word, k) - old)
            store(word_topics, word, k, maximum(moved, zero))


@kernel
def column_sums(counts: Array, sums: Array) -> None:
    for row in range(len(counts)):
        for k in range(counts.shape[1]):
            sums[k] += counts[row, k]


@kernel
def smooth(
    word_topics: Array, beta: float, scale_and_floor: Array, weights: Array
) -> None:
    """Write (count + β) times each topic's scale, but no less than its floor."""
    prior = splat(beta)
    for word in range(len(word_topics)):
        for k in range(0, word_topics.shape[1], WIDTH):
            weight = (load(word_topics, word, k) + prior) * load(scale_and_floor, 0, k)
            store(weights, word, k, maximum(weight, load(scale_and_floor, 1, k)))


@kernel
def count_tables(counts: Array, priors: Array, digammas: Array, tables: Array) -> None:
    """Add up E[prior (ψ(n + prior) - ψ(prior))] for counts n known by their means.

    These are the terms of Minka's fixed point. A mean of 0.1 is no count of 0.1 but
    a count of 1 in one case out of ten, so zero is set apart (Teh et al. 2007).
    """
    for row in range(len(counts)):
        for k in range(len(priors)):
            mean, prior = np.float64(counts[row, k]), priors[k]
            if mean < 0.1:  # the count is then 0 or 1
                tables[k] += mean
            else:
                present = 1 - math.exp(-mean)
                gain = _digamma(mean / present + prior) - digammas[k]
                tables[k] += present * prior * gain


@kernel
def word_probabilities(
    indptr: Array,
    words: Array,
    p_w_given_z: Array,
    p_z_given_d: Array,
    p_w_given_d: Array,
) -> None:
    """Write Σ_z P(w|z) P(z|d) for each cell."""
    for doc in range(len(indptr) - 1):
        for cell in range(indptr[doc], indptr[doc + 1]):
            summed = splat(0.0)
            for k in range(0, p_w_given_z.shape[1], WIDTH):
                of_word = load(p_w_given_z, words[cell], k)
                summed = summed + of_word * load(p_z_given_d, doc, k)
            p_w_given_d[cell] = total(summed)


@kernel
def draw_uniform(keys: Array, seed: np.uint64, draws: Array) -> None:
    """Fill a row for each key with numbers in (0, 1) that depend on no other key."""
    for row in range(len(keys)):
        state = scramble(keys[row] + scramble(seed + GOLDEN))
        for k in range(draws.shape[1]):
            state += GOLDEN
            draws[row, k] = ((scramble(state) >> np.uint64(41)) + 0.5) / 2**23


@kernel
def split_counts(indptr: Array, keys: Array, counts: Array, first_half: Array) -> None:
    """Toss a coin for each token, seeded by its document's words alone."""
    for doc in range(len(indptr) - 1):
        seed = GOLDEN
        for cell in range(indptr[doc], indptr[doc + 1]):
            seed += scramble(keys[cell] + GOLDEN * np.uint64(math.ceil(counts[cell])))
        for cell in range(indptr[doc], indptr[doc + 1]):
            coins, heads = scramble(scramble(keys[cell]) + seed), 0
            tosses = math.ceil(counts[cell]) if counts[cell] < 64 else 64
            for toss in range(tosses):
                heads += int(coins >> np.uint64(toss) & np.uint64(1) != 0)
            first_half[cell] = counts[cell] * heads / tosses
