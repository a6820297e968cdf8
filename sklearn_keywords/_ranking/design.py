"""The ranking as a linear model: a column for each of its named weights."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sklearn_keywords._ranking.traits import (
    POSITIONAL,
    TRAITS,
    place_counts,
    trait_values,
)
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._ranking.weights import Sections, place_column
from sklearn_keywords._utils.typing import Array

#: The section of the weights, and a name in it.
Name: TypeAlias = tuple[str, str]


def design_matrix(candidates: Candidates, names: Sequence[Name]) -> Array:
    """Return what each weight multiplies, as (n_candidates, n_names)."""
    scoring = candidates.words.scoring
    traits = trait_values(candidates.batch, candidates.records)
    traits[:, POSITIONAL] *= scoring.position_weight
    places = place_counts(candidates.batch, candidates.records).tocsc()
    matrix = np.empty((len(names), len(candidates)), np.float32)
    for column, (section, name) in zip(matrix, names, strict=True):
        if section == "traits":
            column[:] = traits[:, TRAITS.index(name)]
        elif section == "places":
            column[:] = places[:, [place_column(name)]].toarray().ravel()
        elif name == "salience":
            column[:] = scoring.model_weight * candidates.salience
        else:
            column[:] = scoring.model_weight * candidates.scores.get(name, 0)
    return matrix.T


def as_vector(sections: Sections, names: Sequence[Name]) -> Array:
    return np.array(
        [sections.get(section, {}).get(name, 0.0) for section, name in names]
    )


def with_vector(sections: Sections, names: Sequence[Name], vector: Array) -> Sections:
    """Return a copy of `sections` in which the named weights are those of `vector`."""
    changed = {section: dict(weights) for section, weights in sections.items()}
    for (section, name), weight in zip(names, vector.tolist(), strict=True):
        changed.setdefault(section, {})[name] = weight
    return changed
