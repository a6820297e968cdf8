"""Chosen candidates as the strings and spans that users get."""

from typing import NamedTuple

import numpy as np

from ._ranking import Scored
from ._saved import public
from .kernels.hashing import GOLDEN
from .text.batch import Batch, PhraseTable, Ragged, find_phrases
from .text.keys import key_table
from .text.reader import RESEGMENTATION_SLACK


@public
class Keyword(NamedTuple):
    """A keyword of one document."""

    #: The keyword, as the document first spells it.
    text: str
    #: Higher is better. Comparable within one document.
    score: float
    #: ``(start, end)`` of each occurrence in the string that was passed.
    spans: list[tuple[int, int]]


def keyword_texts(batch: Batch, chosen: Ragged) -> list[str]:
    """Spell the chosen candidates of all documents, in one flat list."""
    return batch.written(chosen.owners(), chosen.rows["token"], chosen.rows["length"])


def _occurrences(
    batch: Batch, chosen: Ragged, punctuated: bool
) -> list[list[tuple[int, int]]]:
    """Return the offsets of every occurrence of each chosen candidate."""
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
    offsets = list(zip(starts.tolist(), ends.tolist(), strict=True))
    return Ragged(order, rows[order].searchsorted(np.arange(n + 1))).split(offsets)


def keywords_with_spans(
    batch: Batch, best: Scored, punctuated: bool
) -> list[list[Keyword]]:
    """Return each document's keywords; `punctuated` if some may hold punctuation."""
    chosen = best.candidates
    fields = (
        keyword_texts(batch, chosen),
        best.scores.tolist(),
        _occurrences(batch, chosen, punctuated),
    )
    return chosen.split(list(map(Keyword._make, zip(*fields, strict=True))))
