"""What holds for any text at all."""

import copy
import html
import re
import unicodedata
from functools import cache

import numpy as np
import opencc
import pytest
from conftest import EXTRACTORS
from helpers import dense
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sample import KEYWORDS, TEXTS

import sklearn_keywords as kw
from sklearn_keywords._corpus import rows as reading
from sklearn_keywords._text.arrays.characters import is_invisible

# Random characters alone would hardly ever form a word, a phrase or an address.
PIECES = [
    *[
        "copper",
        "Copper",
        "COPPER",
        "wire",
        "wires",
        "the",
        "of",
        "and",
        "rising",
        "IT",
        "15",
        "C++",
        ".NET",
        "U.S.",
        "x",
    ],
    *[
        "电池",
        "電池",
        "寿命",
        "的",
        "青柚",
        "云盘",
        "T恤",
        "ＧＰＵ",
        "GPU",
        "《",
        "》",
        "。",
        "·",
        "é",
        "é",
        "ß",
        "İ",
        "ﬁ",
    ],
    *[
        "http://a.b",
        "a@b.org",
        "<b>",
        "&amp;",
        "&eacute;",
        "&#39;",
        "'s",
        "-",
        ".",
        ",",
        "'",
        "+",
        "#",
        "%",
    ],
    *" \n\r\t\0\u00ad\u200b\ufeff\ud800\u3000",
    *[" "] * 15,
]
texts = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(), max_size=3), max_size=25
).map("".join)
tokens = st.sampled_from(PIECES) | st.text(st.characters(), max_size=4)
corpora = st.lists(texts | st.none() | st.lists(tokens, max_size=4), max_size=5)
NAMES = [*EXTRACTORS, "taught ranker", "textbook", "lists"]
SIMPLIFY = opencc.OpenCC("t2s").convert


@cache
def fitted(name):
    if name == "taught ranker":
        return kw.KeywordRanker().fit(TEXTS, KEYWORDS)
    if name == "textbook":
        return kw.TextRankExtractor(ranking="textbook", top_k=None).fit(TEXTS)
    if name == "lists":
        analyzer = kw.TextAnalyzer(
            user_dict=["青柚云盘", "copper wire"], stop_words=["rising x"]
        )
        return kw.TextRankExtractor(analyzer=analyzer, seed_words=["电池"]).fit(TEXTS)
    return EXTRACTORS[name]().fit([*TEXTS, " ".join(PIECES)])


def normalise(text):
    """Fold what may differ between occurrences, without the library's own code."""
    text = re.sub(r"<b>|\{|\}", "", text)
    text = re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), text)
    text = "".join(char for char in text if not is_invisible(char))
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return SIMPLIFY("".join(filter(str.isalnum, text))).replace("s", "")


@pytest.mark.parametrize("name", NAMES)
@given(corpus=corpora)
def test_rows_stand_alone_and_are_finite(name, corpus):
    extractor = fitted(name)
    untouched = copy.deepcopy(corpus)
    keywords = extractor.extract(corpus)
    features = dense(extractor.transform(corpus))
    assert corpus == untouched
    assert len(keywords) == len(features) == len(corpus)
    assert np.isfinite(features).all()
    assert all(np.isfinite(keyword.score) for row in keywords for keyword in row)
    assert extractor.extract(corpus[::-1]).tolist() == keywords.tolist()[::-1]
    for row, document in enumerate(corpus):
        assert extractor.extract([document])[0] == keywords[row]
        assert_array_equal(dense(extractor.transform([document]))[0], features[row])


@pytest.mark.parametrize("name", NAMES)
@given(text=texts)
def test_spans_cut_out_their_keyword(name, text):
    for keyword in fitted(name).extract([text])[0]:
        assert keyword.spans
        assert keyword.text == " ".join(keyword.text.split())
        assert not any(map(is_invisible, keyword.text))
        for start, end in keyword.spans:
            assert normalise(text[start:end]) == normalise(keyword.text)


@given(corpus=corpora)
@example(corpus=["À𠀀", "À𠀀", ["À𠀀"]])  # two columns that are spelt alike
@example(corpus=["𠀀copper", ["𠀀copper"]])  # one column, cut in two ways
def test_fit_transform_is_fit_then_transform(make, corpus):
    corpus = [*corpus, "zinc"]
    extractor = make()
    features = dense(extractor.fit_transform(corpus))
    assert len(set(extractor.get_feature_names_out())) == features.shape[1]
    assert_array_equal(features, dense(extractor.transform(corpus)))
    assert_array_equal(
        features, dense(make().fit_transform(kw.TextAnalyzer().transform(corpus)))
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "BATCH_SIZE", 1)
        assert_array_equal(features, dense(make(n_jobs=2).fit_transform(corpus)))


@given(text=texts, words=st.lists(texts, max_size=3))
def test_any_list_of_words_works(text, words):
    analyzer = kw.TextAnalyzer(stop_words=words[:1], pos="all")
    options = {
        "seed_words": words,
        "allowed_keywords": words,
        "vocabulary": sorted({*words, "tin"}),
    }
    extractor = kw.TfidfKeywordExtractor(analyzer=analyzer, **options).fit(
        [text, "冰川 tin"]
    )
    assert all(keyword.spans for keyword in extractor.extract([text])[0])
    assert np.isfinite(extractor.transform([text]).data).all()


@given(text=texts)
def test_a_summary_is_cut_from_its_text(text):
    assert kw.TextRankSummarizer(1).fit_transform([text])[0, 0] in text


@given(text=texts)
def test_highlighting_adds_nothing_but_marks(text):
    page = kw.highlight(text, fitted("tfidf").extract([text])[0])._repr_html_()
    inner = re.sub("</?mark>", "", page[page.index(">") + 1 : -len("</div>")])
    assert "<" not in inner
    assert html.unescape(inner) == re.sub("[\0\ud800-\udfff]", "\ufffd", text)


@given(
    counts=st.lists(
        st.lists(st.just(0.0) | st.floats(1e-30, 1e9), min_size=3, max_size=3),
        min_size=1,
        max_size=4,
    ),
    n_components=st.integers(1, 9),
)
def test_topics_of_any_matrix_are_distributions(make_topics, counts, n_components):
    counts = [*counts, [1, 0, 0]]
    model = make_topics(n_components, output="topics", max_iter=10).fit(counts)
    for rows in (
        model.transform(counts),
        model.components_,
        model.partial_fit(counts).components_,
    ):
        assert rows.min() >= 0
        np.testing.assert_allclose(rows.sum(axis=1), 1)
