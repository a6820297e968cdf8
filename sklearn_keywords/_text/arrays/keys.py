"""Words as 64-bit keys, and tables of such keys.

A key is a polynomial hash of a normal form, so the key of a phrase follows from
the keys of its words, however the segmenter cut it. Saved models hold keys: after a
change to `BASE` or to a normal form, raise `KEY_VERSION`, and they work theirs out
again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array

KEY_VERSION = 2
MAX_WORD_SIZE = 255
BASE = np.uint64(0xD6E8FEB86659FD93)
POWERS = np.array([pow(int(BASE), n, 2**64) for n in range(256)], dtype=np.uint64)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@helper
def append_character(key: np.uint64, code: int) -> np.uint64:
    return key * BASE + np.uint64(code)


@helper
def append_token(key: np.uint64, tokens: Array, i: int) -> np.uint64:
    """Extend the key of a phrase that ends before token `i` by that token."""
    if not (tokens[i]["flags"] | tokens[i - 1]["flags"]) & r.HAN:
        key = key * BASE + np.uint64(32)
    return key * POWERS[tokens[i]["size"]] + tokens[i]["key"]


@helper
def scramble(key: np.uint64) -> np.uint64:
    """Turn a key into 64 bits that pass for random."""
    key = (key ^ (key >> np.uint64(32))) * GOLDEN
    key = (key ^ (key >> np.uint64(29))) * BASE
    return key ^ (key >> np.uint64(32))


@helper
def first_slot(key: np.uint64, mask: int) -> np.int64:
    return np.int64((key * GOLDEN) >> np.uint64(33)) & mask


@helper
def clear_slots(slots: Array, n_keys: int) -> int:
    """Empty as much of `slots` as `n_keys` need, and return the index mask."""
    size = 2
    while size < 2 * n_keys:
        size *= 2
    for slot in range(size):
        slots[slot] = -1
    return size - 1


@helper
def find_slot(key: np.uint64, slots: Array, mask: int, keys: Array) -> int:
    """Return the slot that points at `key` in `keys`, or else a free one."""
    slot = first_slot(key, mask)
    while slots[slot] >= 0 and keys[slots[slot]] != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def _hash_lines(codes: Array, keys: Array, sizes: Array) -> None:
    """Hash each line of `codes`; every line ends with a line feed."""
    line = 0
    size = 0
    key = np.uint64(0)
    for i in range(len(codes)):
        if codes[i] == 10:
            keys[line] = key
            sizes[line] = size if size < MAX_WORD_SIZE else MAX_WORD_SIZE
            line = line + 1
            size = 0
            key = np.uint64(0)
        else:
            key = append_character(key, codes[i])
            size += 1


@kernel
def _number_keys(
    keys: Array, slots: Array, distinct: Array, first: Array, ids: Array
) -> int:
    """Give each distinct key a number, by first occurrence; return how many.

    All arrays but `slots` are (n_keys,). `ids` receives each key's number; `distinct`
    and `first` receive each number's key and its first position.
    """
    mask = clear_slots(slots, len(keys))
    n_distinct = 0
    for i in range(len(keys)):
        slot = find_slot(keys[i], slots, mask, distinct)
        if slots[slot] < 0:
            slots[slot] = n_distinct
            distinct[n_distinct] = keys[i]
            first[n_distinct] = i
            n_distinct += 1
        ids[i] = slots[slot]
    return n_distinct


@kernel
def _find_keys(queries: Array, slots: Array, keys: Array, rows: Array) -> None:
    """Write the row of each query in `keys`, or -1."""
    for i in range(len(queries)):
        rows[i] = slots[find_slot(queries[i], slots, len(slots) - 1, keys)]


def empty_slots(n_keys: int) -> Array:
    """Allocate a hash table that is at most half full with `n_keys`."""
    return np.empty(2 << (max(int(n_keys), 1) - 1).bit_length(), np.int32)


def hash_words(words: Sequence[str]) -> tuple[Array, Array]:
    """Return the key and the size of each normal form."""
    keys = np.empty(len(words), np.uint64)
    sizes = np.empty(len(words), np.uint8)
    if words:
        _hash_lines(encode("\n".join(words) + "\n"), keys, sizes)
    return keys, sizes


class KeyTable(NamedTuple):
    """Distinct keys, each with a row number."""

    keys: Array
    slots: Array

    def find(self, queries: Array) -> Array:
        """Return the row of each query, or -1."""
        rows = np.empty(len(queries), np.int32)
        _find_keys(np.array(queries), self.slots, self.keys, rows)
        return rows


def number(keys: Array) -> tuple[KeyTable, Array, Array]:
    """Index `keys` in order of first occurrence.

    Returns the table of distinct keys, the row of each key in it, and the
    position in `keys` where each row first occurs.
    """
    n = len(keys)
    slots = empty_slots(n)
    distinct = np.empty(n, np.uint64)
    first = np.empty(n, np.int32)
    rows = np.empty(n, np.int32)
    n = _number_keys(np.array(keys, np.uint64), slots, distinct, first, rows)
    return KeyTable(distinct[:n].copy(), slots), rows, first[:n]


def key_table(keys: Array) -> KeyTable:
    """Index `keys` as they stand. Of two equal ones, the first is found."""
    table, _, first = number(keys)
    if len(first) == len(keys):
        return table
    slots = np.where(table.slots >= 0, first[table.slots], np.int32(-1))
    return KeyTable(np.array(keys, np.uint64), slots)
