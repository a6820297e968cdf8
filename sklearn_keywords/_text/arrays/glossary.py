"""Words and phrases by key, each with the string that its key came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch, BatchReader
from sklearn_keywords._text.arrays.keys import KeyTable, key_table, number
from sklearn_keywords._text.arrays.spelling import as_names, as_written, with_turkish_i
from sklearn_keywords._text.arrays.strings import cut_out, encode
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: The plainness of a key whose spelling is not known.
UNSPELT = 2**30


def _plainest(rows: Array, plainness: Array, n_rows: int) -> Array:
    """Return, for each row, the position of the first of its plainest spellings."""
    best = np.full(n_rows, np.iinfo(np.int64).max)
    np.minimum.at(best, rows, plainness.astype(np.int64) << 32 | np.arange(len(rows)))
    return best & 0xFFFFFFFF


def _number(keys: Array) -> tuple[Array, int]:
    _, rows, first = number(keys)
    return rows.astype(np.intp), len(first)


@record
@dataclass(frozen=True, eq=False)
class Glossary:
    """Keys with their spellings. Every key in a saved model stands in one of these."""

    keys: Array
    lengths: Array  # in tokens
    languages: Array  # of the document that each spelling is from
    plainness: Array  # lower is plainer
    spellings: str  # each followed by a NUL: far cheaper than so many strings

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def empty(cls) -> "Glossary":
        return cls.of_strings([], np.zeros(0, np.uint64), np.zeros(0))

    @classmethod
    def of_spans(cls, batch: Batch, spans: Ragged) -> tuple["Glossary", Array]:
        """Return the distinct spans, each in its plainest spelling, and their rows."""
        docs = spans.owners()
        tokens = spans.rows["token"]
        lengths = spans.rows["length"]
        keys = batch.keys_in(batch.literal_tokens, spans)  # those of the spellings
        rows, n_rows = _number(keys)
        plainness = batch.plainness(docs, tokens, lengths)
        best = _plainest(rows, plainness, n_rows)
        return cls(
            keys[best],
            lengths[best],
            batch.headers["language"][docs[best]].astype(np.uint8),
            plainness[best].astype(np.int32),
            batch.pieces(docs[best], tokens[best], lengths[best]),
        ), rows

    @classmethod
    def of_strings(
        cls, strings: Iterable[str], keys: Array, lengths: Array
    ) -> "Glossary":
        spellings = "".join(string.replace("\0", " ") + "\0" for string in strings)
        zeros = np.zeros(len(keys), np.int32)
        return cls(
            keys, lengths.astype(np.int32), zeros.astype(np.uint8), zeros, spellings
        )

    @classmethod
    def concatenate(cls, parts: Sequence["Glossary"]) -> "Glossary":
        return cls(
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.lengths for part in parts]),
            np.concatenate([part.languages for part in parts]),
            np.concatenate([part.plainness for part in parts]),
            "".join(part.spellings for part in parts),
        )

    def distinct(self) -> tuple["Glossary", Array]:
        """Return each key once, in its plainest spelling, and where each row went."""
        rows, n_rows = _number(self.keys)
        return self.take(_plainest(rows, self.plainness, n_rows)), rows

    def take(self, rows: Array) -> "Glossary":
        codes = encode(self.spellings)
        ends = np.append(-1, (codes == 0).nonzero()[0])
        places = np.column_stack([ends[:-1][rows] + 1, ends[1:][rows]]).astype(np.int32)
        return Glossary(
            self.keys[rows],
            self.lengths[rows],
            self.languages[rows],
            self.plainness[rows],
            cut_out(codes, places),
        )

    @cached_property
    def table(self) -> KeyTable:
        return key_table(self.keys)

    def strings(self) -> list[str]:
        return as_written(self.spellings)

    def names(self) -> list[str]:
        """Spell the entries as the names of columns and topic words."""
        strings = self.strings()
        for row in (self.languages == LANGUAGES["tr"].number).nonzero()[0].tolist():
            strings[row] = with_turkish_i(strings[row], "tr")
        return as_names(strings)

    def read_again(self, reader: BatchReader) -> Array:
        """Return the key that each spelling has now; one without any keeps its own."""
        entries = reader.read_entries(self.spellings.split("\0")[:-1])
        return np.where(entries.lengths > 0, entries.keys, self.keys)
