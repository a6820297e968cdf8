"""From a batch of strings to tokens that know their word class."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..kernels import classes, scanning, tagging
from ..kernels import records as r
from ..kernels.jit import Array
from . import characters
from .keys import cut_out, decode, encode, hash_words, number
from .languages import lexicon
from .markup import blank_markup
from .segmenters import load_segmenter

#: A longer word is encoded data or a ruled line, and is skipped.
MAX_WORD_LENGTH = 80
# The segmenter's list of strings stays in the processor's cache at this size.
_PIECE_SIZE = 4096
# What the lexicon of a spaced language says of a spelling.
_FACTS = np.dtype(
    [("normal", object), ("word_class", "u1"), ("flags", "u2"), ("rarity", "f4")]
)


class Source(NamedTuple):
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
    chinese_user_words: tuple[str, ...]

    def tokenize(self, sources: Sequence[Source]) -> Tokens:
        padding = "\0" * scanning.PADDING
        texts = [source.text for source in sources]
        whole = padding + "\0".join(texts) + "\0" + padding
        codes = encode(whole)
        blank_markup(whole, codes)
        text = characters.fold(codes)
        starts = np.array([scanning.PADDING, *(len(t) + 1 for t in texts)], np.int32)
        starts = starts.cumsum(dtype=np.int32)
        bounds = text.origin.searchsorted(starts)
        characters.simplify(text, bounds)

        presegmented = np.array([source.cuts is not None for source in sources], bool)
        joined = np.zeros(len(text.chars), bool)
        if not presegmented.all():
            self._segment(text, joined)
        for doc in presegmented.nonzero()[0].tolist():
            _follow_cuts(sources[doc], starts[doc], bounds[doc : doc + 2], text, joined)

        tokens = np.empty(len(joined), r.TOKEN)
        token_ptr = np.empty(len(sources) + 1, np.int64)
        places = np.empty((len(joined), 2), np.int32)
        scanning.scan_tokens(
            codes, *text, joined, bounds, presegmented, tokens, token_ptr, places
        )
        tokens = shrink(tokens, token_ptr[-1])
        _, form_ids, first = number(tokens["key"])
        forms = self._describe(tokens.take(first), text.chars, places.take(first, 0))
        tagging.tag_tokens(tokens, token_ptr, form_ids, forms)
        return Tokens(tokens, token_ptr, forms)

    def _segment(self, text: characters.Characters, joined: Array) -> None:
        size = len(joined) + len(joined) // 1000
        stream, source = np.empty(size, np.uint32), np.empty(size, np.int32)
        size = scanning.gather_chinese(text.chars, text.kinds, stream, source)
        if not size:
            return
        cut = load_segmenter(self.segmenter, self.chinese_user_words)
        chinese, start, lines = decode(stream[:size]), 0, []
        while start < size:
            end = chinese.find(" ", start + _PIECE_SIZE) + 1 or size
            # Joining the words costs less than asking each for its length.
            lines.append("\n".join(cut(chinese[start:end])))
            start = end
        scanning.mark_segments(encode("\n".join(lines)), source, joined)

    def _describe(self, tokens: Array, chars: Array, places: Array) -> Array:
        """Look up distinct spellings, given one token of each and its place."""
        forms = np.zeros(len(tokens) + 1, r.FORM)
        forms["key"][:-1], forms["size"][:-1] = tokens["key"], tokens["size"]
        forms["rarity"][-1] = 1
        word_classes, rarity = forms["word_class"], forms["rarity"]
        scripts = tokens["flags"] & (r.HAN | r.NUMERIC)
        # Matching no script below, a long word stays a stop word.
        scripts[tokens["size"] > MAX_WORD_LENGTH] = r.HAN | r.NUMERIC
        word_classes[(scripts == r.NUMERIC).nonzero()] = classes.NUMBER

        han = (scripts == r.HAN).nonzero()[0]
        if len(han):
            word_classes[han], rarity[han] = lexicon("zh").describe(
                tokens["key"][han], chars, places.take(han, 0), self.use_stop_words
            )
        spaced = (scripts == 0).nonzero()[0]
        if len(spaced):
            spellings = cut_out(chars, places.take(spaced, 0)).split("\0")[:-1]
            described = map(
                lexicon(self.language).describe, spellings, repeat(self.use_stop_words)
            )
            facts = np.fromiter(described, _FACTS, len(spaced))
            forms["key"][spaced], forms["size"][spaced] = hash_words(
                facts["normal"].tolist()
            )
            word_classes[spaced], rarity[spaced] = facts["word_class"], facts["rarity"]
            forms["flags"][spaced] = facts["flags"]
        return forms


def _follow_cuts(
    source: Source,
    start: int,
    bounds: Array,
    text: characters.Characters,
    joined: Array,
) -> None:
    """Mark the user's own tokens in `joined`."""
    ends = start + np.cumsum(source.cuts or ())
    pieces = ends.searchsorted(text.origin[bounds[0] : bounds[1]], "right")
    joined[bounds[0] + 1 : bounds[1]] = pieces[1:] == pieces[:-1]


def shrink(records: Array, size: int) -> Array:
    """Give back the unused end of an array that a kernel filled."""
    records.resize(int(size), refcheck=False)
    return records
