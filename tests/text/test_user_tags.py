"""Tokens that come with the tags of another tool."""

import jieba.posseg
import pytest
from helpers import Rake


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
