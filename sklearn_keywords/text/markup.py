"""Blank out addresses, tags and entities, leaving every offset as it is."""

import html
import re
import string

from ..kernels.jit import Array
from ..kernels.scanning import FILLER

_URL_TAIL = r"[!#-'*-;=?-Z_a-z~\u00c0-\u024f]*(?<![.,;:!?'])"

# Each branch starts at a rare character, which keeps the search fast. What stands
# before an address's colon, dot or @ is added afterwards.
_MARKUP = re.compile(
    rf"""[<&:.@：](?:
      (?<=<) (?: (?P<code>script|style) \b [^<>\0]{{0,2000}} > [^<\0]* (?=</(?P=code))
               | !-- [^<>\0]{{0,2000}} -->
               | [/!?]? [a-z][\w:-]{{0,30}}
                 (?: \s [^<>=\0]{{0,200}} = [^<>\0]{{0,2000}} | \s+ html | \s* ) /? > )
    | (?<=&) nbsp ;? (?: &nbsp ;? )*
    | (?<=&) (?P<entity> \#\d{{1,7}}; | \#x[0-9a-f]{{1,6}};
                       | (?-i:[A-Za-z][a-z]+)\d{{0,2}}; | (?:quot|amp|lt|gt)\b )
    | (?P<address>
        (?<=:) // {_URL_TAIL}
      | (?<=：) ／／ [．／０-９Ａ-Ｚａ-ｚ－＿？＝＆％]*
      | (?<=\bwww\.) \w {_URL_TAIL}
      | (?<=[a-z0-9]@) [a-z0-9-]+ (?: \.[a-z0-9-]+ )+
      | (?<=[a-z0-9]\.) (?P<domain> (?-i:com|org|net|edu|gov|cn|io|uk) )
        (?: \.[a-z]{{2}} )? \b (?: / {_URL_TAIL} )? ) )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ADDRESS_HEAD = string.ascii_letters + string.digits + "._+-ｈｔｐｓｆ"
_LONGEST_HEAD = 100
_BLANK = ord("|")


def blank_markup(text: str, codes: Array) -> None:
    """Overwrite the markup of `text` in `codes`, its code points."""
    for match in _MARKUP.finditer(text):
        start, end = match.span()
        if match["address"]:
            before = text[max(start - _LONGEST_HEAD, 0) : start]
            head = before[len(before.rstrip(_ADDRESS_HEAD)) :]
            if (
                match["domain"]
                and match[0][1:] == match["domain"]
                and not head.islower()
            ):
                continue  # Amazon.com and ASP.net are names
            start -= len(head)
        elif match["entity"]:
            char = html.unescape(match[0])
            if len(char) > 1:
                continue  # R&Dev; is no entity
            if char.isalpha() or (char and char in "'\u2019"):
                # caf&eacute; and don&#39;t are single words.
                codes[start], codes[start + 1 : end] = ord(char), FILLER
                continue
        codes[start:end] = _BLANK
