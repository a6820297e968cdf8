"""Tokens that come with the tags of another tool."""

import jieba.posseg
import pytest
from helpers import Rake

import sklearn_keywords as kw


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([("Time", "VB"), ("flies", "NNS"), (".", ".")], {"flies"}),
        (
            [("Time", "NOUN"), ("flies", "VERB"), ("a", "DET"), ("can", "NOUN")],
            {"Time", "can"},
        ),
        ([("冰川", "p"), ("，", "x"), ("突然", "n")], {"突然"}),
        ([jieba.posseg.pair("冰川", "NOUN")], {"冰川"}),
    ],
)
def test_the_users_tags_decide(extract, pairs, expected):
    assert set(extract(pairs)) == expected


def test_an_unknown_tag_is_named():
    with pytest.raises(ValueError, match="'A sentence' is no tag"):
        Rake().fit([[("Title", "A sentence")]])


def tagged(text):
    return [tuple(word.rsplit("/", 1)) for word in text.split()]


def keywords(row):
    return kw.TextRankExtractor().fit_predict([row])[0]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("real/JJ -/HYPH time/NN systems/NNS", "real-time systems"),
        ("real/ADJ -/PUNCT time/NOUN systems/NOUN", "real-time systems"),
        ("peer/NN -/HYPH to/IN -/HYPH peer/NN networks/NNS", "peer-to-peer networks"),
        ("glaciers/NNS -/: melting/VBG", "glaciers"),
        ("a/DT new/JJ glacier/NN", "glacier"),
        ("the/eng glacier/eng", "glacier"),
        ("the/ glacier/", "glacier"),
    ],
)
def test_tags_keep_what_plain_text_would_give(text, best):
    assert best in keywords(tagged(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("在/P 高原/NN 的/DEG 冰川/NN 。/PU", {"高原", "冰川"}),
        ("李明/PER 在/p 西藏/LOC ，/w 中科院/ORG", {"李明", "西藏", "中科院"}),
    ],
)
def test_chinese_tag_sets(text, expected):
    assert set(keywords(tagged(text))) == expected


@pytest.mark.parametrize("space", ["\n\n", "\n\n" + " " * 100])
def test_spacys_white_space(space):
    assert keywords([("tin", "NN"), (space, "_SP"), ("zinc", "NN")]) == ["tin", "zinc"]


def test_a_name_keeps_its_link():
    row = tagged("the/DT Bank/NNP of/IN England/NNP acted/VBD")
    assert "Bank of England" in keywords(row)


def test_a_possessive_joins_its_word():
    row = tagged("Crohn/NNP 's/POS disease/NN ./.") * 2
    assert "Crohn's disease" in keywords(row)
