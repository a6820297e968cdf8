"""Normalised pointwise mutual information, from counts of words that occur together."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sklearn_keywords._utils.typing import Array

_EPSILON = 1e-12  # keeps the logarithm finite for words that never meet


def mean_npmi(together: Any, n_windows: int, topics: Iterable[Array]) -> float:
    """Return the mean over topics of the mean over their pairs of words.

    `together` is sparse, and counts the windows that hold each pair of words.
    """
    scores = []
    for topic in topics:
        joint = together[topic][:, topic].toarray().astype(float) / n_windows
        chance = np.outer(joint.diagonal(), joint.diagonal())
        pmi = np.log((joint + _EPSILON) / np.where(chance, chance, 1))
        # Words that are in every window occur only together; the formula gives 0 / 0.
        npmi = np.where(joint < 1, pmi / -np.log(joint + _EPSILON), 1)
        scores.append(np.where(chance, npmi, -1)[np.triu_indices(len(topic), 1)].mean())
    return float(np.mean(scores))
