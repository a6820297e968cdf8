"""Work a saved model's keys out again, if words now have other normal forms."""

from dataclasses import replace
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from sklearn_keywords._text.arrays.batch import BatchReader
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.keys import KEY_VERSION, key_table
from sklearn_keywords._utils.records import map_records


@cache
def key_stamp() -> str:
    """Name all that decides a word's key."""
    return (
        f"{KEY_VERSION}, OpenCC {version('opencc')}, PyStemmer {version('pystemmer')}"
    )


def rekeyed(state: dict[str, Any], reader: BatchReader) -> dict[str, Any]:
    """Return `state` with the key of each stored spelling as `reader` finds it."""
    none = np.zeros(0, np.uint64)
    old_keys = [none]
    new_keys = [none]

    def read_again(glossary: Glossary) -> Glossary:
        keys = glossary.read_again(reader)
        changed = keys != glossary.keys
        old_keys.append(glossary.keys[changed])
        new_keys.append(keys[changed])
        return glossary

    for value in state.values():
        map_records(value, Glossary, read_again)
    # One map for all: a key that has no spelling in one glossary may have in another.
    moved = key_table(np.concatenate(old_keys))
    targets = np.concatenate(new_keys)
    if not len(targets):
        return state

    def move(glossary: Glossary) -> Glossary:
        rows = moved.find(glossary.keys)
        return replace(glossary, keys=np.where(rows >= 0, targets[rows], glossary.keys))

    return {name: map_records(value, Glossary, move) for name, value in state.items()}
