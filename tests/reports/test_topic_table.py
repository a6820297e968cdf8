import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw

FOOD = ["green tea", "brown rice", "olive oil", "rye bread"]
METAL = ["stainless steel", "copper wire", "iron ore", "blast furnace"]
RANDOM = np.random.default_rng(0)
TEXTS = [", ".join(RANDOM.permutation(theme)) for theme in [METAL] * 4 + [FOOD] * 12]


@pytest.mark.parametrize("make", [kw.PLSATransformer, kw.LDAKeywordExtractor])
def test_planted_themes_are_named_by_their_phrases(make):
    texts = pd.Series([*TEXTS, ""], index=list("abcdefghijklmnopq"))
    model = make(2).fit(texts)
    table = kw.topic_table(model, texts)
    assert list(table) == [
        "topic",
        "name",
        "share",
        "documents",
        "keywords",
        "examples",
    ]
    assert list(map(set, table["keywords"])) == [set(FOOD), set(METAL)]
    assert table["name"] == [", ".join(terms[:3]) for terms in table["keywords"]]
    assert table["documents"].tolist() == [12, 4]
    assert table["share"] == pytest.approx([0.75, 0.25], abs=0.03)
    assert len(set(table["examples"][1]) & set("abcd")) == 3
    assert model.transform_topics(["olive oil"]).argmax() == table["topic"][0]


def test_topics_whatever_the_output():
    keywords, topics = (
        kw.LDAKeywordExtractor(2, output=output).fit(TEXTS)
        for output in ("keywords", "topics")
    )
    assert keywords.transform_topics(TEXTS) == pytest.approx(topics.transform(TEXTS))


def test_no_two_topics_share_a_name():
    texts = ["rice, tea"] * 5
    names = kw.topic_table(kw.PLSATransformer(6).fit(texts), texts)["name"]
    assert len(set(names)) == 6


def test_a_matrix_has_its_vectorizers_words():
    pipeline = make_pipeline(CountVectorizer(), kw.PLSATransformer(2)).fit(TEXTS)
    name = kw.topic_table(pipeline, TEXTS)["name"][0]
    assert set(name.split(", ")) < set(" ".join(FOOD).split())


def test_bad_input():
    with pytest.raises(ValueError, match="needs a topic model"):
        kw.topic_table(kw.TextRankExtractor().fit(TEXTS), TEXTS)
    with pytest.raises(ValueError, match="no word"):
        kw.topic_table(kw.PLSATransformer(2).fit(TEXTS), ["", "zebra"])
