"""Turn pieces of the user's text into keywords, names and normal forms."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from sklearn_keywords._text.arrays.characters import is_invisible


def _tidy(piece: str) -> str:
    # In Arabic and Indic scripts a joiner is a part of the spelling.
    visible = "".join(
        char
        for before, char in pairwise(" " + piece)
        if not is_invisible(char)
        or (char in "\u200c\u200d" and "\u0600" <= before <= "\u0dff")
    )
    return unicodedata.normalize("NFC", " ".join(visible.split()))


# Anything but plain ASCII and common Chinese characters, or a run of spaces.
_MAY_BE_UNTIDY = re.compile(r"[^\0!-~\u4e00-\u9fff](?:(?<! )|(?= ))[^\0]*")


def _respell(lines: str, respell: Callable[[str], str]) -> list[str]:
    """Split pieces that each end with a NUL, and respell the few that need it."""
    pieces = lines.split("\0")[:-1]
    row = position = 0
    for match in _MAY_BE_UNTIDY.finditer(lines):
        row += lines.count("\0", position, match.start())
        position = match.start()
        pieces[row] = respell(pieces[row])
    return pieces


def as_written(lines: str) -> list[str]:
    """Drop invisible characters, and show white space as one space."""
    return _respell(lines, _tidy)


def as_names(pieces: list[str]) -> list[str]:
    """Spell keywords as the names of columns and topic words."""
    lines = "\0".join([*pieces, ""]).replace("İ", "i").lower()
    return _respell(lines, lambda name: unicodedata.normalize("NFKC", name).lower())


def fold_case(word: str) -> str:
    """Fold case and compatibility forms."""
    if word.isascii():
        return word.lower()
    # Python would make İ an i with a second dot.
    plain = unicodedata.normalize("NFKC", word).replace("İ", "i")
    return unicodedata.normalize("NFKC", plain.casefold())


def with_turkish_i(word: str, code: str) -> str:
    """Prepare a word for lower case: in Turkish, I is the capital of ı."""
    return word.replace("I", "ı") if code == "tr" else word


def unhyphenate(word: str) -> str:
    """Spell *real-time* as *real time*, so that both are one keyword."""
    return " ".join(word.replace("-", " ").split())


#: What a lexicon says of a spelling: its normal form, word class, flags and rarity.
Facts: TypeAlias = tuple[str, int, int, float]

is_quantity = re.compile(
    r"[\d.,:/-]+(?:[a-z]{1,4}|%)|\d[\d.,]*(?:[KMGT][BbHWz]+|[eE]-?\d+)"
).fullmatch


_MARKS_OF_MARKUP = re.compile(r"[\u2063\u2064]+|(\|{2,})")


def as_plain_text(prose: str) -> str:
    """Drop what stands in the place of a document's markup."""
    return " ".join(
        _MARKS_OF_MARKUP.sub(lambda match: " " * bool(match[1]), prose).split()
    )
