"""Mend what typesetting and PDF files did to words."""

import re
import unicodedata

from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.prose.page import Draft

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
RESPELT = _RADICALS | {"\u200b": " "}
# A space of no width parts Latin words, but stands anywhere in Chinese ones.
_MISSPELT = re.compile(
    rf"[{''.join(_RADICALS)}]|\u200b(?<=[A-Za-z\u00c0-\u024f].)(?=[A-Za-z\u00c0-\u024f])"
)
_HYPHENATED = re.compile(
    r"-(?<=[^\W\d_]-)\r?\n[ \t]{0,8}(?=(?P<tail>[a-z\u00df-\u024f]{1,30}))"
)


def respell(draft: Draft) -> None:
    for char in _MISSPELT.finditer(draft.text):
        draft.put(char.start(), RESPELT[char[0]])


def _is_compound(head: str, tail: str, nearby: str) -> bool:
    """Tell whether the hyphen between two parts belongs to the word's spelling."""
    is_word = LANGUAGES["en"].lexicon.is_word
    if is_word(head + tail) or head + tail in nearby:
        return False
    if is_word(f"{head}-{tail}") or f"{head}-{tail}" in nearby:
        return True
    return min(len(head), len(tail)) > 2 and is_word(head) and is_word(tail)


def join_hyphenated(draft: Draft) -> None:
    """Join a word broken at a line's end; keep the hyphen of a real compound."""
    text = draft.text
    for gap in _HYPHENATED.finditer(text):
        start, end = gap.span()
        head = re.split(r"[\W\d_]", text[max(start - 30, 0) : start])[-1]
        nearby = text[max(start - _NEARBY, 0) : end + _NEARBY]
        draft.skip(start + _is_compound(head, gap["tail"], nearby), end)
