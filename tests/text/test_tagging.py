"""Word classes and cuts that only the context settles."""

import pytest


def twice(*terms):
    return f"We saw {', '.join(terms)}. They know {' and '.join(terms)}."


WHOLE = "quality of life|cost of living|Crohn's disease|Type 2 diabetes|Bora Bora"
# The text, keywords that it must give, and keywords that it must not.
CASES = [
    (twice(*WHOLE.split("|")), WHOLE, ""),
    ("The colour of tin is dull.", "tin", "colour of tin"),
    ("我国提出碳中和目标。碳中和需要技术。", "碳中和", "碳中"),
    ("非小细胞肺癌很常见，非小细胞肺癌的治疗在进步", "非小细胞肺癌", "非小|非小细胞"),
    ("2型糖尿病患者很多，2型糖尿病需要控制饮食", "2型糖尿病", "2型"),
    ("我们喜欢卡拉OK", "卡拉OK", "卡拉"),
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
    ("Chelsea sack Mutu", "Chelsea|Mutu", "Chelsea sack Mutu|Chelsea sack"),
    (
        "Universities study renewable energies",
        "Universities|renewable energies",
        "Universities study",
    ),
    ("The cost of living worries voters.", "voters", "worries voters"),
    (
        "Liverpool chief executive Rick Parry said so.",
        "Rick Parry",
        "executive Rick Parry",
    ),
    ("We met President Nora Quill there.", "Nora Quill", "President Nora Quill"),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    assert not keywords & set(absent.split("|"))
