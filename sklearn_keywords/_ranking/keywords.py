"""Chosen candidates as the strings and spans that users get."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import key_table
from sklearn_keywords._text.arrays.phrases import (
    RESEGMENTATION_SLACK,
    PhraseTable,
    find_phrases,
    keys_by_document,
)
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import public


@public
class Keyword(NamedTuple):
    """A keyword of one document."""

    #: The keyword, as the document first spells it.
    text: str
    #: Higher is better. With the default ranking it lies between 0 and 1.
    score: float
    #: ``(start, end)`` of each occurrence in the string that was passed.
    spans: list[tuple[int, int]]


class Ranked(NamedTuple):
    """A batch with its keywords."""

    batch: Batch
    best: Scored

    def texts(self) -> list[list[str]]:
        chosen = self.best.candidates
        return chosen.split(keyword_texts(self.batch, chosen))


def keyword_texts(batch: Batch, chosen: Ragged) -> list[str]:
    """Spell the chosen candidates of all documents, in one flat list."""
    return batch.written(chosen.owners(), chosen.rows["token"], chosen.rows["length"])


def occurrences(batch: Batch, chosen: Ragged, allowed: TermList | None) -> Ragged:
    """Return the start and the end of every occurrence of each chosen candidate.

    A list of tokens has no offsets, so it has none.
    """
    n = len(chosen.rows)
    table = key_table(keys_by_document(chosen))
    max_length = int(chosen.rows["length"].max(initial=0)) + RESEGMENTATION_SLACK
    found = find_phrases(batch.tokens, PhraseTable(table, max_length), True)
    if allowed is not None:
        # The list knows its entries with punctuation, and that Go is not the verb. It
        # does not know the long form of an abbreviation.
        is_long_form = chosen.rows["length"][table.find(keys_by_document(found))] == 1
        long_forms = found.where(is_long_form & (found.rows["length"] > 1))
        listed = allowed.find(batch)
        found = listed.where(table.find(keys_by_document(listed)) >= 0)
        found = found.joined(long_forms)
    found = found.where(~batch.presegmented[found.owners()])
    docs = found.owners()
    rows = table.find(keys_by_document(found))
    # By candidate and then by place, and each occurrence once.
    places = rows.astype(np.int64) << 32 | found.rows["token"]
    order = np.unique(places, return_index=True)[1]
    starts, ends = batch.offsets(
        docs[order], found.rows["token"][order], found.rows["length"][order]
    )
    return Ragged(
        np.column_stack([starts, ends]), rows[order].searchsorted(np.arange(n + 1))
    )


def keywords_with_spans(
    batch: Batch, best: Scored, allowed: TermList | None
) -> list[list[Keyword]]:
    """Return each document's keywords, which may be out of an `allowed` list."""
    chosen = best.candidates
    spans = occurrences(batch, chosen, allowed)
    fields = (
        keyword_texts(batch, chosen),
        best.scores.tolist(),
        spans.split(list(zip(*spans.rows.T.tolist(), strict=True))),
    )
    return chosen.split(list(map(Keyword._make, zip(*fields, strict=True))))
