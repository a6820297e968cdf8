"""Words as 64-bit keys, and tables of such keys.

A key is a polynomial hash of a normal form, so the key of a phrase follows from
the keys of its words, however the segmenter cut it. Saved models hold keys:
changing `BASE` or a normal form changes the saved format.
"""

import numpy as np

from .jit import Array, helper, kernel
from .records import HAN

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
    if not (tokens[i]["flags"] | tokens[i - 1]["flags"]) & HAN:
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
def hash_lines(codes: Array, keys: Array, sizes: Array) -> None:
    """Hash each line of `codes`; every line ends with a line feed."""
    line, size, key = 0, 0, np.uint64(0)
    for i in range(len(codes)):
        if codes[i] == 10:
            keys[line] = key
            sizes[line] = size if size < MAX_WORD_SIZE else MAX_WORD_SIZE
            line, size, key = line + 1, 0, np.uint64(0)
        else:
            key = append_character(key, codes[i])
            size += 1


@kernel
def number_keys(
    keys: Array, slots: Array, distinct: Array, first: Array, ids: Array
) -> int:
    """Give each distinct key a number, by first occurrence; return how many."""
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
def find_keys(queries: Array, slots: Array, keys: Array, rows: Array) -> None:
    """Write the row of each query in `keys`, or -1."""
    for i in range(len(queries)):
        rows[i] = slots[find_slot(queries[i], slots, len(slots) - 1, keys)]
