"""Chinese word classes and background IDF, from jieba's data files."""

from functools import cache

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text.keys import KeyTable, hash_words, number
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.languages.resources import read_installed
from sklearn_keywords._utils.typing import Array

_DATA = LANGUAGES["zh"].data
_MEASURES = list(map(ord, _DATA["measures"]))
_NUMERALS = frozenset(_DATA["numerals"])


def _keys(words: list[str]) -> Array:
    return hash_words(words)[0]


def _tag_classes(section: str, tags: list[str]) -> Array:
    known = {
        tag: class_code(name)
        for name, listed in _DATA[section].items()
        for tag in listed.split()
    }
    codes = {tag: known.get(tag, c.PARTICLE) for tag in set(tags)}
    return np.frombuffer(bytes(map(codes.__getitem__, tags)), np.uint8)


@cache
def _dictionary() -> tuple[KeyTable, Array, Array, Array]:
    """Return the words, their classes without and with stop words, their rarity.

    One more row at the end stands for words that the dictionary lacks.
    """
    fields = read_installed("jieba", "dict.txt").lower().split()
    words, tags = fields[::3], fields[2::3]
    tagged, sizes = hash_words(words)
    fields = read_installed("jieba", "analyse/idf.txt").lower().split()
    weighed, idf = _keys(fields[::2]), np.array(list(map(float, fields[1::2])))
    listed = {name: _keys(line.split()) for name, line in _DATA["words"].items()}
    table = number(np.concatenate([tagged, weighed, *listed.values()]))[0]

    plain = np.full(len(table.keys) + 1, c.HAN_UNKNOWN, np.uint8)
    rows, single = table.find(tagged), sizes == 1
    plain[rows] = _tag_classes("tags", tags)
    single_tags = [tags[row] for row in single.nonzero()[0]]
    plain[rows[single]] = _tag_classes("character_tags", single_tags)
    # jieba takes many a noun for a number, such as 阵列 and 参量.
    counted = ((plain[rows] == c.HAN_NUMBER) & ~single).nonzero()[0].tolist()
    plain[rows[[i for i in counted if _NUMERALS.isdisjoint(words[i])]]] = c.HAN_NOUN
    timed = (plain[rows] == c.HAN_TIME).nonzero()[0].tolist()
    dates = [i for i in timed if _NUMERALS.issuperset(words[i])]  # 三月
    plain[rows[dates]] = c.HAN_NUMBER
    for name, keys in listed.items():
        if name != "stop":
            plain[table.find(keys)] = class_code(name)
    stopped = plain.copy()
    stopped[table.find(listed["stop"])] = c.STOP

    rarity = np.ones(len(plain), np.float32)
    rarity[table.find(weighed)] = np.minimum(idf / np.median(idf), 1)
    return table, plain, stopped, rarity


def describe(
    keys: Array, chars: Array, places: Array, use_stop_words: bool
) -> tuple[Array, Array]:
    """Return the class and the rarity of the words at `places` in `chars`."""
    table, plain, stopped, rarity = _dictionary()
    rows = table.find(keys)
    word_classes = (stopped if use_stop_words else plain).take(rows)
    unknown = (word_classes == c.HAN_UNKNOWN).nonzero()[0]
    starts, ends = places[unknown].T
    # The key of one character is its code point.
    outer = table.find(chars[np.concatenate([starts, ends - 1])].astype(np.uint64))
    is_function = (stopped[outer] < c.FIRST_CONTENT).reshape(2, -1)
    word_classes[unknown[is_function.any(axis=0)]] = c.HAN_GLUED
    word_classes[unknown[is_function.all(axis=0) & (ends - starts == 2)]] = c.PARTICLE
    # After a number the segmenter glues the measure to what follows: 31日晨, 138万人.
    is_measure = (plain[outer[: len(unknown)]] == c.HAN_NUMBER) & (ends - starts == 2)
    word_classes[unknown[is_measure & np.isin(chars[starts], _MEASURES)]] = c.HAN_NUMBER
    word_classes[unknown[ends - starts == 1]] = c.CHAR_NOUN
    return word_classes, rarity.take(rows)
