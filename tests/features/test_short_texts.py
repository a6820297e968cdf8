import pickle

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import sklearn_keywords as kw

TEXTS = ["The card is not working.", "电池没电了", "電腦很慢"] * 40 + [
    "My zebra, please"
]


def cells(extractor, text):
    row = extractor.transform([text])
    return dict(
        zip(extractor.get_feature_names_out()[row.indices], row.data, strict=True)
    )


def counter(**options):
    return kw.TfidfKeywordExtractor(use_idf=False, norm=None, **options)


def test_every_word_and_recurring_pair_is_a_column():
    extractor = counter().fit(TEXTS)
    assert cells(extractor, "not working") == {
        "not": 1,
        "working": 1,
        "not working": 0.5,
    }
    assert cells(extractor, "not. Working") == {"not": 1, "working": 1}
    assert cells(extractor, "my zebra") == {"my": 1, "zebra": 1}


def test_a_character_counts_in_every_word_that_holds_it():
    learnt = counter().fit(TEXTS)
    fixed = counter(vocabulary=["*电*"]).fit(TEXTS)
    for extractor in (learnt, fixed, pickle.loads(pickle.dumps(learnt))):
        assert cells(extractor, "電梯，电话") == {"*电*": pytest.approx(0.8)}


def test_word_order_can_be_learnt():
    texts = ["move euros to dollars", "move dollars to euros"] * 60
    model = make_pipeline(kw.TfidfKeywordExtractor(), LinearSVC())
    assert model.fit(texts, [0, 1] * 60).score(texts, [0, 1] * 60) == 1


@pytest.mark.parametrize(
    "limits", [{"min_df": 41}, {"max_df": 40}, {"max_features": 9}]
)
def test_limits_hold_for_pieces(limits):
    matrix = counter(**limits).fit_transform(TEXTS)
    documents = matrix.getnnz(axis=0)
    assert limits.get("min_df", 1) <= documents.min()
    assert documents.max() <= limits.get("max_df", len(TEXTS))
    assert len(documents) <= limits.get("max_features", np.inf)


@pytest.mark.parametrize("texts", [TEXTS[:30], [text * 30 for text in TEXTS]])
def test_few_or_long_texts_have_no_pieces(texts):
    assert not {"*电*", "is not"} & set(counter().fit(texts).get_feature_names_out())
