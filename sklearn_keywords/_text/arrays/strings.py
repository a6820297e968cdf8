"""Strings as arrays of code points, and back."""

import numpy as np

from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array


def encode(text: str) -> Array:
    """Return the code points of `text` as a writable array."""
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: Array) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


@kernel
def _copy_pieces(chars: Array, places: Array, lines: Array) -> None:
    """Copy pieces of `chars`, each followed by a NUL. A NUL inside one is a space.

    `places` is (n_pieces, 2): starts and ends.
    """
    n = 0
    for piece in range(len(places)):
        for i in range(places[piece, 0], places[piece, 1]):
            lines[n] = chars[i] if chars[i] else 32
            n += 1
        lines[n] = 0
        n += 1


def cut_out(codes: Array, places: Array) -> str:
    """Return the pieces of `codes` between pairs of `places`, each ending in a NUL."""
    lines = np.empty((places[:, 1] - places[:, 0]).sum() + len(places), np.uint32)
    _copy_pieces(codes, places, lines)
    return decode(lines)
