"""Expectations under a Dirichlet, and estimates of its parameters."""

import math

import numpy as np
from scipy.special import digamma, gammaln, polygamma

from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

LEAST_PRIOR = 1e-4
GREATEST_PRIOR = 1e4
_NEWTON_STEPS = 20


@helper
def scalar_digamma(x: float) -> float:
    shift = 0.0
    while x < 6:
        shift = shift + 1 / x
        x = x + 1
    f = 1 / (x * x)
    series = f * (1 / 12 - f * (1 / 120 - f * (1 / 252 - f / 240)))
    return math.log(x) - 0.5 / x - series - shift


def expected_log(parameters: Array, axis: int) -> Array:
    """Return E[ln x] for Dirichlets whose components lie along `axis`."""
    return np.asarray(
        digamma(parameters) - digamma(parameters.sum(axis, keepdims=True))
    )


def entropy(parameters: Array, expected: Array, axis: int) -> float:
    """Return the Dirichlets' summed entropy, less its term in Σ E[ln x].

    `log_density` leaves out the same term, so that the two add up to -KL.
    """
    normaliser = gammaln(parameters).sum() - gammaln(parameters.sum(axis)).sum()
    return float(normaliser - np.einsum("ij,ij", parameters, expected))


def log_density(prior: Array, mean_log: Array, repeats: int = 1) -> float:
    """Return E[ln Dirichlet(x | prior)] + Σ E[ln x], each component repeated."""
    return float(
        gammaln(repeats * prior.sum())
        + repeats * (prior * mean_log - gammaln(prior)).sum()
    )


def newton(prior: Array, mean_log: Array, repeats: int = 1) -> Array:
    """Maximise `log_density` over the prior (Blei, Ng and Jordan 2003, A.2).

    The Hessian is a diagonal plus a constant, so a step is linear in the size.
    One component repeated many times is a symmetric prior.
    """
    if len(prior) * repeats == 1:
        return prior
    for _ in range(_NEWTON_STEPS):
        size = repeats * prior.sum()
        gradient = digamma(size) - digamma(prior) + mean_log
        diagonal = -polygamma(1, prior)
        constant = repeats * polygamma(1, size)
        offset = (gradient / diagonal).sum() / (1 / constant + (1 / diagonal).sum())
        step = (gradient - offset) / diagonal
        before = log_density(prior, mean_log, repeats)
        for shortening in 0.5 ** np.arange(30):
            trial = prior - shortening * step
            bounded = trial.clip(LEAST_PRIOR, GREATEST_PRIOR)
            if (trial > 0).all() and log_density(bounded, mean_log, repeats) > before:
                break
        else:
            break
        previous = prior
        prior = bounded
        if np.allclose(prior, previous, rtol=1e-4, atol=0):
            break
    return prior


@kernel
def _count_tables(counts: Array, priors: Array, digammas: Array, tables: Array) -> None:
    """Add up E[prior (ψ(n + prior) - ψ(prior))] for counts n known by their means.

    These are the terms of Minka's fixed point. A mean of 0.1 is no count of 0.1 but
    a count of 1 in one case out of ten, so zero is set apart (Teh et al. 2007).
    `counts` is (n_rows, width); the others are (n_topics,).
    """
    for row in range(len(counts)):
        for k in range(len(priors)):
            mean = np.float64(counts[row, k])
            prior = priors[k]
            if mean < 0.1:  # the count is then 0 or 1
                tables[k] += mean
            else:
                present = 1 - math.exp(-mean)
                gain = scalar_digamma(mean / present + prior) - digammas[k]
                tables[k] += present * prior * gain


def expected_tables(counts: Array, priors: Array) -> Array:
    """Return the numerator of Minka's fixed point for each column of `counts`."""
    tables = np.zeros(len(priors))
    _count_tables(counts, priors, digamma(priors), tables)
    return tables


def exposure(sizes: Array, prior_size: float) -> float:
    """Return the denominator of Minka's fixed point."""
    return float((digamma(sizes + prior_size) - digamma(prior_size)).sum())
