import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
from sample import TEXTS
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw
from sklearn_keywords._corpus import rows


def test_the_table_holds_what_extract_gives(make, monkeypatch):
    extractor = make(top_k=3).fit(TEXTS)
    monkeypatch.setattr(rows, "BATCH_SIZE", 300)
    table = pd.DataFrame(kw.keyword_table(extractor, iter(["", *TEXTS])))
    expected = [
        (row + 1, place + 1, each.text, each.score, len(each.spans), *each.spans[0])
        for row, keywords in enumerate(extractor.extract(TEXTS))
        for place, each in enumerate(keywords)
    ]
    assert (
        list(table.drop(columns="term").itertuples(index=False, name=None)) == expected
    )


@pytest.mark.parametrize(
    "index", [["a", "b"], [7, 7], pd.date_range("2031", periods=2)]
)
def test_rows_are_named_by_the_index_and_can_be_written(tmp_path, index):
    texts = pd.Series(["tin", "zinc"], index)
    table = kw.keyword_table(
        make_pipeline(kw.TextAnalyzer(), kw.TextRankExtractor()).fit(texts), texts
    )
    pd.DataFrame(table).to_parquet(tmp_path / "a")
    pl.DataFrame(table).write_parquet(tmp_path / "b")
    for name in "ab":
        assert pq.read_table(tmp_path / name)["document"].to_pylist() == list(index)


@pytest.mark.parametrize("corpus", [["tin"], ["Mobile Phones", "網絡安全"]])
@pytest.mark.parametrize(
    "variants",
    [["Mobile phones", "mobile phone", "MOBILE-PHONE"], ["網絡安全", "网络安全"]],
)
def test_all_variants_have_one_term_in_every_call(make, corpus, variants):
    extractor = make(top_k=None).fit(corpus)
    tables = [kw.keyword_table(extractor, [each]) for each in variants]
    terms = {
        table["term"][table["keyword"].index(each)]
        for table, each in zip(tables, variants, strict=True)
    }
    assert len(terms) == 1


def test_a_term_is_its_columns_name_or_the_users_spelling():
    texts = ["Mobile phones, iphone 15", "mobile phone, DELTA LAKE"]
    analyzer = kw.TextAnalyzer(user_dict=["Delta Lake"])
    extractor = kw.TextRankExtractor(analyzer=analyzer).fit(texts)
    terms = kw.keyword_table(extractor, texts)["term"]
    assert terms.count("mobile phone") == 2
    assert "mobile phone" in extractor.vocabulary_
    assert "Delta Lake" in terms
    tagger = kw.TextRankExtractor(allowed_keywords=["Mobile Phone", "iPhone 15"]).fit(
        texts
    )
    assert sorted(kw.keyword_table(tagger, texts)["term"]) == [
        "Mobile Phone",
        "Mobile Phone",
        "iPhone 15",
    ]


def test_no_documents_and_no_offsets():
    extractor = kw.TextRankExtractor().fit(TEXTS)
    assert pd.DataFrame(kw.keyword_table(extractor, [])).shape == (0, 8)
    assert pd.DataFrame(kw.top_keywords(extractor, ["", ""], by=[1, 2])).shape == (0, 5)
    table = kw.keyword_table(extractor, [["tin", ",", "tin"]])
    assert [table[name].tolist() for name in ("count", "start", "end")] == [
        [2],
        [-1],
        [-1],
    ]


def planted():
    """Each group has a theme; all share a word and a footer, and have rare words."""
    random = np.random.default_rng(0)
    labels = ["north", "south", None] * 30
    themes = {"north": "glacier", "south": "desert", None: "river"}
    texts = [
        f"{themes[label]}, {', '.join(f'w{i}' for i in random.choice(999, 2))}, "
        "weather, "
        f"w{random.integers(999)}.\nCopyright of Acme Press {row}."
        for row, label in enumerate(labels)
    ]
    return texts, labels


def test_groups_are_set_apart_by_neither_rare_nor_common_terms():
    texts, labels = planted()
    table = kw.top_keywords(
        kw.TextRankExtractor().fit(texts), iter(texts), by=pd.Series(labels), n=1
    )
    assert (table["group"], table["term"]) == (
        ["north", "south"],
        ["glacier", "desert"],
    )
    assert table["documents"].tolist() == [30, 30]


def test_a_footer_is_not_what_a_corpus_is_about():
    texts, _ = planted()
    table = kw.top_keywords(kw.TextRankExtractor().fit(texts), texts, n=4)
    assert table["term"][0] == "weather"
    assert set(table["term"][1:]) == {"glacier", "desert", "river"}


def test_the_log_odds_have_their_worked_value():
    texts = ["tin"] * 3 + ["zinc"] * 5
    table = kw.top_keywords(
        kw.TextRankExtractor().fit(texts), texts, by=[0] * 4 + [1] * 4
    )
    # Tin has 3 of 4 uses in the group and 0 of 4 outside; its prior is 0.8 of 2.8.
    expected = (np.log(3.8 / 3) - np.log(0.8 / 6)) / np.sqrt(1 / 3.8 + 1 / 0.8)
    assert table["score"][0] == pytest.approx(expected)


def test_no_top_keyword_lies_inside_another():
    texts = ["crude oil"] * 3 + ["oil", "tin"]
    assert kw.top_keywords(kw.TextRankExtractor().fit(texts), texts)["term"] == [
        "crude oil",
        "tin",
    ]


@pytest.mark.parametrize("n_labels", [11, 13])
def test_a_label_for_each_document(n_labels):
    with pytest.raises(ValueError, match=f"{n_labels} labels, but X has 12"):
        kw.top_keywords(kw.TextRankExtractor().fit(TEXTS), TEXTS, by=range(n_labels))


@pytest.mark.parametrize("function", [kw.keyword_table, kw.top_keywords])
def test_a_fitted_extractor_is_needed(function):
    with pytest.raises(NotFittedError):
        function(kw.TextRankExtractor(), TEXTS)
    with pytest.raises(ValueError, match="no keyword extractor"):
        function(kw.TextAnalyzer(), TEXTS)
