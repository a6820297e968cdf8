"""The prior: how much a candidate looks like a keyword, before any model.

Its logarithm is a weighted sum of the traits below, plus a weight for the class of
each word in its place.
"""

import math

import numpy as np
from scipy import sparse

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

#: docs/ranking.md says what each of them means.
TRAITS = (
    *("word_count", "top_word", "bottom_word", "rarity", "title_words"),
    *("count", "repeated", "whole_count", "position", "title_only"),
    *("phrase", "extra_words", "word_size", "phrase_size", "inner_plural"),
    *("open_left", "open_right", "never_whole", "bound", "closed", "work"),
    *("after_preposition", "after_determiner", "before_of", "defined"),
    *("phrase_count", "phrase_repeated", "phrase_position", "phrase_rarity"),
    *("long_count", "long_title", "long_phrase"),
    *("long_position", "long_word_count", "long_rarity"),
    *("aside", "piece", "piece_word", "doubted", "fragment", "string"),
    *("title_phrase", "title_and_body", "last_position", "short_phrase", "short_count"),
    *("top_rarity", "bottom_rarity", "head_count", "two_characters", "word_open"),
    *("rare_once", "short_unsure", "loose_cut"),
)
WORD_COUNT, TOP_WORD, BOTTOM_WORD, RARITY, TITLE_WORDS = range(5)
COUNT, REPEATED, WHOLE_COUNT, POSITION, TITLE_ONLY = range(5, 10)
PHRASE, EXTRA_WORDS, WORD_SIZE, PHRASE_SIZE, INNER_PLURAL = range(10, 15)
OPEN_LEFT, OPEN_RIGHT, NEVER_WHOLE, BOUND, CLOSED, WORK = range(15, 21)
AFTER_PREPOSITION, AFTER_DETERMINER, BEFORE_OF, DEFINED = range(21, 25)
PHRASE_COUNT, PHRASE_REPEATED, PHRASE_POSITION, PHRASE_RARITY = range(25, 29)
LONG_COUNT, LONG_TITLE, LONG_PHRASE = range(29, 32)
LONG_POSITION, LONG_WORD_COUNT, LONG_RARITY = range(32, 35)
ASIDE, PIECE, PIECE_WORD, DOUBTED, FRAGMENT, STRING = range(35, 41)
TITLE_PHRASE, TITLE_AND_BODY, LAST_POSITION, SHORT_PHRASE, SHORT_COUNT = range(41, 46)
TOP_RARITY, BOTTOM_RARITY, HEAD_COUNT, TWO_CHARACTERS, WORD_OPEN = range(46, 51)
RARE_ONCE, SHORT_UNSURE, LOOSE_CUT = range(51, 54)
N_TRAITS = len(TRAITS)
POSITIONAL = [
    POSITION,
    TITLE_ONLY,
    TITLE_WORDS,
    PHRASE_POSITION,
    LONG_TITLE,
    LONG_POSITION,
    TITLE_PHRASE,
    TITLE_AND_BODY,
]

#: A text of fewer words has fewer terms than a list has places.
SHORT_TEXT = 40
_POSITION_SCALE = 10
# An item of a list needs no rarity or length to show that it is a term.
_ITEM_RARITY = 0.8
_ITEM_SIZE = 6

PLACES = ("alone", "first", "inner", "last")
_LOGS = np.log(np.maximum(np.arange(2048.0), 1))


@helper
def _log(n: int) -> float:
    return _LOGS[n] if n < len(_LOGS) else math.log(n)


@helper
def _letters(token: np.void) -> int:
    """Count a Chinese character as three letters; no word gains beyond fifteen."""
    letters = int(token["size"]) * (3 if token["flags"] & r.HAN else 1)
    return letters if letters < 15 else 15


@helper
def _is_loose_cut(tokens: Array, gap: int, own: int) -> bool:
    """Tell a cut between a guessed Chinese word and a number or a stray character."""
    if gap == len(tokens) or tokens[gap]["flags"] & (r.PAUSE | r.SPACE):
        return False
    other = tokens[2 * gap - 1 - own]
    is_stray = other["size"] == 1 and other["word_class"] >= c.CHAR_NOUN
    is_guessed = c.HAN_PERSON <= tokens[own]["word_class"] <= c.HAN_GLUED
    return bool(is_guessed and (is_stray or other["flags"] & r.NUMERIC))


@helper
def _describe_words(
    tokens: Array, first: int, end: int, terms: Array, title: int, x: Array
) -> None:
    """Write the traits that follow from a candidate's words."""
    n_words = 0
    size = 0
    plurals = 0
    total_count = 0.0
    most = 0.0
    least = 99.0
    rarity = 0.0
    top_rarity = 0.0
    bottom_rarity = 1.0
    count = 0.0
    in_title = 0
    for i in range(first, end):
        term = tokens[i]["term"]
        size += _letters(tokens[i])
        plurals += i < end - 1 and tokens[i]["flags"] & r.PLURAL != 0
        if term >= 0 and terms[term]["kept"]:
            n_words += 1
            count = _log(np.int64(terms[term]["count"]))
            total_count = total_count + count
            most = max(most, count)
            least = min(least, count)
            in_title += int(terms[term]["token"] < title)
            rarity += terms[term]["rarity"]
            top_rarity = max(top_rarity, terms[term]["rarity"])
            bottom_rarity = min(bottom_rarity, terms[term]["rarity"])
    phrase = end - first > 1
    per_word = 1 / (n_words + (n_words == 0))
    pause = end == len(tokens) or tokens[end]["flags"] & r.PAUSE != 0
    if pause and not phrase and tokens[first]["flags"] & (r.PAUSE | r.HAN) == r.PAUSE:
        rarity = _ITEM_RARITY
        size = _ITEM_SIZE
    x[WORD_COUNT] = total_count * per_word
    x[TOP_WORD] = most
    x[BOTTOM_WORD] = min(least, most)
    x[TITLE_WORDS] = in_title * per_word
    x[RARITY] = rarity * per_word if n_words else _ITEM_RARITY
    x[TOP_RARITY] = phrase * top_rarity
    x[BOTTOM_RARITY] = phrase * bottom_rarity
    x[HEAD_COUNT] = phrase * count
    x[TWO_CHARACTERS] = size == 6 and tokens[first]["flags"] & r.HAN != 0
    x[WORD_SIZE] = (not phrase) * (_log(size) - _LOGS[6])
    x[PHRASE_SIZE] = phrase * (_log(size) - _LOGS[12])
    x[INNER_PLURAL] = plurals
    x[LOOSE_CUT] = _is_loose_cut(tokens, first, first) or _is_loose_cut(
        tokens, end, end - 1
    )
    x[CLOSED] = pause or tokens[end]["word_class"] < c.FIRST_CONTENT
    before = (
        -1 if tokens[first]["flags"] & r.PAUSE else int(tokens[first - 1]["word_class"])
    )
    x[AFTER_PREPOSITION] = before in (c.PREPOSITION, c.OF)
    x[AFTER_DETERMINER] = before == c.DETERMINER
    x[BEFORE_OF] = not pause and tokens[end]["word_class"] == c.OF
    abbreviation = r.ENCLOSURE | r.ALL_CAPS
    x[DEFINED] = (
        end < len(tokens) and tokens[end]["flags"] & abbreviation == abbreviation
    )


@helper
def _describe_uses(candidate: np.void, n_tokens: int, title: int, x: Array) -> None:
    """Write the traits that follow from where and how often a candidate occurs."""
    first = candidate["token"]
    length = candidate["length"]
    count = candidate["count"]
    phrase = length > 1
    in_title = first < title
    per_use = 1 / count
    in_prose = max(count - candidate["asides"], 1)
    x[ASIDE] = candidate["asides"] == count
    x[COUNT] = _log(np.int64(in_prose))
    x[REPEATED] = in_prose > 1
    x[WHOLE_COUNT] = _log(np.int64(min(candidate["whole"], in_prose) + 1))
    x[POSITION] = _log(first + _POSITION_SCALE) - _LOGS[_POSITION_SCALE]
    x[TITLE_ONLY] = in_title and count == 1
    x[PHRASE] = phrase
    x[EXTRA_WORDS] = (length - 2) * (phrase and not candidate["work"])
    x[OPEN_LEFT] = candidate["open_left"] * per_use
    x[OPEN_RIGHT] = candidate["open_right"] * per_use
    x[NEVER_WHOLE] = candidate["whole"] == 0
    x[WORK] = candidate["work"]
    x[BOUND] = (count > 1) * candidate["bound"] * per_use
    x[PHRASE_COUNT] = phrase * x[COUNT]
    x[PHRASE_REPEATED] = phrase * x[REPEATED]
    x[PHRASE_POSITION] = phrase * x[POSITION]
    x[PHRASE_RARITY] = phrase * x[RARITY]
    standing = candidate["standing"]
    x[PIECE] = standing == r.PIECE
    x[PIECE_WORD] = standing == r.PIECE and not phrase
    x[DOUBTED] = standing == r.DOUBTED
    x[FRAGMENT] = standing == r.FRAGMENT
    x[STRING] = standing == r.STRING
    x[SHORT_UNSURE] = n_tokens < SHORT_TEXT and r.PIECE <= standing <= r.FRAGMENT
    x[RARE_ONCE] = count == 1 and not phrase and x[RARITY] >= 1
    x[WORD_OPEN] = (not phrase) * (x[OPEN_LEFT] + x[OPEN_RIGHT])
    x[TITLE_PHRASE] = in_title and phrase
    x[TITLE_AND_BODY] = in_title and candidate["last"] >= title
    x[LAST_POSITION] = (count > 1) * candidate["last"] / n_tokens
    short = _LOGS[80] - _log(min(max(n_tokens, 10), 80))
    x[SHORT_PHRASE] = short * phrase
    x[SHORT_COUNT] = short * x[COUNT]
    # A note counts as an abstract, and a book as a long paper.
    long = _log(min(max(n_tokens, 80), 2000)) - _LOGS[80]
    x[LONG_COUNT] = long * x[COUNT]
    x[LONG_TITLE] = long * in_title
    x[LONG_POSITION] = long * x[POSITION]
    x[LONG_PHRASE] = long * phrase
    x[LONG_WORD_COUNT] = long * x[WORD_COUNT]
    x[LONG_RARITY] = long * x[RARITY]


@helper
def _class_factors(candidate: np.void, tokens: Array, factors: Array) -> float:
    first = candidate["token"]
    last = candidate["token"] + candidate["length"] - 1
    if candidate["work"] or candidate["standing"] == r.STRING:
        return 0.0
    if first == last:
        return factors[tokens[first]["word_class"], 0]
    total = (
        factors[tokens[first]["word_class"], 1] + factors[tokens[last]["word_class"], 3]
    )
    for i in range(first + 1, last):
        total += factors[tokens[i]["word_class"], 2]
    return total


@kernel
def _score_candidates(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    terms: Array,
    term_ptr: Array,
    headers: Array,
    weights: Array,
    factors: Array,
    traits: Array,
    scores: Array,
) -> None:
    """Write each candidate's log score, and its traits if `traits` has the rows.

    weights : (n_languages, n_traits)
    factors : (n_languages, n_classes, n_places), added for each word
    traits : (n_candidates, n_traits), or one row as working space
    scores : (n_candidates,)
    """
    keeps_traits = len(traits) == len(candidates)
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        words = terms[term_ptr[doc] : term_ptr[doc + 1]]
        language = headers[doc]["language"]
        title = headers[doc]["title_length"]
        for row in range(candidate_ptr[doc], candidate_ptr[doc + 1]):
            x = traits[row * keeps_traits]
            first = candidates[row]["token"]
            end = first + candidates[row]["length"]
            _describe_words(text, first, end, words, title, x)
            _describe_uses(candidates[row], len(text), title, x)
            score = _class_factors(candidates[row], text, factors[language])
            for trait in range(N_TRAITS):
                score += weights[language, trait] * x[trait]
            scores[row] = score


def _score(
    batch: Batch, candidates: Ragged, weights: Array, places: Array, traits: Array
) -> Array:
    scores = np.empty(len(candidates.rows))
    documents = *batch.tokens, *batch.terms, batch.headers
    _score_candidates(*candidates, *documents, weights, places, traits, scores)
    return scores


def log_prior(batch: Batch, candidates: Ragged, weights: Array, places: Array) -> Array:
    """Return the logarithm of each candidate's prior."""
    return _score(batch, candidates, weights, places, np.empty((1, N_TRAITS)))


def trait_values(batch: Batch, candidates: Ragged) -> Array:
    """Return the traits themselves, as (n_candidates, n_traits)."""
    traits = np.empty((len(candidates.rows), N_TRAITS))
    weights = np.zeros((len(LANGUAGES), N_TRAITS))
    places = np.zeros((len(LANGUAGES), c.N_CLASSES, len(PLACES)))
    _score(batch, candidates, weights, places, traits)
    return traits


def place_counts(batch: Batch, candidates: Ragged) -> sparse.csr_array:
    """Count each class in each place, as (n_candidates, n_classes * n_places)."""
    is_title = candidates.rows["work"] | (candidates.rows["standing"] == r.STRING)
    lengths = candidates.rows["length"] * ~is_title
    words = Ragged(np.empty(lengths.sum()), np.append(0, lengths.cumsum()))
    owners = words.owners()
    nth = words.places()
    first = batch.tokens.ptr[candidates.owners()] + candidates.rows["token"]
    classes = batch.tokens.rows["word_class"][first[owners] + nth].astype(int)
    last = lengths[owners] - 1
    places = np.select([last == 0, nth == 0, nth < last], [0, 1, 2], 3)
    cells = np.ones(len(owners)), (owners, classes * len(PLACES) + places)
    return sparse.csr_array(cells, (len(lengths), c.N_CLASSES * len(PLACES)))
