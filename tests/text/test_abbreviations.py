import pytest
from sklearn.pipeline import make_pipeline

import sklearn_keywords as kw

TEXT = "A support vector machine (SVM) separates classes. The SVM kernel is slow."


def spellings(text, short):
    """Return how the keyword that covers the last `short` is spelt in the text."""
    model = kw.TextRankExtractor(top_k=None).fit([text])
    start = text.rindex(short)
    return {
        text[slice(*span)]
        for keyword in model.extract([text])[0]
        if (start, start + len(short)) in keyword.spans
        for span in keyword.spans
    }


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("A {1} ({0}) separates classes.", "SVM", "support vector machine"),
        ("An {0} ({1}) separates classes.", "SVM", "support vector machine"),
        ("We train {1} ({0}).", "CNNs", "convolutional neural networks"),
        ("It is the {1} ({0}).", "WHO", "World Health Organization"),
        ("We measure the {1} ({0}).", "QoS", "quality of service"),
        ("We took an {1} ({0}).", "EEG", "electroencephalogram"),
        ("It is a {1} ({0}).", "SSS", "solid state storage"),
        ("本文采用{1}（{0}）。", "SVM", "支持向量机"),
        ("利用{1}({0})识别图像。", "CNN", "卷积神经网络"),
        ("{0}（{1}）增长了。", "GDP", "国内生产总值"),
    ],
)
def test_a_defined_abbreviation_is_its_long_form(text, short, long):
    text = text.format(short, long) + f" {short}."
    assert spellings(text, short) == {short, long}


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("We tried a linear model (SVM).", "SVM"),
        ("Prices in Canada (CAD) rose.", "CAD"),
        ("The SVM (see very many papers) won.", "SVM"),
        ("Machine learning (ML) and maximum likelihood (ML) differ.", "ML"),
        ("改进支持向量机（SVM）。", "SVM"),
        ("基于角色的访问控制（RBAC）。", "RBAC"),
        ("GDP（按现价算）增长了。", "GDP"),
    ],
)
def test_a_doubtful_one_stays_apart(text, short):
    assert spellings(f"{text} {short}.", short) == {short}


def test_the_merge_holds_in_its_own_document_only():
    model = kw.TextRankExtractor().fit([TEXT])
    texts = [TEXT, "The SVM is a support vector machine."]
    defined, other = model.predict(texts)
    assert "SVM" not in defined
    assert {"SVM", "support vector machine"} <= set(other)


def test_columns_do_not_depend_on_it():
    names = ["svm", "vector", "svm kernel", "support vector machine"]
    model = make_pipeline(kw.TextAnalyzer(), kw.TfidfKeywordExtractor(vocabulary=names))
    undefined = TEXT.replace("(SVM)", ", SVM,")
    cells = model.fit_transform([TEXT, undefined]).toarray()
    assert cells.all()
    assert cells[0] == pytest.approx(cells[1])


def test_a_learnt_column_has_the_key_of_its_name():
    model = kw.TfidfKeywordExtractor().fit([TEXT, TEXT])
    assert model.transform(["SVM kernel"])[0, model.vocabulary_["svm kernel"]] > 0


def test_an_allowed_abbreviation_is_found():
    model = kw.TextRankExtractor(allowed_keywords=["SVM"]).fit([TEXT])
    table = kw.keyword_table(model, [TEXT])
    assert (table["term"], table["count"].tolist()) == (["SVM"], [3])
