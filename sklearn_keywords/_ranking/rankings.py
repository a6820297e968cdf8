"""The three ways from a batch's words to its keywords. A fit picks one of them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy.special import expit

from sklearn_keywords._ranking.heap import places_by
from sklearn_keywords._ranking.selection import Scored, select
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.candidates.tallying import runs_of
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: What the textbook version of a model scores. "runs" are TextRank's merged words.
Units: TypeAlias = Literal["words", "runs", "candidates"]

_LARGEST_LOG = 600  # whose exponential is still finite


def log_totals(scored: Scored) -> Array:
    """Return the logarithm of the sum of each document's scores, given theirs."""
    ptr = scored.candidates.ptr
    docs = (ptr[1:] > ptr[:-1]).nonzero()[0]
    scores = np.exp(scored.scores.clip(-_LARGEST_LOG, _LARGEST_LOG))
    totals = np.zeros(len(ptr) - 1)
    totals[docs] = np.log(np.add.reduceat(scores, ptr[docs]))
    return totals


def calibrated(words: Words, best: Scored, among: Scored) -> Scored:
    """Turn log scores into the chance that a person would choose the keyword."""
    docs = best.candidates.owners()
    languages = words.batch.headers["language"][docs]
    of_score, of_total, intercept = words.scoring.weights.calibration[languages].T
    logits = of_score * best.scores + of_total * log_totals(among)[docs] + intercept
    return Scored(best.candidates, expit(logits))


def choose(
    words: Words, overlap_penalty: float, top_k: int | None
) -> tuple[Scored, Scored]:
    """Return the keywords with their penalised log scores, and all that were scored."""
    candidates = words.shortlist
    scored = Scored(candidates.records, candidates.log_score)
    weights = words.scoring.weights
    is_strict = overlap_penalty == np.inf
    penalties = weights.overlap * (1 if is_strict else overlap_penalty)
    subject_bonus = weights.subject_bonus * words.scoring.position_weight
    return select(
        words.batch, scored, top_k, penalties, subject_bonus, is_strict
    ), scored


def _word_candidates(words: Words, merges_best: bool = False) -> Candidates:
    """Return single words, or the runs of each document's best third of them."""
    if words.scoring.allowed_keywords is not None:
        return words.candidates
    batch = words.batch
    kept = batch.terms.rows["kept"]
    if not merges_best:
        return Candidates(words, runs_of(batch, kept, 1))
    third = np.ceil(np.bincount(words.document, kept) / 3)
    is_best = places_by(words.weight, batch.terms.ptr) < third[words.document]
    return Candidates(words, runs_of(batch, is_best, batch.reader.max_phrase_length))


def _raised_by_seeds(candidates: Candidates, scores: Array) -> Scored:
    seeds = candidates.words.scoring.seeds
    log_factors = seeds.log_factors(candidates.batch, candidates.records)
    # The textbook IDF can make a score negative.
    return Scored(candidates.records, scores * np.exp(np.sign(scores) * log_factors))


@record
@dataclass(frozen=True)
class WeightedRanking:
    """The prior plus the model's evidence, with near-repeats put off."""

    overlap_penalty: float

    def best(self, words: Words, top_k: int | None) -> Scored:
        return calibrated(words, *choose(words, self.overlap_penalty, top_k))


@record
@dataclass(frozen=True)
class TextbookRanking:
    """The model's own scores, and nothing else."""

    units: Units
    adds_own_scores: bool  # which a subclass gives beside the weights of the words

    def best(self, words: Words, top_k: int | None) -> Scored:
        if self.units == "candidates":
            candidates = words.shortlist
            scores = candidates.evidence
        else:
            candidates = _word_candidates(words, merges_best=self.units == "runs")
            scores = words.batch.sum_over_words(candidates.records, words.weight)
            if self.adds_own_scores:
                scores += candidates.scores.get("score", 0)
        return _raised_by_seeds(candidates, scores).best(top_k)


@record
@dataclass(frozen=True)
class MatrixRanking:
    """Count times salience, since a matrix has no phrases and no positions."""

    def best(self, words: Words, top_k: int | None) -> Scored:
        candidates = _word_candidates(words)
        model_weight = words.scoring.model_weight
        weights = words.count * np.exp(model_weight * words.log_salience)
        totals = words.batch.sum_over_words(candidates.records, weights)
        log_scores = np.log(_raised_by_seeds(candidates, totals).scores.clip(1e-30))
        log_scores += model_weight * candidates.scores.get("score", 0)
        scored = Scored(candidates.records, log_scores)
        return calibrated(words, scored.best(top_k), scored)


Ranking: TypeAlias = WeightedRanking | TextbookRanking | MatrixRanking
