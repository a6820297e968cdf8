"""Word counts in blocks of documents, and the E-step over one block."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import KeyTable
from sklearn_keywords._topics.expectation import (
    ALPHA,
    CELLS_AT_ONCE,
    LEAST_WEIGHT,
    expect,
    mix_topics,
)
from sklearn_keywords._topics.lanes import WIDTH
from sklearn_keywords._utils.ragged import row_blocks
from sklearn_keywords._utils.typing import Array

# Each block has its own words × topics counts, which must be cheap beside its cells.
_LEAST_CELLS = 200_000
_CELLS_FOR_A_WORD = 8
_FOLD_IN_STEPS = 100
_FOLD_IN_TOL = 2e-3


def padded(
    n_rows: int, n_topics: int, allocate: Callable[..., Array] = np.zeros
) -> Array:
    """Allocate an array with a column for each topic, in the kernels' layout."""
    n_columns = -(-n_topics // WIDTH) * WIDTH
    size = n_rows * n_columns
    # Vectors that straddle two cache lines load slowly.
    buffer = allocate(size + WIDTH, np.float32)
    start = -buffer.ctypes.data // 4 % WIDTH
    return buffer[start : start + size].reshape(n_rows, n_columns)


class Weights(NamedTuple):
    """A model as the E-step reads it."""

    method: int
    n_topics: int
    words: Array
    constants: Array


class Block(NamedTuple):
    """Rows of a count matrix, with the topic counts of each row."""

    indptr: Array
    words: Array
    counts: Array
    doc_topics: Array

    def sizes(self) -> Array:
        """Return the number of tokens in each document."""
        n_cells = self.indptr[1:] - self.indptr[:-1]
        owners = np.arange(len(n_cells)).repeat(n_cells)
        return np.bincount(owners, self.counts, len(n_cells))

    def expect(
        self,
        weights: Weights,
        word_topics: Array,
        step_size: float = 1.0,
        max_steps: int = 1,
    ) -> tuple["Block", Array]:
        """Return the block after an E-step, and the probability of each cell."""
        doc_topics = self.doc_topics.copy()
        evidence = np.empty(len(self.words), np.float32)
        expect(
            weights.method,
            weights.n_topics,
            *self[:3],
            weights.words,
            weights.constants,
            step_size,
            max_steps,
            _FOLD_IN_TOL,
            padded(2, weights.n_topics),
            np.zeros(CELLS_AT_ONCE, np.float32),
            doc_topics,
            word_topics,
            evidence,
        )
        return self._replace(doc_topics=doc_topics), evidence

    def settled(self, weights: Weights) -> "Block":
        """Repeat the E-step until each document's counts settle."""
        return self.expect(weights, weights.words[:0], max_steps=_FOLD_IN_STEPS)[0]

    def fold_in(self, weights: Weights) -> Array:
        """Return each document's P(topic), with the topics held fixed."""
        n_topics = weights.n_topics
        block = self.settled(weights)
        shares = block.doc_topics[:, :n_topics] + weights.constants[ALPHA, :n_topics]
        shares = shares.astype(float) + LEAST_WEIGHT
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def word_probabilities(self, p_w_given_z: Array, p_z_given_d: Array) -> Array:
        """Return P(word | document) for each cell."""
        mixtures = padded(*p_z_given_d.shape)
        mixtures[:, : p_z_given_d.shape[1]] = p_z_given_d
        result = np.empty(len(self.words))
        mix_topics(self.indptr, self.words, p_w_given_z, mixtures, result)
        return result


def make_block(ptr: Array, words: Array, counts: Array, n_topics: int) -> Block:
    """Keep the cells whose word is known, and spread each document evenly."""
    cells = ((words >= 0) & (counts > 0)).nonzero()[0]
    doc_topics = padded(len(ptr) - 1, n_topics)
    block = Block(
        cells.searchsorted(ptr),
        words[cells],
        counts[cells].astype(np.float32),
        doc_topics,
    )
    doc_topics[:, :n_topics] = block.sizes()[:, None] / n_topics
    return block


def block_of(words: KeyTable, n_topics: int, batch: Batch) -> Block:
    terms = batch.terms.rows
    return make_block(batch.terms.ptr, words.find(terms["key"]), batch.counts, n_topics)


def regroup_blocks(blocks: Sequence[Block], n_words: int) -> list[Block]:
    """Drop empty documents, and cut the rest into blocks of a size that pays."""
    if not blocks:
        return []
    lengths = np.concatenate([np.diff(block.indptr) for block in blocks])
    words, counts, doc_topics = (
        np.concatenate([block[i] for block in blocks]) for i in (1, 2, 3)
    )
    indptr = np.concatenate([[0], lengths[lengths > 0].cumsum()])
    doc_topics = doc_topics[lengths > 0]
    regrouped = []
    for rows in row_blocks(indptr, max(_LEAST_CELLS, _CELLS_FOR_A_WORD * n_words)):
        ptr = indptr[rows.start : rows.stop + 1]
        cells = slice(ptr[0], ptr[-1])
        regrouped.append(
            Block(ptr - ptr[0], words[cells], counts[cells], doc_topics[rows])
        )
    return regrouped
