"""Tell a line that ends from one that was only wrapped, and close up spaced Chinese."""

from sklearn_keywords._text.prose.page import PARAGRAPH, SKIP, Page
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

_LF, _CR, _SPACE, _PERIOD, _COMMA = map(ord, "\n\r 。，")
_FIRST_LETTER = ord("A")
_FIRST_PUNCTUATION = 0x2000  # after the alphabets
# In columns, where a Chinese character takes two.
_WIDEST_WRAP = 72
_NARROWEST_WRAP = 36
_NARROWEST_OF_TWO_LINES = 24
_WIDEST_CHINESE_WRAP = 130
_NARROWEST_USUAL_WRAP = 60


@helper
def _is_han(code: int) -> bool:
    return 0x3400 <= code <= 0x9FFF


@helper
def _line_end(codes: Array, i: int, stop: int) -> tuple[int, int]:
    """Return where the line that starts at `i` ends, and its width."""
    width = 0
    while i < stop and codes[i] != _LF and codes[i] != PARAGRAPH:
        width += int(codes[i] != SKIP) + int(codes[i] >= 0x2E80)
        i += 1
    return i, width


@helper
def _stops_short(
    codes: Array, end: int, before: int, own: int, after: int, is_pair: bool
) -> bool:
    """Tell whether a line is well short of the lines around it, next word and all."""
    least = _NARROWEST_OF_TWO_LINES if is_pair else _NARROWEST_WRAP
    width = max(min(max(before, after), _WIDEST_WRAP), least)
    word = 1
    while word < 20 and codes[end + word] > _SPACE:
        word += 1
    return own + word < 0.75 * width or own < 0.4 * width


@helper
def _is_title(codes: Array, own: int, after: int, next_end: int, stop: int) -> bool:
    """Tell whether a first line, `own` columns wide, is unlike wrapped prose."""
    if after > max(1.5 * own, _WIDEST_WRAP):  # the body is not wrapped at that width
        return True
    # One break shows no width. Prose would have a usual one, or end with a stop.
    last = codes[next_end - 1 - (codes[next_end - 1] == _CR)]
    is_unpunctuated = _FIRST_LETTER <= last < _FIRST_PUNCTUATION
    is_narrow = _NARROWEST_OF_TWO_LINES <= own < _NARROWEST_USUAL_WRAP
    return next_end + 1 >= stop and is_narrow and is_unpunctuated


@helper
def _join_chinese(codes: Array, start: int, end: int, is_first: bool) -> bool:
    """Join a full line to the next if both hold words at the break."""
    last = end - 1 - (codes[end - 1] == _CR)
    is_title = is_first
    for i in range(start, end):
        is_title &= codes[i] != _COMMA and codes[i] != _PERIOD
    if is_title or not (_is_han(codes[last]) and _is_han(codes[end + 1])):
        return False
    codes[last + 1] = SKIP
    codes[end] = SKIP
    return True


@kernel
def _mend_lines(codes: Array, starts: Array, wanted: Array, edited: Array) -> None:
    """Rewrite the line breaks and spaces of the `wanted` documents.

    `wanted` and `edited` are (n_documents,).
    """
    for doc in range(len(edited)):
        if not wanted[doc]:
            continue
        start = int(starts[doc])
        stop = int(starts[doc + 1]) - 1
        n_lines = 0
        n_han = 0
        for i in range(start, stop):
            n_lines += int(codes[i] == _LF)
            n_han += int(_is_han(codes[i]))
        tight = 0
        spaced = 0
        periods = 0
        widest = 0
        for i in range(start, stop if n_han else start):
            han = _is_han(codes[i])
            tight += int(han & _is_han(codes[i + 1]))
            spaced += int(han & (codes[i + 1] == _SPACE) & _is_han(codes[i + 2]))
            periods += int(codes[i] == _PERIOD)
        if spaced > 2 and 10 * tight <= spaced:
            edited[doc] = True
            for i in range(start, stop):
                if codes[i] == _SPACE and max(codes[i - 1], codes[i + 1]) >= 0x2E80:
                    codes[i] = SKIP
        if not n_lines:
            continue
        i = start if periods else stop
        while i < stop and widest <= _WIDEST_CHINESE_WRAP:
            i, width = _line_end(codes, i, stop)
            i = i + 1
            widest = max(widest, width)
        wraps_chinese = _NARROWEST_WRAP <= widest <= _WIDEST_CHINESE_WRAP

        i = start
        before = 0
        end, own = _line_end(codes, i, stop)
        while end < stop:
            next_end, after = _line_end(codes, end + 1, stop)
            is_pair = before < 2 and (
                next_end + 1 >= stop or codes[next_end + 1] <= _CR
            )
            if (
                wraps_chinese
                and own >= 0.9 * widest
                and _join_chinese(codes, i, end, i == start)
            ):
                edited[doc] = True
            elif _stops_short(codes, end, before, own, after, is_pair) or (
                i == start and _is_title(codes, own, after, next_end, stop)
            ):
                codes[end] = PARAGRAPH
            i = end + 1
            end = next_end
            before = own
            own = after


def mend_lines(page: Page, wanted: Array) -> None:
    _mend_lines(page.codes, page.starts, wanted, page.edited)
