"""What fitted topics say about new documents."""

import math
from functools import cached_property

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import GOLDEN, KeyTable, scramble
from sklearn_keywords._topics.blocks import block_of, make_block
from sklearn_keywords._topics.solvers import Model
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

# Held-out words outside the model share this much probability, as if so many.
# Otherwise the smallest vocabulary would always score best.
_UNKNOWN_SHARE = 0.01
_UNKNOWN_WORDS = 100_000


@kernel
def _split_counts(indptr: Array, keys: Array, counts: Array, first_half: Array) -> None:
    """Toss a coin for each token, seeded by its document's words alone.

    `keys`, `counts` and `first_half` are (n_cells,).
    """
    for doc in range(len(indptr) - 1):
        seed = GOLDEN
        for cell in range(indptr[doc], indptr[doc + 1]):
            seed += scramble(keys[cell] + GOLDEN * np.uint64(math.ceil(counts[cell])))
        for cell in range(indptr[doc], indptr[doc + 1]):
            coins = scramble(scramble(keys[cell]) + seed)
            heads = 0
            tosses = math.ceil(counts[cell]) if counts[cell] < 64 else 64
            for toss in range(tosses):
                heads += int(coins >> np.uint64(toss) & np.uint64(1) != 0)
            first_half[cell] = counts[cell] * heads / tosses


class TopicInference:
    """A model's topics, held fixed; `words` gives the row of each word's key."""

    def __init__(self, model: Model, words: KeyTable) -> None:
        self.model = model
        self.words = words
        self._weights = model.for_new_documents()

    @cached_property
    def _p_w_given_z(self) -> Array:
        return self.model.smoothed()

    @cached_property
    def _p_w(self) -> Array:
        sizes = self.model.topic_sizes
        return np.einsum(
            "wk,k->w", self._p_w_given_z[:, : len(sizes)], sizes / sizes.sum()
        )

    def mixtures(self, batch: Batch) -> Array:
        """Return P(topic | document)."""
        return block_of(self.words, self.model.n_topics, batch).fold_in(self._weights)

    def word_probabilities(self, batch: Batch) -> Array:
        """Return each term's P(w|d), which is 0 for a word outside the model."""
        rows = self.words.find(batch.terms.rows["key"])
        block = make_block(batch.terms.ptr, rows, batch.counts, self.model.n_topics)
        probability = np.zeros(len(rows))
        probability[rows >= 0] = block.word_probabilities(
            self._p_w_given_z, block.fold_in(self._weights)
        )
        return probability

    def lift(self, batch: Batch, p_w_given_d: Array) -> Array:
        """Return each term's P(w|d) / P(w), which is 1 for a word outside the model."""
        rows = self.words.find(batch.terms.rows["key"])
        return np.where(rows >= 0, p_w_given_d / self._p_w[rows], 1)

    def complete(self, batch: Batch) -> Array:
        """Return each document's log-likelihood of a held-out half, and its size."""
        terms = batch.terms.where(batch.terms.rows["kept"])
        n_topics = self.model.n_topics
        keys = np.array(terms.rows["key"])
        counts = batch.counts[batch.terms.rows["kept"]].astype(np.float32)
        seen = np.empty_like(counts)
        _split_counts(terms.ptr, keys, counts, seen)
        rows = self.words.find(keys)
        mixtures = make_block(terms.ptr, rows, seen, n_topics).fold_in(self._weights)
        known = make_block(terms.ptr, rows, counts, n_topics)
        probability = np.full(len(keys), _UNKNOWN_SHARE / _UNKNOWN_WORDS)
        probability[rows >= 0] = known.word_probabilities(self._p_w_given_z, mixtures)
        probability[rows >= 0] *= 1 - _UNKNOWN_SHARE
        held_out = np.maximum(counts - seen, 0)
        owners = terms.owners()
        totals = held_out * np.log(probability), held_out
        return np.array([np.bincount(owners, each, len(batch)) for each in totals])
