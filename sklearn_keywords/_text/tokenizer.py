"""From a batch of strings to tokens that know their word class."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.characters import Characters, fold, simplify
from sklearn_keywords._text.keys import hash_words, number
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.markup import blank_markup
from sklearn_keywords._text.scanning import PADDING, scan_tokens
from sklearn_keywords._text.segmenting import UserWords, segment
from sklearn_keywords._text.strings import cut_out, encode
from sklearn_keywords._text.tagging import tag_tokens
from sklearn_keywords._utils.ragged import shrink
from sklearn_keywords._utils.typing import Array

#: A longer word is encoded data or a ruled line, and is skipped.
MAX_WORD_LENGTH = 80
# What the lexicon of a spaced language says of a spelling.
_FACTS = np.dtype(
    [("normal", object), ("word_class", "u1"), ("flags", "u2"), ("rarity", "f4")]
)


class RawText(NamedTuple):
    """A document's text and, if the user cut it, the lengths of its pieces."""

    text: str
    cuts: tuple[int, ...] | None = None


class Tokens(NamedTuple):
    tokens: Array
    token_ptr: Array
    forms: Array  # the last is the form of a fused user word


class Tokenizer(NamedTuple):
    """The settings that decide what the tokens of a text are."""

    language: str  # of the words that are not Chinese
    segmenter: str
    use_stop_words: bool
    user_words: UserWords

    def tokenize(self, sources: Sequence[RawText]) -> Tokens:
        padding = "\0" * PADDING
        texts = [source.text for source in sources]
        whole = padding + "\0".join(texts) + "\0" + padding
        codes = encode(whole)
        blank_markup(whole, codes)
        text = fold(codes)
        starts = np.array([PADDING, *(len(t) + 1 for t in texts)], np.int32)
        starts = starts.cumsum(dtype=np.int32)
        bounds = text.origin.searchsorted(starts)
        simplify(text, bounds)

        presegmented = np.array([source.cuts is not None for source in sources], bool)
        if presegmented.all():
            joined = np.zeros(len(text.chars), bool)
        else:
            joined = segment(text, self.segmenter, self.user_words)
        for doc in presegmented.nonzero()[0].tolist():
            _follow_cuts(sources[doc], starts[doc], bounds[doc : doc + 2], text, joined)

        tokens = np.empty(len(joined), r.TOKEN)
        token_ptr = np.empty(len(sources) + 1, np.int64)
        places = np.empty((len(joined), 2), np.int32)
        scan_tokens(
            codes, *text, joined, bounds, presegmented, tokens, token_ptr, places
        )
        tokens = shrink(tokens, token_ptr[-1])
        _, form_ids, first = number(tokens["key"])
        forms = self._describe(tokens.take(first), text.chars, places.take(first, 0))
        tag_tokens(tokens, token_ptr, form_ids, forms)
        return Tokens(tokens, token_ptr, forms)

    def _describe(self, tokens: Array, chars: Array, places: Array) -> Array:
        """Look up distinct spellings, given one token of each and its place."""
        forms = np.zeros(len(tokens) + 1, r.FORM)
        forms["key"][:-1], forms["size"][:-1] = tokens["key"], tokens["size"]
        forms["rarity"][-1] = 1
        word_classes, rarity = forms["word_class"], forms["rarity"]
        scripts = tokens["flags"] & (r.HAN | r.NUMERIC)
        too_long = (tokens["size"] > MAX_WORD_LENGTH).nonzero()
        word_classes[too_long], scripts[too_long] = c.BANNED, r.HAN | r.NUMERIC
        word_classes[(scripts == r.NUMERIC).nonzero()] = c.NUMBER

        han = (scripts == r.HAN).nonzero()[0]
        if len(han):
            word_classes[han], rarity[han] = LANGUAGES["zh"].lexicon.describe(
                tokens["key"][han], chars, places.take(han, 0), self.use_stop_words
            )
        spaced = (scripts == 0).nonzero()[0]
        if len(spaced):
            spellings = cut_out(chars, places.take(spaced, 0)).split("\0")[:-1]
            described = map(
                LANGUAGES[self.language].lexicon.describe,
                spellings,
                repeat(self.use_stop_words),
            )
            facts = np.fromiter(described, _FACTS, len(spaced))
            forms["key"][spaced], forms["size"][spaced] = hash_words(
                facts["normal"].tolist()
            )
            word_classes[spaced], rarity[spaced] = facts["word_class"], facts["rarity"]
            forms["flags"][spaced] = facts["flags"]
        return forms


def _follow_cuts(
    source: RawText,
    start: int,
    bounds: Array,
    text: Characters,
    joined: Array,
) -> None:
    """Mark the user's own tokens in `joined`."""
    ends = start + np.cumsum(source.cuts or ())
    pieces = ends.searchsorted(text.origin[bounds[0] : bounds[1]], "right")
    joined[bounds[0] + 1 : bounds[1]] = pieces[1:] == pieces[:-1]
