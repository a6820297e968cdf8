"""The public way to add an extractor."""

import gc
import pickle
import weakref

import numpy as np
import pytest
from helpers import Initial, Rake
from sklearn.model_selection import GridSearchCV

import sklearn_keywords as kw
from sklearn_keywords._corpus import rows
from sklearn_keywords._text.reader import Reader


def test_word_weights_decide_the_textbook_ranking_and_the_cells():
    rake = Rake(ranking="textbook", norm=None).fit(["heavy crude oil, tin, oil"])
    found = {
        each.text: each.score for each in rake.extract(["heavy crude oil, tin, oil"])[0]
    }
    assert found == {"heavy": 3, "crude": 3, "oil": 2.5, "tin": 1}
    assert rake.transform(["crude oil"]).toarray().tolist() == [[2, 0, 2, 0]]


@pytest.mark.parametrize("ranking", ["phrases", "textbook"])
def test_candidate_scores_decide_the_ranking(ranking):
    best = Initial("z", top_k=1, ranking=ranking).fit_predict(["crude oil, tin, zinc"])
    assert best.tolist() == [["zinc"]]


def test_a_subclasss_own_parameter_is_searched_cloned_and_saved():
    texts = ["crude oil, tin, zinc"] * 4
    gold = [["tin"]] * 4
    search = GridSearchCV(Initial(top_k=1), {"letter": list("ctz")}, cv=2).fit(
        texts, gold
    )
    model = pickle.loads(pickle.dumps(search.best_estimator_))
    assert (model.letter, model.score(texts, gold)) == ("t", 1)


def test_what_a_subclass_sees():
    class Spy(kw.base.BaseExtractor):
        def score_candidates(self, candidates):
            seen.append(candidates)
            return candidates.log_prior

    seen = []
    Spy().fit_predict(["Crude oil, crude oil", "tin, oil"])
    assert seen[0].text == ["Crude", "Crude oil", "oil", "tin", "oil"]
    candidates = seen[0].words.candidates  # the whole terms among them
    words = seen[0].words
    assert (candidates.text, words.text) == (
        ["Crude oil", "tin", "oil"],
        ["Crude", "oil", "tin", "oil"],
    )
    assert [
        each.tolist()
        for each in (candidates.document, candidates.count, candidates.length)
    ] == [[0, 1, 1], [2, 1, 1], [2, 1, 1]]
    assert [
        each.tolist()
        for each in (words.document, words.count, words.document_frequency)
    ] == [[0, 0, 1, 1], [2, 2, 1, 1], [1, 2, 1, 2]]
    assert candidates.holds.toarray().tolist() == [
        [1, 1, 0, 0],
        [0, 0, 1, 0],
        [0, 0, 0, 1],
    ]


@pytest.mark.parametrize("method", ["weigh_words", "score_candidates"])
@pytest.mark.parametrize("result", [[1], [1, np.nan]])
def test_a_wrong_result_is_named(method, result):
    broken = type("Broken", (kw.base.BaseExtractor,), {method: lambda *_: result})
    with pytest.raises(ValueError, match=f"{method} must return 2 finite"):
        broken().fit_predict(["tin, zinc"])


OURS = [kw.TextRankExtractor, kw.TfidfKeywordExtractor, kw.LDAKeywordExtractor]


@pytest.mark.parametrize("parent", [*OURS, kw.base.BaseExtractor])
@pytest.mark.parametrize("ranking", ["phrases", "textbook"])
@pytest.mark.parametrize("name", [None, "score"])
@pytest.mark.parametrize("favourite", ["tin", "锌矿"])
def test_a_subclasss_scores_count(parent, ranking, name, favourite):
    class Partial(parent):
        def score_candidates(self, candidates):
            scores = [100 * (text == favourite) for text in candidates.text]
            return {name: scores} if name else scores

    texts = ["tin, 锌矿, tin, 锌矿, copper, iron, lead, gold"]
    assert Partial(top_k=1, ranking=ranking).fit_predict(texts)[0] == [favourite]


@pytest.mark.parametrize("parent", OURS)
@pytest.mark.parametrize("method", ["weigh_words", "weigh_salience"])
@pytest.mark.parametrize("text", ["tin, zinc", "铁矿，锌矿"])
def test_a_subclasss_word_weights_count(parent, method, text):
    def prefer_the_second(self, words):
        return np.array([1e-9, 1e9])

    subclass = type("Partial", (parent,), {method: prefer_the_second})
    assert text.endswith(subclass(top_k=1).fit_predict([text])[0][0])


@pytest.mark.parametrize("parent", [*OURS, kw.base.BaseExtractor])
def test_evidence_without_a_weight_is_an_error(parent):
    broken = type("Broken", (parent,), {"score_candidates": lambda *_: {"mine": [1]}})
    with pytest.raises(ValueError, match=r"'mine'.*'score'"):
        broken().fit_predict(["tin"])


@pytest.mark.parametrize("parent", OURS)
def test_fit_streams_and_asks_the_model_about_no_document(parent, monkeypatch):
    class Unranked(parent):
        def score_candidates(self, candidates):
            raise AssertionError

    def texts():
        for number in range(20):
            gc.collect(0)
            assert sum(batch() is not None for batch in batches) <= 2
            yield f"crude oil, tin, zinc{number}"

    def read(self, sources):
        batch = really_read(self, sources)
        batches.append(weakref.ref(batch))
        return batch

    batches = []
    really_read = Reader.read
    monkeypatch.setattr(rows, "BATCH_SIZE", 1)
    monkeypatch.setattr(Reader, "read", read)
    assert "crude oil" in Unranked().fit(texts()).vocabulary_
    assert len(batches) == 20


def test_no_estimator_has_more_than_four_of_our_base_classes():
    for name in kw.__all__:
        bases = getattr(getattr(kw, name), "__mro__", ())[1:]
        assert (
            sum(base.__module__.startswith("sklearn_keywords") for base in bases) <= 4
        )
