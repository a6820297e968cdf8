"""Blank out addresses, tags, entities and colour codes, keeping every offset."""

import html
import re
import string
from functools import partial
from itertools import chain

from sklearn_keywords._text.scanning import FILLER
from sklearn_keywords._utils.typing import Array

_URL_TAIL = r"[!#-'*-;=?-Z_a-z~\u00c0-\u024f]*(?<![.,;:!?'])"

_compile = partial(re.compile, flags=re.VERBOSE | re.IGNORECASE | re.ASCII)

# Each pattern starts with one fixed character, which `re` finds far faster than a
# choice of several.
_ENTITY = _compile(
    r"""& (?: nbsp ;? (?: &nbsp ;? )*
            | (?P<code> \#\d{1,7}; | \#x[0-9a-f]{1,6};
                      | (?-i:[A-Za-z][a-z]+)\d{0,2}; | (?:quot|amp|lt|gt)\b ) )"""
)
_TAG = _compile(
    r"""< (?: (script|style) \b [^<>\0]{0,2000} > [^<\0]* (?=</\1)
            | !-- [^<>\0]{0,2000} -->
            | [/!?]? [a-z][\w:-]{0,30}
              (?: \s [^<>=\0]{0,200} = [^<>\0]{0,2000} | \s+ html | \s* ) /? > )"""
)
_TERMINAL_CODE = _compile(r"\x1b \[ [0-9;]{0,30} [a-z]")
# What stands before an address's colon, dot or @ is added afterwards.
_ADDRESSES = [
    _compile(rf":// {_URL_TAIL}"),
    _compile(r"：／／ [．／０-９Ａ-Ｚａ-ｚ－＿？＝＆％]*"),
    _compile(r"@ (?<=[a-z0-9]@) [a-z0-9-]+ (?: \.[a-z0-9-]+ )+"),
    _compile(
        rf"""\. (?: (?<=\bwww\.) \w {_URL_TAIL}
                  | (?<=[a-z0-9]\.) (?P<domain> (?-i:com|org|net|edu|gov|cn|io|uk) )
                    (?: \.[a-z]{{2}} )? \b (?: / {_URL_TAIL} )? )"""
    ),
]
_ADDRESS_HEAD = string.ascii_letters + string.digits + "._+-ｈｔｐｓｆ"
_LONGEST_HEAD = 100
_BLANK = ord("|")


def _blank_entities(text: str, codes: Array) -> None:
    for match in _ENTITY.finditer(text):
        start, end = match.span()
        char = html.unescape(match[0]) if match["code"] else " "
        if len(char) > 1:
            continue  # R&Dev; is no entity
        if char.isalpha() or char in ("'", "\u2019"):
            # caf&eacute; and don&#39;t are single words.
            codes[start], codes[start + 1 : end] = ord(char), FILLER
        else:
            codes[start:end] = _BLANK


def _blank_addresses(text: str, codes: Array) -> None:
    for pattern in _ADDRESSES:
        for match in pattern.finditer(text):
            start, end = match.span()
            before = text[max(start - _LONGEST_HEAD, 0) : start]
            head = before[len(before.rstrip(_ADDRESS_HEAD)) :]
            bare_domain = match.groupdict().get("domain") == match[0][1:]
            if head.islower() or not bare_domain:  # Amazon.com and ASP.net are names
                codes[start - len(head) : end] = _BLANK


def blank_markup(text: str, codes: Array) -> None:
    """Overwrite the markup of `text` in `codes`, its code points."""
    _blank_entities(text, codes)
    _blank_addresses(text, codes)
    for match in chain(_TAG.finditer(text), _TERMINAL_CODE.finditer(text)):
        codes[match.start() : match.end()] = _BLANK
