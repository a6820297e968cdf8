import math
from itertools import combinations

import numpy as np
import pytest
from sample import KEYWORDS, TEXTS
from sklearn import config_context
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords import metrics
from sklearn_keywords.datasets import make_topic_corpus

GOLD = [["Neural networks", "neural network", "real-time", "absent"], ["ＧＰＵ 集群"]]
FOUND = [["neural-network", "Neural Networks", "real time"], ["gpu集群"]]


@pytest.mark.parametrize(
    ("metric", "k", "expected"),
    [
        (metrics.precision_at_k, 10, (2 / 10 + 1 / 10) / 2),
        (metrics.recall_at_k, 10, (2 / 3 + 1) / 2),
        (metrics.f1_at_k, 10, (4 / 13 + 2 / 11) / 2),
        (metrics.f1_at_k, 2, (2 / 5 + 2 / 3) / 2),
        (metrics.f1_at_k, None, (4 / 6 + 1) / 2),
    ],
)
def test_worked_values(metric, k, expected):
    assert metric(GOLD, FOUND, k) == pytest.approx(expected)


def test_weights_and_empty_lists():
    assert metrics.f1_at_k(GOLD, FOUND, None, sample_weight=[0, 3]) == 1
    assert metrics.f1_at_k([[]], [[]], None) == 0
    with pytest.raises(ValueError, match="sample_weight"):
        metrics.f1_at_k(GOLD, FOUND, sample_weight=[1])


def test_the_scorer():
    scorer = metrics.make_keyword_scorer("recall", k=3)
    extractor = kw.TextRankExtractor()
    scores = cross_val_score(extractor, TEXTS, KEYWORDS, scoring=scorer, cv=2, n_jobs=2)
    assert scores.mean() == pytest.approx(
        metrics.recall_at_k(KEYWORDS, extractor.fit_predict(TEXTS), 3)
    )


@pytest.mark.parametrize("window_size", [None, 2, 7])
def test_npmi_agrees_with_counting_by_hand(window_size):
    texts = make_topic_corpus(30, 3, 12, mean_length=8, topic_word_prior=1).texts
    documents = [text.split() for text in texts]
    topics = [["w0", "w1", "w2"], ["w2", "w5"]]
    windows = [
        set(words[start : start + (window_size or 99)])
        for words in documents
        for start in range(max(len(words) - (window_size or 99), 0) + 1)
    ]

    def share(*words):
        return np.mean([window.issuperset(words) for window in windows])

    def npmi(a, b):
        joint = share(a, b) + 1e-12
        return math.log(joint / share(a) / share(b)) / -math.log(joint)

    expected = np.mean(
        [np.mean([npmi(*pair) for pair in combinations(t, 2)]) for t in topics]
    )
    for X in (documents, texts):
        assert metrics.npmi_coherence(
            topics, X, window_size=window_size
        ) == pytest.approx(expected)


def test_npmi_of_a_model_is_that_of_its_words():
    corpus = make_topic_corpus(100, 3, 100, mean_length=20)
    on_text, on_counts = (
        kw.LDAKeywordExtractor(3).fit(X) for X in (corpus.texts, corpus.counts)
    )
    for model, X in ((on_text, corpus.texts), (on_counts, corpus.counts)):
        words = [
            [word.replace("x", "w") for word in topic] for topic in model.top_words()
        ]
        assert metrics.npmi_coherence(model, X) == pytest.approx(
            metrics.npmi_coherence(words, corpus.texts)
        )
    assert metrics.npmi_coherence([["w1", "absent"]], corpus.texts) == -1


def test_the_coherence_scorer_prefers_real_topics():
    texts = make_topic_corpus(200, 4, 200, mean_length=20, doc_topic_prior=0.05).texts
    pipeline = make_pipeline(kw.TextAnalyzer(), kw.PLSATransformer())
    grid = {"plsatransformer__n_components": [1, 4]}
    search = GridSearchCV(
        pipeline, grid, scoring=metrics.coherence_scorer, cv=2, error_score="raise"
    )
    assert search.fit(texts).best_index_ == 1


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("C++", "C#", False),
        ("C++", "C", False),
        ("दिल", "दाल", False),
        ("網絡", "网络", True),
        ("children", "child", True),
        ("tur\u00adbine", "Turbines", True),
        ("real\u2011time", "real time", True),
        ("ＧＰＵ集群", "gpu 集群", True),
    ],
)
def test_the_metric_and_the_extractor_agree_on_what_is_one_keyword(one, other, same):
    assert kw.metrics.f1_at_k([[one]], [[other]], k=1) == same
    extractor = kw.TextRankExtractor(allowed_keywords=[one])
    assert len(extractor.fit_predict([other])[0]) == same


def test_words_that_are_always_together_are_fully_coherent():
    assert kw.metrics.npmi_coherence([["rice", "tea"]], ["rice and tea"] * 3) == 1


@pytest.mark.parametrize("window_size", [None, 5])
def test_the_coherence_of_phrases(window_size):
    texts = ["green tea, brown rice", "green tea", "brown rice", "tea, green rice"]
    found = kw.metrics.npmi_coherence(
        [["green tea", "brown rice"]], [*texts, "coal"], window_size=window_size
    )
    assert found == pytest.approx(np.log((1 / 5) / (2 / 5) ** 2) / -np.log(1 / 5))


def test_a_scorer_takes_routed_weights():
    texts = ["tin", "zinc"]
    gold = [["tin"], ["lead"]]
    rows = np.arange(2)
    with config_context(enable_metadata_routing=True):
        scorer = kw.metrics.make_keyword_scorer(k=1).set_score_request(
            sample_weight=True
        )
        scores = cross_val_score(
            kw.TextRankExtractor(),
            texts,
            gold,
            scoring=scorer,
            cv=[(rows, rows)],
            params={"sample_weight": [3, 1]},
        )
    assert scores.tolist() == [0.75]
