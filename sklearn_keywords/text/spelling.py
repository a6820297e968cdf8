"""Turn pieces of the user's text into keywords, names and normal forms."""

import html
import re
import unicodedata

from .characters import is_invisible

_ENTITY = re.compile(r"&#?\w+;")
_CONNECTORS = str.maketrans(dict.fromkeys("-\u2010\u2011\n", " "))


def _tidy(piece: str) -> str:
    piece = _ENTITY.sub(lambda match: html.unescape(match[0]), piece)
    visible = "".join(char for char in piece if not is_invisible(char))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


# Anything but plain ASCII and common Chinese characters, or a run of spaces.
_may_be_untidy = re.compile(r"[^ -%'-~\u4e00-\u9fff]|  ").search


def as_written(pieces: list[str]) -> list[str]:
    """Drop invisible characters, and show white space as one space."""
    return [piece if not _may_be_untidy(piece) else _tidy(piece) for piece in pieces]


def fold_case(word: str) -> str:
    """Fold case and compatibility forms."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold())


def as_names(pieces: list[str]) -> list[str]:
    """Spell pieces of text as the names of columns and topic words."""
    if not pieces:
        return []
    joined = "\n".join(as_written(pieces))
    return unicodedata.normalize("NFKC", joined).lower().split("\n")


def unhyphenate(word: str) -> str:
    """Spell *real-time* as *real time*, so that both are one keyword."""
    return " ".join(word.translate(_CONNECTORS).split())
