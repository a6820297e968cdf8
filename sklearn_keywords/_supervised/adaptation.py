"""Move an extractor's weights as far as some gold keywords warrant."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from sklearn_keywords._ranking.design import Name, as_vector, design_matrix, with_vector
from sklearn_keywords._ranking.fitting import Lists, fit_weights
from sklearn_keywords._ranking.scoring import Scoring
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._ranking.weights import (
    STYLES,
    RankingWeights,
    Sections,
    default_weights,
)
from sklearn_keywords._utils.typing import Array

_FITTED_SECTIONS = "traits", "places", "evidence"
# Gold keywords seldom have enough asides and footers to teach these.
_KEPT = "aside", "boilerplate"
# The prior's variance along the difference of two styles, and of each weight alone.
_STYLE_VARIANCE = 0.2
_OWN_VARIANCE = 0.015


def _precision(code: str, names: list[Name]) -> Array:
    """Let weights move most easily in the ways in which people are known to differ."""
    styles = [
        as_vector(default_weights(style, "tfidf").by_language[code], names)
        for style in STYLES
    ]
    steps = np.array([one - other for one, other in combinations(styles, 2)])
    own = _OWN_VARIANCE * np.eye(len(names))
    return np.linalg.inv(_STYLE_VARIANCE * steps.T @ steps + own)


def _adapted_sections(
    weights: RankingWeights, code: str, examples: list[tuple[Candidates, Array]]
) -> Sections:
    sections = weights.by_language[code]
    names = [
        (section, name)
        for section in _FITTED_SECTIONS
        for name in sections.get(section, ())
        if name not in _KEPT
    ]
    lists = []
    for candidates, is_gold in examples:
        languages = candidates.batch.headers["language"][candidates.document]
        gains = 1.0 * (is_gold & (weights.codes[languages] == code))
        if gains.any():
            features = design_matrix(candidates, names)
            ptr = candidates.records.ptr
            lists.append(Lists.of(features, candidates.log_score, gains, ptr))
    step = fit_weights(lists, np.zeros(len(names)), _precision(code, names))
    # Rounded, since the last digits depend on how the documents fell into batches.
    return with_vector(sections, names, as_vector(sections, names) + step.round(2))


def adapted(scoring: Scoring, examples: list[tuple[Candidates, Array]]) -> Scoring:
    """Fit each language's weights to candidates, and to which of them are gold."""
    weights = scoring.weights
    moved = {
        code: _adapted_sections(weights, code, examples) for code in weights.by_language
    }
    return replace(scoring, weights=RankingWeights(moved))
