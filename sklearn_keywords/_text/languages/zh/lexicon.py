"""Chinese word classes and background IDF, from jieba's data files."""

from functools import cache

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays.keys import KeyTable, hash_words, number
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._text.languages.language import LANGUAGES, class_code
from sklearn_keywords._text.languages.resources import read_installed
from sklearn_keywords._utils.typing import Array

_DATA = LANGUAGES["zh"].data
_NAMES = c.HAN_PERSON, c.HAN_PLACE, c.HAN_NAME
_FUNCTION_WORDS = frozenset([c.STOP, c.PARTICLE, c.HAN_NUMBER])
_NUMERALS = frozenset(_DATA["numerals"])
_SURNAMES = encode(_DATA["surnames"])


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
    words = fields[::3]
    tags = fields[2::3]
    tagged, sizes = hash_words(words)
    fields = read_installed("jieba", "analyse/idf.txt").lower().split()
    weighed = _keys(fields[::2])
    idf = np.array(list(map(float, fields[1::2])))
    listed = {name: _keys(line.split()) for name, line in _DATA["words"].items()}
    table = number(np.concatenate([tagged, weighed, *listed.values()]))[0]

    plain = np.full(len(table.keys) + 1, c.HAN_UNKNOWN, np.uint8)
    rows = table.find(tagged)
    single = sizes == 1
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
    # A character three times over is a cry, such as 啊啊啊, or a slip.
    long = (places[:, 1] - places[:, 0] > 2).nonzero()[0]
    opening = chars[places[long, :1] + np.arange(3)]
    word_classes[long[(opening == opening[:, :1]).all(axis=1)]] = c.STOP
    unknown = (word_classes == c.HAN_UNKNOWN).nonzero()[0]
    if not len(unknown):
        return word_classes, rarity.take(rows)
    starts, ends = places[unknown].T
    # The key of one character is its code point.
    outer = table.find(chars[np.concatenate([starts, ends - 1])].astype(np.uint64))
    is_function = (stopped[outer] < c.FIRST_CONTENT).reshape(2, -1)
    has_surname = (chars[starts, None] == _SURNAMES).any(axis=1)
    # Not two characters: those are often the start of a name that mending completes.
    word_classes[unknown[has_surname & (ends - starts == 3)]] = c.HAN_PERSON
    word_classes[unknown[is_function.any(axis=0)]] = c.HAN_GLUED
    word_classes[unknown[is_function.all(axis=0) & (ends - starts == 2)]] = c.PARTICLE
    is_number = (stopped[outer] == c.HAN_NUMBER).reshape(2, -1)  # the 亿封 of 14亿封
    word_classes[unknown[is_number.all(axis=0) & (ends - starts == 2)]] = c.HAN_NUMBER
    word_classes[unknown[ends - starts == 1]] = c.CHAR_NOUN
    return word_classes, rarity.take(rows)


def new_words(strings: list[str], fixed: set[str]) -> list[str]:
    """Keep the strings that are neither in the dictionary nor phrases of its words.

    Those that the corpus shows to be `fixed` may be phrases, as 王者荣耀 is.
    """
    table, _, classes, _ = _dictionary()
    pieces = list(
        {
            string[i:j]
            for string in strings
            for j in range(len(string) + 1)
            for i in range(j)
        }
    )
    codes = classes.take(table.find(_keys(pieces))).tolist()
    known = {
        piece: code
        for piece, code in zip(pieces, codes, strict=True)
        if code != c.HAN_UNKNOWN
    }
    no_edges = frozenset(_DATA["never_in_words"].split()) | _NUMERALS

    def is_new(string: str) -> bool:
        if string in known or not no_edges.isdisjoint(string[0] + string[-1]):
            return False
        if string in fixed:  # unless it is a turn of speech, such as 如何看待
            pairs = (string[i : i + 2] for i in range(len(string) - 1))
            return "的" not in string and c.STOP not in map(known.get, pairs)
        size = len(string)
        inner = [
            known.get(string[i:j])
            for j in range(size + 1)
            for i in range(j - (size > 2))
        ]
        if (
            not _FUNCTION_WORDS.isdisjoint(inner)
            or "的" in string
            or (size > 4 and "和" in string)
        ):
            return False
        return not any(
            is_phrase(string[:cut], string[cut:]) for cut in range(1, size) if size > 2
        )

    def is_phrase(head: str, tail: str) -> bool:
        """Tell known words side by side, and a known word with a loose character."""
        if len(head) == 1 and tail in known:  # but 副主席, and the surname of 李明澈
            is_surname = len(tail) == 2 and head in _DATA["surnames"]
            return not (is_surname or known.get(head) == c.CHAR_PREFIX)
        if len(tail) == 1 and head in known:
            return known[head] not in _NAMES and known.get(tail) != c.CHAR_SUFFIX
        # Beside a known word, only a guessed one of two characters makes a name.
        return any(
            part in known
            and (
                rest in known
                or (known[part] not in _NAMES and not is_short_guess(rest))
            )
            for part, rest in ((head, tail), (tail, head))
            if min(len(head), len(tail)) > 1
        )

    def is_short_guess(string: str) -> bool:
        return len(string) == 2 and _FUNCTION_WORDS.isdisjoint(map(known.get, string))

    new = set(filter(is_new, strings))
    # 比比皆 is a piece of 比比皆是, and 枭龙飞机 is a new word and an old one.
    longer = [
        (word, each)
        for word in new
        for edge in no_edges
        for each in (edge + word, word + edge)
    ]
    found = table.find(_keys([each for _, each in longer])).tolist()
    wrong = {
        word
        for (word, _), row in zip(longer, found, strict=True)
        if row >= 0 and len(word) > 2
    }
    for word in new - fixed:
        for cut in range(2, len(word) - 1):
            head = word[:cut]
            tail = word[cut:]
            if (head in new and tail in known) or (tail in new and head in known):
                wrong.add(word)
    return sorted(new - wrong)
