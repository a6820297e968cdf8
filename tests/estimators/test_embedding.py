import pytest
from sample import KEYWORDS, TEXTS
from sklearn.base import clone
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw


class Metals:
    """Takes every text that holds zinc to mean the same."""

    def __init__(self):
        self.calls = []

    def encode(self, strings):
        self.calls.append(strings)
        return [[1.0, 0.0] if "zinc" in string else [0.0, 1.0] for string in strings]


@pytest.mark.parametrize("ranking", ["phrases", "textbook"])
def test_the_candidate_nearest_its_document_wins(ranking):
    text = ["plum, pear, lime, zinc"]
    assert kw.TextRankExtractor(model_weight=0).fit_predict(text)[0][0] == "plum"
    extractor = kw.EmbeddingKeywordExtractor(Metals(), ranking=ranking)
    assert extractor.fit_predict(text)[0][0] == "zinc"


def test_only_a_shortlist_is_embedded_and_each_string_once():
    text = ", ".join(f"w{i}" for i in range(100))
    encoder = Metals()
    kw.EmbeddingKeywordExtractor(encoder).fit_predict([text, text, ""])
    (strings,) = encoder.calls
    assert len(strings) == len(set(strings)) == 31


def test_a_fitted_transformer_survives_a_search_and_a_ranker():
    encoder = make_pipeline(
        TfidfVectorizer(analyzer="char"), TruncatedSVD(8, random_state=0)
    ).fit(TEXTS)
    extractor = kw.EmbeddingKeywordExtractor(encoder, top_k=4)
    search = GridSearchCV(
        extractor, {"model_weight": [0, 1]}, cv=2, error_score="raise"
    )
    assert search.fit(TEXTS, KEYWORDS).best_estimator_.encoder is encoder
    ranker = clone(kw.KeywordRanker([("meaning", extractor)])).fit(TEXTS, KEYWORDS)
    assert "meaning__likeness_evidence" in ranker.classifier_features_
    assert ranker.predict(["The glacier melted."])[0] == ["glacier"]


def test_a_models_name_is_no_encoder():
    with pytest.raises(ValueError, match="encode"):
        kw.EmbeddingKeywordExtractor("all-MiniLM-L6-v2").fit(TEXTS)


def test_a_search_over_the_encoders_parameters_changes_a_copy():
    encoder = TfidfVectorizer().fit(TEXTS)
    grid = {"encoder__lowercase": [False]}
    search = GridSearchCV(kw.EmbeddingKeywordExtractor(encoder), grid, cv=2)
    assert search.fit(TEXTS, KEYWORDS).best_score_ > 0
    assert encoder.lowercase
    assert not search.best_estimator_.encoder.lowercase


def test_a_grid_of_fitted_encoders_must_be_frozen():
    encoders = [TfidfVectorizer(analyzer=unit).fit(TEXTS) for unit in ("word", "char")]
    extractor = kw.EmbeddingKeywordExtractor(encoders[0])
    with pytest.raises(ValueError, match="FrozenEstimator"):
        GridSearchCV(extractor, {"encoder": encoders}, cv=2).fit(TEXTS, KEYWORDS)
    grid = {"encoder": list(map(FrozenEstimator, encoders))}
    search = GridSearchCV(extractor, grid, cv=2).fit(TEXTS, KEYWORDS)
    assert all(search.cv_results_["mean_test_score"] > 0)
