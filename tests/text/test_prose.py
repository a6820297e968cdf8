"""Text as people save it, and the terms that must or must not come out of it."""

import re

import pytest

import sklearn_keywords as kw

BASE64 = "\n".join(["QUJD0a1b" * 9 + "QUJD"] * 2) + "\nQUJD0a1b=="
MESSY_AND_CLEAN = [
    (
        "Notes\n\nThe plant removes salt by osmo-\nsis. The mainte-\r\nnance cost is "
        "high.",
        "Notes\n\nThe plant removes salt by osmosis. The maintenance cost is high.",
    ),
    ("The town bought a low-\ncost pump.", "The town bought a low-cost pump."),
    *(
        (text, text[:8] + text[8:].replace("\r", "").replace("\n", ""))
        for ending in ("\n", "\r\n")
        for text in [
            ending.join(
                [
                    "城市供水调查",
                    "近年来城区人口不断增加，供水公司决定更换全部智能水",
                    "表，并且在城北的工业园区旁边新建一座大型的污水处",
                    "理厂。",
                ]
            )
        ]
    ),
    (
        "Shopping notes\n\nfresh bread\nolive oil\ngoat cheese\norange juice",
        "Shopping notes\n\nfresh bread, olive oil, goat cheese, orange juice",
    ),
    (
        "光 伏 电 站 的 发 电 效 率 受 到 灰 尘 影 响 。",
        "光伏电站的发电效率受到灰尘影响。",
    ),
    ("新能源汽⻋的⻓途续航，⽔电", "新能源汽车的长途续航，水电"),
    (
        "<script>for(var i=0;i<ads.length;i++){push(adSlot)}</script><td "
        "nowrap>Solar panels</td>",
        "Solar panels",
    ),
    (
        '<!-- <b>ads</b> --><img alt="a > b" src="data:image/png;base64,AAAA">'
        "<p>Solar\npanels</p>",
        "Solar panels",
    ),
    ("<h1>Wind</h1><p>Solar</p><p>panels</p>", "Wind\n\nSolar\n\npanels"),
    ("The <b>solar</b> panel", "The solar panel"),
    ("新能<em>源</em>汽车", "新能源汽车"),
    ("Solar&nbsp;panels, R&amp;D", "Solar panels, R&D"),
    (
        "a **solar** panel, a _wind_ farm, a *heat* pump",
        "a solar panel, a wind farm, a heat pump",
    ),
    (
        "See [setup notes](docs/setup_notes.md)\n```py\nimport numpy\n```",
        "See setup notes",
    ),
    (r"$\frac{1}{\sqrt{n}}$ by \emph{random walks} \cite{novak93}", "by random walks"),
    (f"The glacier:\n{BASE64}\n", "The glacier:"),
    ("harbour\u200bcranes", "harbour cranes"),
    ('<footer class="">Tides</footer><ul data-v-7ba5bd90><li>Wind', "Tides, Wind"),
    (
        '<iframe><a href="x">Tides</a></iframe><textarea><p>Wind</textarea>',
        "Tides, Wind",
    ),
    ("The &OElig;uvre of &Ouml;sterreich", "The Œuvre of Österreich"),
    ("<item><![CDATA[<p>The glacier melts.</p>]]></item>", "The glacier melts."),
    ("<ruby>电<rt>dian</rt></ruby><ruby>池<rt>chi</rt></ruby>", "电池"),
    ("<ruby>电<rp>(<rt>dian<rp>)</ruby><ruby>池<rt>chi</ruby>", "电池"),
    ('<script src="a.js"/><p>Tides</p><script>var moon</script>', "Tides"),
    ("<pre><code>import moon</code></pre><p>Tides</p>", "Tides"),
    ("<a href='/'>Tides</a><a href='/'>Wind</a>", "Tides, Wind"),
    *(
        (f"Tides\n\n{fence}\n\nThe glacier melts.", "Tides\n\nThe glacier melts.")
        for fence in (
            "```{r}\nplot(moon)\n```",
            '```python title="a"\nimport moon\n```',
            "> ```\n> import moon\n> ```",
            "- ~~~sh\n  rm moon\n  ~~~",
            "````\n```\nmoon\n```\n````",
            "[1]: docs/moon.md",
        )
    ),
    ("```{note}\nThe glacier melts.\n```\nTides", "The glacier melts.\nTides"),
    ("é 冰川 \ud800 the **solar** [panel](a/b.md)", "é 冰川, the solar panel"),
    (r"The walk $x_i^2$ and the \(\alpha\) step", "The walk, and the, step"),
    ("The dose was 1e6 and the error 3.2e-5.", "The dose was 5 and the error, 6."),
]


@pytest.mark.parametrize(
    ("messy", "clean"), MESSY_AND_CLEAN, ids=range(len(MESSY_AND_CLEAN))
)
def test_it_reads_as_the_clean_text(extract, messy, clean):
    assert extract(messy).keys() == extract(clean).keys() != set()


# The text, keywords that it must give, and keywords that it must not.
CASES = [
    (
        "If x<y the turbine blades crack. Gearbox load = 5. Copper is at z>0.",
        "turbine blades|Gearbox load|Copper",
        "",
    ),
    ("<p>If x<y the blades crack, and z>0</p>", "blades", ""),
    ("<p>If x<y the <b>blades</b> crack</p>", "blades", "b"),
    ("<p>Give the <hostname> of the router</p>", "hostname|router", ""),
    *(
        (
            f"<p>Load it with a {opening} tag.</p> The checkout page is slow.",
            "checkout page",
            "",
        )
        for opening in (
            "<script>",
            "<style>",
            "<!--",
            "<math>",
            '<a href="',
            "<plaintext>",
        )
    ),
    ("Add a `<script>` to the page, and a `</script>` after it.", "page|script", ""),
    ("```\nThe glacier melts.", "glacier", ""),
    ("Tides\n~~~~~\n\nThe glacier melts.\n\nWind\n~~~~~\n", "glacier", ""),
    ("The tin cost $5 and the zinc $6.", "zinc", ""),
    ("A waste of $$$. The dishwasher leaked. Save your $$$!", "dishwasher", ""),
    (
        '$user_name holds the session cookie, and "$password" the key.',
        "session cookie",
        "",
    ),
    (r"Cannot open C:\Program Files\Adobe\Photoshop", "Adobe|Photoshop", ""),
    (r"Login fails for CORP\administrator on the server", "administrator", ""),
    ("@客服空气炸锅漏电要求退货", "漏电|退货", ""),
    (["@", "客服", "空气炸锅", "，", "<b>", "漏电"], "空气炸锅|漏电", ""),
    ("基因 编辑 技术 可以 治疗 遗传病", "技术|治疗|遗传病", ""),
    ("招聘实习生 算法 前端 后端", "算法|前端", ""),
    ("[华为]发布新款芯片", "华为", ""),
    ("By Christmas Eve, the snow storm had closed every pass", "snow storm", ""),
    ("下载[安装包](需要管理员权限)后重启", "安装包|管理员|权限", ""),
    ("熟悉C#和F#语言", "C#|F#", "和F"),
    ("92#汽油和95#汽油涨价", "汽油", "汽油和95"),
    ("检修#1机组和#2机组", "机组", "1机组和"),
    ("记者了解到，3月5日电影上映", "电影", ""),
    ("好物真多 #双十一好物推荐#", "双十一好物推荐", "一好物"),
    ("کتاب\u200cها", "کتاب\u200cها", ""),
    ("隨著經濟發展，意味著飛機著陸", "著陸", "隨著|意味著"),
]


@pytest.mark.parametrize(("text", "present", "absent"), CASES, ids=range(len(CASES)))
def test_keywords(extract, text, present, absent):
    keywords = extract(text).keys()
    assert keywords >= set(present.split("|"))
    assert not keywords & set(absent.split("|"))


@pytest.mark.parametrize(
    ("text", "prose", "aside"),
    [
        ("回复@橘子小熊:地铁晚点[允悲]", "地铁", "橘子"),
        ("地铁晚点[泪奔]", "地铁", "泪奔"),
        ("RT @metro_helpdesk: Train delays", "Train delays", "metro_helpdesk"),
        ("⊙本报记者 周明远\n股市大涨", "股市", "周明远"),
        ("新华社北京1月2日电（记者李丽）股市大涨(组图)", "股市", "新华社"),
        ("Oil\nBy Ann Quill, Business reporter\nPrices rose.", "Prices", "Ann Quill"),
        ("NEW YORK (Reuters) - Prices rose.", "Prices", "Reuters"),
        ("[Applause] the starter needs flour", "flour", "Applause"),
        ("<pre>glacier, glacier</pre><p>The tide turns.</p>", "tide", "glacier"),
        ("# Notes\n\n    glacier, glacier\n\nThe tide turns.", "tide", "glacier"),
    ],
)
@pytest.mark.needs("ranking")
def test_a_guess_lowers_a_rank_and_deletes_nothing(extract, text, prose, aside):
    keywords = list(extract(text))
    assert keywords.index(prose) < keywords.index(aside)


def test_without_markup_every_text_is_prose(extract):
    text = "<script>glacier</script>\n```\nvalley\n```"
    assert not extract(text)
    assert extract(text, markup=None).keys() >= {"glacier", "valley"}


def test_spans_index_the_marked_up_string(extract):
    text = "<p>The <b>solar</b> panel, the caf&eacute;</p>"
    spans = extract(text)
    assert [text[slice(*spans[each][0])] for each in ("solar panel", "café")] == [
        "solar</b> panel",
        "caf&eacute;",
    ]


def test_words_joined_with_spaces_stay_as_cut(extract):
    assert set(extract("我 在 家 里 的 研究 生命 的 起源")) == {"研究", "生命", "起源"}


def test_taiwans_forms_match_the_simplified_ones(make):
    assert make(allowed_keywords=["着陆"]).fit_predict(["飛機著陸"])[0] == ["著陸"]
    analyzer = kw.TextAnalyzer(stop_words=["回覆"])
    assert make(analyzer=analyzer).fit_predict(["请回复邮件"])[0] == ["邮件"]


def test_entries_with_symbols_stay_whole(extract):
    entries = ["*ST澜途", "互联网+", "socket.io", "反应速度"]
    keywords = extract(
        "*ST澜途跌停，互联网+板块用socket.io，反应速度快", user_dict=entries
    ).keys()
    assert keywords >= set(entries)
    assert not keywords & {"ST澜途", "互联网", "socket"}


def test_an_entry_makes_no_function_word_a_keyword(extract):
    text = "这家医院的医生已经开始使用新的设备。"
    entries = ["这家", "医院", "的", "医生", "已经", "开始", "使用", "新", "设备"]
    keywords = extract(text, user_dict=entries)
    assert "医生" in keywords
    assert not any("的" in each or "已经" in each for each in keywords)


def test_a_stop_character_bans_no_word_that_holds_it(extract):
    assert "大数据" in extract("大数据平台支持大数据风控", stop_words=["大"])


@pytest.mark.parametrize(
    "ignore", [r"(?m)^From:.*", [re.compile("^from:.*", re.I | re.M), "absent"]]
)
def test_ignored_text_is_skipped(extract, ignore):
    assert extract("Tides\nFrom: Harbour Office\nzinc", ignore=ignore) == {
        "Tides": [(0, 5)],
        "zinc": [(27, 31)],
    }
