"""What is not prose, as patterns.

A rule runs only on documents that hold its *cue*, a pair of characters, so plain text
pays for one pass. Each pattern starts with a fixed character, which `re` finds fast.
"""

import html
import re
import string
import unicodedata
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.prose.html import SURE_TAG
from sklearn_keywords._text.prose.page import ENTITY_REST, SKIP, Page

Action: TypeAlias = Callable[[Page, re.Match[str]], None]


class Markup(NamedTuple):
    cue: tuple[
        str, str
    ]  # any of the first characters, then any of the second; "" is any
    pattern: str
    action: Action | None  # None reads the whole document as HTML


#: The cue of a rule for encoded data: so many of these characters in a row.
LONG_RUN, LONG_RUN_LENGTH = (string.ascii_letters + string.digits + "+/", ""), 60

_LETTERS = string.ascii_letters
_HAN = r"[\u4e00-\u9fff]"
_URL_TAIL = r"[!#-'*-;=?-Z_a-z~\u00c0-\u024f]*(?<![.,;:!?'])"
_ADDRESS_HEAD = _LETTERS + string.digits + "._+-ｈｔｐｓｆ"
_LONGEST_HEAD = 100
_NEARBY = 3000  # characters in which a document is asked how it spells a word
# Radicals that PDF files give in place of the characters that look the same.
_RADICALS = dict(
    zip(
        "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
) | {
    chr(code): unicodedata.normalize("NFKC", chr(code))
    for code in range(0x2F00, 0x2FD6)
}


def _blank(page: Page, match: re.Match[str]) -> None:
    page.blank(*match.span())


def _unwrap(page: Page, match: re.Match[str]) -> None:
    """Keep only the group named "text"."""
    page.skip(match.start(), match.start("text"))
    page.skip(match.end("text"), match.end())


def _mute(page: Page, match: re.Match[str]) -> None:
    page.mute(*match.span())


def _with_head(
    edit: Callable[[Page, int, int], None], head: str, longest: int
) -> Action:
    """Also edit what stands before a match. `head` is written from right to left."""
    backwards = re.compile(head, re.VERBOSE).match

    def action(page: Page, match: re.Match[str]) -> None:
        start = match.start()
        if found := backwards(page.text[max(start - longest, 0) : start][::-1]):
            edit(page, start - found.end(), match.end())

    return action


def _blank_address(page: Page, match: re.Match[str]) -> None:
    start, end = match.span()
    before = page.text[max(start - _LONGEST_HEAD, 0) : start]
    head = before[len(before.rstrip(_ADDRESS_HEAD)) :]
    bare_domain = match.groupdict().get("domain") == match[0][1:]
    if head.islower() or not bare_domain:  # Amazon.com and ASP.net are names
        page.blank(start - len(head), end)


def _decode_entity(page: Page, match: re.Match[str]) -> None:
    start, end = match.span()
    char = " " if match[0].startswith("&nbsp") else html.unescape(match[0])
    if len(char) == 1:  # R&Dev; is no entity
        page.codes[start:end] = ENTITY_REST if char.isalpha() else SKIP
        page.codes[start] = ord(char)


def _as_title(page: Page, match: re.Match[str]) -> None:
    """Write a hashtag as the title of a work, which is one candidate."""
    page.codes[match.start()], page.codes[match.end() - 1] = map(ord, "《》")


def _respell(page: Page, match: re.Match[str]) -> None:
    page.codes[match.start()] = ord(_RADICALS.get(match[0], " "))


def _join_hyphenated(page: Page, match: re.Match[str]) -> None:
    """Join a word broken at a line's end; keep the hyphen of a real compound."""
    (start, end), tail = match.span(), match["tail"]
    head = re.split(r"[\W\d_]", page.text[max(start - 30, 0) : start])[-1]
    nearby = page.text[
        max(start - _NEARBY, match.pos) : min(end + _NEARBY, match.endpos)
    ]
    is_word = LANGUAGES["en"].lexicon.is_word
    is_compound = not (is_word(head + tail) or head + tail in nearby) and (
        is_word(f"{head}-{tail}")
        or f"{head}-{tail}" in nearby
        or (min(len(head), len(tail)) > 2 and is_word(head) and is_word(tail))
    )
    page.skip(start + is_compound, end)


_NAMES = rf"{_HAN}{{2,3}} (?: [ \u3000、]{{1,2}} {_HAN}{{2,3}} ){{0,3}}"
_CREDIT_ENDS = r"(?: [ \u3000/]{0,2} (?: 报道 | 摄影? ) )? (?! [\u4e00-\u9fff，、] )"
_OUTLET = rf"(?: [报社网刊台约派习影任] {_HAN}{{0,5}} )? [⊙□■]?"

MARKUP = [
    # Characters
    Markup(
        ("&", _LETTERS + "#"),
        r"""& (?: nbsp ;? (?: &nbsp ;? )* | \#\d{1,7}; | \#[xX][0-9a-fA-F]{1,6};
        | [A-Za-z][a-z]+\d{0,2}; | (?:quot|amp|lt|gt)\b )""",
        _decode_entity,
    ),
    Markup(("".join(_RADICALS), ""), f"[{''.join(_RADICALS)}]", _respell),
    Markup(
        ("\u200b", ""),
        r"\u200b (?<=[A-Za-z\u00c0-\u024f].) (?=[A-Za-z\u00c0-\u024f])",
        _respell,
    ),
    Markup(
        ("-", "\r\n"),
        r"- (?<=[^\W\d_]-) \r?\n [ \t]{0,8} (?=(?P<tail>[a-z\u00df-\u024f]{1,30}))",
        _join_hyphenated,
    ),
    Markup(("\x1b", "["), r"\x1b \[ [0-9;]{0,30} [A-Za-z]", _blank),
    # Markdown
    Markup(
        ("*", ""),
        r"""\* (?<![\w*]\*) (\*{0,2}) (?P<text> \w [^*\n]{0,200} (?<!\s) )
        \*\1 (?![A-Za-z0-9])""",
        _unwrap,
    ),
    Markup(("*", "*"), r"\*\* (?P<text> [^*\s] [^*\n]{0,200} (?<!\s) ) \*\*", _unwrap),
    Markup(
        ("_", _LETTERS),
        r"_ (?<!\w_) (_?) (?P<text> [A-Za-z] [^_\n]{0,200} (?<!\s) ) _\1 (?!\w)",
        _unwrap,
    ),
    Markup(
        ("]", "("),
        r"""\[ (?P<text> [^\[\]\n]{0,200} ) \]
        \( [^\s()]{1,2000} (?:[ ]"[^"\n]{0,200}")? \)""",
        _unwrap,
    ),
    Markup(
        ("`", "`"),
        r"``` (?<![^\n\0 ]```) [\w+\#. -]{0,30} \r?\n (?s:.*?) (?:\n[ ]{0,8}```|\Z)",
        _blank,
    ),
    Markup(
        ("~", "~"),
        r"~~~ (?<![^\n\0]~~~) \w{0,30} \r?\n (?s:.{0,5000}?) \n~~~ (?!~)",
        _blank,
    ),
    # LaTeX. Of two prices, as in "$5 or $6", the second $ comes before a digit.
    Markup(
        ("\\", _LETTERS),
        r"\\ (?:emph|text[a-z]{2}|underline|mbox) \{ (?P<text>[^{}]{0,500}) \}",
        _unwrap,
    ),
    Markup(
        ("\\", _LETTERS + "[("),
        r"""\\ (?:
        begin\{ (?P<name> equation|align|eqnarray|gather|verbatim|lstlisting|tabular )
        \*?\}
            (?s:.{0,5000}?) \\end\{ (?P=name) \*?\}
        | \[ (?s:.{0,1000}?) \\\] | \( .{0,300}? \\\)
        | (?: cite[a-z]* | [a-zC]*ref | label | begin | end | url | input | usepackage
              | documentclass | includegraphics | bibliography[a-z]* )
            \*? (?:\[[^\]\n]{0,100}\]){0,2} \{ [^{}]{0,300} \}
        | (?! emph | text[a-z]{2} | underline | mbox ) [A-Za-z]{2,} (?=[{\[\\ ]|$) )""",
        _blank,
    ),
    Markup(
        ("$", _LETTERS + "\\$({|"),
        r"""\$ (?: \$ [^$]{1,1000} \$\$
        | (?=[^$\n]{0,300}[\\^_=] | [^$\s]{1,9}\$) [^$\s] [^$\n]{0,300} (?<!\s) \$
        (?!\d)
        | [A-Za-z]\$ )""",
        _blank,
    ),
    # Social media
    Markup(("#", ""), rf"\# (?=\w{{0,20}}{_HAN}) \w{{2,30}} \#", _as_title),
    Markup(
        ("@", ""),
        r"@ (?<![A-Za-z0-9]@) [\w-]{2,30}",
        _with_head(Page.blank, r"复回 | [ ]TR\b |", 4),
    ),
    Markup(("[", ""), rf"\[ (?: {_HAN}{{1,4}} | doge ) \] (?!\()", _mute),
    # Addresses. What stands before the colon, the dot or the @ is added afterwards.
    Markup((":", "/"), rf"(?i) :// {_URL_TAIL}", _blank_address),
    Markup(("：", "／"), r"：／／ [．／０-９Ａ-Ｚａ-ｚ－＿？＝＆％]*", _blank_address),
    Markup(
        ("@", _LETTERS + string.digits),
        r"(?ai) @ (?<=[a-z0-9]@) [a-z0-9-]+ (?: \.[a-z0-9-]+ )+",
        _blank_address,
    ),
    Markup(("wW", "."), rf"(?ai) \. (?<=\bwww\.) \w {_URL_TAIL}", _blank_address),
    Markup(
        (".", "conegiu"),
        rf"""(?ai) \. (?<=[a-z0-9]\.) (?P<domain> (?-i:com|org|net|edu|gov|cn|io|uk) )
        (?: \.[a-z]{{2}} )? \b (?: / {_URL_TAIL} )?""",
        _blank_address,
    ),
    # Encoded data: base64 with its last, shorter line, and uuencode
    Markup(
        LONG_RUN,
        r"""(?<![A-Za-z0-9+/]) (?=[A-Za-z/]{0,59}[0-9+]) [A-Za-z0-9+/]{60,}+
        (?: \r?\n [A-Za-z0-9+/]{60,}+ )*
        (?: \r?\n [A-Za-z0-9+/]++ (?==|\r?\n|\Z) )? ={0,2}""",
        _blank,
    ),
    Markup(("\n", "M"), r"M (?<![^\n\0]M) [!-`]{60} (?![^\r\n])", _blank),
    # Bylines and datelines. They often tell a classifier where a text is from.
    Markup(
        ("记通实编", "者讯习辑"),
        rf"""(?: 记者 | 通讯员 | 实习生 | 编辑 )
        (?: [ \u3000:：/]{{1,3}} {_NAMES} {_CREDIT_ENDS}
          | (?<=[(（]..) {_NAMES} (?=[)） ])
          | (?<=[报社电讯]记者) {_NAMES} (?: 报道 | 摄 | (?=[)）\s]) ) )""",
        _with_head(Page.mute, _OUTLET, 7),
    ),
    Markup(
        ("日", "电专讯消"),
        r"日 (?: 专?电 | 讯 | 消息 )",
        _with_head(
            Page.mute,
            rf"\d{{1,2}} 月 \d{{1,2}} {_HAN}{{0,8}}? [社网报] {_HAN}{{1,3}} (?!{_HAN})",
            18,
        ),
    ),
    Markup(
        ("日", "电专讯消"),
        rf"日 (?: 专?电 | 讯 | 消息 ) (?= 记者 | (?!{_HAN}) )",
        _with_head(Page.mute, r"\d{1,2}", 2),
    ),
    Markup(
        ("图频讯息稿", ")）】]"),
        r"[(（【\[] (?: [组附多]?图文? | 视频 | \w{2,10} (?:讯|消息|专稿) ) [)）】\]]",
        _mute,
    ),
    Markup(
        ("讯", " \u3000"),
        rf"讯 (?=[ \u3000]{_HAN})",
        _with_head(Page.mute, rf"(?![通资腾视电快喜简审]) {_HAN}{{2,6}} (?!{_HAN})", 7),
    ),
    Markup(("图文", ":："), r"(?: 组图 | 图文 ) [:：]", _mute),
    Markup(
        ("B", "yY"),
        r"""B[yY] (?<![^\n\0]B.) (?: [ ] (?:and[ ])? [A-Z][\w.'-]* ){2,6}
        (?: ,[ ] [\w ,]{1,50} | [ ][\w ]{0,30} (?i:reporter|correspondent|writer|editor)
        )?
        [ ]* (?![^\r\n])""",
        _mute,
    ),
    Markup(
        ("(", "RAUCXB"),
        r"\( (?:Reuters|AP|AFP|UPI|CNN|Xinhua|Bloomberg) \) [ ] [-–—_]",
        _with_head(Page.mute, r"(?: [ ,.A-Za-z]{0,15}? ,[A-Z]{2} )? [ .A-Z]* ", 50),
    ),
    # Last, so that it has the last word inside scripts and attributes
    Markup(("<", _LETTERS + "/!?"), f"(?i){SURE_TAG}", None),
]
