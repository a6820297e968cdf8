"""Analysed documents, laid end to end in a few arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from ..kernels import classes, prior
from ..kernels import records as r
from ..kernels.candidates import admit_candidates, tally_spans
from ..kernels.jit import Array
from ..kernels.spans import grammar_spans, listed_spans
from .keys import KeyTable, cut_out, empty_slots, encode
from .languages import keeps_parts
from .spelling import as_written
from .tokenizer import shrink


class Ragged(NamedTuple):
    """Records of many documents; those of document i are `ptr[i]:ptr[i + 1]`."""

    rows: Array
    ptr: Array

    def sizes(self) -> Array:
        return self.ptr[1:] - self.ptr[:-1]

    def owners(self) -> Array:
        """Return the document of each record."""
        return np.arange(len(self.ptr) - 1).repeat(self.sizes())

    def where(self, keep: Array) -> "Ragged":
        places = keep.nonzero()[0]
        return Ragged(self.rows.take(places), places.searchsorted(self.ptr))

    def split(self, items: Any) -> list[Any]:
        """Cut a sequence with one item for each record into documents."""
        ptr = self.ptr.tolist()
        return [items[start:end] for start, end in pairwise(ptr)]


class PhraseTable(NamedTuple):
    """Keys of words and phrases to look for in a text."""

    table: KeyTable
    max_length: int
    punctuated: Array = np.zeros(0, bool)  # empty if no entry holds punctuation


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


def find_phrases(
    tokens: Ragged, wanted: PhraseTable, per_document: bool = False
) -> Ragged:
    """List every occurrence of the `wanted` words and phrases."""
    return list_spans(
        listed_spans,
        tokens,
        wanted.table.slots,
        wanted.table.keys,
        wanted.punctuated,
        wanted.max_length,
        per_document,
        room=len(tokens.rows),
    )


def first_spans(candidates: Ragged) -> Ragged:
    """Return the first occurrence of each candidate."""
    spans = np.empty(len(candidates.rows), r.SPAN)
    for field in ("key", "token", "length"):
        spans[field] = candidates.rows[field]
    return Ragged(spans, candidates.ptr)


@dataclass
class Batch:
    """Documents as integer arrays: what every extractor works on."""

    texts: Sequence[str]
    presegmented: Array
    headers: Array
    tokens: Ragged
    terms: Ragged
    grammar: Array
    max_phrase_length: int

    def __len__(self) -> int:
        return len(self.headers)

    def tally(self, spans: Ragged) -> Ragged:
        """Gather spans into one candidate for each distinct key of each document."""
        most = int(spans.sizes().max(initial=0))
        candidates = np.empty(len(spans.rows), r.CANDIDATE)
        ptr = np.empty(len(self.tokens.ptr), np.int64)
        scratch = (
            empty_slots(most),
            np.empty(most, np.uint64),
            np.empty((most, 4), np.int32),
        )
        tally_spans(
            *self.tokens, *spans, self._phrase_grammar, *scratch, candidates, ptr
        )
        return Ragged(shrink(candidates, ptr[-1]), ptr)

    @property
    def _phrase_grammar(self) -> Array:
        """Without phrases, no word is a part of one."""
        alone = np.uint16(classes.KEPT | classes.DOUBTFUL)
        return self.grammar if self.max_phrase_length > 1 else self.grammar & alone

    def possible_phrases(self, every: bool = True) -> Ragged:
        """Return the words and phrases whose word classes allow them as keywords."""
        spans = list_spans(
            grammar_spans,
            self.tokens,
            *self.terms,
            self.headers,
            self.grammar,
            self.max_phrase_length,
            every,
            room=2 * len(self.tokens.rows),
        )
        return self.tally(spans)

    @cached_property
    def candidates(self) -> Ragged:
        """The possible phrases that are more than chance parts of a longer one."""
        rows, ptr = self.possible_phrases(every=False)
        rules = self._phrase_grammar, self.max_phrase_length, keeps_parts()
        admit_candidates(*self.tokens, self.headers, *rules, rows, ptr)
        return Ragged(shrink(rows, ptr[-1]), ptr)

    def offsets(
        self, docs: Array, tokens: Array, lengths: Array | int
    ) -> tuple[Array, Array]:
        """Return where spans of tokens start and end in their documents' texts."""
        first = self.tokens.ptr[docs] + tokens
        rows = self.tokens.rows
        return rows["start"][first], rows["end"][first + lengths - 1]

    def written(self, docs: Array, tokens: Array, lengths: Array) -> list[str]:
        """Spell spans of tokens as keywords."""
        starts = np.fromiter(accumulate(map(len, self.texts), initial=0), np.int64)
        places = np.empty((len(docs), 2), np.int32)
        places[:, 0], places[:, 1] = self.offsets(docs, tokens, lengths) + starts[docs]
        return as_written(cut_out(encode("".join(self.texts)), places))

    def plainness(self, docs: Array, tokens: Array, lengths: Array) -> Array:
        """Rank spellings of one keyword: singular, short, Simplified, uncut first."""
        starts, ends = self.offsets(docs, tokens, lengths)
        flags = self.tokens.rows["flags"][self.tokens.ptr[docs] + tokens + lengths - 1]
        size = np.minimum(ends - starts, 0xFFFF).astype(np.int64)
        plural, traditional = flags & r.PLURAL > 0, flags & r.TRADITIONAL > 0
        rank = plural * (1 << 17) + size * 2 + traditional
        return rank * 32 + np.minimum(lengths, 31)

    def sum_over_words(self, spans: Ragged, values: Array) -> Array:
        """Add up, for each span, `values`, which holds one number for each term."""
        totals = np.empty(len(spans.rows))
        values = np.asarray(values, np.float64)
        prior.sum_over_words(*spans, *self.tokens, values, self.terms.ptr, totals)
        return totals

    def holds_pause(self, spans: Ragged) -> Array:
        """Tell for each span whether punctuation stands inside it."""
        pauses = (self.tokens.rows["flags"] & r.PAUSE > 0).cumsum()
        first = self.tokens.ptr[spans.owners()] + spans.rows["token"]
        return pauses[first + spans.rows["length"] - 1] > pauses[first]

    def terms_in(self, spans: Ragged) -> tuple[Array, Array]:
        """Return the row in `terms` of each word of the spans, and its span."""
        lengths = spans.rows["length"]
        owners = np.arange(len(lengths)).repeat(lengths)
        docs = spans.owners()[owners]
        shifts = spans.rows["token"] - (lengths.cumsum() - lengths)
        places = self.tokens.ptr[docs] + shifts[owners] + np.arange(len(owners))
        terms = self.tokens.rows["term"][places]
        return (self.terms.ptr[docs] + terms)[terms >= 0], owners[terms >= 0]
