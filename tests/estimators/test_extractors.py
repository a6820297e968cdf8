"""What every extractor promises: columns, steering, streams, and threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import assert_same_output, dense
from numpy.testing import assert_allclose, assert_array_equal
from sample import KEYWORDS, TEXTS
from scipy import sparse
from sklearn import config_context, get_config
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import SGDClassifier

import sklearn_keywords as kw
from sklearn_keywords import TfidfKeywordExtractor, metrics
from sklearn_keywords._corpus import rows
from sklearn_keywords.datasets import make_topic_corpus


@pytest.fixture
def make_columns(make):
    """Each extractor, with keywords as its columns."""
    output = {"output": "keywords"} if "output" in make().get_params() else {}
    return lambda **params: make(**output, **params)


def names(extractor):
    return list(extractor.get_feature_names_out())


def test_the_sample_scores_well(make):
    extractor = make(top_k=4).fit(TEXTS)
    assert extractor.score(TEXTS, KEYWORDS) == metrics.f1_at_k(
        KEYWORDS, extractor.predict(TEXTS), 4
    )
    assert extractor.score(TEXTS, KEYWORDS) > 0.45


@pytest.mark.parametrize("ranking", ["phrases", "textbook"])
@pytest.mark.needs("ranking")
def test_predict_and_extract_agree(make, ranking):
    extractor = make(top_k=3, ranking=ranking).fit(TEXTS)
    predicted = extractor.predict(TEXTS)
    assert (predicted.shape, predicted.dtype) == ((len(TEXTS),), object)
    for texts, keywords in zip(predicted, extractor.extract(TEXTS), strict=True):
        scores = [keyword.score for keyword in keywords]
        assert (texts, len(texts)) == ([keyword.text for keyword in keywords], 3)
        assert scores == sorted(scores, reverse=True)


def test_a_short_text_is_not_filled_with_variants(make):
    keywords = make().fit_predict(["无法登录，提示密码错误"])[0]
    assert set(keywords) == {"密码错误", "登录", "密码", "错误", "提示"}
    assert "提示密码" in make(overlap_penalty=0).fit_predict(["提示密码错误"])[0]


@pytest.mark.needs("ranking")
def test_a_phrase_does_not_end_in_half_a_verb(make):
    assert set(make().fit_predict(["把日志存到云盘"])[0]) == {"日志", "云盘"}


@pytest.mark.needs("ranking")
def test_a_terminals_colour_codes_are_skipped(make):
    text = "\x1b[1;32mThe copper wire\x1b[0m melted"
    assert make().fit_predict([text])[0] == ["copper wire"]


def test_a_listed_noun_can_be_a_verb(make):
    keywords = make().fit_predict(["The team updates the cache. Updates are late."])[0]
    assert {"team", "cache", "Updates"} == set(keywords)


def test_an_unseen_word_can_be_a_keyword(make):
    assert make().fit(TEXTS).predict(["The glacier melted."]).tolist() == [["glacier"]]


def test_unfitted(make):
    for method in ("predict", "extract", "transform", "get_feature_names_out"):
        with pytest.raises(NotFittedError):
            getattr(make(), method)(TEXTS)


def test_the_columns(make_columns):
    texts = ["Crude oil, tin.", "Crude oil, zinc.", "Green teas, cobalt, green tea."]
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


@pytest.mark.parametrize("ranking", ["phrases", "textbook"])
@pytest.mark.needs("ranking")
def test_allowed_keywords(make, ranking):
    allowed = ["state of the art", "Battery", "储能", "Dun & Bradstreet", "absent"]
    texts = [
        "Dun & Bradstreet rates state of the art batteries.",
        "储能电站",
        "The state. Of the art.",
    ]
    extractor = make(allowed_keywords=allowed, ranking=ranking).fit(texts)
    found = [
        {keyword.text: keyword.spans for keyword in row}
        for row in extractor.extract(texts)
    ]
    english = {
        "Dun & Bradstreet": [(0, 16)],
        "state of the art": [(23, 39)],
        "batteries": [(40, 49)],
    }
    assert found == [english, {"储能": [(0, 2)]}, {}]


@pytest.mark.needs("ranking")
def test_seed_words_raise_their_keywords(make):
    plain, seeded = (
        make(seed_words=seeds).fit(TEXTS).predict(TEXTS)
        for seeds in (None, ["crust", "叶片"])
    )
    assert seeded[9].index("crust") < plain[9].index("crust")
    assert "叶片" in "".join(seeded[0])


@pytest.mark.needs("ranking")
def test_ranking_weights(make):
    def best(text, **params):
        return make(top_k=2, **params).fit_predict([text])[0]

    text = "Tin, " + "and so on, " * 20 + "zinc, zinc."
    assert best(text, position_weight=3)[0] == "Tin"
    assert best(text, position_weight=0)[0] == "zinc"
    assert best("tin, crude oil", phrase_weight=0.01)[0] == "tin"
    assert best("tin, crude oil", phrase_weight=100)[0] == "crude oil"
    text = "crude oil, olive oil, green tea"
    assert best(text, overlap_penalty=0, model_weight=0) == ["crude oil", "olive oil"]
    assert best(text, overlap_penalty=50) == ["crude oil", "green tea"]


def test_top_k_takes_effect_without_a_new_fit(make):
    extractor = make().fit(TEXTS)
    assert (
        extractor.predict(TEXTS)[0][:2]
        == extractor.set_params(top_k=2).predict(TEXTS)[0]
    )


def test_batches_and_threads_change_nothing(make, monkeypatch):
    whole = make().fit(TEXTS)
    monkeypatch.setattr(rows, "BATCH_SIZE", 200)
    assert_same_output(whole, make(n_jobs=2).fit(TEXTS), TEXTS)


def test_one_estimator_serves_many_threads(make):
    expected, shared = make().fit(TEXTS).extract(TEXTS).tolist(), make().fit(TEXTS)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda text: shared.extract([text])[0], TEXTS * 20))
    assert found == expected * 20


def test_only_verbose_prints(make, capfd):
    make().fit_transform(TEXTS)
    assert capfd.readouterr() == ("", "")
    make(verbose=True).fit_transform(TEXTS)
    out, err = capfd.readouterr()
    assert (out, "100%" in err) == ("", True)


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


@pytest.mark.parametrize("field", ["texts", "counts"])
def test_streamed_topics_come_close_to_one_fit(make_topics, field):
    X = make_topic_corpus(600, 5, 1000)[field]
    stream = make_topics(5)
    for start in range(100, 600, 50):
        stream.partial_fit(X[start : start + 50])
    whole = make_topics(5).fit(X[100:])
    assert set(stream.topic_vocabulary_) == set(whole.topic_vocabulary_)
    assert stream.perplexity(X[:100]) < 1.05 * whole.perplexity(X[:100])


@pytest.mark.parametrize("extractor", [kw.TextRankExtractor, TfidfKeywordExtractor])
@pytest.mark.parametrize("text", ["OK thanks!", "好的，谢谢", "It has failed.", ""])
def test_a_text_without_keywords_gives_an_empty_list(extractor, text):
    assert extractor().fit_predict([text]).tolist() == [[]]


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


@pytest.mark.parametrize(
    "limit", [{"min_df": 0.02}, {"max_df": 0.5}, {"max_df": 3}, {"max_features": 200}]
)
@pytest.mark.needs("partial_fit")
def test_a_stream_refuses_limits_that_need_the_whole_corpus(make, limit):
    with pytest.raises(ValueError, match=f"cannot honour {next(iter(limit))}"):
        make(**limit).partial_fit(TEXTS)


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
