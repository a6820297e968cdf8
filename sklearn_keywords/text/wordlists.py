"""Read the lists of words that users give, as a collection or as a file."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import TypeAlias

from .files import decode_file

WordList: TypeAlias = Collection[str] | str | os.PathLike[str] | None

# jieba's format is "word [frequency] [tag]". Only its own tags count as one, so
# that "machine learning" and "Windows xp" keep their last word.
_TAGS = (
    "a ad ag an b c d df dg e eng f g h i j k l m mg mq n ng nr nrfg nrt ns nt nw nx "
    "nz o p q r s t tg u v vd vg vi vn vq x y z zg"
).replace(" ", "|")
_FREQUENCY_AND_TAG = re.compile(
    rf"\s+\d+\s+[a-z]+$|\s+(?:{_TAGS})$|\t+\d+$|(?<=[^\0-\u2e7f])\s+\d+$"
)
_BARE_NUMBER = re.compile(r"\s+\d+$")


def _read_lines(name: str, path: str | os.PathLike[str]) -> list[str]:
    try:
        data = Path(path).read_bytes()
    except FileNotFoundError as error:
        raise FileNotFoundError(
            f"{name}={os.fspath(path)!r} is read as a path, and there is no such file. "
            "To give words, pass a list."
        ) from error
    text = decode_file(data, f"The {name} file {os.fspath(path)!r}")
    return [line.strip() for line in text.splitlines() if line.strip()]


def _dictionary_words(lines: list[str]) -> list[str]:
    """Drop frequencies and tags from the lines of a dictionary file."""
    words = [_FREQUENCY_AND_TAG.sub("", line) for line in lines]
    # "iPhone 15" may be a name or a frequency. Both readings are kept, and in a
    # text the longer one wins.
    return words + [_BARE_NUMBER.sub("", word) for word in words]


def read_word_list(name: str, words: WordList) -> tuple[str, ...]:
    """Return the distinct entries of the parameter `name`, sorted."""
    if isinstance(words, str | os.PathLike):
        words = _read_lines(name, words)
        words = _dictionary_words(words) if name == "user_dict" else words
    entries = () if words is None else words
    return tuple(sorted({str(entry).strip() for entry in entries} - {""}))
