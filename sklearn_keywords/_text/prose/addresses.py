"""Addresses and encoded data, which hold no words in any format."""

import re
from string import ascii_letters, digits

from sklearn_keywords._text.prose.page import Draft

SHORTEST_DATA = 60
_LONGEST_HEAD = 100

_PATH = r"[!#-'*-;=?-Z_a-z~\u00c0-\u024f]*(?<![.,;:!?'])"
_HOST = ascii_letters + digits + ".-"
# Each starts at a sign, which `re` finds fast. Beside it is what may stand before that.
_ADDRESSES = [
    (re.compile(f"://{_PATH}"), ascii_letters),
    (re.compile("：／／[．／０-９Ａ-Ｚａ-ｚ－＿？＝＆％]*"), "ｈｔｐｓｆ"),
    (re.compile(r"@(?<=\w@)[\w-]++(?:\.[\w-]++)+(?<=[A-Za-z])", re.A), _HOST + "_+"),
    (re.compile(rf"\.(?<=\bwww\.)\w{_PATH}", re.A | re.I), "wW"),
]
_BARE_DOMAIN = re.compile(
    rf"\.(?<=[a-z0-9]\.)(?:com|org|edu|gov|cn)(?:\.[a-z]{{2}})?\b(/{_PATH})?", re.A
)
_DOI = re.compile(rf"10\.(?<![\d.]10\.)\d{{4,9}}/{_PATH}")
_ends_in_doi_label = re.compile(r"\bdoi(?:[:：] ?| )\Z", re.I | re.A).search
# Base64 with its last, shorter line; a line of uuencode; a terminal's colour code.
_BASE64 = re.compile(
    rf"""(?<![A-Za-z0-9+/]) [A-Za-z0-9+/]{{{SHORTEST_DATA},}}+
    (?: (?: \r?\n [A-Za-z0-9+/]{{{SHORTEST_DATA},}}+ )++
        (?: \r?\n [A-Za-z0-9+/]++ (?==|\r?\n|\Z) )? )? ={{0,2}}""",
    re.VERBOSE,
)
_OTHER_DATA = re.compile(r"(?m)^M[!-`]{60}\r?$|\x1b\[[0-9;]{0,30}[A-Za-z]")


def _head(text: str, end: int, chars: str) -> str:
    """Return the run of `chars` that ends at `end`."""
    before = text[max(end - _LONGEST_HEAD, 0) : end]
    return before[len(before.rstrip(chars)) :]


def remove_addresses(draft: Draft) -> None:
    text = draft.text
    for pattern, head_chars in _ADDRESSES:
        for tail in pattern.finditer(text):
            if head := _head(text, tail.start(), head_chars):
                draft.blank(tail.start() - len(head), tail.end())
    for tail in _BARE_DOMAIN.finditer(text):
        head = _head(text, tail.start(), _HOST)
        if head.islower() or tail[1]:  # Amazon.com is a name
            draft.blank(tail.start() - len(head), tail.end())


def remove_dois(draft: Draft) -> None:
    text = draft.text
    for doi in _DOI.finditer(text):
        # Without its label, 10.1234/5678 may be a fraction.
        if label := _ends_in_doi_label(text, max(doi.start() - 5, 0), doi.start()):
            draft.blank(label.start(), doi.end())


def remove_encoded_data(draft: Draft) -> None:
    text = draft.text
    for run in _BASE64.finditer(text):
        # A path, or words with slashes between them, has the same characters.
        has_few_slashes = 12 * run[0].count("/") < len(run[0])
        if has_few_slashes and re.search("[0-9+]", run[0]):
            draft.blank(*run.span())
    for data in _OTHER_DATA.finditer(text):
        draft.blank(*data.span())
