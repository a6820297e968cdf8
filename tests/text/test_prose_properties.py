"""What holds for any text, however its signs fall."""

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import sklearn_keywords as kw

SIGNS = [
    *"$#@\\[]()*_`~<>&|\"'{}=!:/-;",
    *["$$", "**", "[a](", "<script>", "<style>", "<!--", "<![CDATA[", "<math>", "<rt>"],
    *["</p>", "<p>", "<textarea>", "<svg>", "&nbsp;", "\\emph{", "\\[", "\n", "\n\n"],
]
MARKUP = [
    *SIGNS,
    *[
        "</script>",
        "</math>",
        "</svg>",
        "]]>",
        "-->",
        "\n```",
        "\n```py\n",
        "\n~~~",
        "\r",
    ],
    *["<a href='x'>", "<?xml ", "</ruby>", "&#x0;", "&fjlig;", "&#99999;", "](a.md)"],
    *["x<y", "    ", "> ", "# ", " ", "é", "冰川", "tide", "-\n", "\0", "\ud800", "😀"],
    *["http://", "www.", ".com", "记者 ", "By ", "\\]", "\\cite{", "![", "[a]: ", "İ"],
]
SENTENCES = {
    "The dishwasher leaked, and the technician never came.": {
        "dishwasher",
        "technician",
    },
    "A glacier carved the valley.": {"glacier", "valley"},
    "空气，冰川，山谷。": {"空气", "冰川", "山谷"},
}

signs = st.lists(st.sampled_from(SIGNS), max_size=4).map("".join)
soup = st.lists(st.sampled_from(MARKUP), max_size=25).map("".join)
thorough = settings(max_examples=10 * settings.default.max_examples)


@pytest.fixture(scope="module")
def extractor():
    return kw.TextRankExtractor(top_k=None).fit(["tide"])


@thorough
@given(st.permutations(list(SENTENCES)), st.lists(signs, min_size=4, max_size=4))
def test_sentences_keep_their_words_among_stray_signs(sentences, strays):
    pieces = zip(strays, [*sentences, ""], strict=True)
    text = " ".join(piece for pair in pieces for piece in pair)
    assume("-->" not in text)  # that would close a real comment
    words = set(kw.TextAnalyzer(pos="all").transform([text])[0, 0].words)
    assert words >= set().union(*SENTENCES.values())


@thorough
@given(st.lists(soup, min_size=1, max_size=3))
@example(["<math><![CDATA[x<y]]></math>"])
@example(["<svg><![CDATA["])
def test_no_document_changes_anothers_result(extractor, texts):
    plain = "Dust on solar panels cuts their output."
    texts = [each for text in texts for each in (text, plain)]
    alone = [extractor.extract([text])[0] for text in texts]
    assert extractor.extract(texts).tolist() == alone


@thorough
@given(soup)
def test_every_span_lies_in_its_string(extractor, text):
    for keyword in extractor.extract([text])[0]:
        assert keyword.spans
        assert all(0 <= start < end <= len(text) for start, end in keyword.spans)
