"""Apply the user's dictionary and stop words to the tokens."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import append_token
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

_FUNCTION_WORDS = [
    c.DETERMINER,
    c.POSSESSIVE,
    c.PREPOSITION,
    c.PRONOUN,
    c.TO,
    c.AUXILIARY,
    c.CONJUNCTION,
    c.OF,
]
_CHINESE_FUNCTION_WORDS = [
    *(c.STOP, c.PARTICLE, c.NUMBER, c.HAN_NUMBER, c.HAN_ADVERB),
    *range(c.CHAR_VERB, c.CHAR_OTHER + 1),
]
_PREFIXES = [c.CHAR_ADJECTIVE, c.CHAR_PREFIX, c.CHAR_NOUN]
_SUFFIXES = [c.CHAR_SUFFIX, c.CHAR_NOUN]
_is_fragile = re.compile(r"^[^\w\s]|[^\w\s]$|\w[.@:]\w").search
_NO_LETTER_BEFORE = "(?<![a-z0-9])"
_NO_LETTER_AFTER = "(?![a-z0-9])"


@kernel
def _apply_matches(
    tokens: Array,
    token_ptr: Array,
    matches: Array,
    match_ptr: Array,
    match_classes: Array,
    fused_form: int,
) -> None:
    """Ban the matched stop words and fuse each matched user word, in place.

    Matches come by start, shortest first; the leftmost longest one wins.
    `match_classes` is (n_matches,): the class that each gives its tokens.
    """
    n = 0
    start = 0
    for doc in range(len(token_ptr) - 1):
        m = match_ptr[doc]
        stop = token_ptr[doc + 1]
        i = start
        while i < stop:
            length = 1
            word_class = -1
            while m < match_ptr[doc + 1] and start + matches[m]["token"] <= i:
                if start + matches[m]["token"] == i:
                    length = matches[m]["length"]
                    word_class = match_classes[m]
                m += 1
            key = tokens[i]["key"]
            size = int(tokens[i]["size"])
            for j in range(i + 1, i + length):
                key = append_token(key, tokens, j)
                spaced = not (tokens[j]["flags"] | tokens[j - 1]["flags"]) & r.HAN
                size += int(tokens[j]["size"]) + spaced
            for j in range(i, i + (length if word_class == c.BANNED else 1)):
                tokens[n] = tokens[j]
                if word_class >= 0:
                    tokens[n]["word_class"] = word_class
                n += 1
            if word_class == c.USER_WORD and length > 1:
                fused = tokens[n - 1]
                fused["key"] = key
                fused["size"] = size & 255
                fused["term"] = fused_form
                fused["end"] = tokens[i + length - 1]["end"]
            i += length
        token_ptr[doc + 1] = n
        start = stop


def apply_lists(
    tokens: Ragged, matches: Ragged, is_stop_word: Array, fused_form: int
) -> Ragged:
    """Ban the matches of stop words and fuse those of user words, in place."""
    first = tokens.ptr[matches.owners()] + matches.rows["token"]
    own = tokens.rows["word_class"][first]
    is_word = matches.rows["length"] == 1
    classes = np.where(is_stop_word, c.BANNED, c.USER_WORD)
    # An entry fixes the cut, but does not make a function word a keyword.
    is_han = tokens.rows["flags"][first] & r.HAN > 0
    is_function = np.where(
        is_han, np.isin(own, _CHINESE_FUNCTION_WORDS), np.isin(own, _FUNCTION_WORDS)
    )
    # A stop word of one character, like the 大 of 大数据, bans no word that holds it.
    is_affix = (np.isin(own, _PREFIXES) & _is_noun_after(tokens.rows, first + 1)) | (
        np.isin(own, _SUFFIXES) & _is_noun_after(tokens.rows, first, -1)
    )
    keeps_class = is_word & np.where(is_stop_word, is_affix, is_function)
    _apply_matches(*tokens, *matches, np.where(keeps_class, own, classes), fused_form)
    return Ragged(shrink(tokens.rows, tokens.ptr[-1]), tokens.ptr)


def _is_noun_after(tokens: Array, gaps: Array, shift: int = 0) -> Array:
    """Tell whether no pause is before tokens `gaps`, and `gaps + shift` are nouns."""
    gaps = gaps % max(len(tokens), 1)  # a document's first token follows a pause
    classes = tokens["word_class"][gaps + shift]
    return np.asarray(
        (tokens["flags"][gaps] & r.PAUSE == 0)
        & (classes >= c.HAN_NOUN)
        & (classes <= c.HAN_VERB)
    )


def protected_pattern(entries: Sequence[str]) -> re.Pattern[str] | None:
    """Match the entries that would lose a symbol, or be taken for an address."""
    fragile = sorted(filter(_is_fragile, entries), key=len, reverse=True)
    # One branch for each first character keeps a long list fast.
    branches = defaultdict(list)
    for entry in fragile:
        if any(map(str.isalpha, entry)):
            start = _NO_LETTER_BEFORE * _is_latin(entry[0])
            rest = re.escape(entry) + _NO_LETTER_AFTER * _is_latin(entry[-1])
            branches[start, entry[0].lower()].append(rest)
    choices = [
        f"{start}(?={re.escape(initial[0])})(?:{'|'.join(rests)})"
        for (start, initial), rests in branches.items()
    ]
    return re.compile("|".join(choices), re.IGNORECASE) if choices else None


def _is_latin(char: str) -> bool:
    return char.isalnum() and char < "\u2e80"
