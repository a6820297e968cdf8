import sys
from copy import deepcopy
from dataclasses import replace

import pytest
from numpy.testing import assert_array_equal

import sklearn_keywords as kw
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.languages import language as languages
from sklearn_keywords._text.languages.language import (
    LANGUAGES,
    Language,
    build_grammars,
)
from sklearn_keywords._text.languages.other.profiles import profiles, script_of


@pytest.fixture
def new_language(tmp_path, monkeypatch):
    """A language that changes one class and one weight of English."""
    folder = tmp_path / "klingon"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "language.toml").write_text(
        'inherits = "en"\nclasses.noun.places = "alone"'
    )
    (folder / "weights.json").write_text('{"tags": {"overlap": {"nested": -9}}}')
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "klingon", raising=False)
    return Language("tlh", len(LANGUAGES), "klingon")


def test_adding_a_language_changes_no_other(new_language, monkeypatch):
    before = build_grammars(None), deepcopy(LANGUAGES["en"].weights)
    fresh = {code: replace(each) for code, each in LANGUAGES.items()}
    monkeypatch.setattr(languages, "LANGUAGES", fresh | {"tlh": new_language})
    *others, own = build_grammars(None)
    assert own[c.NOUN] != others[0][c.NOUN]
    assert new_language.weights != before[1]
    assert_array_equal(others, before[0])
    assert fresh["en"].weights == before[1]


def test_a_language_keeps_what_it_does_not_override(new_language):
    english = LANGUAGES["en"].weights["tags"]["overlap"]
    assert new_language.weights["tags"]["overlap"] == english | {"nested": -9}
    assert new_language.classes[c.NOUN]["kept"]


def test_every_language_has_lists_in_its_own_script():
    assert {*profiles(), "en", "zh", "other"} == set(LANGUAGES)
    for profile in profiles().values():
        assert set(map(script_of, profile.classes)) == {profile.script}


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("zh-CN", "zh"),
        ("zh_Hant", "zh"),
        ("zh-Hant-TW", "zh"),
        ("pt-BR", "pt"),
        ("FR", "fr"),
        ("en_US.UTF-8", "en"),
        ("nb-NO", "no"),
    ],
)
def test_a_language_tag_names_its_language(tag, code):
    analyzer = kw.TextAnalyzer(language=tag).fit()
    assert analyzer.settings_ == kw.TextAnalyzer(language=code).fit().settings_
    assert analyzer.language == tag


@pytest.mark.parametrize("tag", ["xx-FR", "fr-", "", "fr en", None])
def test_a_wrong_language_tag_is_refused(tag):
    with pytest.raises(ValueError, match=r"'language'.*pt-BR"):
        kw.TextAnalyzer(language=tag).fit()
