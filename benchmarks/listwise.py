"""Fit a linear score so that gold keywords come first in each document's list."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

_PULL = 0.003  # towards the starting weights
_PLACES, _SOFTNESS = 10, 0.3


class Lists(NamedTuple):
    """The candidates of many documents."""

    features: sparse.csr_array
    offsets: np.ndarray  # the part of each score that is not fitted
    docs: np.ndarray
    gains: np.ndarray  # what each candidate adds to F1 if it is chosen

    @classmethod
    def pool(cls, groups: list[list["Lists"]]) -> "Lists":
        """Join corpora so that each group has an equal share."""
        parts = [
            part._replace(gains=10 * part.gains / len(group))
            for group in groups
            for part in group
        ]
        features, offsets, docs, gains = zip(*parts, strict=True)
        shifts = np.cumsum([0, *(each.max() + 1 for each in docs)])
        docs = [each + shift for each, shift in zip(docs, shifts, strict=False)]
        return cls(
            sparse.vstack(features, "csr"), *map(np.concatenate, (offsets, docs, gains))
        )

    def spreads(self) -> np.ndarray:
        """Return the standard deviation of each feature."""
        variances = (self.features**2).mean(axis=0) - self.features.mean(axis=0) ** 2
        return np.sqrt(np.maximum(variances, 0))

    def per_document(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.docs, values)[self.docs]

    def softmax_loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the loss of drawing the gold keywords, and its gradient."""
        shares = np.exp(scores.clip(-50, 50))
        shares /= self.per_document(shares)
        return -self.gains @ np.log(shares), self.per_document(
            self.gains
        ) * shares - self.gains

    def f1_loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """Return minus F1, if a soft threshold chose candidates by degrees."""
        places = np.minimum(_PLACES, 0.9 * self.per_document(None))
        thresholds = np.log(
            self.per_document(np.exp(scores.clip(-50, 50))) / (2 * places)
        )
        for _ in range(8):  # Newton steps, until each list fills its places
            chosen = expit((scores - thresholds) / _SOFTNESS)
            slopes = chosen * (1 - chosen) / _SOFTNESS + 1e-12
            thresholds += (
                (self.per_document(chosen) - places) / self.per_document(slopes)
            ).clip(-1, 1)
        at_threshold = self.per_document(slopes * self.gains) / self.per_document(
            slopes
        )
        return -self.gains @ chosen, slopes * (at_threshold - self.gains)


def fit_weights(
    lists: Lists, start: np.ndarray, bounds: list[Any], polish: bool = True
) -> np.ndarray:
    """Fit by the softmax loss; to `polish`, go on with that and F1 together.

    F1 alone would not fix the scale of the weights.
    """
    scales = np.maximum(lists.spreads(), 0.2)

    def objective(scaled: np.ndarray, share_of_f1: float) -> tuple[float, np.ndarray]:
        weights = scaled / scales
        scores = lists.features @ weights + lists.offsets
        loss, slopes = lists.softmax_loss(scores)
        if share_of_f1:
            more, more_slopes = lists.f1_loss(scores)
            loss, slopes = loss + share_of_f1 * more, slopes + share_of_f1 * more_slopes
        gradient = slopes @ lists.features + 2 * pull * (weights - start)
        return loss + pull * ((weights - start) ** 2).sum(), gradient / scales

    scaled, pull = start * scales, _PULL * (30 if start.any() else 3)
    for share_of_f1, steps in [(0, 60), (30, 60)][: 1 + polish]:
        options = {"maxiter": steps}
        scaled = minimize(
            objective,
            scaled,
            share_of_f1,
            "L-BFGS-B",
            True,
            bounds=bounds,
            options=options,
        ).x
    return scaled / scales
