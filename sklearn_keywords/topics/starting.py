"""Where a fit starts: random topics, a few more than were asked for.

From a random start one fit in thirty ends with two true topics in one, and another
split in two. With spare topics all true ones are found, and the splits are merged.
"""

import numpy as np

from ..kernels import topics
from ..kernels.jit import Array
from .blocks import Block, padded


def default_priors(n_topics: int) -> tuple[Array, float]:
    """Return the α and β that learning starts from."""
    return np.full(n_topics, 0.1), 0.05


def n_starting_topics(n_topics: int) -> int:
    return n_topics + int(np.clip(n_topics // 5, 3, 12))


def random_topics(keys: Array, occurrences: Array, n_topics: int, seed: int) -> Array:
    """Share each word's count among the topics at random, whatever the words' order."""
    draws = np.empty((len(keys), n_topics), np.float32)
    topics.draw_uniform(np.array(keys), np.uint64(seed), draws)
    draws = -np.log(draws)
    word_topics = padded(len(keys), n_topics)
    word_topics[:, :n_topics] = draws * (occurrences / draws.sum(axis=1))[:, None]
    return word_topics


def group_topics(word_topics: Array, n_groups: int) -> Array:
    """Return a group for each topic, by Ward's method on Hellinger distances."""
    counts = np.ascontiguousarray(word_topics.T) + np.float32(topics.LEAST_WEIGHT)
    sizes = counts.sum(axis=1, dtype=float)
    roots = np.sqrt(counts / sizes[:, None].astype(np.float32))
    likeness, groups = roots @ roots.T, np.arange(len(counts))
    for _ in range(len(counts) - n_groups):
        costs = (1 - likeness) / np.add.outer(1 / sizes, 1 / sizes)
        alive = groups == np.arange(len(groups))
        costs[~np.triu(np.outer(alive, alive), 1)] = np.inf
        kept, gone = divmod(int(costs.argmin()), len(costs))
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
