"""What every extractor promises: steering, streams, and threads."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import assert_same_output
from sample import KEYWORDS, TEXTS
from sklearn.exceptions import NotFittedError

import sklearn_keywords as kw
from sklearn_keywords import TfidfKeywordExtractor, metrics
from sklearn_keywords._corpus import rows
from sklearn_keywords.datasets import make_topic_corpus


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
        make(seed_words=seeds, seed_weight=20).fit(TEXTS).predict(TEXTS)
        for seeds in (None, ["crust", "叶片"])
    )
    assert seeded[9].index("crust") < plain[9].index("crust")
    assert "叶片" in "".join(seeded[0])


@pytest.mark.needs("ranking")
def test_ranking_weights(make):
    def best(text, **params):
        return make(top_k=2, ranking="phrases", **params).fit_predict([text])[0]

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
    expected = make().fit(TEXTS).extract(TEXTS).tolist()
    shared = make().fit(TEXTS)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda text: shared.extract([text])[0], TEXTS * 20))
    assert found == expected * 20


def test_only_verbose_prints(make, capfd):
    make().fit_transform(TEXTS)
    assert capfd.readouterr() == ("", "")
    make(verbose=True).fit_transform(TEXTS)
    out, err = capfd.readouterr()
    assert (out, "100%" in err) == ("", True)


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


@pytest.mark.parametrize(
    "limit", [{"min_df": 0.02}, {"max_df": 0.5}, {"max_df": 3}, {"max_features": 200}]
)
@pytest.mark.needs("partial_fit")
def test_a_stream_refuses_limits_that_need_the_whole_corpus(make, limit):
    with pytest.raises(ValueError, match=f"cannot honour {next(iter(limit))}"):
        make(**limit).partial_fit(TEXTS)
