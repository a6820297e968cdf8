"""From the characters of a `Page` to tokens."""

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import MAX_WORD_SIZE, append_character
from sklearn_keywords._text.prose.page import ENTITY_REST, PARAGRAPH
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

# In text that has wrapped before, a line this long was cut for its length.
_LONG_LINE = 45
# A gap has this flag only until it is settled whether its line break is a wrap.
_NEWLINE = 1 << 16

(_LF, _TAB, _DOT, _HYPHEN, _APOSTROPHE, _UNDERSCORE, _COMMA) = map(ord, "\n\t.-'_,")
(_AMPERSAND, _SLASH, _PLUS, _HASH, _PERCENT, _COLON, _NAME_DOT) = map(ord, "&/+#%:·")
(_WORK_OPEN, _WORK_CLOSE, _PERIOD, _S, _N, _E, _T) = map(ord, "《》。snet")
_CASE_BIT = 32
_L, _Q, _U = map(ord, "lqu")
_VOWELS, _ELIDED_LETTERS = (tuple(map(ord, each)) for each in ("aeiouyh", "cdjlmnst"))


@helper
def _connects(chars: Array, kinds: Array, i: int) -> bool:
    """Tell whether the symbol at `i` stands inside a word."""
    symbol = chars[i]
    before = kinds[i - 1]
    after = kinds[i + 1]
    if not r.DIGIT <= after <= r.UPPER:
        return False
    if symbol in (_HYPHEN, _UNDERSCORE):
        return True
    if before == r.DIGIT and after == r.DIGIT:  # 12.5  4,800  9:30  1/2
        return symbol in (_DOT, _COMMA, _COLON, _SLASH)
    last_letter = not r.MARK <= kinds[i + 2] <= r.UPPER
    if symbol == _APOSTROPHE:  # O'Brien, but not a possessive
        return not (last_letter and (chars[i + 1] | _CASE_BIT) == _S)
    if symbol == _DOT:  # Node.js  U.S.  ASP.NET, but not "roof.Garden"
        return after == r.LOWER or (before == after and kinds[i + 2] != r.LOWER)
    return symbol in (_AMPERSAND, _SLASH) and before == r.UPPER and after == r.UPPER


@helper
def _special_name_end(chars: Array, kinds: Array, start: int) -> int:
    """Return the end of a name such as __init__ at `start`, or 0."""
    if chars[start] != _UNDERSCORE or chars[start + 1] != _UNDERSCORE:
        return 0
    i = start + 2
    while r.DIGIT <= kinds[i] <= r.LOWER or (
        chars[i] == _UNDERSCORE and kinds[i - 1] == kinds[i + 1] == r.LOWER
    ):
        i += 1
    is_closed = chars[i] == _UNDERSCORE and chars[i + 1] == _UNDERSCORE
    return i + 2 if is_closed and kinds[start + 2] == r.LOWER else 0


@helper
def _is_scope(chars: Array, kinds: Array, i: int) -> bool:
    """Tell whether the :: of a name such as std::vector starts at `i`."""
    return bool(
        chars[i] == chars[i + 1] == _COLON
        and r.LOWER <= kinds[i - 1] <= r.UPPER
        and r.LOWER <= kinds[i + 2] <= r.UPPER
    )


@helper
def _opens_word(chars: Array, kinds: Array, i: int) -> bool:
    """Tell whether the symbol at `i` begins .NET, __init__ or a possessive 's."""
    if chars[i] == _UNDERSCORE:
        return _special_name_end(chars, kinds, i) > 0
    if chars[i] == _DOT:
        return (
            (chars[i + 1] | _CASE_BIT) == _N
            and (chars[i + 2] | _CASE_BIT) == _E
            and (chars[i + 3] | _CASE_BIT) == _T
            and not r.LOWER <= kinds[i + 4] <= r.UPPER
            and kinds[i + 1] == kinds[i + 2]
        )
    return (
        chars[i] == _APOSTROPHE
        and r.MARK <= kinds[i - 1] <= r.UPPER
        and (chars[i + 1] | _CASE_BIT) == _S
        and not r.MARK <= kinds[i + 2] <= r.UPPER
    )


@helper
def _is_hiragana(char: int) -> bool:
    return 0x3041 <= char <= 0x309F


@helper
def _is_elided(chars: Array, kinds: Array, start: int, i: int) -> bool:
    """Tell the apostrophe of l'eau, qu'il and dell'arte from that of L'Oréal."""
    if chars[i] != _APOSTROPHE or kinds[i - 1] == kinds[i + 1] == r.UPPER:
        return False
    last = chars[i - 1] | _CASE_BIT
    following = chars[i + 1] | _CASE_BIT
    if following < 128 and following not in _VOWELS:
        return False
    if i - start == 1:
        return last in _ELIDED_LETTERS
    return (last == _U and chars[i - 2] | _CASE_BIT == _Q) or last == chars[i - 2] == _L


@helper
def _spaced_word_end(chars: Array, kinds: Array, start: int) -> int:
    if chars[start] == _UNDERSCORE:
        return _special_name_end(chars, kinds, start)
    i = start + 1
    while True:
        if r.MARK <= kinds[i] <= r.UPPER:
            if chars[i] > 0x3040 and _is_hiragana(chars[i]) != _is_hiragana(
                chars[i - 1]
            ):
                break
        elif _is_scope(chars, kinds, i):
            i += 1
        elif not _connects(chars, kinds, i) or _is_elided(chars, kinds, start, i):
            break
        i += 1
    if chars[i] == _DOT and i - start > 2 and chars[i - 2] == _DOT:  # U.S.
        return i + (r.LOWER <= kinds[i - 1] <= r.UPPER)
    if kinds[i - 1] == r.DIGIT:
        return i + (chars[i] == _PERCENT)
    if (
        chars[i] == _PLUS and chars[i + 1] == _PLUS and chars[i + 2] != _PLUS
    ):  # C++  C++17
        i += 2
        while kinds[i] == r.DIGIT:
            i += 1
        return i
    return i + (chars[i] == _HASH and i - start == 1)  # C#


@helper
def _segment_end(chars: Array, kinds: Array, joined: Array, start: int) -> int:
    """Return the end of the segment at `start`, less trailing punctuation."""
    end = start + 1
    while joined[end] == r.JOINED:
        end += 1
    while (
        joined[start] != r.FIXED_START and end - 1 > start and kinds[end - 1] < r.MARK
    ):
        if chars[end - 1] in (_PLUS, _HASH, _PERCENT) or (
            chars[end - 1] == _DOT and end - start > 3 and chars[end - 3] == _DOT
        ):
            break
        end -= 1
    return end


@helper
def _widen_gap(gap: int, chars: Array, kinds: Array, i: int) -> int:
    """Add the character at `i` to the flags of the gap that it lies in."""
    kind = kinds[i]
    char = chars[i]
    if kind == r.BLANK:
        return gap | (r.PAUSE if char == _TAB else r.SPACE)
    if kind == r.LINE_FEED:
        return gap | (
            _NEWLINE | r.LINE_END * (gap & _NEWLINE != 0 or char == PARAGRAPH)
        )
    if kind == r.FULL_STOP:
        return gap | r.PAUSE | r.SENTENCE | r.PERIOD * (char == _PERIOD)
    if kind == r.BRACKET:
        work = r.WORK_OPEN * (char == _WORK_OPEN) + r.WORK_CLOSE * (char == _WORK_CLOSE)
        return gap | r.PAUSE | r.ENCLOSURE | work
    if char == _NAME_DOT and kinds[i - 1] >= r.HANZI and kinds[i + 1] >= r.HANZI:
        return gap
    return gap | r.PAUSE


@helper
def _settle_gap(gap: int, before: int, after: int, wrapped: bool) -> int:
    """Decide what white space means between characters of these two kinds.

    A line break before a capital ends the line, unless it is `wrapped`.
    """
    goes_on = after == r.LOWER or (after == r.UPPER and wrapped and not gap & r.PAUSE)
    if gap & _NEWLINE and (not goes_on or before >= r.HANZI):
        gap |= r.LINE_END
    if gap & r.SPACE and after >= r.HANZI and (before >= r.HANZI or gap & r.PAUSE):
        gap |= r.HEADING_END
    if gap & (r.LINE_END | r.HEADING_END):
        gap |= r.PAUSE
    return gap & ~_NEWLINE


@helper
def _shape(kinds: Array, start: int, end: int) -> int:
    """Return the flags that say how a token is written."""
    seen = 0
    for i in range(start, end):
        seen |= 1 << int(kinds[i])
    if seen >> r.HANZI:
        return r.HAN | r.TRADITIONAL * (seen >> r.TRADITIONAL_HANZI)
    if not seen >> r.LOWER:
        return r.NUMERIC
    all_caps = end - start > 1 and not seen & (1 << r.LOWER)
    return r.CAPITAL * (kinds[start] == r.UPPER) | r.ALL_CAPS * all_caps


@kernel
def scan_tokens(
    codes: Array,
    chars: Array,
    kinds: Array,
    origin: Array,
    joined: Array,
    bounds: Array,
    presegmented: Array,
    tokens: Array,
    token_ptr: Array,
    places: Array,
) -> None:
    """Cut each document into tokens, keyed by their spelling.

    `chars`, `kinds`, `origin` and `joined` are (n_characters,). `bounds` is
    (n_documents + 1,): the documents' starts there. `places` is (n_characters, 2),
    and receives the start and the end of each token there.
    """
    n = 0
    token_ptr[0] = 0
    for doc in range(len(bounds) - 1):
        i = bounds[doc]
        stop = bounds[doc + 1] - 1
        offset = origin[i - 1] + 1
        gap = r.PAUSE | r.SENTENCE
        before = r.SYMBOL
        line_start = i
        wraps = 0
        capitals = 0
        while i < stop:
            is_fixed = joined[i] == r.FIXED_START
            if kinds[i] <= r.MARK and not (is_fixed or _opens_word(chars, kinds, i)):
                gap = _widen_gap(gap, chars, kinds, i)
                i += 1
                continue
            end = _segment_end(chars, kinds, joined, i)
            shape = _shape(kinds, i, end)
            is_name = chars[i] == _UNDERSCORE and not is_fixed
            if is_name or not (shape & r.HAN or is_fixed or presegmented[doc]):
                end = _spaced_word_end(chars, kinds, i)
                shape = _shape(kinds, i, end)
            key = np.uint64(0)
            for j in range(i, end):
                folds = shape & r.HAN and kinds[j] == r.UPPER and chars[j] < 128
                key = append_character(key, chars[j] + (_CASE_BIT if folds else 0))
            last = origin[end - 1] + 1
            while codes[last] == ENTITY_REST:
                last += 1
            token = tokens[n]
            token["key"] = key
            token["start"] = origin[i] - offset
            token["end"] = last - offset
            wrapped = wraps > 0 and i - line_start > _LONG_LINE and chars[i - 1] == _LF
            if gap & _NEWLINE and line_start == bounds[doc] and capitals > 1:
                gap |= r.LINE_END  # the end of A Title in Capitals
            if shape & r.CAPITAL or end - i > 3:
                capitals = capitals + 1 if shape & r.CAPITAL else -len(chars)
            token["flags"] = shape | _settle_gap(gap, before, kinds[i], wrapped)
            if gap & _NEWLINE:
                line_start = i
                wraps = wraps + (kinds[i] == r.LOWER)
            token["size"] = end - i if end - i < MAX_WORD_SIZE else MAX_WORD_SIZE
            places[n, 0] = i
            places[n, 1] = end
            n = n + 1
            # The apostrophe of système d'information is no pause.
            elides = _is_elided(chars, kinds, i, end) and kinds[end + 1] >= r.LOWER
            i = end + elides
            gap = 0
            before = kinds[end - 1]
        token_ptr[doc + 1] = n
