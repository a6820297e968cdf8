"""The user's say in a ranking: allowed keywords, seed words, and the weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _ranking
from ._ranking import Scored
from .kernels.jit import Array
from .text.batch import Batch, Ragged, find_phrases, first_spans
from .text.reader import Entries


class Steering:
    """Scores candidates as an extractor's fitted parameters ask."""

    def __init__(
        self, params: Mapping[str, Any], read_entries: Callable[[Any], Entries]
    ) -> None:
        self.allowed, self.seeds = (
            None if params.get(name) is None else read_entries(params[name]).table()
            for name in ("allowed_keywords", "seed_words")
        )
        self._seed_weight = float(params.get("seed_weight", 1))
        names = "model_weight", "position_weight", "phrase_weight"
        self._trait_weights = _ranking.trait_weights(
            *(params.get(name, 1) for name in names)
        )

    def candidates(self, batch: Batch, otherwise: Callable[[], Ragged]) -> Ragged:
        """Return the allowed keywords of each document, if there is such a list."""
        if self.allowed is None:
            return otherwise()
        return batch.tally(find_phrases(batch.tokens, self.allowed))

    def log_scores(
        self,
        batch: Batch,
        candidates: Ragged,
        salience: Array,
        traits: Array | None = None,
    ) -> Array:
        """Score for the default ranking, and fill `traits` if given."""
        scores = _ranking.log_scores(
            batch, candidates, salience, self._trait_weights, traits
        )
        if self.seeds is not None:
            scores += np.log(self._seed_weight) * self._holds_seed(batch, candidates)
        return scores

    def summed_weights(self, batch: Batch, candidates: Ragged, weight: Array) -> Scored:
        """Score for the textbook ranking."""
        scores = batch.sum_over_words(first_spans(candidates), weight)
        if self.seeds is not None:
            # The textbook IDF can make a score negative.
            scores *= self._seed_weight ** (
                np.sign(scores) * self._holds_seed(batch, candidates)
            )
        return Scored(candidates, scores)

    def teleport(self, batch: Batch) -> Array:
        """Return where a walk over words restarts: more at seeds, 1 on average."""
        if self.seeds is None:
            return np.ones(len(batch.terms.rows))
        owners, kept = batch.terms.owners(), batch.terms.rows["kept"]
        teleport = self._seed_weight ** self._seeded_terms(batch)
        totals, sizes = np.bincount(owners, teleport * kept), np.bincount(owners, kept)
        return teleport * (sizes / np.maximum(totals, 1e-9))[owners]

    def _seeded_terms(self, batch: Batch) -> Array:
        assert self.seeds is not None
        seeded = np.zeros(len(batch.terms.rows))
        seeded[batch.terms_in(find_phrases(batch.tokens, self.seeds))[0]] = 1
        return seeded

    def _holds_seed(self, batch: Batch, candidates: Ragged) -> Array:
        return (
            batch.sum_over_words(first_spans(candidates), self._seeded_terms(batch)) > 0
        )
