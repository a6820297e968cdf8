"""Fit a linear score so that gold keywords come first in each document's list.

The loss is that of drawing the gold keywords from a softmax over their document's
candidates (Cao et al., 2007). A Gaussian prior holds the weights near known ones.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import solve

from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_MOST_STEPS = 30
_LEAST_GAIN = 1e-5  # of a step, as a share of the total gain
_ROWS_AT_ONCE = 50_000


class Lists(NamedTuple):
    """The candidates of some documents, each of which has a gold keyword among them."""

    features: Array  # (n_candidates, n_features)
    offsets: Array  # the part of each score that is not fitted
    gains: Array  # what each candidate is worth if it is chosen; 0 unless it is gold
    ptr: Array  # where each document's candidates start

    @classmethod
    def of(cls, features: Array, offsets: Array, gains: Array, ptr: Array) -> "Lists":
        """Leave out the documents without a gold candidate: they teach nothing."""
        rows = Ragged(gains, ptr)
        teaches = np.bincount(rows.owners(), gains, len(ptr) - 1) > 0
        keep = teaches.repeat(rows.sizes())
        ptr = np.append(0, rows.sizes()[teaches].cumsum())
        return cls(features[keep].astype(np.float32), offsets[keep], gains[keep], ptr)

    def weighing(self, total: float) -> "Lists":
        """Scale the gains so that they add up to `total`."""
        return self._replace(gains=self.gains * (total / (self.gains.sum() or 1)))

    def _totals(self, values: Array) -> Array:
        """Return for each candidate the sum of `values` over its document."""
        return np.add.reduceat(values, self.ptr[:-1]).repeat(np.diff(self.ptr))

    def _log_shares(self, weights: Array) -> Array:
        scores = self.features @ weights.astype(np.float32) + self.offsets
        scores -= np.maximum.reduceat(scores, self.ptr[:-1]).repeat(np.diff(self.ptr))
        return np.asarray(scores - np.log(self._totals(np.exp(scores))))

    def loss(self, weights: Array) -> float:
        return -float(self.gains @ self._log_shares(weights))

    def derivatives(self, weights: Array) -> tuple[Array, Array]:
        """Return the gradient and the Hessian of the loss."""
        expected = self._totals(self.gains) * np.exp(self._log_shares(weights))
        gradient = (expected - self.gains).astype(np.float32) @ self.features
        roots = np.sqrt(expected).astype(np.float32)[:, None]
        hessian = np.zeros((len(weights), len(weights)))
        for start in range(0, len(roots), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            scaled = self.features[rows] * roots[rows]
            hessian += scaled.T @ scaled
        cells = expected.astype(np.float32), np.arange(len(expected)), self.ptr
        sums = (sparse.csr_array(cells) @ self.features).astype(float)
        totals = np.add.reduceat(self.gains, self.ptr[:-1])
        return gradient.astype(float), hessian - sums.T / totals @ sums


def fit_weights(lists: Sequence[Lists], mean: Array, precision: Array) -> Array:
    """Return the most probable weights under a prior, by Newton's method.

    Parameters
    ----------
    lists : sequence of Lists
        Their gains say how much each counts against the prior.
    mean : ndarray of shape (n_features,)
        Where the weights stay if nothing speaks against it.
    precision : ndarray of shape (n_features, n_features)
        The inverse of the prior's covariance.
    """

    def objective(weights: Array) -> float:
        shift = weights - mean
        loss = sum(each.loss(weights) for each in lists)
        return float(loss + shift @ precision @ shift / 2)

    lists = [each for each in lists if len(each.gains)]
    least_gain = _LEAST_GAIN * sum(each.gains.sum() for each in lists)
    weights = mean
    current = objective(weights)
    for _ in range(_MOST_STEPS):
        parts = [each.derivatives(weights) for each in lists]
        gradient = precision @ (weights - mean) + sum(part[0] for part in parts)
        hessian = precision + sum(part[1] for part in parts)
        step = solve(hessian, gradient, assume_a="sym")
        if gradient @ step <= least_gain:
            break
        # Far from the optimum a full step overshoots.
        while (reached := objective(weights - step)) > current + least_gain:
            step /= 2
        weights = weights - step
        current = reached
    return weights


def fit_logistic(
    features: Array, is_true: Array, mean: Array, precision: Array
) -> Array:
    """Fit a logistic model under a prior, as a choice between each row and zeros."""
    pairs = np.zeros((2 * len(features), len(mean)), np.float32)
    pairs[::2] = features
    gains = 1.0 * np.column_stack([is_true, ~is_true]).ravel()
    ptr = np.arange(0, len(pairs) + 1, 2)
    lists = Lists(pairs, np.zeros(len(pairs)), gains, ptr)
    return fit_weights([lists], mean.copy(), precision)
