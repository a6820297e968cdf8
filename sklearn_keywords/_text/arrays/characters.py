"""Fold each character to one normal character, and say what kind it is."""

import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.strings import decode, encode
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

_PUNCTUATION_VARIANTS = {
    "\u2019": "'",
    "\u02bc": "'",
    "\u2010": "-",
    "\u2011": "-",
    "\u30fb": "·",
    "\u2027": "·",
    "\r": "\n",
}
_CR, _LF = map(ord, "\r\n")
_KIND_SHIFT = 24
# Simplified Chinese has these too, but writes 回复 for 回覆 and 随着 for 隨著.
_CHANGE_IN_PHRASES = "著覆乾藉徵瞭"
_ZHE = re.compile("(?<![显名原土专巨编论卓昭所合译遗拙新撰])著(?![名作称述者书有录])")
_CONTEXT = 6  # characters to each side, more than any phrase that OpenCC knows needs
_INVISIBLE_LETTERS = "\u034f\u115f\u1160\u3164\uffa0"

# Filled as characters are met: classifying all of Unicode takes a second.
_TABLE = np.zeros(0x110000, np.uint32)


class Characters(NamedTuple):
    """The visible characters of a text, folded, and where each came from."""

    chars: Array
    kinds: Array
    origin: Array


@cache
def _converter(standard: str = "t2s") -> Any:
    from opencc import OpenCC

    return OpenCC(standard)


def _is_han(char: str) -> bool:
    return (
        ("\u3400" <= char <= "\u9fff" and not "\u4dc0" <= char <= "\u4dff")
        or char in "〇々"
        or "\U00020000" <= char <= "\U0003ffff"
        or "\uf900" <= char <= "\ufaff"
    )


def is_invisible(char: str) -> bool:
    """Tell whether a character is a format control or a variation selector."""
    return (
        unicodedata.category(char) == "Cf"
        or char in _INVISIBLE_LETTERS
        or "\ufe00" <= char <= "\ufe0f"
        or "\U000e0100" <= char <= "\U000e01ef"
    )


def _fold(char: str) -> str:
    folded = unicodedata.normalize("NFKC", char)
    # ① and ² are not digits of the word beside them, but the ₂ of CO₂ is.
    decorative = unicodedata.category(char) == "No" and not "₀" <= char <= "₉"
    if len(folded) > 1 or decorative:
        folded = char
    if (
        _is_han(folded)
        and folded not in "著么"
        and _converter().convert(folded) == folded
    ):
        return str(_converter("tw2s").convert(folded))  # Taiwan's forms, such as 痺
    return _PUNCTUATION_VARIANTS.get(folded, folded)


def _kind(char: str) -> int:
    category = unicodedata.category(char)
    if _is_han(char):
        is_simplified = (
            char not in _CHANGE_IN_PHRASES and _converter().convert(char) == char
        )
        return r.HANZI if is_simplified else r.TRADITIONAL_HANZI
    if is_invisible(char):
        return r.INVISIBLE
    if category in ("Lu", "Lt", "Nl"):
        return r.UPPER
    if category[0] == "L":
        return r.LOWER
    if category == "Nd":
        return r.DIGIT
    if category in ("Mn", "Mc"):
        return r.MARK
    if char in "\n\v\f\x85\u2028\u2029":
        return r.LINE_FEED
    if category == "Zs" or char == "\t":
        return r.BLANK
    if char in ".!?。…":
        return r.FULL_STOP
    return (
        r.BRACKET if category in ("Ps", "Pe", "Pi", "Pf") or char == '"' else r.SYMBOL
    )


@kernel
def _fold_characters(
    codes: Array, table: Array, chars: Array, kinds: Array, origin: Array
) -> int:
    """Fold and classify each visible character; -1 if `table` lacks one.

    `table` holds a folded character and a kind for each code point. `chars`, `kinds`
    and `origin` are (n_codes,), and are filled as far as the count that is returned.
    """
    n = 0
    for i in range(len(codes)):
        entry = table[codes[i]]
        kind = entry >> _KIND_SHIFT
        if kind == r.UNSEEN:
            return -1
        if kind != r.INVISIBLE and not (codes[i] == _CR and codes[i + 1] == _LF):
            chars[n] = entry & ((1 << _KIND_SHIFT) - 1)
            kinds[n] = kind
            origin[n] = i
            n += 1
    return n


def fold(codes: Array) -> Characters:
    """Drop invisible characters; fold widths and compatibility forms."""
    size = len(codes)
    arrays = (
        np.empty(size, np.uint32),
        np.empty(size, np.uint8),
        np.empty(size, np.int32),
    )
    while (n := _fold_characters(codes, _TABLE, *arrays)) < 0:
        for code in np.unique(codes[_TABLE[codes] == 0]).tolist():
            char = _fold(chr(code))
            _TABLE[code] = ord(char) | _kind(char) << _KIND_SHIFT
    return Characters(arrays[0][:n], arrays[1][:n], arrays[2][:n])


def simplify(text: Characters) -> None:
    """Rewrite Traditional characters as Simplified ones, in place.

    OpenCC needs their neighbours too: 乾燥 changes, 乾隆 stays.
    """
    if text.kinds.max() < r.TRADITIONAL_HANZI:
        return
    places = (text.kinds == r.TRADITIONAL_HANZI).nonzero()[0]
    is_near = np.zeros(len(text.chars), bool)
    for shift in range(-_CONTEXT, _CONTEXT + 1):
        is_near.put(places + shift, True, mode="clip")
    near = is_near.nonzero()[0]
    # Anything else becomes a space, and so does the last of each stretch.
    han = (text.kinds[near] >= r.HANZI) & np.append(np.diff(near) == 1, False)
    masked = decode(np.where(han, text.chars[near], np.uint32(ord(" "))))
    text.chars[near[han]] = encode(_ZHE.sub("着", _converter().convert(masked)))[han]


def normal_characters(text: str) -> str:
    """Return `text` as the tokenizer sees it: folded, visible and Simplified."""
    folded = fold(encode(text + "\0"))
    simplify(folded)
    return decode(folded.chars[:-1])
