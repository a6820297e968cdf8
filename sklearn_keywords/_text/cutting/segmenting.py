"""Find the words of Chinese text, with a segmenter private to the user's words."""

import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.characters import Characters
from sklearn_keywords._text.arrays.strings import decode, encode
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

Segmenter = Callable[[str], list[str]]

# A user's word should also beat a common word that overlaps it.
_LEAST_FREQUENCY = 2000
_MOST_REMEMBERED = 200_000


# A longer run is cut: jieba's time is quadratic in a run of unknown characters.
_LONGEST_RUN = 4096


# Dictionary words such as T恤 and SIM卡 hold at most this many Latin letters.
_LONGEST_LATIN_PART = 4


# The segmenter's list of strings stays in the processor's cache at this size.
_PIECE_SIZE = 4096


_SPACE = 32
_LF = 10
_CASE_BIT = 32


class UserWords(NamedTuple):
    """The Chinese words that a segmenter must keep whole, and those it must split."""

    whole: tuple[str, ...] = ()
    split: tuple[str, ...] = ()


def _rjieba(words: UserWords) -> Segmenter:
    import rjieba

    # Never rjieba.cut: other code in the process may have added words to it.
    jieba = rjieba.Jieba()
    for word in words.whole:
        jieba.add_word(word, max(jieba.suggest_freq(word), _LEAST_FREQUENCY), None)
    for word in words.split:
        jieba.add_word(word, 0, None)
    return jieba.cut


def _jieba(words: UserWords) -> Segmenter:
    # Its source has escapes and imports that newer Pythons warn about.
    with warnings.catch_warnings(action="ignore"):
        import jieba

    tokenizer = jieba.Tokenizer()
    # Tokenizer.initialize would log, and write a cache to the temporary folder.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for word in words.whole:
        tokenizer.add_word(word, max(tokenizer.suggest_freq(word), _LEAST_FREQUENCY))
    # Not add_word, which for a frequency of 0 changes every tokenizer in the process.
    tokenizer.FREQ.update(dict.fromkeys(words.split, 0))
    return tokenizer.lcut


SEGMENTERS = {"rjieba": _rjieba, "jieba": _jieba}


class _Recut(dict[str, Sequence[str]]):
    """Cuts the segmenter's words again where the user's dictionary disagrees."""

    def __init__(self, words: UserWords) -> None:
        self._whole, self._split = map(frozenset, words)

    def __missing__(self, word: str) -> Sequence[str]:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        pieces = self[word] = self._pieces(word)
        return pieces

    def _pieces(self, word: str) -> Sequence[str]:
        if word in self._split:  # guessed, though the dictionary no longer has it
            return word
        # 反应速度快 hides the entry 反应速度. Two characters may be there by chance.
        for size in (
            range(min(len(word) - 1, 20), 2, -1) if word not in self._whole else ()
        ):
            for start in range(len(word) - size + 1):
                if (entry := word[start : start + size]) in self._whole:
                    return [*filter(None, [word[:start], entry, word[start + size :]])]
        return [word]


@lru_cache(maxsize=4)
def load_segmenter(name: str, words: UserWords) -> Segmenter:
    cut = SEGMENTERS[name](words)
    if not any(words):
        return cut
    recut = _Recut(words).__getitem__
    return lambda text: list(chain.from_iterable(map(recut, cut(text))))


@kernel
def _gather_chinese(chars: Array, kinds: Array, stream: Array, source: Array) -> int:
    """Copy what the segmenter must see into `stream`, runs parted by spaces.

    `source` receives the place in `chars` of each character of `stream`.
    """
    n = 0
    i = 0
    run = 0
    while i < len(chars):
        while kinds[i] >= r.HANZI and run < _LONGEST_RUN:
            stream[n] = chars[i]
            source[n] = i
            n = n + 1
            i = i + 1
            run = run + 1
        end = i
        while r.DIGIT <= kinds[end] <= r.UPPER:
            end += 1
        if (
            0 < end - i <= _LONGEST_LATIN_PART
            and kinds[end - 1] != r.DIGIT
            and (run > 0 or kinds[end] >= r.HANZI)
        ):
            for j in range(i, end):
                # The dictionary spells its Latin letters in capitals.
                lower = kinds[j] == r.LOWER and chars[j] < 128
                stream[n] = chars[j] - _CASE_BIT * lower
                source[n] = j
                n = n + 1
                run = run + 1
        else:
            if run > 0:
                stream[n] = _SPACE
                source[n] = i
                n = n + 1
                run = 0
            end += end == i and kinds[i] < r.HANZI
        i = end
    return n


@kernel
def _mark_segments(lines: Array, source: Array, joined: Array) -> None:
    """Join each character to the one before it on its line, which is a segment."""
    position = 0
    goes_on = False
    for i in range(len(lines)):
        joined[source[position]] = goes_on
        goes_on = lines[i] != _LF
        position += goes_on


def segment(text: Characters, name: str, words: UserWords) -> Array:
    """Tell for each character whether it is in one word with the one before it."""
    joined = np.zeros(len(text.chars), np.uint8)
    if text.kinds.max() < r.HANZI:
        return joined
    size = len(joined) + len(joined) // 1000
    stream = np.empty(size, np.uint32)
    source = np.empty(size, np.int32)
    size = _gather_chinese(text.chars, text.kinds, stream, source)
    cut = load_segmenter(name, words)
    chinese = decode(stream[:size])
    start = 0
    lines = []
    while start < size:
        end = chinese.find(" ", start + _PIECE_SIZE) + 1 or size
        # Joining the words costs less than asking each for its length.
        lines.append("\n".join(cut(chinese[start:end])))
        start = end
    _mark_segments(encode("\n".join(lines)), source, joined)
    return joined
