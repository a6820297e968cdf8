import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import TfidfVectorizer

from sklearn_keywords import TextAnalyzer, TfidfKeywordExtractor
from sklearn_keywords.datasets import make_topic_corpus


def test_worked_value():
    text = "glacier " * 80 + "the " * 920
    corpus = [text, *["glacier"] * 29, *["valley"] * 470, "", "the of"]
    extractor = TfidfKeywordExtractor(idf="textbook", ranking="textbook").fit(corpus)
    assert extractor.idf_[extractor.vocabulary_["glacier"]] == pytest.approx(
        2.78062, abs=1e-5
    )
    assert extractor.extract([text])[0][0].score == pytest.approx(0.22245, abs=1e-5)


@pytest.mark.parametrize(
    "options",
    [
        {"sublinear_tf": False},
        {"sublinear_tf": True},
        {"use_idf": False, "norm": None},
        {"sublinear_tf": False, "norm": "l1"},
    ],
)
def test_agrees_with_scikit_learn(options):
    texts = make_topic_corpus(40, n_words=60, mean_length=20).texts
    theirs = TfidfVectorizer(**options).fit(texts)
    analyzer = TextAnalyzer(max_phrase_length=1)
    ours = TfidfKeywordExtractor(
        idf="smooth", top_k=None, analyzer=analyzer, **options
    ).fit(texts)
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())
    assert_allclose(ours.transform(texts).toarray(), theirs.transform(texts).toarray())


def test_the_background_tells_common_chinese_words_in_one_document():
    extractor = TfidfKeywordExtractor().fit(["国家，冰川"])
    idf = dict(zip(extractor.get_feature_names_out(), extractor.idf_, strict=True))
    assert 0 < idf["国家"] < idf["冰川"] <= 1


def test_a_phrase_counts_wherever_it_occurs():
    extractor = TfidfKeywordExtractor(use_idf=False, norm=None).fit(
        ["crude oil", "crude oil"]
    )
    assert list(extractor.get_feature_names_out()) == ["crude", "crude oil", "oil"]
    row = extractor.transform(["Heavy crude oil tankers, crude oil and olive oil."])
    assert row.toarray().tolist() == [[2, 2, 3]]


def test_idf_times_count_is_the_cell():
    texts = ["crude oil, tin, tin", "crude oil", "oil", "储能电站，电网", "储能电站"]
    extractor = TfidfKeywordExtractor(norm=None, sublinear_tf=False).fit(texts)
    counts = TfidfKeywordExtractor(
        use_idf=False, norm=None, vocabulary=extractor.vocabulary_
    )
    expected = np.multiply(counts.fit_transform(texts).toarray(), extractor.idf_)
    assert_allclose(extractor.transform(texts).toarray(), expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, 1 + np.log(3)), ({"use_idf": False}, 3), ({"ranking": "textbook"}, 3)],
)
def test_counts_are_sublinear_unless_plain_ones_are_asked_for(options, expected):
    extractor = TfidfKeywordExtractor(norm=None, **options)
    cell = extractor.fit_transform(["tin, tin, tin"])[0, 0]
    assert cell / extractor.idf_[0] == pytest.approx(expected)
