import pickle

import pytest
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw

TERM = "support vector machine"
SYNONYMS = {"SVM": TERM, "支持向量机": TERM}
TEXTS = [
    "SVMs are fast. We trust the svm, and Support Vector Machines in general.",
    "我们采用支持向量机，也就是SVM。",
    "The SVM is a classifier.",
]


def tfidf(synonyms=SYNONYMS, stop_words=None, **params):
    analyzer = kw.TextAnalyzer(synonyms=synonyms, stop_words=stop_words)
    return kw.TfidfKeywordExtractor(analyzer=analyzer, **params)


def test_spellings_are_one_keyword_with_all_spans(extract):
    spans = extract(TEXTS[0], synonyms=SYNONYMS)["SVMs"]
    found = [TEXTS[0][start:end] for start, end in spans]
    assert found == ["SVMs", "svm", "Support Vector Machines"]


@pytest.mark.parametrize("allowed", [None, [TERM], ["SVM"], ["支持向量机"]])
def test_the_value_is_the_term_and_the_column(allowed):
    model = tfidf(allowed_keywords=allowed).fit(TEXTS)
    table = kw.keyword_table(model, TEXTS)
    assert table["count"][[term == TERM for term in table["term"]]].tolist() == [
        3,
        2,
        1,
    ]
    assert "svm" not in model.vocabulary_
    assert model.transform(TEXTS)[:, model.vocabulary_[TERM]].nnz == 3


def test_other_lists_know_every_spelling():
    assert tfidf(vocabulary=["svm"]).fit_transform(TEXTS).nnz == 3
    assert tfidf(stop_words=[TERM]).fit_predict(TEXTS)[2] == ["classifier"]
    text = ["Glaciers\n\n" + "Glaciers are old. " * 9 + "We saw an SVM."]
    assert tfidf().fit_predict(text)[0][0] == "Glaciers"
    assert tfidf(seed_words=[TERM], seed_weight=99).fit_predict(text)[0][0] == "SVM"


def test_a_topic_word_is_named_by_the_value():
    analyzer = kw.TextAnalyzer(synonyms=SYNONYMS)
    model = kw.LDAKeywordExtractor(n_components=1, analyzer=analyzer).fit(TEXTS)
    assert model.topics_.words.names[model.topics_.top_columns(1)[0, 0]] == TERM


def test_a_saved_pipeline_keeps_them_when_its_keys_are_stale(monkeypatch):
    steps = kw.TextAnalyzer(synonyms=SYNONYMS), kw.TfidfKeywordExtractor()
    pipeline = make_pipeline(*steps).fit(TEXTS)
    with monkeypatch.context() as patch:
        patch.setattr(kw.base, "key_stamp", lambda: "another")
        data = pickle.dumps(pipeline)
    model = pickle.loads(data)[-1]
    assert model.analyzer_.synonyms == SYNONYMS
    assert model.transform(TEXTS)[:, model.vocabulary_[TERM]].nnz == 3


@pytest.mark.parametrize(
    ("synonyms", "text", "terms"),
    [
        ({"auto": "car", "car": "vehicle"}, "An auto, a car.", ["vehicle"]),
        ({"mysql": "MySQL"}, "It is MYSQL.", ["MySQL"]),
        ({"Go": "Golang"}, "You will go there.", []),
        ({"Go": "Golang"}, "It is in Go.", ["Golang"]),
        ({"A*": "A-star"}, "It is a maze.", ["maze"]),
        (
            {"NY": "New York", "NYT": "New York Times"},
            "New York Times",
            ["New York Times"],
        ),
        (SYNONYMS, "", []),
    ],
)
def test_terms(synonyms, text, terms):
    model = tfidf(synonyms).fit([text, "tin"])
    assert kw.keyword_table(model, [text])["term"] == terms


@pytest.mark.parametrize(
    ("synonyms", "message"),
    [
        (["SVM"], "must be None or a dict"),
        ({TERM: ["SVM"]}, "must be None or a dict"),
        ({"SVM": " "}, "has no word"),
        ({"car": "auto", "autos": "car"}, "circle"),
        ({"ML": "machine learning", "ml": "millilitre"}, "keep one"),
    ],
)
def test_bad_synonyms_are_refused(synonyms, message):
    with pytest.raises(ValueError, match=message):
        kw.TextAnalyzer(synonyms=synonyms).fit()
