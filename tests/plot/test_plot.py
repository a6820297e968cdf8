import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sample import KEYWORDS, TEXTS
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import sklearn_keywords as kw
from sklearn_keywords import plot
from sklearn_keywords.plot import TopKeywordsDisplay, _labels, ldavis_data

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_topic_words():
    model = kw.LDAKeywordExtractor(2).fit(TEXTS[6:])
    display = plot.TopicWordsDisplay.from_estimator(model, n_words=4)
    for axes, words, topic in zip(
        display.axes_, model.top_words(4), model.components_, strict=True
    ):
        assert [label.get_text() for label in axes.get_yticklabels()] == words
        assert [bar.get_width() for bar in axes.patches] == sorted(topic)[:-5:-1]


def test_word_graph():
    text = "tin, zinc, tin, copper, tin, nickel"
    extractor = kw.TextRankExtractor(window_size=2).fit([text])
    display = plot.WordGraphDisplay.from_estimator(extractor, text)
    assert [label.get_text() for label in display.ax_.texts] == [
        "tin",
        "zinc",
        "copper",
        "nickel",
    ]
    assert display.adjacency[0].tolist() == [0, 2, 2, 1]
    assert display.ranks == pytest.approx(kw.pagerank(display.adjacency), abs=1e-3)
    sizes = display.ax_.collections[1].get_sizes()
    assert sizes / sizes[0] == pytest.approx(display.ranks / display.ranks[0])


def test_search_heatmap():
    grid = {"damping": [0.5, 0.9], "top_k": [1, 3, None], "weighted": [False, True]}
    search = GridSearchCV(kw.TextRankExtractor(), grid, cv=2).fit(TEXTS, KEYWORDS)
    display = plot.SearchHeatmapDisplay.from_estimator(search, ["damping", "top_k"])
    expected = search.cv_results_["mean_test_score"].reshape(2, 3, 2).max(axis=2)
    np.testing.assert_array_equal(display.ax_.images[0].get_array(), expected)
    with pytest.raises(ValueError, match="two of the searched"):
        plot.SearchHeatmapDisplay.from_estimator(search)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.skipif(not _labels._chinese_font(), reason="needs a Chinese font")
def test_chinese_labels_render():
    display = plot.TopicWordsDisplay([["冰川", "電網"]], np.ones((1, 2))).plot()
    display.figure_.canvas.draw()  # warns of any glyph that the font lacks
    assert display.axes_[0].get_yticklabels()[0].get_text() == "冰川"


def test_one_message_without_a_font(monkeypatch):
    monkeypatch.setattr(_labels, "_chinese_font", lambda: None)
    display = plot.TopicWordsDisplay([["冰川", r"$\notmath$"]], np.ones((1, 2)))
    with pytest.warns(UserWarning, match="fonts-noto-cjk") as caught:
        display.plot().figure_.canvas.draw()
    assert sum(issubclass(warning.category, UserWarning) for warning in caught) == 1


@pytest.mark.parametrize(
    ("extra", "package"), [("plot", "matplotlib"), ("dask", "dask")]
)
def test_a_missing_extra_is_named(extra, package, monkeypatch):
    for name in list(sys.modules):
        if name.startswith((f"sklearn_keywords.{extra}", f"{package}.")):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ImportError, match=rf"sklearn-keywords\[{extra}\]"):
        __import__(f"sklearn_keywords.{extra}")


def test_top_keywords_by_group():
    texts = ["tin", "tin", "zinc", "zinc"]
    groups = ["$a$", "$a$", "b", "b"]
    display = TopKeywordsDisplay.from_estimator(
        kw.TextRankExtractor().fit(texts), texts, groups
    )
    shown = [
        (axes.get_title(), axes.get_yticklabels()[0].get_text())
        for axes in display.axes_
    ]
    assert shown == [("$a$", "tin"), ("b", "zinc")]
    assert not display.axes_[0].title.get_parse_math()


def test_ldavis_data_and_top_words_name_a_matrixs_columns():
    counts = np.array([[9, 1, 0, 0], [0, 0, 2, 9]])
    names = ["tea", "rice", "</script>", "coal"]
    model = kw.LDAKeywordExtractor(2, output="topics").fit(counts)
    assert sorted(model.top_words(1, input_features=names)) == [["coal"], ["tea"]]
    data = ldavis_data(model, counts, names)
    assert data["vocab"] == ["tea", "rice", "＜/script>", "coal"]
    assert (data["doc_lengths"].tolist(), data["term_frequency"].tolist()) == (
        [10, 11],
        [9, 1, 2, 9],
    )
    assert_allclose(data["doc_topic_dists"], model.transform(counts))
    with pytest.raises(ValueError, match="length equal to 4"):
        model.top_words(1, input_features=names[1:])


@pytest.mark.parametrize("wrap", [make_pipeline, FrozenEstimator])
def test_topics_take_their_words_from_a_pipelines_vectorizer(wrap):
    texts = ["tea tea rice", "coal coal tin"]
    counts = make_pipeline(FunctionTransformer(list), CountVectorizer())
    lda = kw.LDAKeywordExtractor(2, output="topics")
    model = wrap(
        make_pipeline(counts, "passthrough", TfidfTransformer(), lda).fit(texts)
    )
    assert ldavis_data(model, texts)["vocab"] == ["coal", "rice", "tea", "tin"]
    display = plot.TopicWordsDisplay.from_estimator(model, n_words=1)
    assert sorted(display.words) == [["coal"], ["tea"]]


def test_the_word_graph_of_a_frozen_extractor():
    frozen = FrozenEstimator(kw.TextRankExtractor().fit(["tin"]))
    display = plot.WordGraphDisplay.from_estimator(frozen, "tin, zinc, tin, nickel")
    assert display.words == ["tin", "zinc", "nickel"]
