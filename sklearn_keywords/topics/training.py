"""The words that a topic model is fitted on, and how much each counts."""

from functools import partial
from typing import NamedTuple

import numpy as np

from .._partitions import Partitions
from ..kernels.jit import Array
from ..text.batch import Batch
from ..text.keys import KeyTable, key_table
from .blocks import Block, block_of, regroup_blocks

# A name repeated 500 times in one text would head a topic. So a word in under 1% of
# the texts, and in fewer than 20, counts at most 4 times for each of them.
_RARE_SHARE, _RARE_TEXTS, _MOST_FOR_A_TEXT = 0.01, 20, 4


class TrainingWords(NamedTuple):
    keys: Array
    occurrences: Array  # in the corpus, after `factors`
    factors: Array  # on each word's counts

    @classmethod
    def of(
        cls, keys: Array, occurrences: Array, documents: Array, n_texts: int
    ) -> "TrainingWords":
        """Damp bursts of rare words. A matrix has no texts, and is left as it is."""
        bursts = documents < min(_RARE_SHARE * n_texts, _RARE_TEXTS)
        bursts &= occurrences > _MOST_FOR_A_TEXT * documents
        factors = np.ones(len(keys), np.float32)
        factors[bursts] = _MOST_FOR_A_TEXT * documents[bursts] / occurrences[bursts]
        return cls(keys, occurrences * factors, factors)

    def blocks(self, corpus: Partitions, n_topics: int) -> Partitions:
        """Return the counts of these words in the batches of `corpus`."""
        blocks = corpus.map(
            partial(_block, key_table(self.keys), self.factors, n_topics)
        )
        return blocks.regroup(partial(regroup_blocks, n_words=len(self.keys)))


def _block(table: KeyTable, factors: Array, n_topics: int, batch: Batch) -> Block:
    block = block_of(table, n_topics, batch)
    return block._replace(counts=block.counts * factors[block.words])
