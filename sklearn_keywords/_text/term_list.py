"""A user's list of words and phrases, to be found in batches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._persistence.records import record
from sklearn_keywords._text import records as r
from sklearn_keywords._text.batch import Batch, BatchReader
from sklearn_keywords._text.languages.language import LANGUAGES, language_of
from sklearn_keywords._text.phrases import PhraseTable, find_phrases
from sklearn_keywords._text.wordlists import WordList, read_word_list
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


def in_each_language(languages: Array) -> Iterator[tuple[str, Array | None]]:
    """Yield each language of spaced words, with its documents, or None for all."""
    # The Latin words of a Chinese document are English.
    spaced = languages * (languages != LANGUAGES["zh"].number)
    if not len(spaced) or (spaced == spaced[0]).all():
        yield language_of(spaced[0] if len(spaced) else 0).code, None
    else:
        yield from (
            (language_of(each).code, spaced == each) for each in np.unique(spaced)
        )


@record
@dataclass(frozen=True, eq=False)
class TermList:
    """Entries as the user spelt them. Each language has its own keys for them."""

    entries: tuple[str, ...]

    @classmethod
    def read(cls, parameter: str, words: WordList) -> "TermList | None":
        return None if words is None else cls(read_word_list(parameter, words))

    @cached_property
    def _tables(
        self,
    ) -> dict[tuple[BatchReader, str | None], tuple[PhraseTable, Array]]:
        return {}

    def table(
        self, reader: BatchReader, code: str | None = None
    ) -> tuple[PhraseTable, Array]:
        """Return the entries' table, and for each of its rows the last such entry."""
        if (reader, code) not in self._tables:
            entries = reader.read_entries(self.entries, code)
            phrases = entries.table()
            places = np.zeros(len(phrases.table.keys), np.int64)
            places[phrases.table.find(entries.keys)] = np.arange(len(entries.keys))
            self._tables[reader, code] = phrases, places
        return self._tables[reader, code]

    def match(
        self, reader: BatchReader, tokens: Ragged, languages: Array
    ) -> tuple[Ragged, Array]:
        """List every occurrence of an entry, and which entry it is."""
        parts = []
        for code, docs in in_each_language(languages):
            phrases, places = self.table(reader, code)
            spans = find_phrases(tokens, phrases)
            spans = spans if docs is None else spans.where(docs[spans.owners()])
            parts.append((spans, places[phrases.table.find(spans.rows["key"])]))
        if len(parts) == 1:
            return parts[0]
        order = np.concatenate([spans.owners() for spans, _ in parts]).argsort(
            kind="stable"
        )
        rows = np.concatenate([spans.rows for spans, _ in parts], dtype=r.SPAN)
        ptr = np.sum([spans.ptr for spans, _ in parts], axis=0)
        return Ragged(rows[order], ptr), np.concatenate([each for _, each in parts])[
            order
        ]

    def find(self, batch: Batch) -> Ragged:
        """List every occurrence of an entry."""
        return self.match(batch.reader, batch.tokens, batch.headers["language"])[0]
