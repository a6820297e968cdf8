import pickle

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords.metrics import stability_scorer

MODELS = [kw.PLSATransformer, kw.LDAKeywordExtractor]


def themed(n_themes, n_each=30):
    """Texts that are sorted by their theme, which has twenty words of its own."""
    random = np.random.default_rng(0)
    return [
        " ".join(f"t{theme}w{word}" for word in random.integers(20, size=15))
        for theme in range(n_themes)
        for _ in range(n_each)
    ]


@pytest.mark.parametrize("make", MODELS)
@pytest.mark.parametrize("n_topics", [3, 8, 12])
def test_auto_finds_planted_topics(make, n_topics):
    texts = kw.datasets.make_topic_corpus(n_topics=n_topics).texts
    model = make("auto", output="topics").fit(texts)
    assert (model.n_components, model.n_components_) == ("auto", n_topics)
    assert model.transform(texts[:2]).shape == (2, n_topics)
    assert len(model.get_feature_names_out()) == n_topics
    assert model.partial_fit(texts[:50]).n_components_ == n_topics


@pytest.mark.parametrize("make", MODELS)
def test_a_search_does_not_depend_on_the_order(make):
    texts = themed(6)
    search = GridSearchCV(
        make(), {"n_components": [3, 6, 12]}, scoring=stability_scorer, cv=2
    )
    by_theme = search.fit(texts).cv_results_["mean_test_score"]
    assert search.best_params_ == {"n_components": 6}
    shuffled = np.random.default_rng(0).permutation(texts).tolist()
    assert search.fit(shuffled).cv_results_["mean_test_score"] == pytest.approx(
        by_theme
    )


def test_after_a_vectorizer():
    pipeline = make_pipeline(CountVectorizer(), kw.PLSATransformer("auto"))
    assert pipeline.fit(themed(4))[-1].n_components_ == 4
    assert stability_scorer(pipeline, themed(4, 5)) > 1


def test_a_saved_model_holds_no_documents():
    model = kw.LDAKeywordExtractor(3).fit(themed(3))
    opened = pickle.loads(pickle.dumps(model))
    assert stability_scorer(model, [""]) > 1
    with pytest.raises(ValueError, match="too few"):
        stability_scorer(opened, [""])


@pytest.mark.parametrize("texts", [["rice"], ["rice, tea"] * 40, ["rice", "", "tea"]])
def test_auto_on_next_to_nothing(texts):
    assert kw.LDAKeywordExtractor("auto").fit(texts).n_components_ <= 3


def test_the_scorer_needs_a_topic_model():
    with pytest.raises(ValueError, match="needs a topic model"):
        stability_scorer(kw.TextRankExtractor().fit(["rice"]), ["rice"])
