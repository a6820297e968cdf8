"""Hash words to keys, number keys, and look them up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..kernels import hashing, scanning
from ..kernels.jit import Array


def encode(text: str) -> Array:
    """Return the code points of `text` as a writable array."""
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: Array) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def cut_out(codes: Array, places: Array) -> str:
    """Return the pieces of `codes` between pairs of `places`, each ending in a NUL."""
    lines = np.empty((places[:, 1] - places[:, 0]).sum() + len(places), np.uint32)
    scanning.copy_lines(codes, places, lines)
    return decode(lines)


def empty_slots(n_keys: int) -> Array:
    """Allocate a hash table that is at most half full with `n_keys`."""
    return np.empty(2 << (max(int(n_keys), 1) - 1).bit_length(), np.int32)


def hash_words(words: Sequence[str]) -> tuple[Array, Array]:
    """Return the key and the size of each normal form."""
    keys, sizes = np.empty(len(words), np.uint64), np.empty(len(words), np.uint8)
    if words:
        hashing.hash_lines(encode("\n".join(words) + "\n"), keys, sizes)
    return keys, sizes


class KeyTable(NamedTuple):
    """Distinct keys, each with a row number."""

    keys: Array
    slots: Array

    def find(self, queries: Array) -> Array:
        """Return the row of each query, or -1."""
        rows = np.empty(len(queries), np.int32)
        hashing.find_keys(np.array(queries), self.slots, self.keys, rows)
        return rows


def number(keys: Array) -> tuple[KeyTable, Array, Array]:
    """Index `keys` in order of first occurrence.

    Returns the table of distinct keys, the row of each key in it, and the
    position in `keys` where each row first occurs.
    """
    n = len(keys)
    slots, distinct = empty_slots(n), np.empty(n, np.uint64)
    first, rows = np.empty(n, np.int32), np.empty(n, np.int32)
    n = hashing.number_keys(np.array(keys, np.uint64), slots, distinct, first, rows)
    return KeyTable(distinct[:n].copy(), slots), rows, first[:n]


def key_table(keys: Array) -> KeyTable:
    return number(keys)[0]
