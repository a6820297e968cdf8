"""The three kinds of keyword, and the pieces and wholes among the candidates."""

import numpy as np
import pytest
from articles import TEXTS

import sklearn_keywords as kw
from sklearn_keywords._corpus import counts

MODELS = [kw.TextRankExtractor, kw.TfidfKeywordExtractor, kw.LDAKeywordExtractor]
FRAMES = [
    *("今晚{}开播", "我觉得{}很好看", "周末和朋友聊{}的剧情", "新一期{}收视第一"),
    *("{}里有很多笑点", "同事推荐{}给全家", "昨天错过{}直播", "弟弟迷上{}不肯睡觉"),
]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("texts", [TEXTS[:24], TEXTS[24:]], ids=["English", "Chinese"])
def test_tags_are_the_shortest_and_phrases_the_longest(model, texts):
    def size(ranking):
        lists = model(ranking=ranking).fit_predict(texts)
        return np.mean([len(keyword) for row in lists for keyword in row])

    assert size("tags") < size("keywords") < size("phrases")


@pytest.mark.parametrize("model", MODELS)
def test_a_short_texts_list_holds_no_piece_of_its_keywords(model):
    texts = [
        "The rule of law protects traders. Without the rule of law, contracts fail.",
        "I want a stainless steel garden hose.",
        "桂林三日游推荐",
    ]
    assert [set(row) for row in model().fit_predict(texts)] == [
        {"rule of law", "traders", "contracts"},
        {"stainless steel garden hose"},
        {"桂林", "推荐"},
    ]


def test_a_tag_may_be_a_piece_of_a_phrase():
    text = "I want a stainless steel garden hose."
    tags = kw.TextRankExtractor(ranking="tags").fit_predict([text])[0]
    assert {"garden", "hose"} & set(tags)
    assert "stainless steel garden hose" not in tags


@pytest.mark.parametrize("name", ["妈妈去哪儿", "勇士荣耀", "我是厨师"])
class TestWholeStrings:
    @pytest.fixture
    def texts(self, name):
        return [frame.format(name) for frame in FRAMES] + TEXTS[24:]

    @pytest.mark.parametrize("model", MODELS[1:])
    def test_the_corpus_puts_them_in_the_lists(self, model, name, texts):
        for row in model().fit_predict(texts)[: len(FRAMES)]:
            assert name in row[:2]
            assert not any(each in name for each in row if each != name)

    @pytest.mark.parametrize("model", MODELS)
    def test_they_are_whole_in_top_keywords(self, model, name, texts):
        assert name in kw.top_keywords(model().fit(texts), texts, n=3)["term"]

    def test_they_are_learnt_as_words(self, name, texts):
        assert name in kw.TextAnalyzer(learn_words=True).fit(texts).learned_words_

    def test_none_holds_a_stop_word_of_the_users(self, name, texts):
        analyzer = kw.TextAnalyzer(stop_words=["妈妈", "荣耀", "厨师"])
        extractor = kw.TfidfKeywordExtractor(analyzer=analyzer).fit(texts)
        assert name not in set().union(*extractor.predict(texts))
        assert name not in kw.top_keywords(extractor, texts)["term"]


def test_past_their_limit_counts_forget_the_rarest_keys(monkeypatch):
    monkeypatch.setattr(counts, "MOST_KEYS", 4)
    parts = [np.array(keys, np.uint64) for keys in ([1, 2, 3], [3, 4, 5])]
    merged = counts.KeyCounts.merge(list(map(counts.KeyCounts.of, parts)))
    assert (merged.keys.tolist(), merged.counts.tolist()) == ([3], [2])
