from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from persistence.saved_models.write import TEXTS as ARTICLES
from sample import TEXTS

import sklearn_keywords as kw

FOUR = (
    kw.TextRankExtractor,
    kw.TfidfKeywordExtractor,
    kw.PLSATransformer,
    kw.LDAKeywordExtractor,
)


def test_scores_lie_between_0_and_1_and_min_score_cuts_them(make):
    extractor = make().fit(TEXTS)
    found = extractor.extract(TEXTS)
    scores = [each.score for row in found for each in row]
    assert 0 < min(scores) < max(scores) < 1
    limit = np.median(scores)
    expected = [[each.text for each in row if each.score >= limit] for row in found]
    assert extractor.set_params(min_score=limit).predict(TEXTS).tolist() == expected


def test_a_subject_outscores_the_best_of_a_text_that_has_none():
    texts = [
        "Solar panels\nDust on solar panels. Rain washes solar panels.",
        "It was a way, a day, a part and a use.",
    ]
    subject, none = kw.TextRankExtractor().fit(texts).extract(texts)
    assert subject[0].score > none[0].score


def test_with_an_infinite_penalty_no_keywords_overlap(make):
    texts = [
        *ARTICLES[20:30],
        "锂电池很贵，电池很重",
        "crude oil prices, crude oil, oil prices",
    ]
    for row in make(overlap_penalty=float("inf"), top_k=None).fit(texts).extract(texts):
        assert row
        for one, other in permutations(row, 2):
            assert one.text.isascii() or one.text not in other.text
            assert not any(
                a < d and c < b for a, b in one.spans for c, d in other.spans
            )


@pytest.mark.parametrize("model", FOUR)
def test_the_first_five_seldom_hold_one_inside_another(model):
    lists = model(top_k=5).fit_predict(ARTICLES[24:48])
    nested = [any(a in b for a, b in permutations(row, 2)) for row in lists]
    assert np.mean(nested) <= 0.2


def test_a_longer_list_starts_with_the_shorter(make):
    extractor = make().fit(ARTICLES)
    ten = extractor.predict(ARTICLES)
    assert extractor.set_params(top_k=3).predict(ARTICLES).tolist() == [
        row[:3] for row in ten
    ]


@pytest.mark.parametrize("model", FOUR)
def test_the_name_of_a_headline_is_among_the_first_five(model):
    phrases = (
        "goat cheese, olive oil, orange juice, crude oil prices, solar panels, wind "
        "farms. " * 3
    )
    text = "A day with Quill\n" + phrases + "So said Quill. " * 5
    assert "Quill" in model(top_k=5).fit_predict([text])[0]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_walk_agrees_with_networkx(weighted, directed):
    terms = ["crude oil", "tin", "green tea", "zinc", "cobalt"]
    order = [*np.random.default_rng(0).choice(5, 30), *range(5), 0]
    extractor = kw.TextRankExtractor(
        damping=0.7,
        window_size=3,
        weighted=weighted,
        directed=directed,
        tol=1e-12,
        max_iter=999,
    )
    text = [", ".join(terms[i] for i in order)]
    (candidates,) = extractor.fit(text).stream(
        text, lambda batch: extractor.words(batch).candidates
    )
    graph = nx.DiGraph() if directed else nx.Graph()
    for place, one in enumerate(terms[i] for i in order):
        for step, other in enumerate(terms[i] for i in order[place + 1 : place + 3]):
            if one != other and not (step and " " in terms[order[place + 1]]):
                count = graph.get_edge_data(one, other, {"weight": 0})["weight"]
                graph.add_edge(one, other, weight=count * weighted + 1)
    prior = np.exp(candidates.log_prior) / np.exp(candidates.log_prior).sum()
    ranks = nx.pagerank(
        graph, 0.7, dict(zip(candidates.text, prior, strict=True)), 999, 1e-13
    )
    assert_allclose(
        prior * np.exp(candidates.scores["walk"]),
        [ranks[each] for each in candidates.text],
        rtol=1e-6,
    )


def test_no_damping_is_no_model_and_more_changes_the_lists():
    def lists(**params):
        return kw.TextRankExtractor(**params).fit_predict(ARTICLES).tolist()

    assert lists(damping=0) == lists(model_weight=0) != lists() != lists(window_size=2)


@pytest.mark.parametrize(
    "extractor", [kw.TfidfKeywordExtractor, kw.LDAKeywordExtractor]
)
def test_the_corpus_sinks_boilerplate(extractor):
    texts = [f"{text}\nAcme Daily Press, Acme Daily Press" for text in ARTICLES[:24]]

    def n_found(**params):
        return sum(
            "Acme Daily Press" in row
            for row in extractor(top_k=5, **params).fit_predict(texts)
        )

    assert n_found() == 0 < n_found(model_weight=0)


@pytest.mark.parametrize("model", FOUR)
def test_a_corpuss_subject_is_no_boilerplate(model):
    """Both are in every document, but only the footer's neighbours stay the same."""
    texts = [
        text.replace(" the ", " the staff at Quillon and the ", 1).replace(
            " a ", " Quillon with a "
        )
        + f"\nQuillon said it of {text.split()[-1]}\nCopyright {year} Acme Press"
        for year, text in enumerate(ARTICLES[:24], 2001)
    ]
    extractor = model().fit(texts)
    assert sum("Quillon" in row for row in extractor.predict(texts)) >= 20
    assert kw.top_keywords(extractor, texts)["term"][0] == "quillon"


def test_copies_of_a_document_are_no_boilerplate():
    texts = [ARTICLES[0]] * 20 + ARTICLES[1:5]
    model = kw.TfidfKeywordExtractor().fit(texts)
    assert model.extract(texts[:1])[0][0].score > 0.3


def test_a_document_does_not_vouch_for_itself():
    text = ["Tidal lagoons store tidal power. Lagoon walls are long."]
    seen, unseen = (
        next(
            iter(
                model.stream(
                    text,
                    lambda batch, m=model: m.words(batch).candidates.scores,
                )
            )
        )
        for model in (
            kw.TfidfKeywordExtractor().fit(TEXTS[:6] + more) for more in (text, ["tin"])
        )
    )
    for name in seen:
        assert_array_equal(seen[name], unseen[name], name)


def test_a_stream_ranks_as_one_fit_does():
    stream = kw.TfidfKeywordExtractor()
    for start in range(0, len(ARTICLES), 10):
        stream.partial_fit(ARTICLES[start : start + 10])
    assert (
        stream.extract(ARTICLES).tolist()
        == kw.TfidfKeywordExtractor().fit(ARTICLES).extract(ARTICLES).tolist()
    )
