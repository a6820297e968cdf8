"""Guesses about text in any format. They change a rank, and delete nothing.

Only what one document can show is here. A corpus knows its own footers and bylines by
their unchanging neighbours.
"""

import re

from sklearn_keywords._text.prose.page import Draft

_HAN = r"[\u4e00-\u9fff]"
# The # of C# or 92# opens nothing, and "#1机组和#2机组" numbers two things.
_HASHTAG = re.compile(
    rf"#(?<![A-Za-z0-9]#)(?=\w{{0,20}}{_HAN})(?!\d\w{{0,30}}#\d)\w{{2,30}}#"
)
# A mention whose end is plain; a tag such as [允悲] or [Music]; a note about pictures.
# At the very start, as in [华为]发布新款芯片, a Chinese tag names the subject.
_TAG = re.compile(
    rf"""(?: 回复 | \bRT[ ] )? @ (?<![A-Za-z0-9]@)
        (?: [A-Za-z0-9_]{{2,30}}+ (?!{_HAN}) | [\w-]{{2,15}}+ (?=[\s:：]) )
    | \[ (?: (?<!\A.) {_HAN}{{1,4}} | [A-Za-z]{{3,12}} ) \]
    | [(（【] (?: [组附多]?图文? | 视频 ) [)）】] | (?: 组图 | 图文 ) [:：]""",
    re.VERBOSE,
)
_NAMES = (
    rf"{_HAN}{{2,3}} (?: [ \u3000、]{{1,2}} {_HAN}{{2,3}} ){{0,2}} (?: 报道 | 摄 )?"
)
# The end of a credit such as 本报记者 周明远, or of a dateline such as 新华社1月2日电.
_CHINESE_CREDIT = re.compile(
    rf"""(?: 记者 | 通讯员 ) [ \u3000:：/]{{1,3}} {_NAMES} (?! [\w，、] )
    | (?: 记者 | 通讯员 ) (?<=[(（报社电讯]..) {_NAMES} (?= [)）\s] )
    | 编辑 [:：] {_NAMES} (?!\w) | 日讯 (?<=\d..)
    | (?: 日 专?电 | [报网]讯 ) (?= 记者 | \W )""",
    re.VERBOSE,
)
_ends_in_outlet = re.compile(
    r"(?: \w{1,5} [报社网] \w{0,12} | 本报? | 责任 | 实习 | [\d月]+ )? \Z",
    re.VERBOSE,
).search
_BYLINE = re.compile(
    r"""B[yY] (?<![^\n]B.) (?: [ ] (?:and[ ])? [A-Z][\w.'-]*+ ){2,6}
    (?: [, ] [\w ,]{0,40} (?i: reporter | correspondent | writer | editor ) )?
    [ ]* (?![^\r\n])""",
    re.VERBOSE,
)
_AGENCY = re.compile(r"\([A-Z][A-Za-z]{1,10}\) [-–—_]")
_ends_in_place = re.compile(r"\b[A-Z][A-Z .]+(?:,[ ,.\w]{1,20})? \Z").search


def mark_hashtags(draft: Draft) -> None:
    """Write a Chinese hashtag as the title of a work, which is one candidate."""
    for hashtag in _HASHTAG.finditer(draft.text):
        draft.put(hashtag.start(), "《")
        draft.put(hashtag.end() - 1, "》")


def mark_tags(draft: Draft) -> None:
    for tag in _TAG.finditer(draft.text):
        draft.set_aside(*tag.span())


def mark_chinese_credits(draft: Draft) -> None:
    text = draft.text
    for credit in _CHINESE_CREDIT.finditer(text):
        start = credit.start()
        if outlet := _ends_in_outlet(text, max(start - 18, 0), start):
            draft.set_aside(outlet.start(), credit.end())


def mark_english_credits(draft: Draft) -> None:
    text = draft.text
    for byline in _BYLINE.finditer(text):
        draft.set_aside(*byline.span())
    for agency in _AGENCY.finditer(text):
        start = agency.start()
        if place := _ends_in_place(text, max(start - 50, 0), start):
            draft.set_aside(place.start(), agency.end())
