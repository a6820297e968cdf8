"""Which columns a fit makes, and what their cells hold."""

import numpy as np
import pytest
from helpers import dense
from numpy.testing import assert_allclose, assert_array_equal
from sample import TEXTS
from scipy import sparse
from sklearn import config_context, get_config
from sklearn.linear_model import SGDClassifier

from sklearn_keywords import TfidfKeywordExtractor


@pytest.fixture
def make_columns(make):
    """Each extractor, with keywords as its columns."""
    output = {"output": "keywords"} if "output" in make().get_params() else {}
    return lambda **params: make(**output, **params)


def names(extractor):
    return list(extractor.get_feature_names_out())


def test_the_columns(make_columns):
    texts = [
        "Crude oil, tin, crude oil.",
        "Crude oil.",
        "Green teas, cobalt, green tea.",
    ]
    extractor = make_columns(top_k=1).fit(texts)
    assert names(extractor) == ["crude", "crude oil", "green", "oil", "tea"]
    features = extractor.transform([*texts, "Tin, tin, tin and olive oil."])
    assert (features.format, features.indices.dtype) == ("csr", np.int32)
    assert_allclose(np.linalg.norm(features.toarray(), axis=1), 1)
    assert features[3].nonzero()[1].tolist() == [3]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({"min_df": 3}, ["tin"]),
        ({"min_df": 0.6}, ["crude", "crude oil", "oil", "tin"]),
        ({"max_df": 1}, ["zinc"]),
        ({"max_features": 1}, ["tin"]),
    ],
)
def test_pruning_drops_columns_but_no_keyword(make_columns, limits, expected):
    texts = ["tin, crude oil", "tin, crude oil", "tin, zinc"]
    extractor = make_columns(**limits).fit(texts)
    assert names(extractor) == expected
    assert set(extractor.predict(texts)[2]) == {"tin", "zinc"}


def test_pruning_everything_is_an_error(make_columns):
    with pytest.raises(ValueError, match="min_df"):
        make_columns(min_df=99).fit_transform(TEXTS)


def test_a_fixed_vocabulary(make_columns):
    vocabulary = ["Solar Panel", "电网", "absent", "battery", "batteries"]
    extractor = make_columns(vocabulary=vocabulary).fit(TEXTS)
    features = extractor.transform([TEXTS[6], TEXTS[0]]).toarray()
    assert names(extractor) == vocabulary
    assert (features > 0).tolist() == [[1, 0, 0, 1, 1], [0, 1, 0, 0, 0]]


def test_idf_after_batches_equals_idf_after_one_fit():
    whole = TfidfKeywordExtractor(top_k=None).fit(TEXTS)
    stream = TfidfKeywordExtractor(top_k=None)
    for text in TEXTS:
        stream.partial_fit([text])
    assert dict(zip(names(stream), stream.idf_, strict=True)) == dict(
        zip(names(whole), whole.idf_, strict=True)
    )


@pytest.mark.needs("partial_fit")
def test_earlier_columns_keep_their_place(make_columns):
    extractor = make_columns().partial_fit(["zinc, crude oil"])
    assert names(extractor) == ["crude", "oil", "zinc"]
    extractor.partial_fit([""]).partial_fit(["copper, crude oil"])
    assert names(extractor) == ["crude", "oil", "zinc", "copper", "crude oil"]
    assert dense(extractor.transform(["copper"])).tolist() == [[0, 0, 0, 1, 0]]


@pytest.mark.needs("partial_fit")
def test_a_stream_can_feed_a_classifier(make_columns):
    extractor = make_columns(vocabulary=["tea", "coal"])
    classifier = SGDClassifier(random_state=0)
    for texts in (["tea, rice", "coal"], ["tea", "coal, steel"]):
        classifier.partial_fit(
            extractor.partial_fit(texts).transform(texts), [0, 1], classes=[0, 1]
        )
    assert_array_equal(classifier.predict(extractor.transform(["coal", "tea"])), [1, 0])


def test_allowed_keywords_that_never_occur_give_empty_lists(make_columns):
    extractor = make_columns(allowed_keywords=["glacier"])
    assert extractor.fit_predict(TEXTS[:2]).tolist() == [[], []]
    with pytest.raises(ValueError, match="no column"):
        extractor.transform(TEXTS)


def test_a_keywords_own_cell_is_never_zero(make_columns):
    texts = [
        "Please check the printer.",
        "I check the router.",
        "You check the cable.",
        "The check bounced.",
    ]
    extractor = make_columns().fit(texts)
    assert extractor.predict(texts)[3] == ["check"]
    assert extractor.transform(texts)[3, extractor.vocabulary_["check"]] > 0


@pytest.mark.needs("partial_fit")
def test_a_whole_min_df_gives_a_stream_the_columns_of_one_fit(make_columns):
    batches = [
        ["tin, crude oil", "zinc"],
        ["crude oil"],
        ["heavy crude oil, tin"],
        ["tin"],
    ]
    stream = make_columns(min_df=3)
    if hasattr(stream, "perplexity"):  # its first batch needs a word for the topics
        batches[0] += ["cobalt"] * 3
    for batch in batches:
        stream.partial_fit(batch)
    whole = make_columns(min_df=3).fit([text for batch in batches for text in batch])
    assert set(names(stream)) == set(names(whole)) >= {"tin", "crude oil"}


@pytest.mark.skipif(
    "sparse_interface" not in get_config(), reason="an older scikit-learn"
)
def test_sparse_arrays_on_request(make_columns):
    with config_context(sparse_interface="sparray"):
        assert isinstance(make_columns().fit_transform(TEXTS), sparse.csr_array)
    assert isinstance(make_columns().fit_transform(TEXTS), sparse.csr_matrix)


def test_verbs_negation_and_function_words_are_columns(make_columns):
    texts = [
        "Please cancel my order.",
        "I did not cancel the card.",
        "It is not my card.",
        "这家的菜好吃",
        "菜不好吃",
        "好吃的菜",
        "不好吃",
    ]
    extractor = make_columns().fit(texts)
    assert {"cancel", "not", "my", "好吃", "不好吃"} <= set(names(extractor))
    good, bad, both = dense(extractor.transform(["好吃", "不好吃", "not cancel"]))
    assert (good @ bad, np.count_nonzero(both)) == (0, 2)


def test_a_column_counts_its_word_wherever_it_occurs(make_columns):
    extractor = make_columns(vocabulary=["cancel", "my", "not at all", "order"]).fit(
        TEXTS
    )
    row = dense(extractor.transform(["Please cancel my card. Not at all."]))
    assert (row > 0).tolist() == [[1, 1, 1, 0]]
