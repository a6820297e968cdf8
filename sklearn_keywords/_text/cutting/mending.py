"""Mend the segmenter's cuts by what a Chinese document shows about its own words."""

from functools import cache
from typing import TypeAlias

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.class_sets import class_set, is_in
from sklearn_keywords._text.arrays.keys import (
    POWERS,
    append_character,
    clear_slots,
    empty_slots,
    find_slot,
    hash_words,
    key_table,
)
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.words.forms import MAX_WORD_LENGTH
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

_GUESSED = class_set(c.HAN_UNKNOWN, c.HAN_GLUED)
_PIECES = _GUESSED | class_set(c.CHAR_NOUN)
_NAMES = _GUESSED | class_set(c.HAN_PERSON, c.HAN_PLACE, c.HAN_NAME)
_PREDICATES = class_set(
    c.HAN_VERB,
    c.HAN_ADJECTIVE,
    c.HAN_VERBAL_NOUN,
    c.HAN_VAGUE,
    c.HAN_PLACE,
    c.HAN_NOUN,
    c.HAN_PERSON,
)
_VERBS = class_set(c.HAN_VERB, c.HAN_ADJECTIVE)
# Vague words are left out, as many of them are verbs: 需要/铜.
_NOUNS = class_set(
    *range(c.HAN_PERSON, c.HAN_VERB),
    c.HAN_NOUN,
    c.CHAR_NOUN,
    c.CHAR_SUFFIX,
    c.CHAR_PREFIX,
)
_WORD_LISTS = (
    "negations",
    "degrees",
    "never_in_words",
    "vague_characters",
    "before_nouns",
)
NEGATION, DEGREE, NEVER_IN_WORDS, VAGUE, BEFORE_NOUNS = (
    1 << bit for bit in range(len(_WORD_LISTS))
)
# A character is a text's subject if it stands alone twice, and once in so many words.
_WORDS_FOR_A_USE = 60

#: The slots and the keys of a hash table, and a value for each key.
_Table: TypeAlias = tuple[Array, Array, Array]
#: What a document shows about one piece. A neighbour's key is 0 once it has varied.
_USES = np.dtype(
    [
        ("left", "u8"),
        ("right", "u8"),
        ("count", "i4"),
        ("alone", "i4"),
        ("is_guessed", "?"),
    ],
    align=True,
)


@helper
def _is(token: np.void, classes: int) -> bool:
    return bool(is_in(token["word_class"], classes))


@helper
def _touches(tokens: Array, i: int) -> bool:
    """Tell whether token `i` is Chinese, and follows a Chinese one with no gap."""
    return (
        0 < i < len(tokens)
        and tokens[i]["start"] == tokens[i - 1]["end"]
        and tokens[i]["flags"] & (r.HAN | r.PAUSE) == r.HAN
        and tokens[i - 1]["flags"] & r.HAN != 0
    )


@helper
def _listed(key: np.uint64, lists: _Table) -> int:
    """Return a bit for each of the `_WORD_LISTS` that holds a word."""
    slots, keys, bits = lists
    return int(bits[slots[find_slot(key, slots, len(slots) - 1, keys)]])


@helper
def _row(key: np.uint64, pieces: _Table) -> int:
    """Return the row of a piece among the document's, or -1."""
    slots, keys, _ = pieces
    return int(slots[find_slot(key, slots, len(slots) - 1, keys)])


@helper
def _count_uses(tokens: Array, pieces: _Table) -> None:
    """Note how often each piece or name occurs, and what stands beside it."""
    slots, keys, uses = pieces
    n_pieces = 0
    for i in range(len(tokens)):
        if not _is(tokens[i], _PIECES | _NAMES):
            continue
        has_left = _touches(tokens, i)
        has_right = _touches(tokens, i + 1)
        left = tokens[i - 1]["key"] if has_left else np.uint64(0)
        right = tokens[i + 1]["key"] if has_right else np.uint64(0)
        slot = find_slot(tokens[i]["key"], slots, len(slots) - 1, keys)
        if slots[slot] < 0:
            slots[slot] = n_pieces
            keys[n_pieces] = tokens[i]["key"]
            use = uses[n_pieces]
            use["left"] = left
            use["right"] = right
            use["count"] = 0
            use["alone"] = 0
            n_pieces += 1
        use = uses[slots[slot]]
        use["count"] += 1
        use["is_guessed"] = tokens[i]["word_class"] == c.HAN_UNKNOWN
        if use["left"] != left:
            use["left"] = 0
        if use["right"] != right:
            use["right"] = 0
        after_noun = has_left and _is(tokens[i - 1], _NOUNS)
        before_word = has_right and tokens[i + 1]["word_class"] >= c.FIRST_CONTENT
        use["alone"] += not (after_noun or before_word)


@helper
def _borrow_character(
    token: np.void, rest: np.void, chars: Array, place: int, pieces: _Table
) -> None:
    """Cut 鹏/华旗 again, if 鹏华 was guessed elsewhere. `rest` starts at `place`."""
    word = append_character(token["key"], chars[place])
    row = _row(word, pieces)
    if row >= 0 and pieces[2][row]["is_guessed"]:
        token["key"] = word
        token["size"] = 2
        token["word_class"] = c.HAN_UNKNOWN
        rest["key"] = chars[place + 1]
        rest["size"] = 1
        rest["word_class"] = c.PARTICLE
        rest["flags"] |= r.PAUSE
        rest["start"] += 1
        token["end"] = rest["start"]


@helper
def _drop_character(
    token: np.void, following: np.void, chars: Array, place: int, pieces: _Table
) -> None:
    """Trim 鹏华旗, which starts at `place`, if 鹏华 stands elsewhere."""
    head = np.uint64(0)
    for j in range(place, place + int(token["size"]) - 1):
        head = append_character(head, chars[j])
    if _row(head, pieces) >= 0:
        token["key"] = head
        token["size"] -= 1
        token["end"] -= 1
        following["flags"] |= r.PAUSE


@helper
def _may_join(neighbour: np.void, lists: _Table) -> bool:
    """Tell whether a neighbour is one character that can be a part of a word."""
    is_barred = _listed(neighbour["key"], lists) & (NEVER_IN_WORDS | NEGATION)
    return bool(neighbour["size"] == 1 and not is_barred)


@helper
def _mend_piece(
    tokens: Array,
    i: int,
    chars: Array,
    places: Array,
    lists: _Table,
    pieces: _Table,
    fuses: Array,
) -> None:
    """Judge a guessed word, or a noun of one character, by all its uses."""
    token = tokens[i]
    use = pieces[2][_row(token["key"], pieces)]
    next_size = tokens[i + 1]["size"] if _touches(tokens, i + 1) else 0
    if token["size"] == 1:
        is_subject = use["alone"] > max(1, len(tokens) // _WORDS_FOR_A_USE)
        if is_subject and not _listed(token["key"], lists):
            token["word_class"] = c.HAN_NOUN
        elif next_size == 2:
            _borrow_character(token, tokens[i + 1], chars, places[i + 1, 0], pieces)
    elif use["count"] == 1:
        if token["size"] > 2 and next_size == 1:
            _drop_character(token, tokens[i + 1], chars, places[i, 0], pieces)
    else:  # a character that is always beside it is a part of it: 送/餐员, 碳中/和
        if use["left"] and _may_join(tokens[i - 1], lists):
            fuses[i] = c.HAN_UNKNOWN
        if use["right"] and _may_join(tokens[i + 1], lists):
            fuses[i + 1] = c.HAN_UNKNOWN


@helper
def _join_negation(tokens: Array, i: int, lists: _Table, fuses: Array) -> None:
    """Join the negation at `i` to the word that it denies."""
    j = i + 1
    while (
        j < i + 3
        and _touches(tokens, j + 1)
        and _listed(tokens[j]["key"], lists) & DEGREE
    ):
        j += 1
    # jieba tags many an adjective as a place or a name, such as 新鲜.
    takes_nouns = _listed(tokens[j - 1]["key"], lists) & BEFORE_NOUNS
    if _is(tokens[j], _VERBS if takes_nouns else _PREDICATES):
        is_verb = tokens[j]["word_class"] == c.HAN_VERB
        for k in range(i + 1, j + 1):
            fuses[k] = c.HAN_VERB if is_verb else c.HAN_ADJECTIVE


@helper
def _join_next(
    tokens: Array, i: int, places: Array, lists: _Table, fuses: Array
) -> None:
    """Join Chinese token `i` to the next, where the two are one name or one claim."""
    token = tokens[i]
    following = tokens[i + 1]
    has_dot = places[i + 1, 0] > places[i, 1]  # 保罗·比亚
    name_goes_on = fuses[i] == c.HAN_PERSON and _is(following, _NAMES)
    if has_dot or name_goes_on:
        fuses[i + 1] = c.HAN_PERSON
    elif token["size"] < 4 and _listed(token["key"], lists) & NEGATION:
        _join_negation(tokens, i, lists, fuses)


@kernel
def _find_mends(
    tokens: Array,
    token_ptr: Array,
    presegmented: Array,
    is_japanese: Array,
    chars: Array,
    places: Array,
    lists: _Table,
    slots: Array,
    keys: Array,
    uses: Array,
    fuses: Array,
) -> None:
    """Trim and promote tokens in place, and mark those that join the one before.

    places : (n_tokens, 2), each token's start and end in `chars`
    slots, keys, uses : working space for a table of one document's pieces
    fuses : (n_tokens + 1,), zero; set to the class of the word that a token joins
    """
    for doc in range(len(presegmented)):
        if presegmented[doc]:
            continue
        start = token_ptr[doc]
        text = tokens[start : token_ptr[doc + 1]]
        own_places = places[start:]
        own_fuses = fuses[start:]
        pieces = slots[: clear_slots(slots, len(text)) + 1], keys, uses
        _count_uses(text, pieces)
        for i in range(len(text)):
            if _is(text[i], _PIECES):
                _mend_piece(text, i, chars, own_places, lists, pieces, own_fuses)
            if (
                i + 1 == len(text)
                or text[i + 1]["flags"] & (r.PAUSE | r.SPACE)
                or not text[i]["flags"] & text[i + 1]["flags"] & r.HAN
            ):
                continue
            if is_japanese[doc]:  # a run of kanji is one word
                own_fuses[i + 1] = c.HAN_NOUN * _touches(text, i + 1)
            else:
                _join_next(text, i, own_places, lists, own_fuses)


@kernel
def _fuse(tokens: Array, token_ptr: Array, fuses: Array, fused_form: int) -> None:
    """Join each token that `fuses` marks to the one before it, in place."""
    n = 0
    start = 0
    for doc in range(len(token_ptr) - 1):
        stop = token_ptr[doc + 1]
        for i in range(start, stop):
            word = tokens[n - 1]
            token = tokens[i]
            if fuses[i] and int(word["size"]) + int(token["size"]) <= MAX_WORD_LENGTH:
                word["key"] = word["key"] * POWERS[token["size"]] + token["key"]
                word["size"] += token["size"]
                word["end"] = token["end"]
                word["word_class"] = fuses[i]
                # A denied word keeps its own rarity; any other counts as a rare word.
                is_negated = fuses[i] in (c.HAN_VERB, c.HAN_ADJECTIVE)
                word["term"] = token["term"] if is_negated else fused_form
            else:
                tokens[n] = token
                n += 1
        token_ptr[doc + 1] = n
        start = stop


@cache
def _word_lists() -> _Table:
    lists = [hash_words(LANGUAGES["zh"].data[name].split())[0] for name in _WORD_LISTS]
    table = key_table(np.unique(np.concatenate(lists)))
    bits = np.zeros(len(table.keys) + 1, np.uint8)  # the last is for any other word
    for bit, keys in enumerate(lists):
        bits[table.find(keys)] |= 1 << bit
    return table.slots, table.keys, bits


def mend_cuts(
    tokens: Ragged,
    presegmented: Array,
    languages: Array,
    chars: Array,
    places: Array,
    fused_form: int,
) -> Ragged:
    """Return the tokens with cuts mended; a fused word gets the form `fused_form`."""
    longest = int(tokens.sizes().max())
    fuses = np.zeros(len(tokens.rows) + 1, np.uint8)
    _find_mends(
        *tokens,
        presegmented,
        languages == LANGUAGES["ja"].number,
        chars,
        places,
        _word_lists(),
        empty_slots(longest),
        np.empty(longest, np.uint64),
        np.empty(longest, _USES),
        fuses,
    )
    _fuse(*tokens, fuses, fused_form)
    return Ragged(shrink(tokens.rows, tokens.ptr[-1]), tokens.ptr)
