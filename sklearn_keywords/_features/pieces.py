"""Pairs of words and Chinese characters, which short texts need as columns too.

A character's column is named like ``*电*``, and counts the words that hold it.
"""

import re
from collections.abc import Sequence

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch, BatchReader
from sklearn_keywords._text.arrays.characters import normal_characters
from sklearn_keywords._text.arrays.fusing import keys_of_runs
from sklearn_keywords._text.arrays.phrases import Entries
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

# A character's key is its code point above this, where a hash as good as never falls.
_FIRST_KEY = np.uint64(2**63)
_N_CODES = np.uint64(0x110000)
_FIRST_HAN = 0x3400
_character_name = re.compile(r"\*[\u3400-\U0003ffff]\*").fullmatch


def word_pairs(batch: Batch) -> Ragged:
    """Return every two neighbouring words without a pause between them, as spans."""
    tokens = batch.literal_tokens
    joins = (tokens.rows["flags"] & r.PAUSE == 0) & (tokens.places() > 0)
    is_word = tokens.rows["term"] != -1
    first = (joins[1:] & is_word[1:] & is_word[:-1]).nonzero()[0]
    spans = np.empty(len(first), r.SPAN)
    spans["length"] = 2
    spans["key"] = keys_of_runs(tokens.rows, first, spans["length"])[0]
    spans["token"] = tokens.places()[first]
    return Ragged(spans, first.searchsorted(tokens.ptr))


def characters_of_terms(batch: Batch) -> tuple[Array, Array]:
    """Return the key of each character of the Chinese terms, and its term's row."""
    docs = batch.terms.owners()
    places = batch.terms.rows["token"]
    flags = batch.tokens.rows["flags"][batch.tokens.ptr[docs] + places]
    rows = (flags & r.HAN).nonzero()[0]
    words = batch.pieces(docs[rows], places[rows], np.ones(len(rows), np.int32))
    codes = encode(normal_characters(words))
    is_han = codes >= _FIRST_HAN
    keys = _FIRST_KEY + codes[is_han].astype(np.uint64)
    return keys, rows[(codes == 0).cumsum()[is_han]]


def is_character(keys: Array) -> Array:
    return np.asarray(keys - _FIRST_KEY < _N_CODES)


def with_character_names(names: list[str], keys: Array) -> list[str]:
    """Name the keys that are those of characters."""
    named = list(names)
    for row in is_character(keys).nonzero()[0].tolist():
        named[row] = f"*{chr(keys[row] - _FIRST_KEY)}*"
    return named


def read_names(reader: BatchReader, names: Sequence[str]) -> Entries:
    """Return the keys that a user's columns have in a batch."""
    entries = reader.read_entries(names)
    for row, name in enumerate(names):
        if _character_name(name):
            entries.keys[row] = _FIRST_KEY + np.uint64(ord(name[1]))
    return entries
