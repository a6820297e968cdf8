"""Give an abbreviation that a document defines the key of its long form.

Only tokens change, so the two are one candidate. The terms keep their own keys, and
with them their counts and columns. Matching letters to the words beside a bracket is
the idea of Schwartz and Hearst.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import may_be_abbreviation, written_size
from sklearn_keywords._text.arrays.fusing import keys_of_runs
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_LONGEST_FORM = 8  # in words, and in Chinese characters
_is_short_form = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z]{2,8}").fullmatch
_opens = re.compile(r" ?[(（] ?").fullmatch
_closes = re.compile(r" ?[)）]").match


class _Word(NamedTuple):
    start: int
    end: int
    flags: int
    word_class: int


def _words(tokens: Array) -> list[_Word]:
    return list(map(_Word._make, tokens[list(_Word._fields)].tolist()))


def _abbreviates(letters: str, words: list[tuple[str, bool]]) -> bool:
    """Tell whether each word gives its initial, and maybe more, to `letters`.

    Each word comes with whether it may be passed over, as *of* may.
    """
    if not words:
        return not letters
    (word, is_optional), *rest = words
    if is_optional and _abbreviates(letters, rest):
        return True
    place = 0 if letters[:1] == word[0] else -1
    while place >= 0:
        letters = letters[1:]
        if _abbreviates(letters, rest):
            return True
        place = word.find(letters[0], place + 1) if letters else -1
    return False


def _is_long_form(short: str, words: list[_Word], text: str) -> bool:
    if any(word.word_class == c.BANNED for word in words):
        return False
    size = words[-1].end - words[0].start
    if all(word.flags & r.HAN for word in words):
        # No letter can be checked, but each stands for a word of about two characters.
        return len(short) < size <= min(2 * len(short), _LONGEST_FORM)
    spelt = [
        (text[word.start : word.end].lower(), word.word_class < c.GENERIC)
        for word in words
    ]
    is_padded = spelt[0][1] or spelt[-1][1]
    # A short word holds a few letters by chance: Canada (CAD).
    is_long = size >= 3 * len(short)
    return is_long and not is_padded and _abbreviates(short.lower(), spelt)


def _chinese_term(words: list[_Word]) -> list[_Word]:
    """Return the last words, back to one that shows where a term starts."""
    start = len(words) - 1
    while start > 0 and words[start - 1].word_class >= c.FIRST_CONTENT:
        start -= 1
    if words[start].word_class == c.HAN_VAGUE and len(words) - start > 2:
        start += 1  # mostly a verb, such as 利用
    return words[start:]


def _form_before(short: str, tokens: Array, i: int, text: str) -> range | None:
    """Return the tokens of the long form in "long form (LF)"."""
    *words, own = _words(tokens[max(i - _LONGEST_FORM, 0) : i + 1])
    if not (words and _opens(text, words[-1].end, own.start)):
        return None
    pauses = [place for place, word in enumerate(words) if word.flags & r.PAUSE]
    words = words[max(pauses, default=0) :]
    if words[-1].flags & r.HAN:
        choices = [_chinese_term(words)]
    else:
        initial = short[0].lower()
        choices = [
            words[place:]
            for place, word in enumerate(words)
            if text[word.start].lower() == initial
        ]
    for choice in choices:
        if _is_long_form(short, choice, text):
            return range(i - len(choice), i)
    return None


def _form_after(short: str, tokens: Array, i: int, text: str) -> range | None:
    """Return the tokens of the long form in "LF (long form)"."""
    own, *words = _words(tokens[i : i + 1 + _LONGEST_FORM])
    if not (words and _opens(text, own.end, words[0].start)):
        return None
    pauses = [n for n, word in enumerate(words) if n and word.flags & r.PAUSE]
    words = words[: min(pauses, default=len(words))]
    # A Chinese remark has function words or numbers: GDP（按现价）.
    is_remark = words[0].flags & r.HAN and any(
        not c.HAN_NOUN <= word.word_class <= c.HAN_TIME
        and word.word_class not in (c.CHAR_NOUN, c.CHAR_PREFIX, c.CHAR_SUFFIX)
        for word in words
    )
    if is_remark or not _closes(text, words[-1].end):
        return None
    is_long_form = _is_long_form(short, words, text)
    return range(i + 1, i + 1 + len(words)) if is_long_form else None


def _spelling(token: np.void, text: str) -> str:
    return text[token["start"] : token["end"]].removesuffix("s")


def _merge_in_document(tokens: Array, places: list[int], text: str) -> None:
    """Merge the abbreviations that the tokens at `places` define."""
    definitions = defaultdict(list)
    for i in places:
        short = _spelling(tokens[i], text)
        if not _is_short_form(short):
            continue
        find = _form_before if _closes(text, tokens[i]["end"]) else _form_after
        if form := find(short, tokens, i, text):
            definitions[short, tokens[i]["key"]].append((form.start, len(form)))
    for (short, key), forms in definitions.items():
        keys, sizes = keys_of_runs(tokens, *np.array(forms).T)
        if (keys != keys[0]).any():  # it has two meanings here
            continue
        places = (tokens["key"] == key).nonzero()[0].tolist()
        uses = tokens[places]
        # `Batch.literal_tokens` must be able to undo this.
        can_undo = may_be_abbreviation(uses) & (uses["size"] == written_size(uses))
        for i in np.compress(can_undo, places).tolist():
            if _spelling(tokens[i], text) == short:
                tokens["key"][i] = keys[0]
                tokens["size"][i] = sizes[0]


def merge_abbreviations(tokens: Ragged, texts: Sequence[str]) -> None:
    """Rekey, in place, each use of an abbreviation that its document defines."""
    is_enclosed = tokens.rows["flags"] & r.ENCLOSURE > 0
    places = (is_enclosed | np.roll(is_enclosed, -1)).nonzero()[0]
    places = places[may_be_abbreviation(tokens.rows[places])]
    by_document = Ragged(places, places.searchsorted(tokens.ptr))
    for doc in by_document.sizes().nonzero()[0].tolist():
        start, stop = tokens.ptr[doc : doc + 2]
        own = places[by_document.ptr[doc] : by_document.ptr[doc + 1]] - start
        _merge_in_document(tokens.rows[start:stop], own.tolist(), texts[doc])
