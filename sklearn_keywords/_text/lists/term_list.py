"""A user's list of words and phrases, to be found in batches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch, BatchReader
from sklearn_keywords._text.arrays.phrases import PhraseTable, find_phrases
from sklearn_keywords._text.lists.wordlists import WordList, read_word_list
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
@dataclass(frozen=True, eq=False)
class TermList:
    """Entries as the user spelt them. Each reader has its own keys for them."""

    entries: tuple[str, ...]

    @classmethod
    def read(cls, parameter: str, words: WordList) -> "TermList | None":
        return None if words is None else cls(read_word_list(parameter, words))

    @cached_property
    def _tables(self) -> dict[BatchReader, tuple[PhraseTable, Array]]:
        return {}

    def table(self, reader: BatchReader) -> tuple[PhraseTable, Array]:
        """Return the entries' table, and for each of its rows the last such entry."""
        if reader not in self._tables:
            entries = reader.read_entries(self.entries)
            phrases = entries.table()
            places = np.zeros(len(phrases.table.keys), np.int64)
            places[phrases.table.find(entries.keys)] = np.arange(len(entries.keys))
            self._tables[reader] = phrases, places
        return self._tables[reader]

    def match(self, reader: BatchReader, tokens: Ragged) -> tuple[Ragged, Array]:
        """List every occurrence of an entry, and which entry it is."""
        phrases, places = self.table(reader)
        spans = find_phrases(tokens, phrases)
        return spans, places[phrases.table.find(spans.rows["key"])]

    def find(self, batch: Batch) -> Ragged:
        """List every occurrence of an entry."""
        return self.match(batch.reader, batch.tokens)[0]
