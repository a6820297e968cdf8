"""Mend the segmenter's cuts by what a Chinese document shows about its own words."""

from functools import cache

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.class_sets import class_set
from sklearn_keywords._text.forms import MAX_WORD_LENGTH
from sklearn_keywords._text.keys import (
    POWERS,
    append_character,
    clear_slots,
    empty_slots,
    find_slot,
    hash_words,
    key_table,
)
from sklearn_keywords._text.languages.language import LANGUAGES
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
_PARTS_OF_WORDS = class_set(c.CHAR_NOUN, c.CHAR_SUFFIX, c.CHAR_PREFIX)
_NOUNS = class_set(*range(c.HAN_NOUN, c.HAN_VERB)) | _PARTS_OF_WORDS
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
    return 1 << int(token["word_class"]) & classes != 0


@helper
def _touches(tokens: Array, i: int, stop: int) -> bool:
    """Tell whether token `i` is Chinese, and follows a Chinese one with no gap."""
    return (
        i < stop
        and tokens[i]["start"] == tokens[i - 1]["end"]
        and tokens[i]["flags"] & (r.HAN | r.PAUSE) == r.HAN
        and tokens[i - 1]["flags"] & r.HAN != 0
    )


@helper
def _listed(key: np.uint64, slots: Array, keys: Array, bits: Array) -> int:
    return int(bits[slots[find_slot(key, slots, len(slots) - 1, keys)]])


@helper
def _belongs(piece: np.void, other: np.void, count: int, listed: int) -> bool:
    """Tell whether a character that always stands by a piece is a part of its word."""
    if count < 2 or other["size"] > 1 or listed & (NEVER_IN_WORDS | NEGATION):
        return False
    if piece["word_class"] == c.HAN_GLUED:  # the 碳中 of 碳中和
        return True
    return piece["word_class"] == c.HAN_UNKNOWN and _is(other, _PARTS_OF_WORDS)


@kernel
def _mend_cuts(
    tokens: Array,
    token_ptr: Array,
    presegmented: Array,
    is_japanese: Array,
    chars: Array,
    places: Array,
    list_slots: Array,
    list_keys: Array,
    list_bits: Array,
    fused_form: int,
    slots: Array,
    keys: Array,
    uses: Array,
    fuses: Array,
) -> None:
    """Trim, promote and fuse tokens in place.

    places : (n_tokens, 2), each token's start and end in `chars`
    list_slots, list_keys, list_bits : a table of the words in `_WORD_LISTS`
    slots, keys, uses : a table of one document's pieces
    fuses : (n_tokens + 1,), zero; set to the class of the word that a token joins
    """
    n, start = 0, 0
    for doc in range(len(presegmented)):
        stop = token_ptr[doc + 1]
        judged = start if presegmented[doc] else stop
        mask, n_pieces = clear_slots(slots, judged - start), 0
        for i in range(start, judged):
            if not _is(tokens[i], _PIECES | _NAMES):
                continue
            has_left, has_right = (
                _touches(tokens, i, stop),
                _touches(tokens, i + 1, stop),
            )
            left = tokens[i - 1]["key"] if has_left else np.uint64(0)
            right = tokens[i + 1]["key"] if has_right else np.uint64(0)
            slot = find_slot(tokens[i]["key"], slots, mask, keys)
            if slots[slot] < 0:
                slots[slot], keys[n_pieces] = n_pieces, tokens[i]["key"]
                use, n_pieces = uses[n_pieces], n_pieces + 1
                use["left"], use["right"], use["count"], use["alone"] = (
                    left,
                    right,
                    0,
                    0,
                )
            use = uses[slots[slot]]
            use["count"] += 1
            use["is_guessed"] = tokens[i]["word_class"] == c.HAN_UNKNOWN
            use["left"] *= use["left"] == left
            use["right"] *= use["right"] == right
            use["alone"] += not (
                (has_left and _is(tokens[i - 1], _NOUNS))
                or (has_right and tokens[i + 1]["word_class"] >= c.FIRST_CONTENT)
            )

        for i in range(start, judged):
            token = tokens[i]
            follows = i + 1 < stop and not tokens[i + 1]["flags"] & (r.PAUSE | r.SPACE)
            after_number = (
                i > start
                and tokens[i - 1]["word_class"] == c.NUMBER
                and tokens[i - 1]["end"] == token["start"]
            )
            if after_number and token["size"] == 2 and _is(token, _GUESSED):
                token["word_class"] = c.NUMBER  # the 亿封 of 14亿封
            elif _is(token, _PIECES):
                use = uses[slots[find_slot(token["key"], slots, mask, keys)]]
                count = use["count"]
                if token["size"] == 1:
                    is_subject = use["alone"] > max(
                        1, (stop - start) // _WORDS_FOR_A_USE
                    )
                    if is_subject and not _listed(
                        token["key"], list_slots, list_keys, list_bits
                    ):
                        token["word_class"] = c.HAN_NOUN
                    elif _touches(tokens, i + 1, stop) and tokens[i + 1]["size"] == 2:
                        # 鹏/华旗 holds the 鹏华 that was guessed elsewhere.
                        rest, word = (
                            tokens[i + 1],
                            append_character(token["key"], chars[places[i + 1, 0]]),
                        )
                        row = slots[find_slot(word, slots, mask, keys)]
                        if row >= 0 and uses[row]["is_guessed"]:
                            token["key"], token["size"], token["word_class"] = (
                                word,
                                2,
                                c.HAN_UNKNOWN,
                            )
                            rest["key"], rest["size"] = chars[places[i + 1, 0] + 1], 1
                            rest["word_class"], rest["flags"] = (
                                c.PARTICLE,
                                rest["flags"] | r.PAUSE,
                            )
                            token["end"], rest["start"] = (
                                rest["start"] + 1,
                                rest["start"] + 1,
                            )
                elif count == 1:
                    # 鹏华旗 is the 鹏华 that stands elsewhere, and a stray character.
                    head = np.uint64(0)
                    for j in range(places[i, 0], places[i, 1] - 1):
                        head = append_character(head, chars[j])
                    row = slots[find_slot(head, slots, mask, keys)]
                    if (
                        row >= 0
                        and token["size"] > 2
                        and _touches(tokens, i + 1, stop)
                        and tokens[i + 1]["size"] == 1
                    ):
                        token["key"], token["size"] = head, token["size"] - 1
                        token["end"] -= 1
                        tokens[i + 1]["flags"] |= r.PAUSE
                else:
                    for side in range(2):
                        key = use["right"] if side else use["left"]
                        listed = _listed(key, list_slots, list_keys, list_bits)
                        if key and _belongs(
                            token, tokens[i + 2 * side - 1], count, listed
                        ):
                            fuses[i + side] = c.HAN_UNKNOWN
            if not follows or not token["flags"] & r.HAN:
                continue
            following = tokens[i + 1]
            if is_japanese[doc]:  # a run of kanji is one word
                fuses[i + 1] = c.HAN_NOUN * _touches(tokens, i + 1, stop)
            elif not following["flags"] & r.HAN:  # 卡拉OK
                if (
                    following["flags"] & r.ALL_CAPS
                    and following["word_class"] == c.STOP
                    and _is(token, _NAMES)
                ):
                    fuses[i + 1] = c.HAN_NAME
            elif places[i + 1, 0] > places[i, 1] or (
                fuses[i] == c.HAN_PERSON and _is(following, _NAMES)
            ):  # 保罗·比亚
                fuses[i + 1] = c.HAN_PERSON
            elif (
                token["size"] < 4
                and _listed(token["key"], list_slots, list_keys, list_bits) & NEGATION
            ):
                j = i + 1
                while (
                    _touches(tokens, j + 1, stop)
                    and j < i + 3
                    and _listed(tokens[j]["key"], list_slots, list_keys, list_bits)
                    & DEGREE
                ):
                    j += 1
                # jieba tags many an adjective as a place or a name, such as 新鲜.
                if _is(tokens[j], _PREDICATES) and (
                    _is(tokens[j], _VERBS)
                    or not _listed(
                        tokens[j - 1]["key"], list_slots, list_keys, list_bits
                    )
                    & BEFORE_NOUNS
                ):
                    for k in range(i + 1, j + 1):
                        fuses[k] = (
                            c.HAN_VERB
                            if tokens[j]["word_class"] == c.HAN_VERB
                            else c.HAN_ADJECTIVE
                        )

        for i in range(start, stop):
            if (
                fuses[i]
                and int(tokens[n - 1]["size"]) + int(tokens[i]["size"])
                <= MAX_WORD_LENGTH
            ):
                word = tokens[n - 1]
                word["key"] = word["key"] * POWERS[tokens[i]["size"]] + tokens[i]["key"]
                word["size"] += tokens[i]["size"]
                word["end"], word["word_class"] = tokens[i]["end"], fuses[i]
                is_negated = fuses[i] in (c.HAN_VERB, c.HAN_ADJECTIVE)  # so no rarer
                word["term"] = tokens[i]["term"] if is_negated else fused_form
            else:
                tokens[n] = tokens[i]
                n += 1
        token_ptr[doc + 1], start = n, stop


@cache
def _word_lists() -> tuple[Array, Array, Array]:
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
    _mend_cuts(
        *tokens,
        presegmented,
        languages == LANGUAGES["ja"].number,
        chars,
        places,
        *_word_lists(),
        fused_form,
        empty_slots(longest),
        np.empty(longest, np.uint64),
        np.empty(longest, _USES),
        np.zeros(len(tokens.rows) + 1, np.uint8),
    )
    return Ragged(shrink(tokens.rows, tokens.ptr[-1]), tokens.ptr)
