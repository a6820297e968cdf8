"""What `words.toml` says of each language."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays.spelling import fold_case, unhyphenate

LATIN = "LATIN"
_CLASS_OF_LIST = {
    "compounds": c.NOUN,
    "weak": c.VAGUE_NOUN,
    "function": c.STOP,
    "links": c.OF,
}


class Profile(NamedTuple):
    """A language's script and listed words."""

    script: str
    detector_code: str | None
    letters: str
    classes: dict[str, int]  # of each listed word and phrase, folded
    function_words: frozenset[str]


@cache
def profiles() -> dict[str, Profile]:
    """Return each language's profile, with the likeliest of a script first."""
    text = (files(__package__) / "words.toml").read_text(encoding="utf-8")
    return {code: _profile(table) for code, table in tomllib.loads(text).items()}


def profile_of(code: str) -> Profile:
    """Return a language's profile; that of "other" lists no words."""
    return profiles().get(code) or _profile({})


def _profile(table: dict[str, str]) -> Profile:
    classes = {
        unhyphenate(entry.replace("_", " ")): word_class
        for name, word_class in _CLASS_OF_LIST.items()
        for entry in fold_case(table.get(name, "")).split()
    }
    return Profile(
        table.get("script", LATIN),
        table.get("detector"),
        table.get("letters", ""),
        classes,
        frozenset(word for word in classes if classes[word] < c.FIRST_CONTENT),
    )


def script_of(word: str) -> str:
    """Name the script of a word's last letter, so that *β-blocker* is Latin."""
    if word.isascii():
        return LATIN
    last = next(filter(str.isalpha, reversed(word)), "a")
    return LATIN if last < "\u0370" else unicodedata.name(last, LATIN).split()[0]


@cache
def written_in(script: str) -> tuple[str, ...]:
    """Return the languages of a script, the likeliest first."""
    return tuple(code for code, each in profiles().items() if each.script == script)
