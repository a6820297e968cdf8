"""Find the Chinese words of a corpus that the dictionary lacks.

A word holds together: its parts meet far more often than by chance. And it is free: no
one character usually stands before it or after it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.characters import Characters
from sklearn_keywords._text.arrays.keys import BASE, number
from sklearn_keywords._text.arrays.strings import decode, encode
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.typing import Array

_LONGEST = 6
_LEAST_USES = 5
_LEAST_COHESION = 4.5  # ln of how much more often than by chance any two parts meet
_LEAST_VARIETY = 3  # different pairs of neighbours, so a repeated headline is no word
_LEAST_SHARE = 0.1  # of the uses of its rarer part
_MOST_BOUND = 0.6  # the share of its uses that one neighbour may have
#: A larger corpus is sampled: this much shows its words.
MOST_CHARACTERS = 20_000_000


class _Grams(NamedTuple):
    """The strings of one length that occur often enough, and where they start."""

    places: Array
    ids: Array  # for each place, its string's row in `counts` and `first`
    counts: Array
    first: Array  # for each string, one place where it starts


def _frequent(places: Array, keys: Array) -> _Grams:
    _, ids, first = number(keys)
    counts = np.bincount(ids, minlength=len(first))
    often = counts >= _LEAST_USES
    keep = often[ids]
    return _Grams(
        places[keep],
        (often.cumsum() - 1)[ids[keep]],
        counts[often],
        places[first[often]],
    )


def _bound_share(grams: _Grams, wanted: Array, neighbours: Array) -> Array:
    """Return for each string the largest share of its uses that one neighbour has."""
    keep = wanted[grams.ids] & (neighbours > 0)
    pairs, counts = np.unique(
        grams.ids[keep] << 21 | neighbours[keep], return_counts=True
    )
    most = np.zeros(len(wanted))
    np.maximum.at(most, pairs >> 21, counts)
    return np.asarray(most / grams.counts)


def _distinct(grams: _Grams, wanted: Array, values: Array) -> Array:
    """Count the distinct `values`, one for each place, of each wanted string."""
    keep = wanted[grams.ids]
    pairs = np.unique(grams.ids[keep] << 32 | values[keep])
    return np.bincount(pairs >> 32, minlength=len(wanted))


def _score_strings(
    chars: Array, is_function: Array, documents: Array
) -> Iterator[tuple[str, float]]:
    """Yield the strings that hold together and are free.

    In `chars`, all that is not Chinese is 0. `documents` are the places where those
    end.
    """
    places = chars.nonzero()[0]
    n_characters = np.count_nonzero(chars)
    neighbours = chars * ~is_function  # a function word parts words as punctuation does
    # For each length, how often the string that starts at each place occurs.
    counts_at: list[Array] = [chars]
    keys = chars.astype(np.uint64)
    for size in range(1, _LONGEST + 1):
        grams = _frequent(places, keys[places])
        counts_at.append(np.zeros(len(chars), np.int32))
        counts_at[size][grams.places] = grams.counts[grams.ids]
        if size > 1:
            starts = grams.first
            heads = np.array([counts_at[cut][starts] for cut in range(1, size)], float)
            tails = np.array(
                [counts_at[size - cut][starts + cut] for cut in range(1, size)], float
            )
            cohesion = np.log(grams.counts * n_characters / (heads * tails).max(axis=0))
            share = grams.counts / np.minimum(heads, tails).max(axis=0)
            wanted = (cohesion > _LEAST_COHESION) & (
                (share > _LEAST_SHARE) | (cohesion > 1.25 * _LEAST_COHESION)
            )
            bound = np.maximum(
                *(
                    _bound_share(grams, wanted, neighbours[grams.places + shift])
                    for shift in (-1, size)
                )
            )
            pairs = (
                chars[grams.places - 1].astype(np.int64) * 31
                + chars[grams.places + size]
            )
            variety = _distinct(grams, wanted, pairs)
            wanted &= variety >= _LEAST_VARIETY
            spread = _distinct(grams, wanted, documents.searchsorted(grams.places))
            scores = cohesion * np.log1p(variety * spread) * (1 - bound)
            for row in (wanted & (bound <= _MOST_BOUND)).nonzero()[0].tolist():
                yield (
                    decode(chars[starts[row] : starts[row] + size]),
                    float(scores[row]),
                )
        # A longer string can be frequent only if both of its shorter ones are.
        places = grams.places[counts_at[size][grams.places + 1] > 0]
        keys[places] = keys[places] * BASE + chars[places + size]


def find_new_words(texts: Iterable[Characters]) -> tuple[str, ...]:
    """Return the new words of folded pages, best first."""
    parts = [(text.chars * (text.kinds >= r.HANZI), text.chars == 0) for text in texts]
    chars, is_end = map(np.concatenate, zip(*parts, strict=True))
    chinese = LANGUAGES["zh"]
    is_function = np.isin(
        chars, encode("".join(chinese.data["never_in_words"].split()))
    )
    scores = dict(_score_strings(chars, is_function, is_end.nonzero()[0]))
    return tuple(
        sorted(
            chinese.lexicon.new_words(list(scores)),
            key=lambda word: (-scores[word], word),
        )
    )
