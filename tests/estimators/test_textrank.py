import networkx as nx
import numpy as np
import pytest

from sklearn_keywords import TextAnalyzer, TextRankExtractor
from sklearn_keywords._graph import words


def ranks(tokens, **options):
    extractor = TextRankExtractor(
        ranking="textbook", norm=None, tol=1e-12, max_iter=999, **options
    )
    extractor.set_params(vocabulary=sorted(set(tokens) - {"the"}))
    row = extractor.fit_transform([tokens]).toarray()[0]
    return dict(zip(extractor.get_feature_names_out(), row, strict=True))


@pytest.mark.parametrize("window_size", [2, 4])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_ranks_agree_with_networkx(window_size, weighted, directed):
    words = ["the", "the", *(f"w{i}" for i in range(12))]
    tokens = np.random.default_rng(0).choice(words, 150).tolist()
    graph = nx.DiGraph() if directed else nx.Graph()
    for i, word in enumerate(tokens):
        for other in tokens[i + 1 : i + window_size]:
            if "the" not in (word, other) and word != other:
                count = graph.get_edge_data(word, other, {"weight": 0})["weight"]
                graph.add_edge(word, other, weight=count * weighted + 1)
    expected = nx.pagerank(graph, 0.8, tol=1e-13, max_iter=999)
    found = ranks(
        tokens,
        damping=0.8,
        window_size=window_size,
        weighted=weighted,
        directed=directed,
    )
    assert found == pytest.approx({word: 12 * rank for word, rank in expected.items()})


def test_textbook_merges_adjacent_words_of_the_best_third():
    text = "copper wire, zinc, copper wire, tin, copper wire, nickel, cobalt"
    options = {"ranking": "textbook", "window_size": 2, "tol": 1e-12, "max_iter": 999}
    words = TextRankExtractor(analyzer=TextAnalyzer(max_phrase_length=1), **options)
    singles = words.fit([text]).extract([text])[0]
    assert {keyword.text for keyword in singles} == {"copper", "wire"}
    (merged,) = TextRankExtractor(**options).fit([text]).extract([text])[0]
    assert (merged.text, len(merged.spans)) == ("copper wire", 3)
    assert merged.score == pytest.approx(sum(keyword.score for keyword in singles))


def test_keywords_do_not_depend_on_the_corpus():
    text = ["Dust on solar panels cuts the output of a solar farm."]
    one, other = (
        TextRankExtractor().fit(corpus) for corpus in (text, ["dust", "farm"])
    )
    assert one.extract(text)[0] == other.extract(text)[0]


def test_too_many_edges_are_refused(monkeypatch):
    monkeypatch.setattr(words, "MAX_EDGES", 10)
    with pytest.raises(ValueError, match="limit of 10 edges"):
        TextRankExtractor().fit_transform([[f"w{i}" for i in range(20)]])
