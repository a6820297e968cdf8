"""A user's list of words and phrases, to be found in batches."""

from dataclasses import dataclass
from functools import cached_property

from sklearn_keywords._persistence.records import record
from sklearn_keywords._text.batch import Batch, BatchReader
from sklearn_keywords._text.phrases import PhraseTable, find_phrases
from sklearn_keywords._text.wordlists import WordList, read_word_list
from sklearn_keywords._utils.ragged import Ragged


@record
@dataclass(frozen=True, eq=False)
class TermList:
    """Seed words or allowed keywords, as the user spelt them."""

    entries: tuple[str, ...]

    @classmethod
    def read(cls, parameter: str, words: WordList) -> "TermList | None":
        return None if words is None else cls(read_word_list(parameter, words))

    @cached_property
    def _tables(self) -> dict[BatchReader, PhraseTable]:
        return {}

    def table(self, reader: BatchReader) -> PhraseTable:
        if reader not in self._tables:
            self._tables[reader] = reader.read_entries(self.entries).table()
        return self._tables[reader]

    def find(self, batch: Batch) -> Ragged:
        """List every occurrence of an entry."""
        return find_phrases(batch.tokens, self.table(batch.reader))
