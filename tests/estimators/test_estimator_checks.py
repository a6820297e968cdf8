"""scikit-learn's own checks.

On an estimator tagged for strings they all skip, so each estimator runs them behind
an adapter that spells numbers as words. The topic models also run them directly.
"""

import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import (
    estimator_checks_generator,
    parametrize_with_checks,
)
from sklearn.utils.validation import validate_data

import sklearn_keywords as kw


def spell(X):
    return [
        ". ".join(
            f"c{column}v{int(abs(value) * 3) % 7}" for column, value in enumerate(row)
        )
        for row in (X.toarray() if sparse.issparse(X) else X)
    ]


def as_numbers(keyword_lists):
    """The checks compare predictions by subtracting them."""
    return np.array([sum(map(ord, "".join(row[:2]))) for row in keyword_lists])


class FromNumbers:
    def _texts(self, X, reset):
        return spell(validate_data(self, X, reset=reset, accept_sparse="csr"))

    def _gold(self, texts, y):
        return y

    def fit(self, X, y=None):
        texts = self._texts(X, reset=True)
        width = {name: v for name, v in vars(self).items() if name.endswith("_in_")}
        for name in width:
            delattr(self, name)
        super().fit(texts, self._gold(texts, y))
        vars(self).update(width)
        return self

    def fit_transform(self, X, y=None):
        return self.fit(X, y).transform(X)

    def transform(self, X):
        return super().transform(self._texts(X, reset=False))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.input_tags.sparse = True
        tags.input_tags.string = tags.input_tags.one_d_array = False
        tags.input_tags.positive_only = False
        return tags


class ExtractorFromNumbers(FromNumbers):
    def _gold(self, texts, y):
        return None if y is None else [text.split(". ")[:1] for text in texts]

    def predict(self, X):
        return as_numbers(super().predict(self._texts(X, reset=False)))

    def fit_predict(self, X, y=None):
        return self.fit(X, y).predict(X)

    def score(self, X, y=None):
        texts = self._texts(X, reset=False)
        return kw.metrics.f1_at_k(self._gold(texts, ()), super().predict(texts))


class StreamFromNumbers(ExtractorFromNumbers):
    def partial_fit(self, X, y=None):
        if not self.__sklearn_is_fitted__():
            return self.fit(X, y)
        return super().partial_fit(self._texts(X, reset=False))


class LengthsFromNumbers(FromNumbers):
    def transform(self, X):
        return np.array(
            [[len(getattr(cell, "text", cell))] for (cell,) in super().transform(X)]
        )


class TextRank(StreamFromNumbers, kw.TextRankExtractor): ...


class Tfidf(StreamFromNumbers, kw.TfidfKeywordExtractor): ...


class PLSA(StreamFromNumbers, kw.PLSATransformer): ...


class LDA(StreamFromNumbers, kw.LDAKeywordExtractor): ...


class Ranker(ExtractorFromNumbers, kw.KeywordRanker): ...


class Tagger(ExtractorFromNumbers, kw.KeywordTagger): ...


class Analyzer(LengthsFromNumbers, kw.TextAnalyzer): ...


class Summarizer(LengthsFromNumbers, kw.TextRankSummarizer): ...


class OnMatrix:
    def predict(self, X):
        return as_numbers(super().predict(X))

    def fit_predict(self, X, y=None):
        return as_numbers(super().fit_predict(X))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = False
        return tags


class MatrixPLSA(OnMatrix, kw.PLSATransformer): ...


class MatrixLDA(OnMatrix, kw.LDAKeywordExtractor): ...


def expected_failures(estimator):
    if isinstance(estimator, TextRank):
        reason = "each document is iterated when it is ranked, so fit has no n_iter_"
        return {"check_transformer_n_iter": reason}
    if isinstance(estimator, Ranker):
        reason = "each document has one candidate, so there are not two classes"
        return {"check_fit2d_1feature": reason}
    return {}


ESTIMATORS = [
    TextRank(),
    Tfidf(),
    PLSA(3),
    LDA(3),
    LDA(3, solver="variational"),
    Ranker(classifier=DecisionTreeClassifier(max_depth=2, random_state=0)),
    Tagger(classifier=DecisionTreeClassifier(max_depth=2, random_state=0)),
    Analyzer(),
    Summarizer(),
    MatrixPLSA(3),
    MatrixLDA(3),
    MatrixLDA(3, solver="variational", output="topics"),
]


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_check(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_the_checks_really_run(estimator):
    assert len(list(estimator_checks_generator(estimator))) > 35
