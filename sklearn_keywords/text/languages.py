"""The languages: each is a folder with `lexicon.py` and `language.toml`."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ..kernels import classes
from ..kernels.jit import Array

LANGUAGES = ("en", "zh", "other")

_PERMISSIONS = {
    "alone": classes.ALONE,
    "first": classes.FIRST,
    "inner": classes.INNER,
    "last": classes.LAST,
}
_QUALITIES = {"kept": classes.KEPT, "doubtful": classes.DOUBTFUL, "free": classes.FREE}


@cache
def language_data(language: str) -> dict[str, Any]:
    """Return a language's constants, over those of the one it `inherits`."""
    path = Path(__file__).with_name(language) / "language.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    return language_data(data["inherits"]) | data if "inherits" in data else data


@cache
def lexicon(language: str) -> Any:
    """Return the module whose `describe` looks up a language's words."""
    return import_module(f"{__package__}.{language}.lexicon")


@cache
def keeps_parts() -> Array:
    return np.array([language_data(language)["keeps_parts"] for language in LANGUAGES])


def class_code(name: str) -> int:
    return int(getattr(classes, name.upper()))


@cache
def word_classes() -> dict[int, dict[str, Any]]:
    """Return what the languages say about each word class."""
    return {
        class_code(name): entry
        for language in LANGUAGES
        for name, entry in language_data(language)["classes"].items()
    }


def pos_names() -> list[str]:
    """List the values that `pos` may hold."""
    return sorted({name for entry in word_classes().values() for name in entry["pos"]})


def build_grammar(pos: tuple[str, ...] | str | None) -> Array:
    """Return, for each word class, the bits that say what it may do."""
    grammar = np.zeros(classes.N_CLASSES, np.uint16)
    if pos == "all":
        grammar[:] = classes.KEPT | classes.ALONE
        never = [classes.STOP, classes.BANNED, classes.NUMBER, classes.MODEL_NUMBER]
        grammar[never] = 0
    for code, entry in word_classes().items():
        chosen = isinstance(pos, tuple) and not set(pos).isdisjoint(entry["pos"])
        if isinstance(pos, tuple) and entry.get("kept") and not chosen:
            continue
        may = sum(bit for place, bit in _PERMISSIONS.items() if place in entry)
        may |= sum(bit for name, bit in _QUALITIES.items() if entry.get(name))
        may |= classes.EXTENDS_LEFT * ("left" in entry.get("extends", ()))
        may |= classes.EXTENDS_RIGHT * ("right" in entry.get("extends", ()))
        grammar[code] |= may | (classes.KEPT | classes.ALONE) * chosen
    grammar[classes.USER_WORD] |= classes.KEPT
    return grammar
