"""Find the Chinese words that the dictionary lacks, by their `Wholeness`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.characters import Characters
from sklearn_keywords._text.arrays.keys import BASE, number
from sklearn_keywords._text.arrays.strings import decode, encode
from sklearn_keywords._text.cutting.wholeness import Wholeness
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.typing import Array

_LONGEST = 6
_LEAST_USES = 5
_LEAST_LIFT = 4.5  # ln of how much more often than by chance any two parts meet
_AMPLE_LIFT = 5.6  # which needs no cohesion beside it
_LEAST_COHESION = 0.1
_COHESION_OF_A_NAME = 0.85
_LEAST_VARIETY = 3  # different pairs of neighbours, so a repeated headline is no word
#: A larger corpus is sampled: this much shows its words.
MOST_CHARACTERS = 20_000_000


class _Page(NamedTuple):
    chars: Array  # 0 for all that is not Chinese
    neighbours: Array  # 0 for function words too, which part words as punctuation does
    ends: Array  # of the documents
    n_characters: int


class _Found(NamedTuple):
    text: str
    score: float
    is_fixed: bool  # it is one term, even if it is made of known words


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


def _most_with_neighbour(grams: _Grams, wanted: Array, neighbours: Array) -> Array:
    """Return for each string the most uses that it has with any one neighbour."""
    keep = wanted[grams.ids] & (neighbours > 0)
    pairs, counts = np.unique(
        grams.ids[keep] << 21 | neighbours[keep], return_counts=True
    )
    most = np.zeros(len(wanted))
    np.maximum.at(most, pairs >> 21, counts)
    return most


def _distinct(grams: _Grams, wanted: Array, values: Array) -> Array:
    """Count the distinct `values`, one for each place, of each wanted string."""
    keep = wanted[grams.ids]
    pairs = np.unique(grams.ids[keep] << 32 | values[keep])
    return np.bincount(pairs >> 32, minlength=len(wanted))


def _judge(
    grams: _Grams, size: int, counts_at: list[Array], page: _Page
) -> Iterator[_Found]:
    """Yield the strings of one size that hold together and are free."""
    cuts = range(1, size)
    heads = np.array([counts_at[cut][grams.first] for cut in cuts], float)
    tails = np.array([counts_at[size - cut][grams.first + cut] for cut in cuts], float)
    lift = np.log(grams.counts * page.n_characters / (heads * tails).max(axis=0))
    rarer_part = np.minimum(heads, tails).max(axis=0)
    unbound = Wholeness(grams.counts, np.zeros(len(lift)), rarer_part)
    cohesion = unbound.cohesion()
    is_word = (lift > _LEAST_LIFT) & (
        (cohesion > _LEAST_COHESION) | (lift > _AMPLE_LIFT)
    )
    # A word and one more character are all but inseparable only in a name.
    is_fixed = unbound.holds_together() if size > 3 else cohesion > _COHESION_OF_A_NAME
    is_fixed &= (size > 2) & (lift > _LEAST_LIFT - 1)

    def among(neighbours: Array, wanted: Array) -> Wholeness:
        sides = (neighbours[grams.places + shift] for shift in (-1, size))
        most = np.maximum(
            *(_most_with_neighbour(grams, wanted, each) for each in sides)
        )
        return unbound._replace(with_neighbour=most)

    strings = among(page.neighbours, is_word | is_fixed)
    is_fixed &= among(page.chars, is_fixed).is_free()
    wanted = (is_word | is_fixed) & strings.is_free()

    before = page.chars[grams.places - 1].astype(np.int64)
    variety = _distinct(grams, wanted, before * 31 + page.chars[grams.places + size])
    spread = _distinct(grams, wanted, page.ends.searchsorted(grams.places))
    scores = lift * np.log1p(variety * spread) * (1 - strings.bound())
    is_fixed &= spread >= _LEAST_USES
    wanted &= (is_word | is_fixed) & (variety >= _LEAST_VARIETY)
    for row in wanted.nonzero()[0].tolist():
        start = grams.first[row]
        text = decode(page.chars[start : start + size])
        yield _Found(text, float(scores[row]), bool(is_fixed[row]))


def _find_strings(page: _Page) -> Iterator[_Found]:
    places = page.chars.nonzero()[0]
    # For each length, how often the string that starts at each place occurs.
    counts_at: list[Array] = [page.chars]
    keys = page.chars.astype(np.uint64)
    for size in range(1, _LONGEST + 1):
        grams = _frequent(places, keys[places])
        counts_at.append(np.zeros(len(page.chars), np.int32))
        counts_at[size][grams.places] = grams.counts[grams.ids]
        if size > 1:
            yield from _judge(grams, size, counts_at, page)
        # A longer string can be frequent only if both of its shorter ones are.
        places = grams.places[counts_at[size][grams.places + 1] > 0]
        keys[places] = keys[places] * BASE + page.chars[places + size]


def find_new_words(texts: Iterable[Characters]) -> tuple[str, ...]:
    """Return the new words of folded pages, best first."""
    parts = [(text.chars * (text.kinds >= r.HANZI), text.chars == 0) for text in texts]
    chars, is_end = map(np.concatenate, zip(*parts, strict=True))
    chinese = LANGUAGES["zh"]
    function_words = encode("".join(chinese.data["never_in_words"].split()))
    neighbours = chars * ~np.isin(chars, function_words)
    page = _Page(chars, neighbours, is_end.nonzero()[0], int(np.count_nonzero(chars)))
    found = list(_find_strings(page))
    scores = {each.text: each.score for each in found}
    fixed = {each.text for each in found if each.is_fixed}
    words = chinese.lexicon.new_words(list(scores), fixed)
    return tuple(sorted(words, key=lambda word: (-scores[word], word)))
