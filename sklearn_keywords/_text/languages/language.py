"""A language, and the table of all languages."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._utils.typing import Array

_PERMISSIONS = {"alone": c.ALONE, "first": c.FIRST, "inner": c.INNER, "last": c.LAST}
_QUALITIES = {"kept": c.KEPT, "doubtful": c.DOUBTFUL, "free": c.FREE}
_EXTENDS = {"left": c.EXTENDS_LEFT, "right": c.EXTENDS_RIGHT}

Pos: TypeAlias = tuple[str, ...] | str | None


def class_code(name: str) -> int:
    return int(getattr(c, name.upper()))


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Return `base` with `changes`, merging tables within tables."""
    return base | {
        name: _overlay(base.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in changes.items()
    }


@dataclass(frozen=True, eq=False)
class Language:
    """One language, with tables of its own that are read when first needed.

    Its folder holds `lexicon.py`, `language.toml` and, unless it keeps those of the
    language that it `inherits`, `weights.json`.
    """

    code: str
    number: int  # what a document's header holds
    package: str
    shares: str | None = None  # the language whose folder and tables serve it

    def _read(self, name: str) -> str:
        file = files(self.package) / name
        return file.read_text(encoding="utf-8") if file.is_file() else ""

    @cached_property
    def data(self) -> dict[str, Any]:
        """The contents of `language.toml`."""
        own = tomllib.loads(self._read("language.toml"))
        return (
            _overlay(LANGUAGES[own["inherits"]].data, own) if "inherits" in own else own
        )

    @cached_property
    def weights(self) -> dict[str, Any]:
        """The contents of `weights.json`."""
        own = json.loads(self._read("weights.json") or "{}")
        parent = self.data.get("inherits")
        return _overlay(LANGUAGES[parent].weights, own) if parent else own

    @cached_property
    def lexicon(self) -> Any:
        """The module whose `describe` looks up words."""
        return import_module(f"{self.package}.lexicon")

    @cached_property
    def classes(self) -> dict[int, dict[str, Any]]:
        """What each class of word may do in a document of this language."""
        borrowed = LANGUAGES[self.data["borrows_classes_of"]].data["classes"]
        entries = borrowed | self.data["classes"]
        return {class_code(name): entry for name, entry in entries.items()}

    def grammar(self, pos: Pos) -> Array:
        """Return, for each word class, the bits that say what it may do."""
        grammar = np.zeros(c.N_CLASSES, np.uint16)
        if pos == "all":
            grammar[:] = c.KEPT | c.ALONE
            grammar[[c.STOP, c.BANNED, c.NUMBER, c.MODEL_NUMBER]] = 0
        for code, entry in self.classes.items():
            chosen = isinstance(pos, tuple) and not set(pos).isdisjoint(entry["pos"])
            if isinstance(pos, tuple) and entry.get("kept") and not chosen:
                continue
            may = sum(_PERMISSIONS[place] for place in entry.get("places", "").split())
            may |= sum(bit for name, bit in _QUALITIES.items() if entry.get(name))
            may |= sum(_EXTENDS[side] for side in entry.get("extends", ()))
            grammar[code] |= may | (c.KEPT | c.ALONE) * chosen
        grammar[c.USER_WORD] |= c.KEPT
        return grammar


# ISO 639-1 codes of the languages in `other/words.toml`.
_LISTED = [
    "af",
    "ar",
    "bg",
    "bn",
    "br",
    "ca",
    "cs",
    "da",
    "de",
    "el",
    "eo",
    "es",
    "et",
    "eu",
    "fa",
    "fi",
    "fr",
    "ga",
    "gl",
    "gu",
    "ha",
    "he",
    "hi",
    "hr",
    "hu",
    "hy",
    "id",
    "it",
    "ja",
    "ko",
    "ku",
    "la",
    "lt",
    "lv",
    "mr",
    "ms",
    "nl",
    "no",
    "pl",
    "pt",
    "ro",
    "ru",
    "sk",
    "sl",
    "so",
    "st",
    "sv",
    "sw",
    "th",
    "tl",
    "tr",
    "uk",
    "ur",
    "vi",
    "yo",
    "zu",
]
#: Saved models hold the numbers, so a new language goes at the end.
_CODES = ["en", "zh", "other", *_LISTED]

LANGUAGES = {
    code: Language(code, number, f"{__package__}.other", "other")
    if code in _LISTED
    else Language(code, number, f"{__package__}.{code}")
    for number, code in enumerate(_CODES)
}


# Codes that ISO has replaced, and those of varieties.
_ALIASES = {"nb": "no", "nn": "no", "iw": "he", "in": "id", "fil": "tl"}
_TAG = re.compile(r"([a-z]+)(?:[-_][a-z0-9]+)*(?:[.@][\w@-]+)?")


def language_code(tag: str) -> str | None:
    """Return the code that a tag such as "pt-BR" or "zh_Hant" names, if any."""
    match = _TAG.fullmatch(tag.lower())
    code = _ALIASES.get(match[1], match[1]) if match else None
    return code if code in LANGUAGES else None


def by_language(function: Callable[[Language], Any]) -> Array:
    """Return an array with what `function` gives for each language's own tables."""
    own = {code: function(each) for code, each in LANGUAGES.items() if not each.shares}
    return np.array([own[each.shares or code] for code, each in LANGUAGES.items()])


def language_of(number: int) -> Language:
    return list(LANGUAGES.values())[number]


def build_grammars(pos: Pos) -> Array:
    """Return the grammars of all languages, as (n_languages, n_classes)."""
    return by_language(lambda language: language.grammar(pos))


def pos_names() -> list[str]:
    """List the values that `pos` may hold."""
    entries = LANGUAGES["en"].classes.values()
    return sorted({name for entry in entries for name in entry["pos"]})
