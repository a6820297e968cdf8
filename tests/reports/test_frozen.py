"""A FrozenEstimator stands for the estimator that it holds."""

import numpy as np
import pytest
from sample import TEXTS
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords.plot import ldavis_data


@pytest.mark.parametrize(
    "report",
    [kw.keyword_table, kw.top_keywords, kw.metrics.coherence_scorer, ldavis_data],
)
def test_a_frozen_model_gives_the_same_report(report):
    model = kw.LDAKeywordExtractor(2, random_state=0).fit(TEXTS)
    analyzer = kw.TextAnalyzer()
    for frozen in (
        FrozenEstimator(model),
        FrozenEstimator(make_pipeline(analyzer, model)),
        make_pipeline(analyzer, FrozenEstimator(model)),
    ):
        np.testing.assert_equal(report(frozen, TEXTS), report(model, TEXTS))
