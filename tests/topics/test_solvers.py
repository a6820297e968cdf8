"""One pass of each solver against the formulas, written out in NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse, stats
from scipy.special import digamma

from sklearn_keywords._topics import dirichlet
from sklearn_keywords._topics.blocks import make_block, padded
from sklearn_keywords._topics.solvers import PLSA, Collapsed, Variational

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(1.5, (6, 9)) * 0.75
# Its axes are documents, words and topics.
SHARES = COUNTS[..., None] * RANDOM.dirichlet([1] * 11, (6, 9))
N_DK = SHARES.sum(axis=1)
N_WK = SHARES.sum(axis=0)
ALPHA = RANDOM.uniform(0.1, 1, 11)
BETA = 0.3


def step(solver, counts=COUNTS, n_dk=N_DK, n_wk=N_WK):
    n_topics = n_dk.shape[1]
    matrix = sparse.csr_matrix(counts, dtype=np.float32)
    block = make_block(matrix.indptr, matrix.indices, matrix.data, n_topics)
    word_topics = padded(len(n_wk), n_topics)
    block.doc_topics[:, :n_topics] = n_dk
    word_topics[:, :n_topics] = n_wk
    model = solver(word_topics, ALPHA[:n_topics], BETA)
    total = model.step(block)[1]
    return total.word_topics[:, :n_topics].copy(), model.update(total).history[0]


def expected_counts(weights):
    return (COUNTS[..., None] * weights / weights.sum(axis=2, keepdims=True)).sum(
        axis=0
    )


def test_plsa():
    joint = (N_DK / N_DK.sum(axis=1, keepdims=True))[:, None] * (
        N_WK / N_WK.sum(axis=0)
    )
    counts, log_likelihood = step(PLSA)
    assert_allclose(counts, expected_counts(joint), rtol=1e-5)
    assert log_likelihood == pytest.approx((COUNTS * np.log(joint.sum(axis=2))).sum())


def test_collapsed():
    sizes = N_WK.sum(axis=0) + 9 * BETA
    first = (N_DK + ALPHA)[:, None] * (N_WK + BETA) / sizes
    own = np.minimum(COUNTS, 1)[..., None] * first / first.sum(axis=2, keepdims=True)
    of_word = np.maximum(N_WK - own, 0)
    of_document = np.maximum(N_DK[:, None] - own, 0)
    weights = (of_word + BETA) * (of_document + ALPHA) / sizes
    assert_allclose(step(Collapsed)[0], expected_counts(weights), rtol=1e-5)


def test_variational():
    def expected_log(parameters):
        return digamma(parameters) - digamma(parameters.sum(axis=-1, keepdims=True))

    def minus_kl(posterior, prior):
        at_uniform = stats.dirichlet(prior).logpdf(np.full(len(prior), 1 / len(prior)))
        log_prior = at_uniform + (prior - 1) @ (
            expected_log(posterior) + np.log(len(prior))
        )
        return log_prior + stats.dirichlet(posterior).entropy()

    gamma = N_DK + ALPHA
    lambda_ = N_WK.T + BETA
    weights = np.exp(expected_log(gamma)[:, None] + expected_log(lambda_).T)
    counts, bound = step(Variational)
    assert_allclose(counts, expected_counts(weights), rtol=1e-4)
    assert bound == pytest.approx(
        (COUNTS * np.log(weights.sum(axis=2))).sum()
        + sum(minus_kl(row, ALPHA) for row in gamma)
        + sum(minus_kl(row, np.full(9, BETA)) for row in lambda_)
    )


@pytest.mark.parametrize("start", [0.001, 1, 100])
def test_newton_finds_the_dirichlet_behind_its_expectations(start):
    mean_log = digamma(ALPHA) - digamma(ALPHA.sum())
    assert_allclose(
        dirichlet.newton(np.full(11, float(start)), mean_log), ALPHA, rtol=1e-4
    )
    symmetric = np.array([digamma(BETA) - digamma(500 * BETA)])
    assert_allclose(
        dirichlet.newton(np.array([float(start)]), symmetric, 500), BETA, rtol=1e-4
    )


def test_two_coins():
    """Do and Batzoglou's example: each round is one token, and each coin a topic."""
    heads = np.array([5, 9, 8, 4, 7])
    biases = [np.array([0.6, 0.5])]
    for _ in range(10):
        likelihoods = stats.binom.pmf(np.arange(11)[:, None], 10, biases[-1])
        shares = step(PLSA, np.eye(11)[heads], np.ones((5, 2)), likelihoods)[0][heads]
        if len(biases) == 1:
            assert shares[0, 0] == pytest.approx(0.449, abs=5e-4)
        biases.append(heads @ shares / (10 * shares.sum(axis=0)))
    assert_allclose(
        [biases[1], biases[10]], [[0.7130, 0.5813], [0.7967, 0.5197]], atol=5e-5
    )


@pytest.mark.parametrize("solver", [PLSA, Collapsed, Variational])
def test_an_update_can_run_twice(solver):
    """Dask runs a task again if its result is lost."""
    word_topics = padded(3, 2)
    word_topics[:, :2] = [[3, 1], [1, 2], [1, 1]]
    model = solver(word_topics, np.full(2, 0.1), 0.05)
    block = make_block(
        np.array([0, 2, 3]), np.arange(3, dtype=np.int32), np.array([4.0, 3, 2]), 2
    )
    _, total = model.step(block)
    first = model.update(total).word_topics.copy()
    assert_array_equal(model.update(total).word_topics, first)
