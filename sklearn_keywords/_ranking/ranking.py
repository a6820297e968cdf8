"""From a model's evidence to each document's keywords."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._persistence.records import record
from sklearn_keywords._ranking.candidates import tally
from sklearn_keywords._ranking.selection import Scored, select
from sklearn_keywords._ranking.traits import PHRASE, POSITIONAL, log_prior
from sklearn_keywords._ranking.views import Candidates, checked
from sklearn_keywords._ranking.weights import RankingWeights
from sklearn_keywords._text.batch import Batch
from sklearn_keywords._text.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


@record
@dataclass(frozen=True, eq=False)
class Ranking:
    """The weights of a fit, and the user's say in them."""

    textbook: bool
    weights: RankingWeights
    model_weight: float
    position_weight: float
    phrase_weight: float
    overlap_penalty: float
    seed_weight: float
    seed_words: TermList | None
    allowed_keywords: TermList | None

    def allowed_or(self, batch: Batch, otherwise: Callable[[], Ragged]) -> Ragged:
        """Return the allowed keywords of each document, if there is such a list."""
        if self.allowed_keywords is None:
            return otherwise()
        return tally(batch, self.allowed_keywords.find(batch))

    def best(self, candidates: Candidates, top_k: int | None) -> Scored:
        """Return each document's keywords, best first."""
        batch, penalties = candidates.batch, self.weights.overlap * self.overlap_penalty
        if self.textbook:
            scored = Scored(candidates.records, self._textbook_scores(candidates))
            return select(batch, scored, top_k, 0 * penalties)
        scored = Scored(candidates.records, self.log_scores(candidates))
        chosen, scores = select(batch, scored, top_k, penalties)
        return Scored(chosen, np.exp(scores))

    @cached_property
    def _trait_weights(self) -> Array:
        weights = self.weights.traits.copy()
        weights[:, POSITIONAL] *= self.position_weight
        weights[:, PHRASE] += np.log(self.phrase_weight)
        return weights

    def log_prior(
        self, batch: Batch, records: Ragged, traits: Array | None = None
    ) -> Array:
        """Score candidates without the model, and fill `traits` if given."""
        scores = log_prior(
            batch, records, self._trait_weights, self.weights.places, traits
        )
        if self.seed_words is not None:
            scores += np.log(self.seed_weight) * self._holds_seed(batch, records)
        return scores

    def log_scores(self, candidates: Candidates) -> Array:
        """Return the logarithm of the prior, plus the model's evidence."""
        words = candidates.words
        if not words.model.source_.has_text:  # so there are no phrases and no positions
            weight = words.count * np.exp(self.model_weight * words.log_salience)
            return np.log(np.maximum(self._summed(candidates, weight), 1e-30))
        if not self.model_weight:
            return candidates.log_prior
        return candidates.log_prior + self.model_weight * self.evidence(candidates)

    def evidence(self, candidates: Candidates) -> Array:
        """Return the weighted sum of all that the model says of each candidate."""
        weights, total = self.weights.evidence, np.zeros(len(candidates))
        if "salience" in weights:
            total += weights["salience"][candidates.language] * candidates.salience
        if len(candidates) and weights.keys() - {"salience"}:
            scores = candidates.words.model.score_candidates(candidates)
            named = scores if isinstance(scores, dict) else {"score": scores}
            for name, values in named.items():
                if name in weights:
                    values = checked(values, len(candidates), "score_candidates")
                    total += weights[name][candidates.language] * values
        return total

    def _textbook_scores(self, candidates: Candidates) -> Array:
        if candidates.words.model.weighs_words():
            return self._summed(candidates, candidates.words.weight)
        return self._raised_by_seeds(candidates, self.evidence(candidates))

    def _summed(self, candidates: Candidates, weight: Array) -> Array:
        scores = candidates.batch.sum_over_words(candidates.records, weight)
        return self._raised_by_seeds(candidates, scores)

    def _raised_by_seeds(self, candidates: Candidates, scores: Array) -> Array:
        if self.seed_words is None:
            return scores
        seeded = self._holds_seed(candidates.batch, candidates.records)
        # The textbook IDF can make a score negative.
        return np.asarray(scores * self.seed_weight ** (np.sign(scores) * seeded))

    def teleport(self, batch: Batch) -> Array:
        """Return where a walk over words restarts: more at seeds, 1 on average."""
        if self.seed_words is None:
            return np.ones(len(batch.terms.rows))
        owners, kept = batch.terms.owners(), batch.terms.rows["kept"]
        teleport = self.seed_weight ** self._seeded_terms(batch)
        totals, sizes = np.bincount(owners, teleport * kept), np.bincount(owners, kept)
        return teleport * (sizes / np.maximum(totals, 1e-9))[owners]

    def _seeded_terms(self, batch: Batch) -> Array:
        assert self.seed_words is not None
        seeded = np.zeros(len(batch.terms.rows))
        seeded[batch.terms_in(self.seed_words.find(batch))[0]] = 1
        return seeded

    def _holds_seed(self, batch: Batch, records: Ragged) -> Array:
        return batch.sum_over_words(records, self._seeded_terms(batch)) > 0
