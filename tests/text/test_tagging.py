"""Word classes and cuts that only the context settles."""

import pytest

from sklearn_keywords import TextAnalyzer, TextRankExtractor


def twice(*terms):
    return f"We saw {', '.join(terms)}. They know {' and '.join(terms)}."


WHOLE = "quality of life|cost of living|Crohn's disease|Type 2 diabetes|Bora Bora"
# The text, keywords that it must give, and keywords that it must not.
CASES = [
    (twice(*WHOLE.split("|")), WHOLE, ""),
    ("The colour of tin is dull.", "tin", "colour of tin"),
    ("我国提出碳中和目标。碳中和需要技术。", "碳中和", "碳中"),
    ("非小细胞肺癌很常见，非小细胞肺癌的治疗在进步", "非小细胞肺癌", "非小|非小细胞"),
    ("鹏华旗下基金，鹏华的基金", "鹏华", "鹏华旗|华旗"),
    ("总统保罗·比亚在元旦讲话", "保罗·比亚", "比亚"),
    ("锂的价格大涨。锂是电池的原料，锂的需求还会增加。", "锂", ""),
    ("R is a language for statistics. We teach R.", "R", ""),
    ("不好吃，不新鲜，不推荐", "不好吃|不新鲜|不推荐", "好吃|新鲜|推荐"),
    ("不是很新鲜，没味道", "不是很新鲜|味道", "新鲜"),
    (
        "Microsoft releases bumper patches",
        "Microsoft|bumper patches",
        "Microsoft releases",
    ),
    (
        "Universities study renewable energies",
        "Universities|renewable energies",
        "Universities study",
    ),
    (
        "Liverpool chief executive Rick Parry said so.",
        "Rick Parry",
        "executive Rick Parry",
    ),
    ("We met President Nora Quill there.", "Nora Quill", "President Nora Quill"),
    ("Charles de Gaulle led the army.", "Charles de Gaulle", ""),
    ("They flew to Rio de Janeiro.", "Rio de Janeiro", ""),
    ("an object oriented database", "object oriented database", ""),
    ("It is a state owned bank.", "state owned bank", ""),
    ("The company made profits.", "company|profits", "company made profits"),
    ("The council plans to repair the canal.", "council", "council plans|repair"),
    ("The airline aims to cut fares.", "airline|fares", "airline aims"),
    ("They approved the floor plans.", "floor plans", ""),
    ("We use R daily. R is free.", "R", ""),
    ("Free a linked list in C", "C|linked list", ""),
    ("Q: has J. Smith had vitamin C?", "vitamin C", "Q|J|C"),
    ("电缆需要铜，电机也需要铜。", "铜", ""),
    ("送餐员态度很好。送餐员迟到了。", "送餐员", "餐员|餐员态度"),
    ("财付通发布公告，财付通暂停服务。", "财付通", "财付"),
    ("去年寄出14亿封信件", "信件", "亿封|亿封信件"),
    (
        "并非安全，毫不新鲜，算不上便宜",
        "并非安全|毫不新鲜|算不上便宜",
        "安全|新鲜|便宜",
    ),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    assert not keywords & set(absent.split("|"))


def test_a_guessed_word_with_a_surname_is_a_person():
    extractor = TextRankExtractor(analyzer=TextAnalyzer(pos=["nr"]))
    assert extractor.fit_predict(["会议由陈晓岚主持，财付通赞助。"])[0] == ["陈晓岚"]
