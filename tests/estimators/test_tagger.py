import json
import pickle

import dask.bag
import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV

import sklearn_keywords as kw
from sklearn_keywords import dask as kw_dask
from sklearn_keywords._cli import main

THEMES = {
    "bike-repair": "tyre chain brake pedal saddle spoke",
    "Baking": "dough oven flour yeast crust loaf",
    "c++": "compiler template pointer linker header destructor",
    "养花": "月季 花盆 肥料 土壤 阳光 叶片",
    "🐈": "kitten whisker litter paw collar fur",
}
FILLERS = ["morning", "friend", "problem", "advice", "weekend", "city", "price"]


def posts(seed, n=150):
    """Each post has its theme's tag, which it never holds, and some name a product."""
    random = np.random.default_rng(seed)
    texts = []
    tags = []
    for number in range(n):
        tag = list(THEMES)[number % len(THEMES)]
        words = [*random.choice(THEMES[tag].split(), 3), *random.choice(FILLERS, 2)]
        names_product = number % 3 == 0
        texts.append(", ".join(words) + ", Google calendars" * names_product)
        tags.append([tag] + ["google-calendar"] * names_product)
    return texts, tags


@pytest.fixture(scope="module")
def tagger():
    return kw.KeywordTagger(min_score=0.5).fit(*posts(0))


def test_a_threshold_gives_each_document_its_own_tags(tagger):
    texts, tags = posts(1)
    assert list(map(set, tagger.predict(texts))) == list(map(set, tags))
    assert set(tagger.tags_) == {*THEMES, "google-calendar"}


def test_only_a_written_tag_has_spans(tagger):
    text = "oven, flour, yeast, Google calendars"
    spans = {tag.text: tag.spans for tag in tagger.extract([text])[0]}
    assert spans == {"Baking": [], "google-calendar": [(20, 36)]}


def test_five_documents_are_enough():
    texts, tags = posts(0)
    tagger = kw.KeywordTagger().fit(texts, tags[:5] + [None] * 145)
    assert "bike-repair" in tagger.predict([texts[0]])[0]
    assert tagger.n_documents_ == 150


def test_scores_are_chances():
    random = np.random.default_rng(0)
    texts, tags = posts(0, 900)
    tags = [[tag for tag in own if random.random() < 0.6] for own in tags]
    lists = kw.KeywordTagger(top_k=1).fit(texts, tags).extract(posts(1)[0])
    assert np.mean([own[0].score for own in lists]) == pytest.approx(0.6, abs=0.1)


def test_a_new_keyword_of_the_text_is_offered():
    words = [f"w{number}" for number in range(200)]
    texts = [f"{word}, morning, advice" for word in words]
    tagger = kw.KeywordTagger(top_k=1).fit(texts, [[word] for word in words])
    assert tagger.predict(["zeppelin, morning, advice"])[0] == ["zeppelin"]


def test_variants_of_a_tag_take_its_commonest_spelling():
    y = [["Heat pumps"], [" heat-pump", ""], ["heat-pump"], ["c"], ["c++"], ["c#"]]
    tagger = kw.KeywordTagger().fit(["A heat pump hums."] * 6, y)
    assert tagger.tags_ == ["heat-pump", "c", "c++", "c#"]


@pytest.mark.parametrize("y", [None, [None, None]])
def test_a_thesaurus_needs_no_labels(y):
    analyzer = kw.TextAnalyzer(synonyms={"heart attack": "Myocardial infarction"})
    terms = ["Myocardial infarction", "Beta-blocker", "Stroke"]
    texts = ["After a heart attack she took beta blockers.", "The ward was quiet."]
    tagger = kw.KeywordTagger(analyzer=analyzer, allowed_keywords=terms).fit(texts, y)
    assert list(map(sorted, tagger.predict(texts))) == [sorted(terms[:2]), []]


def test_a_closed_list_limits_and_spells_the_tags():
    allowed = ["baking", "Google Calendar", "saddle"]
    lists = kw.KeywordTagger(allowed_keywords=allowed).fit_predict(*posts(0))
    assert set().union(*lists) == set(allowed)


@given(st.lists(st.text() | st.sampled_from(posts(2, 9)[0]), min_size=1, max_size=4))
def test_a_documents_tags_are_its_own(tagger, texts):
    for text, tags in zip(texts, tagger.extract(texts), strict=True):
        (alone,) = tagger.extract([text])
        assert {tag.text for tag in tags} == {tag.text for tag in alone}
        scores = [tag.score for tag in tags]
        assert scores == sorted(scores, reverse=True)


def test_reports(tagger):
    texts = ["", "oven, flour, yeast, Google calendars", "tyre, chain, pedal"]
    table = pd.DataFrame(kw.keyword_table(tagger, texts)).set_index("term").sort_index()
    assert table[["keyword", "document", "count", "start"]].to_numpy().tolist() == [
        ["Baking", 1, 0, -1],
        ["bike-repair", 2, 0, -1],
        ["google-calendar", 1, 1, 20],
    ]
    assert set(kw.top_keywords(tagger, posts(1)[0])["term"]) == set(tagger.tags_)
    explained = kw.explain_keywords(tagger, texts[1])
    assert explained["keyword"][0] == "Google calendars"


def test_in_a_search():
    texts, tags = posts(0, 90)
    tags[::4] = [None] * 23
    grid = {"min_score": [0.0, 0.4]}
    search = GridSearchCV(kw.KeywordTagger(top_k=None), grid, cv=2, error_score="raise")
    assert search.fit(texts, tags).best_params_ == {"min_score": 0.4}


def test_saved_and_on_dask(tagger):
    texts = posts(1, 10)[0]
    expected = tagger.predict(texts).tolist()
    assert pickle.loads(pickle.dumps(tagger)).predict(texts).tolist() == expected
    bag = dask.bag.from_sequence(texts, npartitions=2)
    assert kw_dask.predict(tagger, bag).compute(scheduler="sync") == expected


def test_as_the_commands_model(tagger, tmp_path, capsys):
    joblib.dump(tagger, tmp_path / "tagger.joblib")
    (tmp_path / "post.txt").write_text("tyre, chain, pedal")
    model = ["--model", str(tmp_path / "tagger.joblib")]
    main([str(tmp_path / "post.txt"), *model, "--format", "jsonl"])
    assert json.loads(capsys.readouterr().out)["keywords"] == ["bike-repair"]


@pytest.mark.parametrize(
    ("y", "message"),
    [(None, "gold keywords"), ([[], None], "no tag"), (["a,b", "c"], "split")],
)
def test_bad_gold(y, message):
    with pytest.raises(ValueError, match=message):
        kw.KeywordTagger().fit(["rye bread", "green tea"], y)
