import pickle

import pytest
from sample import TEXTS
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from sklearn_keywords import TextAnalyzer, TfidfKeywordExtractor


def words(text, **settings):
    return TextAnalyzer(**settings).transform([text])[0, 0].words


def keywords(text, **settings):
    extractor = TfidfKeywordExtractor(top_k=None, analyzer=TextAnalyzer(**settings))
    return set(extractor.fit_predict([text])[0])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "dry wind Oslo 北京 建设 公园"),
        ({"pos": ["noun"]}, "wind Oslo 北京 建设 公园"),
        ({"pos": ["name"]}, "Oslo 北京"),
        ({"pos": ["ns"]}, "北京"),
        ({"pos": ["VERB"]}, "reached"),
        ({"builtin_stop_words": False}, "Various dry wind Oslo 北京 进行 建设 公园"),
        ({"stop_words": ["WIND", "公园"]}, "dry Oslo 北京 建设"),
        (
            {"pos": "all", "stop_words": ["the"]},
            "Various dry wind reached Oslo 北京 建设 公园",
        ),
    ],
)
def test_filters(settings, expected):
    text = "Various: the dry wind reached Oslo. 北京，进行建设，公园"
    assert words(text, **settings) == expected.split()


def test_phrase_length():
    text = "The crude oil price rose."
    assert keywords(text) == {"crude oil price"}
    assert keywords(text, max_phrase_length=1) == {"crude", "oil", "price"}
    assert "oil price" in keywords(text, max_phrase_length=2)


def test_other_languages():
    text = "Le café crème et la tarte tatin pour Élodie"
    found = keywords(text, language="other", stop_words=["le", "et", "la", "pour"])
    assert found == {
        "café crème",
        "tarte tatin",
        "Élodie",
        *["café", "crème", "tarte", "tatin"],
    }
    assert keywords("हिन्दी и Москва", stop_words=["и"]) == {"Москва", "हिन्दी"}


def test_both_segmenters_agree():
    text = "".join(TEXTS) + "青柚云盘支持离线同步"
    fast, slow = (
        words(text, segmenter=name, user_dict=["青柚云盘"])
        for name in ("rjieba", "jieba")
    )
    assert fast == slow
    assert "青柚云盘" in slow


def test_user_words_are_private():
    import rjieba

    text = "青柚云盘支持离线同步"
    assert "青柚云盘" in words(text, user_dict=["青柚云盘"])
    assert "青柚云盘" not in words(text) + rjieba.cut(text)


def test_a_user_word_does_not_break_up_others():
    assert words("产品和服务", user_dict=["和服"]) == ["产品", "服务"]


@pytest.mark.parametrize(
    "content",
    [
        "Delta Lake\n青柚云盘\niPhone 15",
        "\ufeffDELTA LAKE  \r\n\r\n 青柚云盘\r\niphone 15\r\n",
        "Delta Lake 50 nz\n青柚云盘 3\niPhone 15 20 n\n",
        "Delta Lake 50\r青柚云盘 nz\riPhone 15\t20",
    ],
)
def test_dictionary_files(tmp_path, content):
    path = tmp_path / "words.txt"
    path.write_bytes(content.encode())
    text = "青柚云盘把iPhone 15的日志迁到Delta Lake上"
    assert words(text, user_dict=path) == [
        "青柚云盘",
        "iPhone 15",
        "日志",
        "Delta Lake",
    ]


def test_stop_word_files(tmp_path):
    path = tmp_path / "stop.txt"
    path.write_bytes("\ufeffCopper \r\n\r\n冰川\r\n，\r\n".encode())
    assert words("copper, zinc, 冰川", stop_words=str(path)) == ["zinc"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("parameter", ["stop_words", "user_dict"])
def test_a_file_that_is_not_utf8(tmp_path, parameter, encoding):
    path = tmp_path / "words.txt"
    path.write_text("冰川\ncopper\n", encoding=encoding)
    with pytest.raises(ValueError, match=r"words\.txt.* is not UTF-8"):
        words("zinc", **{parameter: path})


def test_a_missing_file():
    with pytest.raises(FileNotFoundError, match="pass a list"):
        words("zinc", stop_words="english")


def test_analysed_documents_carry_their_settings(make):
    texts = ["青柚云盘支持离线同步", "青柚云盘很快"]
    pipeline = clone(
        make_pipeline(TextAnalyzer(user_dict=["青柚云盘"]), make(n_jobs=2))
    ).fit(texts)
    assert pipeline[-1].analyzer_.user_dict_ == ["青柚云盘"]
    assert (
        pipeline[-1].extract(texts).tolist()
        == pipeline[-1].extract(pipeline[0].transform(texts)).tolist()
    )
    assert "青柚" not in pipeline.predict(texts)[0]


def test_conflicting_settings_are_refused(make):
    documents = TextAnalyzer(max_phrase_length=2).transform(TEXTS)
    with pytest.raises(ValueError, match=r"conflict.*max_phrase_length"):
        make(analyzer=TextAnalyzer()).fit(documents)
    with pytest.raises(ValueError, match="conflict"):
        make().fit(TEXTS).predict(documents)


def test_analysed_documents_can_be_shuffled_mixed_and_pickled(make):
    extractor = make().fit(TEXTS)
    documents = pickle.loads(pickle.dumps(TextAnalyzer().transform(TEXTS)))
    expected = extractor.extract(TEXTS).tolist()
    assert extractor.extract(documents[::-2]).tolist() == expected[::-2]
    assert extractor.extract([documents[3, 0], None, TEXTS[0]]).tolist() == [
        expected[3],
        [],
        expected[0],
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "type 2 diabetes|vitamin d|iPhone 15 pro|区块链 userword",
            "type 2 diabetes|vitamin d|iPhone 15 pro|区块链",
        ),
        ("vitamin a|vitamin d", "vitamin a|vitamin d"),
        (
            "type 2 diabetes|Windows 11|云盘 5",
            "type 2 diabetes|Windows 11|Windows|云盘",
        ),
        ("Windows 11|machine learning", "Windows 11|machine learning"),
        ("Delta Lake nz|vitamin d n", "Delta Lake|vitamin d"),
        ("Delta Lake 9 brand|云盘 3 brand", "Delta Lake|云盘"),
    ],
)
def test_a_dictionary_is_judged_as_a_whole(tmp_path, lines, expected):
    path = tmp_path / "words.txt"
    path.write_text(lines.replace("|", "\n"), encoding="utf-8")
    assert TextAnalyzer(user_dict=path).fit().user_dict_ == sorted(expected.split("|"))


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_a_frequency_of_zero_splits_a_word(tmp_path, segmenter):
    path = tmp_path / "words.txt"
    path.write_text("今天天气 0\n", encoding="utf-8")
    assert words("今天天气", segmenter=segmenter, pos="all") == ["今天天气"]
    assert words("今天天气", segmenter=segmenter, pos="all", user_dict=path) == ["天气"]


@pytest.mark.parametrize(
    "tag",
    [
        "nrt",
        "nrfg",
        "ng",
        "vd",
        "vi",
        "ad",
        "z",
        "tg",
        "df",
        "m",
        "q",
        "mq",
        "r",
        "p",
        "c",
        "u",
        "uj",
        "e",
        "x",
        "eng",
        "l",
        "i",
        "j",
    ],
)
def test_jiebas_tags_are_accepted(tag):
    assert TextAnalyzer(pos=[tag]).fit().get_params()["pos"] == [tag]


def test_a_tag_chooses_its_class():
    assert words("克林顿和他访问北京", pos=["nrt"]) == ["克林顿"]


@pytest.mark.parametrize("parameter", ["stop_words", "allowed_keywords"])
def test_a_pipelines_memory_notices_an_edited_file(tmp_path, parameter):
    path = tmp_path / "words.txt"
    if parameter == "stop_words":
        steps = TextAnalyzer(stop_words=path), TfidfKeywordExtractor()
    else:
        steps = TfidfKeywordExtractor(allowed_keywords=path), "passthrough"
    pipeline = make_pipeline(*steps, memory=str(tmp_path / "cache"))
    columns = []
    for word in ("tin", "zinc"):
        path.write_text(word)
        columns += list(pipeline.fit(["tin, zinc"]).get_feature_names_out())
    assert columns == (
        ["zinc", "tin"] if parameter == "stop_words" else ["tin", "zinc"]
    )
