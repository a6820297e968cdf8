"""Which candidates there are, and what each scores before any model has a say."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._ranking.seeds import Seeds
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.shortlist import Shortlist
from sklearn_keywords._ranking.traits import (
    PHRASE,
    POSITIONAL,
    TRAITS,
    log_prior,
    place_counts,
    trait_values,
)
from sklearn_keywords._ranking.weights import RankingWeights
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.candidates.tallying import (
    find_candidates,
    tally,
)
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
@dataclass(frozen=True, eq=False)
class Scoring:
    """The weights of a fit, and the user's say in them."""

    weights: RankingWeights
    model_weight: float
    position_weight: float
    phrase_weight: float
    seeds: Seeds
    allowed_keywords: TermList | None
    shortlist: Shortlist | None  # None lets the model judge every candidate
    worst_standing: int  # of a candidate that these weights know how to score

    def candidates(self, batch: Batch) -> Ragged:
        """Return the words and phrases that may become keywords."""
        if self.allowed_keywords is not None:
            return tally(batch, self.allowed_keywords.find(batch))
        found = find_candidates(batch)
        if self.worst_standing >= r.FRAGMENT:
            return found
        return found.where(found.rows["standing"] <= self.worst_standing)

    @cached_property
    def _trait_weights(self) -> Array:
        weights = self.weights.traits.copy()
        weights[:, POSITIONAL] *= self.position_weight
        weights[:, PHRASE] += np.log(self.phrase_weight)
        return weights

    def log_prior(self, batch: Batch, candidates: Ragged) -> Array:
        scores = log_prior(batch, candidates, self._trait_weights, self.weights.places)
        return scores + self.seeds.log_factors(batch, candidates)

    def prior_parts(self, batch: Batch, candidates: Ragged) -> dict[str, Array]:
        """Return the terms of `log_prior` by name, for a batch of one document."""
        language = batch.headers["language"][0]
        traits = zip(TRAITS, trait_values(batch, candidates).T, strict=True)
        weights = self._trait_weights[language]
        parts = {
            name: weight * values + 0.0  # which turns -0.0 into 0.0
            for (name, values), weight in zip(traits, weights, strict=True)
            if weight
        }
        classes = (
            place_counts(batch, candidates) @ self.weights.places[language].ravel()
        )
        seeds = np.zeros(len(classes)) + self.seeds.log_factors(batch, candidates)
        return parts | {"word_classes": classes, "seed_words": seeds}

    def shortlisted(self, batch: Batch, top_k: int | None) -> Scored:
        """Return the candidates that the model judges, with their log priors."""
        candidates = self.candidates(batch)
        scored = Scored(candidates, self.log_prior(batch, candidates))
        return self.shortlist.cut(batch, scored, top_k) if self.shortlist else scored
