"""Expectations under a Dirichlet, and estimates of its parameters."""

import numpy as np
from scipy.special import digamma, gammaln, polygamma

from ..kernels.jit import Array
from ..kernels.topics import count_tables

LEAST_PRIOR, GREATEST_PRIOR = 1e-4, 1e4
_NEWTON_STEPS = 20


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
        diagonal, constant = -polygamma(1, prior), repeats * polygamma(1, size)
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
        prior, previous = bounded, prior
        if np.allclose(prior, previous, rtol=1e-4, atol=0):
            break
    return prior


def expected_tables(counts: Array, priors: Array) -> Array:
    """Return the numerator of Minka's fixed point for each column of `counts`."""
    tables = np.zeros(len(priors))
    count_tables(counts, priors, digamma(priors), tables)
    return tables


def exposure(sizes: Array, prior_size: float) -> float:
    """Return the denominator of Minka's fixed point."""
    return float((digamma(sizes + prior_size) - digamma(prior_size)).sum())
