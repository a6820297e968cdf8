import pickle

import numpy as np
import pytest
from sample import TEXTS
from sklearn.exceptions import NotFittedError

import sklearn_keywords as kw

NAMES = ["郗沐蘅", "澜途", "卓玛央宗"]


@pytest.fixture(scope="module")
def texts():
    """Words of the sample at random, with each name planted among them."""
    random = np.random.default_rng(0)
    words = [
        word
        for (each,) in kw.TextAnalyzer().transform(TEXTS)
        for word in each.words
        if not word.isascii()
    ]
    pieces = [list(random.choice(words, 30)) for _ in range(200)]
    for row in range(36):
        pieces[row].insert(random.integers(30), NAMES[row % 3])
    return list(map("".join, pieces))


def test_planted_names_are_found_and_kept_whole(texts):
    analyzer = kw.TextAnalyzer(learn_words=True)
    documents = analyzer.fit_transform(iter(texts))
    assert set(NAMES) <= set(analyzer.learned_words_)
    assert not {"电网", "储能"} & set(analyzer.learned_words_)
    assert all(NAMES[row % 3] in documents[row, 0].words for row in range(36))


def test_the_list_works_as_a_dictionary(texts, tmp_path):
    learner = kw.TextAnalyzer(learn_words=True).fit(texts)
    (tmp_path / "words").write_text("\n".join(learner.learned_words_), encoding="utf-8")
    one, other = (
        [each.words for (each,) in analyzer.transform(texts)]
        for analyzer in (learner, kw.TextAnalyzer(user_dict=tmp_path / "words"))
    )
    assert one == other


def test_an_extractor_learns_and_saves_them(texts):
    extractor = kw.TfidfKeywordExtractor(
        analyzer=kw.TextAnalyzer(learn_words=True)
    ).fit(texts)
    opened = pickle.loads(pickle.dumps(extractor))
    assert set(opened.analyzer_.learned_words_) >= set(NAMES)
    assert "卓玛央宗" in opened.predict(["我们采访卓玛央宗"])[0]


def test_nothing_to_learn():
    assert kw.TextAnalyzer(learn_words=True).fit(["tin", ""]).learned_words_ == []
    with pytest.raises(NotFittedError):
        kw.TextAnalyzer(learn_words=True).transform(["tin"])
