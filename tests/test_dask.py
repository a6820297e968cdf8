import os
import pickle
from itertools import count

import dask.bag
import dask.dataframe
import joblib
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from helpers import assert_same_output, dense
from numpy.testing import assert_allclose, assert_array_equal
from sample import KEYWORDS, TEXTS
from sklearn.model_selection import GridSearchCV

import sklearn_keywords as kw
import sklearn_keywords.dask as kw_dask
from sklearn_keywords._dask_partitions import DaskPartitions
from sklearn_keywords.datasets import make_topic_corpus

PLANTED = make_topic_corpus(240, 4, 200, mean_length=50).texts


@pytest.fixture(scope="module", autouse=True)
def client():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "threads_per_worker": 1,
    }
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def bag(texts):
    return dask.bag.from_sequence(texts, npartitions=3)


def series(texts):
    return dask.dataframe.from_pandas(
        pd.Series(texts, range(5, 5 + len(texts))), npartitions=3
    )


@pytest.mark.parametrize("collection", [bag, series])
@pytest.mark.parametrize("estimator", [kw.TfidfKeywordExtractor, kw.TextRankExtractor])
def test_equals_the_local_fit(estimator, collection):
    texts = [*TEXTS, "青柚云盘", None]
    options = {"analyzer": kw.TextAnalyzer(user_dict=["青柚云盘"]), "max_df": 3}
    local = estimator(**options).fit(texts)
    remote = kw_dask.fit(estimator(**options), collection(texts))
    assert_same_output(local, pickle.loads(pickle.dumps(remote)), texts)
    assert_array_equal(getattr(local, "idf_", 0), getattr(remote, "idf_", 0))
    assert (
        list(kw_dask.predict(remote, collection(texts)).compute())
        == local.predict(texts).tolist()
    )
    assert (
        list(kw_dask.extract(remote, collection(texts)).compute())
        == local.extract(texts).tolist()
    )
    assert_array_equal(
        dense(kw_dask.transform(remote, collection(texts)).compute()),
        dense(local.transform(texts)),
    )


def test_topics_come_within_a_percent(make_topics):
    train = PLANTED[40:]
    test = PLANTED[:40]
    local = make_topics(4).fit(train)
    remote = kw_dask.fit(make_topics(4), bag(train))
    assert remote.perplexity(test) == pytest.approx(local.perplexity(test), rel=0.01)
    assert_allclose(
        dense(kw_dask.transform(remote, bag(test)).compute()),
        dense(remote.transform(test)),
    )


def test_empty_partitions():
    texts = bag(["tin", "zinc", "", "the", "drop", "drop"]).filter(
        lambda text: text != "drop"
    )
    assert list(kw_dask.fit(kw.PLSATransformer(2), texts).topic_vocabulary_) == [
        "tin",
        "zinc",
    ]


def test_a_worker_that_dies_changes_nothing(client, monkeypatch):
    def fit():
        return kw_dask.fit(kw.LDAKeywordExtractor(4, max_iter=10), bag(PLANTED))

    expected = fit()
    rounds = count()
    advance = DaskPartitions.advance
    killed = []

    def advance_after_a_death(self, *arguments):
        if next(rounds) == 25:
            holdings = client.has_what()
            victim = max(holdings, key=lambda worker: len(holdings[worker]))
            killed.append(client.run(os.getpid, workers=[victim])[victim])
            os.kill(killed[0], 9)
        return advance(self, *arguments)

    monkeypatch.setattr(DaskPartitions, "advance", advance_after_a_death)
    assert_same_output(expected, fit(), PLANTED[:20])
    client.wait_for_workers(2)
    assert killed[0] not in client.run(os.getpid).values()


def test_a_search_through_joblib():
    texts = ["青柚云盘支持离线同步"] * 4
    gold = [["青柚云盘支持"]] * 4
    extractor = kw.TextRankExtractor(analyzer=kw.TextAnalyzer(max_phrase_length=1))
    grid = {"analyzer__user_dict": [None, ["青柚云盘支持"]]}
    with joblib.parallel_config(backend="dask"):
        search = GridSearchCV(extractor, grid, cv=2, n_jobs=2, error_score="raise").fit(
            texts, gold
        )
    assert (search.cv_results_["mean_test_score"] > 0).tolist() == [False, True]


def test_bad_input():
    with pytest.raises(ValueError, match="bag or series"):
        kw_dask.fit(kw.TextRankExtractor(), TEXTS)
    with pytest.raises(ValueError, match="KeywordRanker cannot"):
        kw_dask.fit(kw.KeywordRanker(), bag(KEYWORDS))
    with pytest.raises(ValueError, match="int"):
        kw_dask.fit(kw.TextRankExtractor(), bag([1, 2, 3]))


@pytest.mark.parametrize("scheduler", ["threads", "sync", None])
@pytest.mark.parametrize("index", [None, "id", "day"])
def test_keywords_are_assigned_to_their_own_rows(tmp_path, scheduler, index):
    for part in range(6):
        rows = range(10 * part, 10 * part + 10)
        table = {
            "id": [f"r{row % 7}" for row in rows],
            "day": pd.to_datetime(list(rows), unit="D"),
            "text": [f"w{row}" for row in rows],
        }
        pd.DataFrame(table).to_csv(tmp_path / f"{part}.csv", index=False)
    frame = dask.dataframe.read_csv(tmp_path / "*.csv", parse_dates=["day"])
    frame = frame.map_partitions(lambda part: part.set_index(index)) if index else frame
    keywords = kw_dask.predict(kw.TextRankExtractor().fit(TEXTS), frame.text)
    result = frame.assign(keywords=keywords).compute(scheduler=scheduler)
    assert result.keywords.tolist() == [[text] for text in result.text]
    assert len(result) == 60
    for found in (keywords.index, keywords.compute(scheduler=scheduler).index):
        assert (found.name, found.dtype) == (index, frame.index.dtype)


def test_lists_of_tokens_are_read_as_tokens_or_refused():
    tokens = [["crude oil", "and", "tin"], ["冰川"], []]
    model = kw.TextRankExtractor().fit(TEXTS)
    with pytest.raises(ValueError, match="convert-string"):
        kw_dask.predict(model, series(tokens)).compute()
    with dask.config.set({"dataframe.convert-string": False}):
        found = kw_dask.predict(model, series(tokens)).compute()
    assert found.tolist() == model.predict(tokens).tolist()


def test_a_lazy_result_keeps_the_model_as_it_was():
    model = kw.TfidfKeywordExtractor().fit(TEXTS)
    keywords = model.predict(TEXTS).tolist()
    features = dense(model.transform(TEXTS))
    lazy = kw_dask.predict(model, bag(TEXTS)), kw_dask.transform(model, bag(TEXTS))
    model.set_params(top_k=1).fit(["tin"])
    assert lazy[0].compute() == keywords
    assert_array_equal(dense(lazy[1].compute()), features)


def test_it_learns_the_languages_of_every_part():
    french = "Les chevaux sont dans la prairie, et un cheval est dans la grange."
    texts = [*TEXTS, *[french] * 6]
    model = kw_dask.fit(kw.TfidfKeywordExtractor(), bag(texts))
    assert model.analyzer_.settings_.corpus_languages == ("en", "fr")
