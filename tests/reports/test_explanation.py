import numpy as np
import pytest
from numpy.testing import assert_allclose
from sample import TEXTS
from scipy.special import logit
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw


def parts_of(table):
    return {k: v for k, v in table.items() if k not in ("keyword", "rank", "score")}


@pytest.mark.parametrize("text", [TEXTS[0], TEXTS[6]])
def test_the_parts_add_up_to_the_scores_of_extract(make, text):
    extractor = make(top_k=4).fit(TEXTS)
    table = kw.explain_keywords(extractor, text)
    keywords = extractor.extract([text])[0]
    assert table["keyword"][:4] == [each.text for each in keywords]
    assert table["rank"].tolist() == [1, 2, 3, 4] + [0] * (len(table["rank"]) - 4)
    assert_allclose(table["score"][:4], [each.score for each in keywords])
    # Within one document, the logit of a score is a linear function of the log score.
    totals = sum(parts_of(table).values())
    assert np.corrcoef(totals, logit(table["score"]))[0, 1] > 1 - 1e-9


def test_a_seed_is_a_part_of_its_own():
    extractor = kw.TextRankExtractor(seed_words=["zinc"], seed_weight=np.e)
    pipeline = make_pipeline(kw.TextAnalyzer(), extractor).fit(["tin"])
    table = kw.explain_keywords(pipeline, "tin, zinc")
    assert dict(
        zip(table["keyword"], table["seed_words"], strict=True)
    ) == pytest.approx(
        {
            "tin": 0,
            "zinc": 1,
        }
    )


def test_a_text_without_candidates_gives_an_empty_table(make):
    table = kw.explain_keywords(make().fit(TEXTS), "")
    assert {len(column) for column in table.values()} == {0}


def test_the_textbook_has_no_parts():
    with pytest.raises(ValueError, match="textbook"):
        kw.explain_keywords(kw.TextRankExtractor(ranking="textbook").fit(TEXTS), "tin")
