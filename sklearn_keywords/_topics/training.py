"""The words that a topic model is fitted on, and how much each counts."""

from functools import partial
from typing import NamedTuple

import numpy as np

from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import KeyTable, key_table
from sklearn_keywords._topics.blocks import Block, make_block, regroup_blocks
from sklearn_keywords._utils.typing import Array

# A name repeated 500 times in one text would head a topic. So a word in under 1% of
# the texts, and in fewer than 20, counts at most 4 times for each of them.
_RARE_SHARE = 0.01
_RARE_TEXTS = 20
_MOST_FOR_A_TEXT = 4
# Below this branching, collapsed inference lets all topics drift into one and the same.
_AMPLE_BRANCHING = 8


class TermCounts(NamedTuple):
    """All that a topic model keeps of a batch while the rest of the corpus is read."""

    keys: Array
    counts: Array
    kept: Array  # whether the word passes the word-class filter, outside asides
    ptr: Array

    @classmethod
    def of(cls, batch: Batch) -> "TermCounts":
        keys = batch.terms.rows["key"].copy()
        return cls(
            keys, batch.counts.astype(np.float32), batch.kept_in_prose, batch.terms.ptr
        )


class TrainingWords(NamedTuple):
    """The words of a fit, as the solvers count them."""

    keys: Array
    occurrences: Array  # in the corpus, after `factors`
    factors: Array  # on each word's counts
    n_documents: int

    @classmethod
    def of(cls, keys: Array, occurrences: Array, n_documents: int) -> "TrainingWords":
        return cls(keys, occurrences, np.ones(len(keys), np.float32), n_documents)

    def without_bursts(self, documents: Array) -> "TrainingWords":
        """Damp the counts of rare words, given the documents that hold each."""
        most = _MOST_FOR_A_TEXT * documents
        rare = documents < min(_RARE_SHARE * self.n_documents, _RARE_TEXTS)
        bursts = rare & (self.occurrences > most)
        factors = self.factors.copy()
        factors[bursts] = most[bursts] / self.occurrences[bursts]
        return self._replace(occurrences=self.occurrences * factors, factors=factors)

    def left_out(self) -> float:
        """Return how much of its own share a token can afford to ignore.

        It learns from the other tokens of its document, and they from the other
        tokens of their words. In a few short texts there are too few of those. Even
        in many, planted topics are found best with half at 2 words, and all at 8.
        """
        n_tokens = self.occurrences.sum()
        n_words = np.count_nonzero(self.occurrences)
        length = float(n_tokens / self.n_documents)
        count = float(n_tokens / n_words)
        branching = max(length - 1, 0) * max(count - 1, 0)
        return min(branching / _AMPLE_BRANCHING, (length + 4) / 12, 1)

    def blocks(self, term_counts: Partitions, n_topics: int) -> Partitions:
        """Return the counts of these words, out of the `TermCounts` of a corpus."""
        blocks = term_counts.map(
            partial(_block, key_table(self.keys), self.factors, n_topics)
        )
        return blocks.regroup(partial(regroup_blocks, n_words=len(self.keys)))


def _block(table: KeyTable, factors: Array, n_topics: int, terms: TermCounts) -> Block:
    block = make_block(terms.ptr, table.find(terms.keys), terms.counts, n_topics)
    return block._replace(counts=block.counts * factors[block.words])
