"""Chosen candidates as the strings and spans that users get."""

from collections.abc import Callable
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
from sklearn_keywords._utils.typing import Array


@public
class Keyword(NamedTuple):
    """A keyword of one document."""

    #: The keyword, as the document first spells it; a tag, as the user does.
    text: str
    #: Higher is better. With the default ranking it lies between 0 and 1.
    score: float
    #: ``(start, end)`` of each occurrence in the string that was passed.
    spans: list[tuple[int, int]]


class Ranked(NamedTuple):
    """A batch with its keywords."""

    batch: Batch
    best: Scored  # a count of 0 marks a tag that has no place in the text
    names: Array  # the user's spelling of each keyword, or "" for the text's

    def where(self, keep: Array) -> "Ranked":
        return Ranked(self.batch, self.best.where(keep), self.names[keep])

    def named(self, spell: Callable[[Batch, Ragged], list[str]]) -> list[str]:
        """Return the user's spellings, and for other keywords what `spell` gives."""
        is_named = self.names.astype(bool)
        if not is_named.any():
            return spell(self.batch, self.best.candidates)
        names = self.names.copy()
        names[~is_named] = spell(self.batch, self.best.candidates.where(~is_named))
        return list(names.tolist())

    def keywords(self) -> list[str]:
        return self.named(keyword_texts)

    def texts(self) -> list[list[str]]:
        return self.best.candidates.split(self.keywords())

    def with_spans(self, allowed: TermList | None) -> list[list[Keyword]]:
        """Return each document's keywords, which may be out of an `allowed` list."""
        chosen, scores = self.best
        spans = occurrences(self.batch, chosen, allowed)
        places = spans.split(list(zip(*spans.rows.T.tolist(), strict=True)))
        fields = zip(self.keywords(), scores.tolist(), places, strict=True)
        return chosen.split(list(map(Keyword._make, fields)))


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
