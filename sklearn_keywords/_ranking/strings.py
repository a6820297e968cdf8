"""Which Chinese strings a corpus uses as wholes, however the segmenter cut them.

Titles such as 爸爸去哪儿 hold function words, and names such as 王者荣耀 are made of
common ones. Only other documents can show that the parts belong together. Where a text
is long it shows that itself, so only the opening of each is counted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sklearn_keywords._corpus.counts import KeyCounts
from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import (
    append_token,
    find_slot,
    key_table,
)
from sklearn_keywords._text.arrays.phrases import keys_by_document, list_spans, put_span
from sklearn_keywords._text.arrays.strings import encode
from sklearn_keywords._text.candidates.tallying import tally
from sklearn_keywords._text.cutting.wholeness import Wholeness
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

_OPENING = 40  # words
_LONGEST = 5  # words; strings of one more are counted, as a string with its neighbour
_LEAST_OTHER_DOCUMENTS = 2
_NUMBERS = [c.NUMBER, c.HAN_NUMBER]
_CHINESE = LANGUAGES["zh"].number


@kernel
def _opening_spans(
    tokens: Array, token_ptr: Array, headers: Array, spans: Array, span_ptr: Array
) -> None:
    """List every short span that starts in the opening of a Chinese document."""
    n = 0
    span_ptr[0] = 0
    for doc in range(len(headers)):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        opening = min(len(text), _OPENING) * (headers[doc]["language"] == _CHINESE)
        for first in range(opening):
            key = text[first]["key"]
            for i in range(first, min(first + _LONGEST + 1, len(text))):
                is_parted = i > first and text[i]["flags"] & r.PAUSE
                if is_parted or text[i]["word_class"] == c.BANNED:
                    break
                if i > first:
                    key = append_token(key, text, i)
                n = put_span(spans, n, key, first, i + 1 - first)
        span_ptr[doc + 1] = n


@helper
def _elsewhere(
    text: Array, first: int, end: int, table: tuple[Array, Array, Array]
) -> int:
    """Return the number of other documents that open with the words of a span."""
    slots, keys, counts = table
    key = text[first]["key"]
    for i in range(first + 1, end):
        key = append_token(key, text, i)
    row = slots[find_slot(key, slots, len(slots) - 1, keys)]
    return int(counts[row]) - int(first < _OPENING) if row >= 0 else 0


@kernel
def _look_up_strings(
    candidates: Array,
    candidate_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    table: tuple[Array, Array, Array],
    found: Array,
) -> None:
    """Fill `found`, which is (3, n_candidates) and zero, with a `Wholeness`."""
    for doc in range(len(token_ptr) - 1):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        for row in range(candidate_ptr[doc], candidate_ptr[doc + 1]):
            first = np.int64(candidates[row]["token"])
            end = first + candidates[row]["length"]
            found[0, row] = _elsewhere(text, first, end, table)
            if not found[0, row]:
                continue
            if not text[first]["flags"] & r.PAUSE:
                found[1, row] = _elsewhere(text, first - 1, end, table)
            if end < len(text) and not text[end]["flags"] & r.PAUSE:
                found[1, row] = max(
                    found[1, row], _elsewhere(text, first, end + 1, table)
                )
            for cut in range(first + 1, end):
                head = _elsewhere(text, first, cut, table)
                tail = _elsewhere(text, cut, end, table)
                found[2, row] = max(found[2, row], min(head, tail))


def _opening_strings(batch: Batch) -> Ragged:
    room = min(len(batch.tokens.rows), len(batch) * _OPENING) * (_LONGEST + 1)
    return tally(
        batch, list_spans(_opening_spans, batch.tokens, batch.headers, room=room)
    )


def _has_chinese(batch: Batch) -> bool:
    return bool((batch.headers["language"] == _CHINESE).any())


def _is_whole(batch: Batch, spans: Ragged, strings: Wholeness) -> Array:
    tokens = batch.tokens.rows
    first = batch.tokens.ptr[spans.owners()] + spans.rows["token"]
    is_whole = strings.uses >= _LEAST_OTHER_DOCUMENTS
    is_whole &= strings.is_free() & strings.holds_together()
    rows = is_whole.nonzero()[0]
    # A quantity such as 两个小时, or a phrase such as 到医院, recurs as a name does.
    is_whole[rows] &= ~np.isin(tokens["word_class"][first[rows]], _NUMBERS)
    # The key of one character is its code point.
    no_edges = encode("".join(LANGUAGES["zh"].data["never_in_words"].split()))
    for edge in (first[rows], first[rows] + spans.rows["length"][rows] - 1):
        is_whole[rows] &= ~np.isin(tokens["key"][edge], no_edges)
    return is_whole


@record
@dataclass(frozen=True, eq=False)
class StringCounts:
    """The number of documents that have each string in their opening."""

    documents: KeyCounts

    @classmethod
    def of(cls, batch: Batch | None = None) -> Self:
        keys = np.zeros(0, np.uint64)
        if batch is not None and _has_chinese(batch):
            keys = _opening_strings(batch).rows["key"]
        return cls(KeyCounts.of(keys))

    @classmethod
    def merge(cls, parts: Sequence[Self]) -> Self:
        return cls(KeyCounts.merge([part.documents for part in parts]))

    def _applies_to(self, batch: Batch) -> bool:
        return len(self.documents.keys) > 0 and _has_chinese(batch)

    def wholeness(self, batch: Batch, candidates: Ragged) -> Wholeness:
        """Describe candidates by the other documents, with their neighbours here."""
        found = np.zeros((3, len(candidates.rows)))
        if self._applies_to(batch):
            table = self.documents.table
            counted = table.slots, table.keys, self.documents.writable_counts
            _look_up_strings(*candidates, *batch.tokens, counted, found)
            found *= batch.headers["language"][candidates.owners()] == _CHINESE
        return Wholeness(*found)

    def completed(self, batch: Batch, candidates: Ragged) -> Ragged:
        """Add the strings that the corpus shows to be whole, and mark their pieces."""
        if not self._applies_to(batch):
            return candidates
        rows = candidates.rows.copy()
        known = self.wholeness(batch, candidates)
        is_piece = (known.uses > _LEAST_OTHER_DOCUMENTS) & ~known.is_free()
        rows["standing"][is_piece & (rows["standing"] == r.WHOLE)] = r.PIECE
        rows["standing"][_is_whole(batch, candidates, known) & (rows["length"] > 1)] = (
            r.WHOLE
        )

        strings = _opening_strings(batch)
        lengths = strings.rows["length"]
        strings = strings.where(
            (lengths > 1) & (lengths <= min(_LONGEST, batch.reader.max_phrase_length))
        )
        strings = strings.where(
            _is_whole(batch, strings, self.wholeness(batch, strings))
        )
        has_content = batch.sum_over_words(strings, batch.terms.rows["kept"]) > 0
        is_new = (
            key_table(keys_by_document(candidates)).find(keys_by_document(strings)) < 0
        )
        strings = strings.where(has_content & is_new)
        strings.rows["standing"] = r.STRING
        return Ragged(rows, candidates.ptr).joined(strings)
