"""Find the words and phrases of a list among the tokens."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.keys import (
    GOLDEN,
    KeyTable,
    append_token,
    find_slot,
    first_slot,
    number,
)
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

#: In another context the segmenter may cut a phrase into this many more pieces.
RESEGMENTATION_SLACK = 3


_BITS_FOR_A_KEY = 32


@helper
def _bit(key: np.uint64, n_bytes: int) -> np.int64:
    return first_slot(key, 8 * n_bytes - 1)


@kernel
def _set_bits(keys: Array, bits: Array) -> None:
    for i in range(len(keys)):
        bit = _bit(keys[i], len(bits))
        bits[bit >> 3] |= 1 << int(bit & 7)


@dataclass(frozen=True, eq=False)
class PhraseTable:
    """Keys of words and phrases to look for in a text."""

    table: KeyTable
    max_length: int
    punctuated: Array = field(
        default_factory=partial(np.zeros, 0, bool)
    )  # empty if none is

    @cached_property
    def bits(self) -> Array:
        """A bit for each key. Most spans are in no table, and one bit shows that."""
        bits = np.zeros(
            1 << (len(self.table.keys) * _BITS_FOR_A_KEY // 8).bit_length(), np.uint8
        )
        _set_bits(self.table.keys, bits)
        return bits


class Entries(NamedTuple):
    """A list of words and phrases as keys. An entry with no word has length 0."""

    keys: Array
    lengths: Array
    punctuated: Array

    def table(self) -> PhraseTable:
        table, rows, _ = number(self.keys)
        punctuated = np.bincount(rows, self.punctuated, len(table.keys)) > 0
        max_length = int(self.lengths.max(initial=0)) + RESEGMENTATION_SLACK
        return PhraseTable(
            table, max_length, punctuated if punctuated.any() else punctuated[:0]
        )


@helper
def put_span(spans: Array, n: int, key: np.uint64, token: int, length: int) -> int:
    """Store a span if there is room; the caller counts it either way."""
    if n < len(spans):
        spans[n]["key"] = key
        spans[n]["token"] = token
        spans[n]["length"] = length
    return n + 1


def list_spans(
    kernel: Callable[..., None], tokens: Ragged, *arguments: Any, room: int
) -> Ragged:
    """Run a kernel that lists spans, again if `room` proves too small."""
    ptr = np.empty(len(tokens.ptr), np.int64)
    while True:
        spans = np.empty(room, r.SPAN)
        kernel(*tokens, *arguments, spans, ptr)
        if ptr[-1] <= room:
            return Ragged(spans[: ptr[-1]], ptr)
        room = ptr[-1]


@kernel
def _listed_spans(
    tokens: Array,
    token_ptr: Array,
    slots: Array,
    keys: Array,
    bits: Array,
    punctuated: Array,
    min_length: int,
    max_length: int,
    per_document: bool,
    spans: Array,
    span_ptr: Array,
) -> None:
    """List every span whose key is in a table.

    A span crosses punctuation only if its entry is `punctuated` too. With
    `per_document`, each key in the table has `doc * GOLDEN` added to it.
    `slots` and `keys` are the table, and `bits` its filter; `punctuated` is (n_keys,),
    or empty.
    """
    n = 0
    span_ptr[0] = 0
    stops = r.LINE_END if len(punctuated) else r.PAUSE
    for doc in range(len(token_ptr) - 1):
        start = token_ptr[doc]
        stop = token_ptr[doc + 1]
        salt = np.uint64(doc * per_document) * GOLDEN
        for i in range(start, stop):
            key = tokens[i]["key"]
            j = i + 1
            crossed = 0
            while True:
                bit = _bit(key + salt, len(bits))
                if j - i >= min_length and bits[bit >> 3] >> (bit & 7) & 1:
                    row = slots[find_slot(key + salt, slots, len(slots) - 1, keys)]
                    if row >= 0 and (not crossed or punctuated[row]):
                        n = put_span(spans, n, key, i - start, j - i)
                if j == stop or j - i == max_length or tokens[j]["flags"] & stops:
                    break
                crossed |= tokens[j]["flags"] & r.PAUSE
                key = append_token(key, tokens, j)
                j = j + 1
        span_ptr[doc + 1] = n


def keys_by_document(spans: Ragged) -> Array:
    """Return keys for spans or candidates that differ from one document to the next."""
    return np.asarray(spans.rows["key"] + spans.owners().astype(np.uint64) * GOLDEN)


def find_phrases(
    tokens: Ragged, wanted: PhraseTable, per_document: bool = False, min_length: int = 1
) -> Ragged:
    """List every occurrence of the `wanted` words and phrases."""
    return list_spans(
        _listed_spans,
        tokens,
        wanted.table.slots,
        wanted.table.keys,
        wanted.bits,
        wanted.punctuated,
        min_length,
        wanted.max_length,
        per_document,
        room=len(tokens.rows),
    )


@kernel
def _whole_keys(
    tokens: Array, token_ptr: Array, keys: Array, punctuated: Array
) -> None:
    """Key each document as one phrase, and note if it holds punctuation."""
    for doc in range(len(keys)):
        for i in range(token_ptr[doc], token_ptr[doc + 1]):
            if i == token_ptr[doc]:
                keys[doc] = tokens[i]["key"]
            else:
                keys[doc] = append_token(keys[doc], tokens, i)
                punctuated[doc] |= tokens[i]["flags"] & r.PAUSE != 0


def as_entries(tokens: Ragged) -> Entries:
    """Key each document of `tokens` as one phrase."""
    keys = np.zeros(len(tokens.ptr) - 1, np.uint64)
    punctuated = np.zeros(len(keys), bool)
    _whole_keys(*tokens, keys, punctuated)
    return Entries(keys, tokens.sizes(), punctuated)
