import pytest

from sklearn_keywords import Keyword, TextRankExtractor, highlight


@pytest.mark.parametrize(
    ("text", "keywords", "expected"),
    [
        ("Art starts with art.", ["art"], "[Art] starts with [art]."),
        (
            "crude\noil prices",
            ["crude oil", "oil prices", "oil"],
            "[crude\noil prices]",
        ),
        (
            "用C++和GPU做储能电站",
            ["C++", "gpu", "储能", "电站"],
            "用[C++]和[GPU]做[储能][电站]",
        ),
        ("a.b axb", ["a.b", "", "absent"], "[a.b] axb"),
    ],
)
def test_marks(text, keywords, expected):
    assert repr(highlight(text, keywords)) == expected


def test_spans_cover_other_spellings():
    text = "The battery failed, like all batteries."
    keywords = TextRankExtractor().fit([text]).extract([text])[0]
    assert (
        repr(highlight(text, keywords)) == "The [battery] failed, like all [batteries]."
    )


def test_text_stays_text():
    page = highlight("<script>amp</script> & <b>", ["<b>", "amp", "mark"])._repr_html_()
    assert (
        "&lt;script&gt;<mark>amp</mark>&lt;/script&gt; &amp; <mark>&lt;b&gt;</mark>"
        in page
    )


@pytest.mark.parametrize(
    "keywords", ["tin", [["tin"]], [Keyword("tin", 1.0, [(5, 8)])]]
)
def test_bad_keywords(keywords):
    with pytest.raises(ValueError, match=r"keywords|spans"):
        highlight("tin", keywords)
