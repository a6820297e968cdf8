"""Terms that stay whole, and noise that is no keyword."""

import pytest

import sklearn_keywords as kw


def keywords(text, **params):
    return kw.TextRankExtractor(**params).fit_predict([text])[0]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("5-羟色胺影响睡眠，5-羟色胺不足。", "5-羟色胺"),
        ("测定α-淀粉酶的活性", "α-淀粉酶"),
        ("胡萝卜富含β-胡萝卜素。", "β-胡萝卜素"),
        ("患者对5-氟尿嘧啶很敏感", "5-氟尿嘧啶"),
        ("1-概述", "概述"),
        ("Why is __init__ called twice?", "__init__"),
        ("What is __init_subclass__ for?", "__init_subclass__"),
        ("为什么__new__没有返回值", "__new__"),
        ("It is a __solar panel__.", "solar panel"),
        ("How to sort a std::vector?", "std::vector"),
        ("What is boost::asio::io_context for?", "boost::asio::io_context"),
        ("solar<c> panels</c>", "solar panels"),
        ("solar<00:00:01.000><c> panels</c>", "solar panels"),
        ("the<c.colorE5E5E5> solar</c><c.a.b> panels</c>", "solar panels"),
        ("solar <00:01.500>panels", "solar panels"),
        (
            "Le système d'information est dans le système d’information.",
            "système d'information",
        ),
        (
            "We looked at the roof and then bought new solar\npanels for it.",
            "solar panels",
        ),
    ],
)
def test_a_term_is_whole(text, term):
    assert term in keywords(text)


@pytest.mark.parametrize(
    ("text", "noise"),
    [
        ("啊啊啊啊我的快递丢了", "啊"),
        ("好好好，手机到了", "好"),
        ("哈哈哈哈哈哈这部电影", "哈"),
        ("星期三，快递丢了", "星期"),
        ("快递周五到", "周五"),
        ("Glaciers melt. doi:10.1234/5678", "doi"),
        ("Glaciers melt. DOI: 10.1016/j.cell.2020.01", "cell"),
        (
            "My order for the stainless steel garden hose\nrefund request was ignored",
            "hose refund",
        ),
        (
            "My order for the long green stainless steel and rubber garden hose\n"
            "refund request was ignored, and nobody has answered any of the letters "
            "that I have sent to the shop since then.",
            "hose refund",
        ),
    ],
)
def test_noise_is_in_no_keyword(text, noise):
    found = keywords(text)
    assert found
    assert noise not in "|".join(found)


def test_a_lone_kana_is_no_keyword():
    assert "の" not in keywords("我买了鲜の每日C，味道很好")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You will go to client sites and use Python.", {"Python"}),
        ("Go to the site.", set()),
        ("We write Go and python.", {"Go", "python"}),
        ("Go is fast.", {"Go"}),
        ("我们用go写服务", {"go"}),
        ("The batteries may fail.", {"batteries"}),
        ("It opens in May.", {"May"}),
        ("They react to it.", set()),
        ("We start by clustering the points.", {"clustering"}),
        ("It is written in c.", {"c"}),
    ],
)
def test_an_allowed_name_is_no_verb_or_function_word(text, expected):
    allowed = ["Python", "Go", "Battery", "May", "React", "Clustering", "C"]
    assert set(keywords(text, allowed_keywords=allowed)) == expected


def test_an_aside_is_no_topic_word():
    texts = ["[Music] the starter needs rye flour [Applause]", "<pre>yeast</pre>"]
    model = kw.LDAKeywordExtractor(n_components=1).fit(texts)
    assert set(model.topics_.words.names) == {"starter", "rye", "flour", "yeast"}
