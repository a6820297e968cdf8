import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from sklearn_keywords._ranking.fitting import Lists, fit_weights


def drawn_lists(weights, n_documents, size):
    """Each document's one gold keyword is drawn from the softmax of `weights`."""
    random = np.random.default_rng(0)
    features = random.normal(size=(n_documents, size, len(weights)))
    gold = (features @ weights + random.gumbel(size=(n_documents, size))).argmax(axis=1)
    gains = np.eye(size)[gold].ravel()
    ptr = np.arange(n_documents + 1) * size
    return Lists.of(features.reshape(len(gains), -1), np.zeros(len(gains)), gains, ptr)


def test_planted_weights_are_found():
    planted = np.array([2.0, -1.0, 0.0])
    found = fit_weights([drawn_lists(planted, 4000, 10)], np.zeros(3), np.eye(3))
    assert_allclose(found, planted, atol=0.08)


def test_two_candidates_are_a_logistic_regression():
    lists = drawn_lists(np.array([1.0, -0.5]), 200, 2)
    theirs = LogisticRegression(C=0.1, fit_intercept=False, tol=1e-8)
    theirs.fit(lists.features[::2] - lists.features[1::2], lists.gains[::2])
    ours = fit_weights([lists], np.zeros(2), 10 * np.eye(2))
    assert_allclose(ours, theirs.coef_[0], atol=5e-3)


def test_without_gold_the_weights_stay():
    lists = Lists.of(np.eye(2), np.zeros(2), np.zeros(2), np.array([0, 2]))
    assert fit_weights([lists], np.array([3.0, 4.0]), np.eye(2)).tolist() == [3, 4]
