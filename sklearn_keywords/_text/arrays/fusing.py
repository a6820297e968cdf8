"""Treat a run of tokens as one word."""

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.phrases import as_entries
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


def _runs(tokens: Array, first: Array, lengths: Array) -> Ragged:
    """Copy each run of tokens into a document of its own."""
    ptr = np.append(0, lengths.cumsum(dtype=np.int64))
    places = (first - ptr[:-1]).repeat(lengths) + np.arange(ptr[-1])
    return Ragged(tokens.take(places), ptr)


def keys_of_runs(tokens: Array, first: Array, lengths: Array) -> tuple[Array, Array]:
    """Return the key and the size that each run of tokens has as one word."""
    runs = _runs(tokens, first, lengths)
    is_han = runs.rows["flags"] & r.HAN > 0
    has_space = (runs.places() > 0) & ~is_han & ~np.roll(is_han, 1)
    sizes = np.bincount(runs.owners(), runs.rows["size"] + 1.0 * has_space, len(first))
    return as_entries(runs).keys, sizes.astype(np.int64).astype(np.uint8)


def fuse_runs(
    tokens: Ragged, first: Array, lengths: Array, **fields: Array | int
) -> Ragged:
    """Make one token, with these `fields`, of each run. No two runs may overlap."""
    rows = tokens.rows
    last = first + lengths - 1
    rows["end"][first] = rows["end"][last]
    rows["flags"][first] |= rows["flags"][last] & (r.PLURAL | r.HAN)
    for name, values in fields.items():
        rows[name][first] = values
    stays = np.ones(len(rows), bool)
    for shift in range(1, lengths.max(initial=0)):
        stays[first[shift < lengths] + shift] = False
    return tokens.where(stays)
