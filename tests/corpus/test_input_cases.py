"""Faults that keyword tools are known for, each with its right result."""

import re
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import dense
from numpy.testing import assert_array_equal
from sample import TEXTS

import sklearn_keywords as kw
from sklearn_keywords import TextAnalyzer
from sklearn_keywords._corpus import rows


@pytest.fixture
def extract(make):
    def run(text, **settings):
        extractor = make(top_k=200, analyzer=TextAnalyzer(**settings)).fit([text])
        return {keyword.text: keyword.spans for keyword in extractor.extract([text])[0]}

    return run


# The text, keywords that it must give, and keywords that it must not.
CASES = [
    ("这家T恤厂商计划在A股上市", "T恤|A股", "恤|股"),
    ("这款t恤配了sim卡和U盘", "t恤|sim卡|U盘", "sim"),
    ("她在Zürich学做crème", "Zürich|crème", "rich|me"),
    (
        "We ported C++ and C# tools to .NET and Node.js.",
        "C++|C#|.NET|Node.js",
        "NET|js|Node",
    ),
    ("后端从.NET迁到Node.js，内核用C++", ".NET|Node.js|C++", "NET|js"),
    (
        "GPT-4 wrote about COVID-19 in the U.S. and AT&T.",
        "GPT-4|COVID-19|U.S.|AT&T",
        "GPT|COVID",
    ),
    (
        "Workers fixed the roof. Garden tools rusted.",
        "roof|Garden tools",
        "roof Garden",
    ),
    (
        "Workers fixed the roof.Garden tools rusted.",
        "roof|Garden tools",
        "roof.Garden tools",
    ),
    ("他买了苹果。手机没电了", "苹果|手机", "苹果手机|苹果。手机"),
    ("苹果\n手机没电了", "苹果|手机", "苹果 手机"),
    ("Garden tools\nRoof tiles are cheap.", "Garden tools|Roof tiles", "tools Roof"),
    ("Garden Tools\nroof tiles are cheap.", "Garden Tools|roof tiles", "Tools roof"),
    ("garden tools\n\nroof tiles", "garden tools|roof tiles", "tools roof"),
    ("the price of crude\noil rose", "crude oil", "oil"),
    ("the price of crude\r\noil rose", "crude oil", "oil"),
    ("Clean the filter of the pump.", "filter|pump", "filter pump"),
    ("New maps bring news.", "maps|news", "new|map"),
    (
        "The fire spread. The system failed. The bill passed. Interest rose.",
        "system|bill|Interest",
        "",
    ),
    ("A fire destroyed the barn.", "fire|barn", ""),
    ("The US gave money to the WHO for IT, and it helped us.", "US|WHO|IT", "it|us"),
    ("THIS IS IT FOR US AND THE GLACIER", "GLACIER", "IT|US"),
    ("She moved from New York to the Bank of England.", "New York", "York"),
    ("无法登录，提示密码错误", "密码错误|登录", "无法"),
    ("iPhone 15 不能充电", "iPhone 15|充电", "15"),
    ("他读完了《百年孤独》和《我与地坛》", "百年孤独|我与地坛", "地坛"),
    ("The caf&eacute; isn&#39;t in the company&#39;s guide.", "café|guide", "caf|isn"),
    ("The ﬁlter of the tur-\nbine", "ﬁlter", "tur|bine"),
    ("glacier\0valley, \ud800 river", "glacier|valley|river", ""),
    ("冰川\0山谷，\udc00河流", "冰川|山谷|河流", ""),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(make, extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    unwanted = set(absent.split("|"))
    if isinstance(make(), kw.KeywordRanker):  # it may learn to want a phrase's words
        unwanted -= set(re.split("[ |]", present))
    assert not keywords & unwanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tide tables: https://example.org/sea/north?day=3 or desk@example.org",
            ["Tide tables"],
        ),
        ("Tides (see www.example.org/sea, example.com or ftp://a.b/c_d).", ["Tides"]),
        ("价格&nbsp;上涨&amp;回落<br>", ["价格", "上涨", "回落"]),
        ("冰川&nbsp&nbsp山谷http://example.org/a，河流", ["冰川", "山谷", "河流"]),
        ('<p class="lead">Tides</p><script>var moon</script><!-- sun -->', ["Tides"]),
        (
            "Fresh bread -- warm soup ?!... cold cider 🙂🙂",
            ["Fresh bread", "warm soup", "cold cider"],
        ),
        ("copper and zinc", ["copper", "zinc"]),
        ("Copper, on March 3rd, 2031-04-05, at 9:30, up 12.5% to $4,800", ["Copper"]),
        ("芯片，2031年4月5日，三月，4800万，12.5%", ["芯片"]),
        ("if copper < zinc and tin > nickel", ["copper", "zinc", "tin", "nickel"]),
    ],
)
@pytest.mark.needs("ranking")
def test_nothing_but(extract, text, expected):
    assert sorted(extract(text)) == sorted(expected)


def test_numbers_are_no_keywords(extract):
    keywords = extract("2031年营收4800万，增长12.5%，主要来自H200芯片")
    assert keywords.keys() >= {"H200", "芯片"}
    assert not any(
        char.isdigit() for keyword in keywords for char in keyword.replace("H200", "")
    )


@pytest.mark.parametrize(
    ("messy", "clean"),
    [
        ("tur\u00adbine blades", "turbine blades"),
        ("电\u200b池寿命", "电池寿命"),
        ("\ufeffturbine blades", "turbine blades"),
        ("turbine\u00a0blades", "turbine blades"),
        ("turbine\u3000blades", "turbine blades"),
        ("turbine  \u200eblades\u2060", "turbine blades"),
        (unicodedata.normalize("NFD", "她在Zürich学做crème"), "她在Zürich学做crème"),
        ("Oil\r\n\r\nThe price of crude\r\noil", "Oil\n\nThe price of crude\noil"),
    ],
)
def test_messy_text_reads_as_clean(extract, messy, clean):
    assert list(extract(messy)) == list(extract(clean))


def test_widths_are_one_keyword(extract):
    keywords = extract("ＧＰＵ集群和GPU集群都接入５Ｇ")
    assert keywords["ＧＰＵ集群"] == [(0, 5), (6, 11)]
    assert "５Ｇ" in keywords
    assert "GPU集群" not in keywords


def test_plurals_are_one_keyword(extract):
    keywords = extract("The battery failed. Spare batteries arrived.")
    assert keywords["battery"] == [(4, 11), (26, 35)]
    assert "batteries" not in keywords


def test_traditional_reads_as_simplified(extract):
    traditional = extract("我們的電腦連不上網絡")
    simplified = extract("我们的电脑连不上网络")
    assert list(traditional.values()) == list(simplified.values())
    assert traditional.keys() >= {"電腦", "網絡"}


def test_user_words_stay_whole(extract):
    keywords = extract("团队把日志迁到Delta Lake上", user_dict=["Delta Lake"])
    assert "Delta Lake" in keywords
    assert "Lake" not in keywords
    keywords = extract("RAID阵列为AI训练提供存储", user_dict=["AI"])
    assert (keywords["RAID"], keywords["AI"]) == ([(0, 4)], [(7, 9)])
    assert "青柚雲盤" in extract("青柚雲盤支持離線同步", user_dict=["青柚云盘"])
    assert "state of the art" in extract(
        "the state of the art", user_dict=["State of the Art"]
    )


@pytest.mark.needs("ranking")
def test_stop_phrases(extract):
    text = "The annual report praises annual rainfall."
    assert list(extract(text, stop_words=["annual report"])) == ["annual rainfall"]
    assert list(extract("人工智能，芯片", stop_words=["人工智能"])) == ["芯片"]


@pytest.mark.parametrize(
    "text", ["plum. pear. lime. kiwi.", "fig. pomegranate. rice. kumquat."]
)
def test_ties_go_to_the_first(extract, text):
    assert list(extract(text)) == text.replace(".", "").split()


@pytest.mark.filterwarnings("error")
def test_empty_rows(make):
    rows = ["", " \n", "the of", None, float("nan"), pd.NA, "glacier", "冰川"]
    extractor = make().fit(rows)
    assert extractor.predict(rows).tolist() == [[]] * 6 + [["glacier"], ["冰川"]]
    assert np.isfinite(dense(extractor.transform(rows))).all()
    assert extractor.predict(pd.DataFrame({"text": [np.nan] * 2})).tolist() == [[], []]
    assert extractor.predict([]).shape == (0,)
    assert extractor.transform([]).shape == (0, len(extractor.get_feature_names_out()))
    with pytest.raises(ValueError, match=r"no word for the topics|no column"):
        make().fit_transform(rows[:6])


def test_empty_rows_change_no_other(make):
    plain = make().fit(TEXTS)
    padded = make().fit(["", *TEXTS, None, "the of"])
    assert plain.extract(TEXTS).tolist() == padded.extract(TEXTS).tolist()


def test_a_word_in_every_document_is_still_a_keyword(make):
    extractor = make().fit(["glacier", "glacier", "glacier"])
    assert extractor.extract(["glacier"])[0][0].score > 0
    assert dense(extractor.transform(["glacier"])).max() > 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("glacier " * 100_000, "glacier"),
        ("冰川" * 100_000, "冰川"),
        ("x" * 200_000 + " glacier", "glacier"),
        ("<a " * 50_000 + "a.com@" * 50_000 + " glacier", "glacier"),
        (" ".join(f"w{i}." for i in range(45_000)) + " glacier." * 5000, "glacier"),
    ],
    ids=["repeated", "unbroken", "one word", "markup", "late"],
)
def test_long_documents(make, text, expected):
    assert expected in make(top_k=3).fit(TEXTS).predict([text])[0]


def test_too_long_a_document_is_refused(make):
    with pytest.raises(ValueError, match=r"Row 1 .* limit"):
        make().fit(["glacier", " " * (rows.MAX_DOCUMENT_LENGTH + 1)])


@pytest.mark.parametrize(
    "container",
    [
        tuple,
        iter,
        np.array,
        pa.array,
        pl.Series,
        lambda texts: np.array(texts, object)[:, None],
        lambda texts: [[text] for text in texts],
        lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
        lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
        lambda texts: pd.Series(texts, dtype="category"),
        lambda texts: pd.DataFrame({"text": texts}),
        lambda texts: pl.DataFrame({"text": texts}),
        lambda texts: pa.table({"text": texts}),
        lambda texts: TextAnalyzer().transform(texts),
    ],
)
def test_containers(make, container):
    assert (
        make().fit_predict(container(TEXTS)).tolist()
        == make().fit_predict(TEXTS).tolist()
    )
    assert_array_equal(
        dense(make().fit_transform(container(TEXTS))),
        dense(make().fit_transform(TEXTS)),
    )


@pytest.mark.needs("ranking")
def test_token_lists_keep_their_cuts(make):
    rows = [
        ["青柚云盘", "支持", "，", "离线同步"],
        ["New York", "has", "C++", "jobs", "."],
        [],
    ]
    extractor = make(top_k=50).fit(rows)
    chinese, english, empty = extractor.extract(rows)
    assert {keyword.text for keyword in chinese} == {
        "青柚云盘",
        "支持",
        "青柚云盘支持",
        "离线同步",
    }
    assert {keyword.text for keyword in english} == {"New York", "C++ jobs", "C++"}
    assert [keyword.spans for keyword in chinese + english + empty] == [[]] * 7


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ("one string", r"pass \[X\]"),
        (["fine", b"bytes"], "Row 1.*Decode"),
        (["fine", 7], "Row 1.*int"),
        ([["fine"], ["token", 7]], "Row 1.*token"),
        ([("Title", "A long body. " * 9)], "join them"),
        ([("Title", "The pump has failed.")], "join them"),
        ([("标题", "水泵坏了，需要更换")], "join them"),
        ({"a": "text"}, "not a dict"),
        (None, "not a NoneType"),
        (pd.DataFrame({"a": ["x"], "b": ["y"]}), "one column"),
        (pd.DataFrame({"a": [None, "x"], "b": [None, "y"]}), "one column"),
        (iter([]), "exhausted"),
    ],
)
def test_bad_input_leaves_the_earlier_fit(make, X, message):
    extractor = make().fit(TEXTS)
    before = extractor.extract(TEXTS).tolist()
    for fit in (extractor.fit, getattr(extractor, "partial_fit", extractor.fit)):
        with pytest.raises(ValueError, match=message):
            fit(X)
    assert extractor.extract(TEXTS).tolist() == before


BAD_VALUES = [
    ("damping", 1.5),
    ("damping", float("nan")),
    ("window_size", 1),
    ("window_size", 10**6),
    ("n_components", 0),
    ("n_components", 2.5),
    ("solver", "gibbs"),
    ("doc_topic_prior", 0),
    ("idf", "bm25"),
    ("ranking", "best"),
    ("min_df", 1.5),
    ("vocabulary", "copper"),
    ("seed_words", [1]),
    ("analyzer", "word"),
    ("analyzer__language", "french"),
    ("analyzer__ignore", ["("]),
    ("analyzer__pos", ["gerund"]),
    ("analyzer__segmenter", "pkuseg"),
]


def test_bad_parameters_leave_the_earlier_fit(make):
    for name, value in BAD_VALUES:
        if name.partition("__")[0] in make().get_params():
            extractor = make().fit(TEXTS)
            before = extractor.extract(TEXTS).tolist()
            with pytest.raises(ValueError, match=name.rpartition("__")[2]):
                extractor.set_params(**{name: value}).fit(TEXTS)
            assert extractor.extract(TEXTS).tolist() == before


@pytest.mark.parametrize("y", [["a;b", "c"], [0, 1], [["a"], [1]], [["a"]]])
def test_bad_gold(make, y):
    if hasattr(make(), "perplexity") and not isinstance(y[0], list):
        pytest.skip("a topic model takes these for class labels")
    with pytest.raises(ValueError, match=r"list of keywords|one list for each"):
        make().fit(TEXTS).score(TEXTS[:2], y)


def test_counts_are_exact_beyond_single_precision():
    counter = kw.TfidfKeywordExtractor(use_idf=False, norm=None, vocabulary=["X"])
    assert counter.fit(["X"]).transform(["X," * (2**24 + 3)]).sum() == 2**24 + 3
