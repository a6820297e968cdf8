"""From a model's evidence to each document's keywords."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from sklearn_keywords._persistence.records import record
from sklearn_keywords._ranking.candidates import tally
from sklearn_keywords._ranking.selection import Scored, select
from sklearn_keywords._ranking.traits import PHRASE, POSITIONAL, log_prior
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._ranking.weights import RankingWeights
from sklearn_keywords._text.batch import Batch
from sklearn_keywords._text.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

#: The models judge at least so many candidates of a document.
SHORTLIST = 60
_LARGEST_LOG = 600  # whose exponential is still finite


def log_totals(scored: Scored) -> Array:
    """Return the logarithm of the sum of each document's scores, given theirs."""
    ptr, totals = scored.candidates.ptr, np.zeros(len(scored.candidates.ptr) - 1)
    docs = (ptr[1:] > ptr[:-1]).nonzero()[0]
    scores = np.exp(scored.scores.clip(-_LARGEST_LOG, _LARGEST_LOG))
    totals[docs] = np.log(np.add.reduceat(scores, ptr[docs]))
    return totals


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
    shortlists: bool  # whether the model sees only the best candidates by the prior

    def allowed_or(self, batch: Batch, otherwise: Callable[[], Ragged]) -> Ragged:
        """Return the allowed keywords of each document, if there is such a list."""
        if self.allowed_keywords is None:
            return otherwise()
        return tally(batch, self.allowed_keywords.find(batch))

    def shortlist(self, candidates: Candidates, top_k: int | None) -> Candidates:
        """Return the candidates that the model judges."""
        if not self.shortlists:
            return candidates
        return candidates.best(top_k and max(SHORTLIST, 3 * top_k))

    def best(
        self, candidates: Candidates, top_k: int | None, min_score: float | None
    ) -> Scored:
        """Return each document's keywords, best first."""
        if self.textbook:
            best = Scored(candidates.records, self._textbook_scores(candidates)).best(
                top_k
            )
        else:
            scored = Scored(candidates.records, self.log_scores(candidates))
            best = self._calibrated(
                self.select(candidates, scored, top_k), scored, candidates
            )
        return best if min_score is None else best.where(best.scores >= min_score)

    def select(
        self, candidates: Candidates, scored: Scored, top_k: int | None
    ) -> Scored:
        """Choose among scored candidates, sparing each list near-repeats."""
        if not candidates.words.model.source_.has_text:
            return scored.best(top_k)
        is_strict = self.overlap_penalty == np.inf
        return select(candidates.batch, scored, top_k, *self._selection, is_strict)

    @cached_property
    def _selection(self) -> tuple[Array, Array]:
        """The penalties and the subject's bonus, as the user's settings scale them."""
        scale = self.overlap_penalty if self.overlap_penalty < np.inf else 1
        return (
            self.weights.overlap * scale,
            self.weights.subject_bonus * self.position_weight,
        )

    def _calibrated(
        self, best: Scored, scored: Scored, candidates: Candidates
    ) -> Scored:
        """Turn log scores into the chance that a person would choose the keyword."""
        docs = best.candidates.owners()
        weights = self.weights.calibration[candidates.batch.headers["language"][docs]]
        totals = log_totals(scored)[docs]
        logits = weights[:, 0] * best.scores + weights[:, 1] * totals + weights[:, 2]
        return Scored(best.candidates, expit(logits))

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
        weights, language = self.weights.evidence, candidates.language
        named = dict(candidates.scores) if self.asks_for_scores else {}
        if "salience" in weights:
            named["salience"] = candidates.salience
        total = np.zeros(len(candidates))
        for name in filter(weights.__contains__, named):
            total += weights[name][language] * named[name]
        return total

    @cached_property
    def asks_for_scores(self) -> bool:
        """Whether anything that `score_candidates` gives has a weight."""
        return bool(self.weights.evidence.keys() - {"salience"})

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
