"""The estimators inside scikit-learn's pipelines, searches and tables."""

import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_output, dense
from numpy.testing import assert_allclose
from sample import KEYWORDS, LABELS, TEXTS
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import sklearn_keywords as kw
from sklearn_keywords._features import output


def test_clone_and_pickle(make):
    extractor = make(top_k=4, analyzer=kw.TextAnalyzer(stop_words=["salt"])).fit(TEXTS)
    assert_same_output(extractor, clone(extractor).fit(TEXTS), TEXTS)
    assert_same_output(extractor, pickle.loads(pickle.dumps(extractor)), TEXTS)


@pytest.mark.parametrize(
    ("extractor", "change"),
    [
        (kw.TextRankExtractor(), {"damping": 0.5}),
        (kw.TextRankExtractor(), {"window_size": 2}),
        (kw.PLSATransformer(), {"n_components": 2}),
        (kw.LDAKeywordExtractor(), {"n_components": 2}),
    ],
)
def test_parameters_change_keywords_and_features(extractor, change):
    one = clone(extractor).fit(TEXTS)
    other = clone(extractor).set_params(**change).fit(TEXTS)
    assert one.predict(TEXTS).tolist() != other.predict(TEXTS).tolist()
    assert not np.array_equal(
        dense(one.transform(TEXTS)), dense(other.transform(TEXTS))
    )


def test_a_search_in_processes(make):
    grid = {"top_k": [1, 3], "analyzer__max_phrase_length": [1, 4]}
    search = GridSearchCV(make(), grid, cv=2, n_jobs=2, error_score="raise").fit(
        TEXTS, KEYWORDS
    )
    assert search.best_params_ == {"top_k": 3, "analyzer__max_phrase_length": 4}


def test_a_search_over_analysed_documents_gives_the_same_scores():
    search = GridSearchCV(
        kw.TextRankExtractor(top_k=3), {"window_size": [2, 9]}, cv=3, n_jobs=2
    )
    scores = [
        search.fit(X, KEYWORDS).cv_results_["mean_test_score"].tolist()
        for X in (TEXTS, kw.TextAnalyzer().fit_transform(TEXTS))
    ]
    assert scores[0] == scores[1]


def test_a_cached_pipeline_with_a_union(make, tmp_path):
    features = make_union(make(), kw.LDAKeywordExtractor(2, output="topics"))
    pipeline = make_pipeline(
        kw.TextAnalyzer(), features, LinearSVC(), memory=str(tmp_path)
    )
    for _ in range(2):
        assert pipeline.fit(TEXTS, LABELS).score(TEXTS, LABELS) == 1
    assert len(pipeline[:-1].get_feature_names_out()) == pipeline[-1].n_features_in_


def test_topics_of_keyword_features():
    pipeline = make_pipeline(
        kw.TfidfKeywordExtractor(), kw.PLSATransformer(), LogisticRegression()
    )
    assert pipeline.fit(TEXTS, LABELS).score(TEXTS, LABELS) > 0.9
    assert pipeline[:-1].get_feature_names_out()[0] == "plsatransformer0"


@pytest.mark.parametrize("column", ["text", ["text"]])
@pytest.mark.parametrize("container", ["default", "pandas"])
def test_column_transformer(make, column, container):
    table = pd.DataFrame({"text": TEXTS, "size": range(len(TEXTS))})
    for step in (make(), make_pipeline(kw.TextAnalyzer(), make())):
        columns = make_column_transformer((step, column), remainder="passthrough")
        features = dense(columns.set_output(transform=container).fit_transform(table))
        assert_allclose(features[:, :-1], dense(make().fit_transform(TEXTS)))


def test_pandas_output_keeps_the_index(make):
    texts = pd.Series(TEXTS, index=np.random.default_rng(0).permutation(len(TEXTS)))
    extractor = clone(make().set_output(transform="pandas"))
    for table in (extractor.fit_transform(texts), extractor.transform(texts)):
        assert table.index.equals(texts.index)
        assert list(table) == list(extractor.get_feature_names_out())


def test_a_pipeline_hands_the_index_on():
    texts = pd.Series(TEXTS[:3], index=[7, 3, 5])
    pipeline = make_pipeline(kw.TextAnalyzer(), kw.TextRankSummarizer())
    table = pipeline.set_output(transform="pandas").fit_transform(texts)
    assert (list(table.index), list(table)) == ([7, 3, 5], ["summary"])


@pytest.mark.parametrize("container", ["pandas", "polars"])
def test_global_table_output(make, container):
    with config_context(transform_output=container):
        table = make_pipeline(kw.TextAnalyzer(), make()).fit_transform(TEXTS)
    assert type(table).__module__.startswith(container)
    assert_allclose(table.to_numpy(), dense(make().fit_transform(TEXTS)))


def test_a_huge_dense_result_is_refused(monkeypatch):
    monkeypatch.setattr(output, "MAX_DENSE_CELLS", 100)
    with pytest.raises(ValueError, match=r"dense result.*max_features"):
        kw.TextRankExtractor().set_output(transform="pandas").fit_transform(TEXTS)


@pytest.mark.parametrize(
    ("y", "message"), [(None, "gold keywords"), (LABELS, "Class labels")]
)
def test_score_needs_gold_keywords(y, message):
    with pytest.raises(ValueError, match=message):
        kw.TextRankExtractor().fit(TEXTS).score(TEXTS, y)
