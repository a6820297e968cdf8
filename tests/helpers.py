import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def assert_same_output(one, other, texts):
    assert one.extract(texts).tolist() == other.extract(texts).tolist()
    assert list(one.get_feature_names_out()) == list(other.get_feature_names_out())
    np.testing.assert_array_equal(
        dense(one.transform(texts)), dense(other.transform(texts))
    )


def match_topics(true_topics, found_topics):
    """Return the found topic for each true one, and the worst total variation."""
    distances = np.abs(true_topics[:, None] - found_topics).sum(axis=2) / 2
    rows, columns = linear_sum_assignment(distances)
    return columns, distances[rows, columns].max()
