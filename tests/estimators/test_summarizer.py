from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from sklearn_keywords import TextRankSummarizer
from sklearn_keywords._text.cutting.sentences import sentence_ends


def summary(text, n_sentences):
    return TextRankSummarizer(n_sentences).fit_transform([text])[0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Lee paid $4.50 in the U.S. on Monday.| It rained!| “Why?” he asked.",
        "他说：“冰川在融化。”|真的吗？|是的.|结果 很好",
        "A title\n|The price of crude\noil rose, according to a report by Mr. "
        "John\nSmith.| It fell.",
        "first message\n|second message",
        "做法：1. 切丝。|2. 翻炒。|It costs 12.| We paid.",
    ],
)
def test_sentences(text):
    pieces = text.split("|")
    assert sentence_ends("".join(pieces)) == np.cumsum(list(map(len, pieces))).tolist()


def test_agrees_with_networkx():
    random = np.random.default_rng(0)
    sentences = [
        [f"w{i}" for i in random.choice(40, random.integers(3, 9))] for _ in range(15)
    ]
    graph = nx.empty_graph(15)
    for (i, one), (j, other) in combinations(enumerate(sentences), 2):
        weight = len(set(one) & set(other)) / np.log((len(one) + 1) * (len(other) + 1))
        graph.add_edge(i, j, weight=weight)
    ranks = nx.pagerank(graph, tol=1e-12)
    texts = [" ".join(words) + "." for words in sentences]
    best = sorted(sorted(ranks, key=ranks.get)[-4:])
    assert summary(" ".join(texts), 4) == " ".join(texts[i] for i in best)


def test_order_and_spelling_are_kept():
    text = "天氣很好。ＧＰＵ集群需要電力。午飯吃了麵條。電力來自電網，電網連著GPU集群。"
    assert summary(text, 2) == "ＧＰＵ集群需要電力。電力來自電網，電網連著GPU集群。"
    assert summary(text, 99) == text


def test_a_repeated_sentence_is_taken_once():
    assert summary("Bees hum. " * 20_000 + "Rain falls.", 2) == "Bees hum. Rain falls."


def test_one_row_for_each_document():
    summarizer = TextRankSummarizer().set_output(transform="pandas")
    table = summarizer.fit_transform(iter(["", None, "...", "Bees hum"]))
    assert table["summary"].tolist() == ["", "", "", "Bees hum"]


def test_bad_parameters():
    with pytest.raises(ValueError, match="n_sentences"):
        summary("Bees hum.", 0)
