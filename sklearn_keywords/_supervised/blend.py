"""How a ranker weighs its classifier against its first extractor."""

from collections.abc import Iterable

import numpy as np

from sklearn_keywords._ranking.fitting import fit_logistic
from sklearn_keywords._ranking.rankings import log_totals
from sklearn_keywords._ranking.selection import Scored, select
from sklearn_keywords._ranking.weights import RankingWeights, Sections
from sklearn_keywords._supervised.labelled import Labelled
from sklearn_keywords._utils.typing import Array

# With so many gold candidates, the classifier has half of its greatest share.
_HALFWAY = 150
_GREATEST_SHARE = 0.85
_SHARE_PRECISION = np.diag([30.0, 30.0, 0.1])
_OVERLAP_SHARE = 0.3  # the classifier has learnt the rest
_CALIBRATED_PLACES = 10
# Where the calibration starts, and how firmly a few documents leave it there.
_CALIBRATION = {"score": 1.0, "total": -0.5, "intercept": -0.5}
_CALIBRATION_PRECISION = np.diag([5.0, 5.0, 0.2])


def _blended(first: Sections, share: float) -> Sections:
    overlap_share = 1 - share * (1 - _OVERLAP_SHARE)
    return {
        "overlap": {
            name: weight * (1 if name == "nested_in_head" else overlap_share)
            for name, weight in first["overlap"].items()
        },
        "selection": {"subject": (1 - share) * first["selection"]["subject"]},
        "traits": {"aside": share * first["traits"]["aside"]},
        "evidence": {"classifier": share, "extractor": 1 - share},
        "calibration": dict(_CALIBRATION),
    }


def blended(first: RankingWeights, share: float) -> RankingWeights:
    """Return a ranker's weights, in which the classifier has this `share`."""
    return RankingWeights(
        {code: _blended(own, share) for code, own in first.by_language.items()}
    )


def earned_share(evidence: Array, is_gold: Array, n_gold: int) -> float:
    """Return the classifier's share, from how it did on candidates that it never saw.

    `evidence` holds its log odds and the extractor's score. The share starts from what
    `n_gold` gold candidates usually earn.
    """
    usual = _GREATEST_SHARE * n_gold / (n_gold + _HALFWAY)
    features = np.column_stack([evidence, np.ones(len(evidence))])
    start = np.array([usual, 1 - usual, 0])
    weights = fit_logistic(features, is_gold, start, _SHARE_PRECISION)[:2].clip(0.01)
    return float(np.clip(weights[0] / weights.sum(), usual / 2, _GREATEST_SHARE))


def calibrated_on(
    weights: RankingWeights, held_out: Iterable[tuple[Labelled, Scored]]
) -> RankingWeights:
    """Fit the way from log scores to chances, on documents that were held out."""
    rules = _CALIBRATED_PLACES, weights.overlap, weights.subject_bonus, False
    features: list[Array] = [np.zeros((0, len(_CALIBRATION)))]
    is_gold = [np.zeros(0, bool)]
    for part, scored in held_out:
        chosen, scores = select(part.batch, scored, *rules)
        totals = log_totals(scored)[chosen.owners()]
        features.append(np.column_stack([scores, totals, np.ones(len(scores))]))
        is_gold.append(part.is_gold(chosen))
    fitted = fit_logistic(
        np.concatenate(features),
        np.concatenate(is_gold),
        np.array(list(_CALIBRATION.values())),
        _CALIBRATION_PRECISION,
    )
    # A falling slope would turn the lists upside down.
    fitted[0] = max(fitted[0], 0.1)
    return weights.updated(
        "calibration", dict(zip(_CALIBRATION, fitted.tolist(), strict=True))
    )
