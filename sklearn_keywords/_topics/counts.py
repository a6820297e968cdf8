"""Kernels over the expected counts of each word in each topic."""

from sklearn_keywords._topics.lanes import WIDTH, load, maximum, splat, store
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array


@kernel
def relax(previous: Array, step_size: float, word_topics: Array, result: Array) -> None:
    """Stretch the step from `previous` to `word_topics`; all are (n_words, width)."""
    step = splat(step_size)
    zero = splat(0.0)
    for word in range(len(word_topics)):
        for k in range(0, word_topics.shape[1], WIDTH):
            old = load(previous, word, k)
            moved = old + step * (load(word_topics, word, k) - old)
            store(result, word, k, maximum(moved, zero))


@kernel
def column_sums(counts: Array, sums: Array) -> None:
    for row in range(len(counts)):
        for k in range(counts.shape[1]):
            sums[k] += counts[row, k]


@kernel
def smooth(
    word_topics: Array, beta: float, scale_and_floor: Array, weights: Array
) -> None:
    """Write (count + β) times each topic's scale, but no less than its floor.

    `word_topics` and `weights` are (n_words, width); `scale_and_floor` is (2, width).
    """
    prior = splat(beta)
    for word in range(len(word_topics)):
        for k in range(0, word_topics.shape[1], WIDTH):
            weight = (load(word_topics, word, k) + prior) * load(scale_and_floor, 0, k)
            store(weights, word, k, maximum(weight, load(scale_and_floor, 1, k)))
