"""Where a fit starts: random topics, a few more than were asked for.

From a random start one fit in thirty ends with two true topics in one, and another
split in two. With spare topics all true ones are found, and the splits are merged.
"""

import numpy as np

from sklearn_keywords._text.arrays.keys import GOLDEN, scramble
from sklearn_keywords._topics.blocks import Block, padded
from sklearn_keywords._topics.expectation import LEAST_WEIGHT
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

# A topic is unused below this share of the mean size, or above this likeness to
# another.
_LEAST_SHARE = 0.05
_COPY_AFFINITY = 0.7
#: Where learning the priors starts.
DEFAULT_ALPHA = 0.1
DEFAULT_BETA = 0.05


def n_starting_topics(n_topics: int) -> int:
    return n_topics + int(np.clip(n_topics // 5, 3, 12))


@kernel
def _draw_uniform(keys: Array, seed: np.uint64, draws: Array) -> None:
    """Fill a row for each key with numbers in (0, 1) that depend on no other key."""
    for row in range(len(keys)):
        state = scramble(keys[row] + scramble(seed + GOLDEN))
        for k in range(draws.shape[1]):
            state += GOLDEN
            draws[row, k] = ((scramble(state) >> np.uint64(41)) + 0.5) / 2**23


def random_topics(keys: Array, occurrences: Array, n_topics: int, seed: int) -> Array:
    """Share each word's count among the topics at random, whatever the words' order."""
    draws = np.empty((len(keys), n_topics), np.float32)
    _draw_uniform(np.array(keys), np.uint64(seed), draws)
    draws = -np.log(draws)
    word_topics = padded(len(keys), n_topics)
    word_topics[:, :n_topics] = draws * (occurrences / draws.sum(axis=1))[:, None]
    return word_topics


def _roots(counts: Array) -> Array:
    """Return √P(word | topic), whose products are Hellinger affinities."""
    sizes = counts.sum(axis=1, dtype=float)
    return np.asarray(np.sqrt(counts / sizes[:, None].astype(np.float32)))


def topics_in_use(word_topics: Array) -> Array:
    """Tell which topics are neither nearly empty nor nearly a copy of a larger one."""
    counts = np.ascontiguousarray(word_topics.T) + np.float32(LEAST_WEIGHT)
    sizes = counts.sum(axis=1)
    roots = _roots(counts)
    places = (-sizes).argsort(kind="stable").argsort()
    is_copy = (roots @ roots.T > _COPY_AFFINITY) & (places[:, None] > places)
    return np.asarray((sizes > _LEAST_SHARE * sizes.mean()) & ~is_copy.any(axis=1))


def group_topics(word_topics: Array, n_groups: int, in_use: Array) -> Array:
    """Return a group for each topic, by Ward's method on Hellinger distances.

    A topic that is `in_use` keeps its number, so two of those never merge.
    """
    counts = np.ascontiguousarray(word_topics.T) + np.float32(LEAST_WEIGHT)
    sizes = counts.sum(axis=1, dtype=float)
    roots = _roots(counts)
    likeness = roots @ roots.T
    groups = np.arange(len(counts))
    for _ in range(len(counts) - n_groups):
        costs = (1 - likeness) / np.add.outer(1 / sizes, 1 / sizes)
        alive = groups == np.arange(len(groups))
        costs[~np.triu(np.outer(alive, alive), 1)] = np.inf
        costs[np.outer(in_use, in_use)] = np.inf
        kept, gone = divmod(int(costs.argmin()), len(costs))
        if in_use[gone]:
            kept, gone = gone, kept
        groups[groups == gone] = kept
        counts[kept] = counts[kept] + counts[gone]
        sizes[kept] = sizes[kept] + sizes[gone]
        roots[kept] = np.sqrt(counts[kept] / sizes[kept])
        likeness[kept] = likeness[:, kept] = roots @ roots[kept]
    # Topics keep their numbers; spare ones that are left take those that fell free.
    numbers = np.arange(len(groups))
    alive = groups == numbers
    numbers[alive & (numbers >= n_groups)] = (~alive[:n_groups]).nonzero()[0]
    return numbers[groups]


def merge_columns(groups: Array, counts: Array) -> Array:
    """Add up the columns of each group of topics."""
    leaders = np.unique(groups, return_index=True)[1]
    merged = padded(len(counts), len(leaders))
    merged[:, : len(leaders)] = counts[:, leaders]
    for topic in np.setdiff1d(np.arange(len(groups)), leaders):
        merged[:, groups[topic]] += counts[:, topic]
    return merged


def merge_block(groups: Array, block: Block) -> Block:
    return block._replace(doc_topics=merge_columns(groups, block.doc_topics))
