"""From a batch of strings to tokens that know their word class."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.characters import Characters, fold, simplify
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._text.cutting.locants import join_locants
from sklearn_keywords._text.cutting.mending import mend_cuts
from sklearn_keywords._text.cutting.scanning import scan_tokens
from sklearn_keywords._text.cutting.segmenting import UserWords, segment
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.prose.cleaning import clean
from sklearn_keywords._text.prose.ignore import remove_ignored
from sklearn_keywords._text.prose.page import Page
from sklearn_keywords._text.words.detection import detect_languages, find_unusual
from sklearn_keywords._text.words.forms import Lexicon, look_up
from sklearn_keywords._text.words.tagging import tag_tokens
from sklearn_keywords._text.words.user_tags import apply_tags
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array

#: The form of a word that was fused from several: it is rare, and nothing else.
_FUSED_FORM = np.array([(0, 1, 0, 0, 0)], r.FORM)


class RawText(NamedTuple):
    """A document's text and, if the user cut it, its pieces' lengths and tags."""

    text: str
    cuts: tuple[int, ...] | None = None
    tags: tuple[str, ...] | None = None


class Tokens(NamedTuple):
    """The tokens of a batch. Each token's `term` is its row in `forms`."""

    tokens: Ragged
    forms: Array  # the last is that of every fused word
    languages: Array  # of each document's words that are not Chinese
    prose: list[str]


class Tokenizer(NamedTuple):
    """The settings that decide what the tokens of a text are."""

    lexicon: Lexicon  # of the documents that show no other language
    segmenter: str
    user_words: UserWords
    protected: re.Pattern[str] | None  # the user's entries that hold symbols
    ignore: tuple[str, ...]
    markup: str | None

    def characters(
        self, sources: Sequence[RawText], as_prose: bool = True
    ) -> tuple[Page, Characters, list[re.Match[str]]]:
        """Return the cleaned page, its folded characters, and its protected entries."""
        texts = [source.text for source in sources]
        page = Page(texts)
        if as_prose:
            is_uncut = np.array([source.cuts is None for source in sources], bool)
            clean(page, is_uncut, reads_markup=self.markup is not None)
        fixed = list(self.protected.finditer(page.text)) if self.protected else []
        if as_prose and self.ignore:
            is_ignored = remove_ignored(page, texts, self.ignore)
            fixed = [each for each in fixed if not is_ignored[each.start()]]
        for match in fixed:
            page.codes[match.start() : match.end()] = encode(match[0])
        text = fold(page.codes)
        simplify(text)
        return page, text, fixed

    def tokenize(self, sources: Sequence[RawText], as_prose: bool = True) -> Tokens:
        """Cut texts into tokens; not `as_prose`, they are the entries of a list."""
        page, text, fixed = self.characters(sources, as_prose)
        bounds = text.origin.searchsorted(page.starts)

        presegmented = np.array([source.cuts is not None for source in sources], bool)
        if presegmented.all():
            joined = np.zeros(len(text.chars), np.uint8)
        else:
            joined = segment(text, self.segmenter, self.user_words)
        for doc in presegmented.nonzero()[0].tolist():
            _follow_cuts(
                sources[doc], page.starts[doc], bounds[doc : doc + 2], text, joined
            )
        for match in fixed:
            start, end = text.origin.searchsorted(match.span())
            joined[start:end] = r.JOINED
            joined[start] = r.FIXED_START
            joined[end] = r.APART

        rows = np.empty(len(joined), r.TOKEN)
        ptr = np.empty(len(sources) + 1, np.int64)
        places = np.empty((len(joined), 2), np.int32)
        scan_tokens(page.codes, *text, joined, bounds, presegmented, rows, ptr, places)
        tokens = Ragged(shrink(rows, ptr[-1]), ptr)
        prose = page.prose()
        forms, form_ids, languages = self._look_up(
            tokens, text.chars, places[: ptr[-1]], prose if as_prose else None
        )
        tag_tokens(tokens, form_ids, forms)
        page.mark_asides(tokens)
        has_chinese = text.kinds.max() >= r.HANZI
        if as_prose and has_chinese:
            tokens = mend_cuts(
                tokens, presegmented, languages, text.chars, places, len(forms) - 1
            )
        for doc in presegmented.nonzero()[0].tolist():
            if tags := sources[doc].tags:
                apply_tags(
                    tokens.rows[ptr[doc] : ptr[doc + 1]], sources[doc].cuts or (), tags
                )
        if has_chinese:
            tokens = join_locants(tokens, page, forms, presegmented)
        return Tokens(tokens, forms, languages, prose)

    def _look_up(
        self, tokens: Ragged, chars: Array, places: Array, prose: list[str] | None
    ) -> tuple[Array, Array, Array]:
        """Return the forms, each token's row in them, and each document's language."""
        forms, form_ids = look_up(tokens.rows, chars, places, self.lexicon)
        parts = [forms]
        default = LANGUAGES[self.lexicon.language].number
        languages = np.full(len(tokens.ptr) - 1, default, np.int32)
        expected = self.lexicon.corpus_languages
        if expected is not None and prose is not None:
            # In a foreign corpus, a text of words that English knows may be foreign.
            suspects = find_unusual(tokens, form_ids, forms, chars, places)
            suspects |= bool(expected)
            found = detect_languages(prose, tokens, suspects, expected)
            for code, docs in found.items():
                languages[docs] = LANGUAGES[code].number
                own = (languages == LANGUAGES[code].number).repeat(tokens.sizes())
                lexicon = self.lexicon._replace(language=code)
                more, ids = look_up(
                    tokens.rows.compress(own), chars, places[own], lexicon
                )
                form_ids[own] = ids + sum(map(len, parts))
                parts.append(more)
        # `np.concatenate` is slow on records.
        joined = bytearray().join(part.tobytes() for part in [*parts, _FUSED_FORM])
        return np.frombuffer(joined, r.FORM), form_ids, languages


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
