"""What fitted topics say about new documents."""

from functools import cached_property

import numpy as np

from ..kernels import topics
from ..kernels.jit import Array
from ..text.batch import Batch
from ..text.keys import KeyTable
from .blocks import block_of, make_block
from .solvers import Model

# Held-out words outside the model share this much probability, as if so many.
# Otherwise the smallest vocabulary would always score best.
_UNKNOWN_SHARE, _UNKNOWN_WORDS = 0.01, 100_000


class FittedTopics:
    """A model's topics, held fixed; `words` gives the row of each word's key."""

    def __init__(self, model: Model, words: KeyTable) -> None:
        self.model, self.words = model, words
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

    def word_probabilities(self, batch: Batch) -> tuple[Array, Array]:
        """Return each term's P(w|d) and P(w|d) / P(w); 0 and 1 outside the model."""
        terms = batch.terms.rows
        rows = self.words.find(terms["key"])
        block = make_block(batch.terms.ptr, rows, terms["count"], self.model.n_topics)
        p_w_given_d = block.word_probabilities(
            self._p_w_given_z, block.fold_in(self._weights)
        )
        probability, lift = np.zeros(len(terms)), np.ones(len(terms))
        probability[rows >= 0] = p_w_given_d
        lift[rows >= 0] = p_w_given_d / self._p_w[block.words]
        return probability, lift

    def complete(self, batch: Batch) -> Array:
        """Return each document's log-likelihood of a held-out half, and its size."""
        terms = batch.terms.where(batch.terms.rows["kept"])
        n_topics = self.model.n_topics
        keys, counts = np.array(terms.rows["key"]), np.array(terms.rows["count"])
        seen = np.empty_like(counts)
        topics.split_counts(terms.ptr, keys, counts, seen)
        rows = self.words.find(keys)
        mixtures = make_block(terms.ptr, rows, seen, n_topics).fold_in(self._weights)
        known = make_block(terms.ptr, rows, counts, n_topics)
        probability = np.full(len(keys), _UNKNOWN_SHARE / _UNKNOWN_WORDS)
        probability[rows >= 0] = known.word_probabilities(self._p_w_given_z, mixtures)
        probability[rows >= 0] *= 1 - _UNKNOWN_SHARE
        held_out, owners = np.maximum(counts - seen, 0), terms.owners()
        totals = held_out * np.log(probability), held_out
        return np.array([np.bincount(owners, each, len(batch)) for each in totals])
