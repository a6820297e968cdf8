import articles
import numpy as np
import pytest
from sample import KEYWORDS, LABELS, TEXTS
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import sklearn_keywords as kw


def lists_of_words(seed):
    random = np.random.default_rng(seed)
    return [[f"w{i}" for i in random.choice(60, 12, replace=False)] for _ in range(150)]


@pytest.mark.parametrize(
    "rule",
    [lambda words: words[-2:], lambda words: [w for w in words if w.endswith("7")][:2]],
    ids=["position", "vocabulary"],
)
def test_it_learns_a_planted_rule(rule):
    train, test = (
        [", ".join(words) for words in lists_of_words(seed)] for seed in (0, 1)
    )
    gold, expected = (
        [rule(words) for words in lists_of_words(seed)] for seed in (0, 1)
    )
    best = kw.metrics.f1_at_k(expected, expected, 2)
    assert kw.KeywordRanker(top_k=2).fit(train, gold).score(test, expected) > 0.9 * best
    assert (
        kw.TfidfKeywordExtractor(top_k=2).fit(train).score(test, expected) < 0.4 * best
    )


def test_five_labels_teach_a_taste_for_phrases():
    phrases = kw.TfidfKeywordExtractor(ranking="phrases", top_k=4)
    tags = kw.TfidfKeywordExtractor(ranking="tags", top_k=4)
    for teacher in (phrases, tags):
        gold = teacher.fit_predict(articles.TEXTS).tolist()
        english = [row for row, text in enumerate(articles.TEXTS) if text.isascii()]
        y = [gold[row] if row in english[:5] else None for row in range(len(gold))]
        rest = [gold[row] if row in english[5:] else None for row in range(len(gold))]
        ranker = kw.KeywordRanker(top_k=4).fit(articles.TEXTS, y)
        default = kw.TfidfKeywordExtractor(top_k=4).fit(articles.TEXTS)
        assert ranker.score(articles.TEXTS, rest) > default.score(articles.TEXTS, rest)


@pytest.mark.parametrize("missing", [None, np.nan])
def test_unlabelled_documents_count_only_in_the_corpus(missing):
    ranker = kw.KeywordRanker().fit(TEXTS, [*KEYWORDS[:3], *[missing] * 9])
    alone = kw.KeywordRanker().fit(TEXTS[:3], KEYWORDS[:3])
    assert ranker.n_documents_ == ranker.extractors_[0][1].n_documents_ == 12
    assert ranker.gold_memory_.gold.sum() == alone.gold_memory_.gold.sum()
    assert ranker.gold_memory_.seen.sum() < 1.2 * alone.gold_memory_.seen.sum()


def test_labels_in_one_language_leave_the_others_weights():
    y = [own if own[0].isascii() else None for own in KEYWORDS]
    moved = kw.KeywordRanker().fit(TEXTS, y).extractors_[0][1].scoring_.weights
    shipped = kw.TfidfKeywordExtractor().fit(TEXTS).scoring_.weights
    assert moved.by_language["zh"] == shipped.by_language["zh"]
    assert moved.by_language["en"] != shipped.by_language["en"]


def test_nested_parameters():
    ranker = kw.KeywordRanker().set_params(
        textrank__damping=0.5, classifier__max_iter=5
    )
    ranker = clone(ranker.set_params(tfidf=kw.LDAKeywordExtractor(2))).fit(
        TEXTS, KEYWORDS
    )
    assert (
        ranker.get_params()["textrank__damping"]
        == dict(ranker.extractors_)["textrank"].damping
        == 0.5
    )
    assert (
        ranker.classifier_.n_iter_,
        len(dict(ranker.extractors_)["tfidf"].components_),
    ) == (5, 2)
    with pytest.raises(ValueError, match="bm25"):
        ranker.set_params(bm25__k=1)


def test_in_a_search_and_before_a_classifier():
    ranker = kw.KeywordRanker(
        classifier=LogisticRegression(solver="liblinear"), top_k=3
    )
    grid = {"textrank__window_size": [2, 5]}
    search = GridSearchCV(ranker, grid, cv=2, n_jobs=2, error_score="raise").fit(
        TEXTS, KEYWORDS
    )
    pipeline = make_pipeline(FrozenEstimator(search.best_estimator_), LinearSVC())
    assert pipeline.fit(TEXTS, LABELS).score(TEXTS, LABELS) == 1


def test_empty_rows():
    ranker = kw.KeywordRanker().fit([*TEXTS, None], [*KEYWORDS, []])
    assert ranker.predict(["", "glacier", None]).tolist() == [[], ["glacier"], []]
    assert ranker.predict([""]).tolist() == [[]]


@pytest.mark.parametrize(
    ("options", "y", "message"),
    [
        ({}, None, "gold keywords"),
        ({}, LABELS, "Class labels"),
        ({}, [", ".join(own) for own in KEYWORDS], r"row.split\(','\) for row in y"),
        ({}, [["；".join(own)] for own in KEYWORDS], r"row\[0\].split\('；'\)"),
        ({}, list(map(str, KEYWORDS)), "literal_eval"),
        ({}, KEYWORDS[1:], "11 rows"),
        ({}, [["absent"]] * 12, "occur in X"),
        ({"classifier": LinearSVC()}, KEYWORDS, "predict_proba"),
        ({"extractors": [kw.TextRankExtractor()]}, KEYWORDS, "extractors"),
        (
            {
                "extractors": [
                    ("a", kw.TextRankExtractor(analyzer=kw.TextAnalyzer(pos=["n"])))
                ]
            },
            KEYWORDS,
            "conflicts",
        ),
    ],
)
def test_bad_input(options, y, message):
    with pytest.raises(ValueError, match=message):
        kw.KeywordRanker(**options).fit(TEXTS, y)
