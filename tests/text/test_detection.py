"""Documents in other languages than Chinese and English."""

import pytest

import sklearn_keywords as kw
from sklearn_keywords._text.languages.language import LANGUAGES

# The text, keywords that it must give, and keywords that it must not.
CASES = [
    (
        "La capsule est prête, et le lancement a réussi.",
        "capsule|lancement",
        "La capsule est prête|le lancement|est",
    ),
    ("L'eau de la ville est polluée par l'usine.", "eau|usine", "L'eau|l'usine"),
    ("会議を開催しました", "会議|開催", "会議を|しました"),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    assert not keywords & set(absent.split("|"))


@pytest.mark.parametrize("language", ["auto", "fr"])
def test_another_languages_forms_are_one_keyword_in_every_list(language):
    texts = ["Les capsules sont dans la mer, et une capsule est avec nous.", "The port"]
    texts = texts[: 1 + (language == "auto")]
    analyzer = kw.TextAnalyzer(language=language, stop_words=["mers"])
    extractor = kw.TfidfKeywordExtractor(
        analyzer=analyzer, vocabulary=["capsule", "porte"], use_idf=False, norm=None
    )
    assert [
        (each.text, len(each.spans)) for each in extractor.fit(texts).extract(texts)[0]
    ] == [("capsules", 2)]
    assert (
        extractor.transform(texts).toarray().tolist() == [[2, 0], [0, 0]][: len(texts)]
    )
    allowed = kw.TextRankExtractor(
        analyzer=analyzer, allowed_keywords=["capsule", "porte"]
    )
    assert allowed.fit_predict(texts).tolist() == [["capsules"], []][: len(texts)]


@pytest.mark.parametrize(
    "text",
    [
        "Leonardo da Vinci",
        "de facto standard",
        "Los Angeles en route",
        "我的の小店很好",
    ],
)
def test_a_few_foreign_words_change_no_language(text):
    auto, fixed = (
        kw.TextAnalyzer(language=each).transform([text])[0, 0].words
        for each in ("auto", "en")
    )
    assert auto == fixed


def test_every_stop_list_is_offered():
    import stopwordsiso

    assert set(stopwordsiso.langs()) | {"other"} == set(LANGUAGES)
