"""A user's list of words and phrases, to be found in batches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch, BatchReader
from sklearn_keywords._text.arrays.phrases import Entries, PhraseTable, find_phrases
from sklearn_keywords._text.lists.capitals import is_ordinary_word, may_be_name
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

    @cached_property
    def _readings(self) -> dict[BatchReader, Entries]:
        return {}

    @cached_property
    def _may_be_names(self) -> Array:
        return np.array(list(map(may_be_name, self.entries)), bool)

    def read_by(self, reader: BatchReader) -> Entries:
        if reader not in self._readings:
            self._readings[reader] = reader.read_entries(self.entries)
        return self._readings[reader]

    def table(self, reader: BatchReader) -> tuple[PhraseTable, Array]:
        """Return the entries' table, and for each of its rows the last such entry."""
        if reader not in self._tables:
            entries = self.read_by(reader)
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
        """List every occurrence of an entry, but not the verb *go* for Go."""
        spans, entries = self.match(batch.reader, batch.literal_tokens)
        spans.rows["key"] = batch.keys_in(batch.tokens, spans)
        is_name = self._may_be_names[entries]
        return spans.where(~(is_name & is_ordinary_word(batch.tokens, spans)))
