"""Mappings as lists of words."""

from collections import Counter

import pytest

import sklearn_keywords as kw

PARAMETERS = [
    "allowed_keywords",
    "seed_words",
    "analyzer__stop_words",
    "analyzer__user_dict",
]
TEXTS = ["The kernel of an SVM"]


def keywords(parameter, words):
    extractor = kw.TextRankExtractor().set_params(**{parameter: words}).fit(TEXTS)
    return extractor.extract(TEXTS)[0]


@pytest.mark.parametrize("parameter", PARAMETERS)
@pytest.mark.parametrize("value", ["support vector machine", ["svms", "SVC"]])
def test_a_mapping_to_other_words_is_refused(parameter, value):
    with pytest.raises(ValueError, match=r"maps 'SVM' to .*synonyms"):
        keywords(parameter, {"SVM": value})


@pytest.mark.parametrize("parameter", PARAMETERS)
@pytest.mark.parametrize("words", [Counter(["SVM"]), {"SVM": 0.5}, {"SVM": None}])
def test_any_other_mapping_is_its_keys(parameter, words):
    assert keywords(parameter, words) == keywords(parameter, ["SVM"])
