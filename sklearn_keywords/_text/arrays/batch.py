"""Analysed documents, laid end to end in a few arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from typing import Protocol

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.fusing import keys_of_runs
from sklearn_keywords._text.arrays.phrases import Entries
from sklearn_keywords._text.arrays.spelling import as_written
from sklearn_keywords._text.arrays.strings import cut_out, encode
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


def as_spans(records: Ragged) -> Ragged:
    """Return SPAN records as they are, and the first occurrences of candidates."""
    if records.rows.dtype == r.SPAN:
        return records
    spans = np.empty(len(records.rows), r.SPAN)
    for name in ("key", "token", "length"):
        spans[name] = records.rows[name]
    return Ragged(spans, records.ptr)


def may_be_abbreviation(tokens: Array) -> Array:
    """Tell which tokens may take the key of a long form. The user's words do not."""
    classes = tokens["word_class"]
    is_short = (tokens["flags"] & r.ALL_CAPS > 0) | (classes == c.ACRONYM)
    return np.asarray(is_short & (tokens["term"] >= 0) & (classes != c.USER_WORD))


def written_size(tokens: Array) -> Array:
    """Return the size of each token in the text, less the s of a plural."""
    return np.asarray(
        tokens["end"] - tokens["start"] - (tokens["flags"] & r.PLURAL > 0)
    )


class BatchReader(Protocol):
    """What made a batch: a reader of text, or of the columns of a matrix."""

    @property
    def grammars(self) -> Array:
        """The bits that say what a word may do, by language and word class."""

    @property
    def max_phrase_length(self) -> int: ...

    def read_entries(self, entries: Sequence[str]) -> Entries:
        """Return the key that each word or phrase has in a batch."""


@kernel
def _sum_over_words(
    spans: Array,
    span_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    values: Array,
    term_ptr: Array,
    totals: Array,
) -> None:
    """Add up, for each span, the values of its words.

    `values` is (n_terms,) and `totals` is (n_spans,).
    """
    for doc in range(len(span_ptr) - 1):
        for row in range(span_ptr[doc], span_ptr[doc + 1]):
            first = token_ptr[doc] + spans[row]["token"]
            totals[row] = 0.0
            for i in range(first, first + spans[row]["length"]):
                if tokens[i]["term"] >= 0:
                    totals[row] += values[term_ptr[doc] + tokens[i]["term"]]


@dataclass
class Batch:
    """Documents as integer arrays: what every extractor works on."""

    reader: BatchReader
    texts: Sequence[str]
    presegmented: Array
    headers: Array
    tokens: Ragged
    terms: Ragged
    #: Kept by documents that were analysed ahead; else found when they are needed.
    candidates: Ragged | None = None

    def __len__(self) -> int:
        return len(self.headers)

    def where(self, keep: Array) -> "Batch":
        """Return the documents for which `keep` is true."""
        if keep.all():
            return self
        return Batch(
            self.reader,
            list(compress(self.texts, keep)),
            self.presegmented[keep],
            self.headers[keep],
            self.tokens.of_documents(keep),
            self.terms.of_documents(keep),
            self.candidates and self.candidates.of_documents(keep),
        )

    @property
    def counts(self) -> Array:
        """How often each term occurs in its document."""
        return self.terms.rows["count"].astype(float)

    @cached_property
    def literal_tokens(self) -> Ragged:
        """The tokens, in which an abbreviation has its own key, not its long form's.

        That merge is a guess about one document, so columns and lists look here.
        """
        rows, ptr = self.tokens
        places = may_be_abbreviation(rows).nonzero()[0]
        docs = ptr.searchsorted(places, "right") - 1
        keys = self.terms.rows["key"][self.terms.ptr[docs] + rows["term"][places]]
        is_merged = keys != rows["key"][places]
        if not is_merged.any():
            return self.tokens
        places = places[is_merged]
        rows = rows.view(np.uint8).copy().view(r.TOKEN)  # faster than by records
        rows["key"][places] = keys[is_merged]
        rows["size"][places] = written_size(rows[places])
        return Ragged(rows, ptr)

    def keys_in(self, tokens: Ragged, spans: Ragged) -> Array:
        """Return the keys that spans have in `self.tokens` or `self.literal_tokens`."""
        if self.literal_tokens is self.tokens:
            return np.asarray(spans.rows["key"])
        first = tokens.ptr[spans.owners()] + spans.rows["token"]
        return keys_of_runs(tokens.rows, first, spans.rows["length"])[0]

    @cached_property
    def kept_in_prose(self) -> Array:
        """Whether each term passes the word-class filter, and is used outside asides.

        A document that is mostly an aside, as one in <pre> is, is all prose.
        """
        rows = self.tokens.rows
        places = (rows["flags"] & r.ASIDE).nonzero()[0]
        docs = self.tokens.ptr.searchsorted(places, "right") - 1
        is_minor = 2 * np.bincount(docs, minlength=len(self)) <= self.tokens.sizes()
        counted = is_minor[docs] & (rows["term"][places] >= 0)
        terms = (self.terms.ptr[docs] + rows["term"][places])[counted]
        in_prose = np.bincount(terms, minlength=len(self.terms.rows)) < self.counts
        return np.asarray(self.terms.rows["kept"] & in_prose)

    def offsets(
        self, docs: Array, tokens: Array, lengths: Array | int
    ) -> tuple[Array, Array]:
        """Return where spans of tokens start and end in their documents' texts."""
        first = self.tokens.ptr[docs] + tokens
        rows = self.tokens.rows
        return rows["start"][first], rows["end"][first + lengths - 1]

    def characters(self) -> Ragged:
        """Return the code points of the documents."""
        starts = np.fromiter(accumulate(map(len, self.texts), initial=0), np.int64)
        return Ragged(encode("".join(self.texts)), starts)

    def pieces(self, docs: Array, tokens: Array, lengths: Array) -> str:
        """Return the text of spans of tokens, each followed by a NUL."""
        codes, starts = self.characters()
        places = np.empty((len(docs), 2), np.int32)
        places[:, 0], places[:, 1] = self.offsets(docs, tokens, lengths) + starts[docs]
        return cut_out(codes, places)

    def written(self, docs: Array, tokens: Array, lengths: Array) -> list[str]:
        """Spell spans of tokens as keywords."""
        return as_written(self.pieces(docs, tokens, lengths))

    def plainness(self, docs: Array, tokens: Array, lengths: Array) -> Array:
        """Rank spellings of one keyword: singular, short, Simplified, uncut first."""
        starts, ends = self.offsets(docs, tokens, lengths)
        flags = self.tokens.rows["flags"][self.tokens.ptr[docs] + tokens + lengths - 1]
        size = np.minimum(ends - starts, 0xFFFF).astype(np.int64)
        plural = flags & r.PLURAL > 0
        traditional = flags & r.TRADITIONAL > 0
        rank = plural * (1 << 17) + size * 2 + traditional
        return rank * 32 + np.minimum(lengths, 31)

    def sum_over_words(self, spans: Ragged, values: Array) -> Array:
        """Add up, for each span, `values`, which holds one number for each term."""
        totals = np.empty(len(spans.rows))
        values = np.asarray(values, np.float64)
        _sum_over_words(*as_spans(spans), *self.tokens, values, self.terms.ptr, totals)
        return totals

    def terms_in(self, spans: Ragged) -> tuple[Array, Array]:
        """Return the row in `terms` of each word of the spans, and its span."""
        lengths = spans.rows["length"]
        owners = np.arange(len(lengths)).repeat(lengths)
        docs = spans.owners()[owners]
        shifts = spans.rows["token"] - (lengths.cumsum() - lengths)
        places = self.tokens.ptr[docs] + shifts[owners] + np.arange(len(owners))
        terms = self.tokens.rows["term"][places]
        return (self.terms.ptr[docs] + terms)[terms >= 0], owners[terms >= 0]


def word_spans(terms: Ragged) -> Ragged:
    """Return the plainest occurrence of each term as a SPAN record."""
    spans = np.empty(len(terms.rows), r.SPAN)
    spans["key"] = terms.rows["key"]
    spans["token"] = terms.rows["token"]
    spans["length"] = 1
    return Ragged(spans, terms.ptr)
