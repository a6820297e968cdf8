"""Chosen candidates as the strings and spans that users get."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import GOLDEN, key_table
from sklearn_keywords._text.arrays.phrases import (
    RESEGMENTATION_SLACK,
    PhraseTable,
    find_phrases,
)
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


def occurrences(batch: Batch, chosen: Ragged, punctuated: bool) -> Ragged:
    """Return the start and the end of every occurrence of each chosen candidate.

    Some may be `punctuated`. A list of tokens has no offsets, so it has none.
    """
    n = len(chosen.rows)
    table = key_table(chosen.rows["key"] + chosen.owners().astype(np.uint64) * GOLDEN)
    max_length = int(chosen.rows["length"].max(initial=0)) + RESEGMENTATION_SLACK
    crossing = np.zeros(0, bool)
    if punctuated:
        crossing = batch.holds_pause(chosen)
    found = find_phrases(batch.tokens, PhraseTable(table, max_length, crossing), True)
    found = found.where(~batch.presegmented[found.owners()])
    docs = found.owners()
    rows = table.find(found.rows["key"] + docs.astype(np.uint64) * GOLDEN)
    order = rows.argsort(kind="stable")
    starts, ends = batch.offsets(
        docs[order], found.rows["token"][order], found.rows["length"][order]
    )
    return Ragged(
        np.column_stack([starts, ends]), rows[order].searchsorted(np.arange(n + 1))
    )


def keywords_with_spans(
    batch: Batch, best: Scored, punctuated: bool
) -> list[list[Keyword]]:
    """Return each document's keywords; `punctuated` if some may hold punctuation."""
    chosen = best.candidates
    spans = occurrences(batch, chosen, punctuated)
    fields = (
        keyword_texts(batch, chosen),
        best.scores.tolist(),
        spans.split(list(zip(*spans.rows.T.tolist(), strict=True))),
    )
    return chosen.split(list(map(Keyword._make, zip(*fields, strict=True))))
