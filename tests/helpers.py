import numpy as np
from sample import KEYWORDS, TEXTS
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.special import expit
from sklearn.base import BaseEstimator

import sklearn_keywords as kw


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


class Rake(kw.base.BaseExtractor):
    """A user's extractor that weighs words: degree over frequency."""

    def weigh_words(self, words):
        phrases = words.candidates
        degree = phrases.holds.T @ (phrases.length * phrases.count)
        return np.maximum(degree / words.count, 1)

    def weigh_salience(self, words):
        return words.weight


class Initial(kw.base.BaseExtractor):
    """A user's extractor that scores candidates, and has a parameter of its own."""

    def __init__(self, letter="a", *, top_k=10, ranking="phrases"):
        super().__init__(top_k=top_k, ranking=ranking)
        self.letter = letter

    def score_candidates(self, candidates):
        return [9 * text.startswith(self.letter) for text in candidates.text]


class ByExtractorScore(BaseEstimator):
    """A classifier that trusts its third feature, the first extractor's score."""

    def fit(self, X, y):
        return self

    def predict_proba(self, X):
        p_gold = expit(X[:, 2] / 2 - 6)
        return np.column_stack([1 - p_gold, p_gold])


class SelfTaughtRanker(kw.KeywordRanker):
    """A ranker that needs no gold keywords, for the tests that all extractors share."""

    def _check_gold(self, y, batches):
        return [None] * sum(map(len, batches))

    def _learn_from(self, labelled):
        teacher = kw.KeywordRanker(self.extractors, classifier=ByExtractorScore())
        source = self.source_
        teacher.fit(self._corpus(source, source.chunks(TEXTS)), KEYWORDS)
        self._set_weights(teacher.scoring_.weights)
        for name in ("classifier_", "classifier_features_", "gold_memory_"):
            setattr(self, name, getattr(teacher, name))


class Indifferent:
    """An encoder to which all texts mean the same."""

    def encode(self, strings):
        return np.ones((len(strings), 2))
