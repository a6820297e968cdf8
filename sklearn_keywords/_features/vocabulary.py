"""Named words and phrases in a fixed order."""

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sklearn_keywords._corpus.sources import Source, TextSource
from sklearn_keywords._features.index import ColumnIndex
from sklearn_keywords._features.pieces import (
    is_character,
    read_names,
    with_character_names,
)
from sklearn_keywords._text.arrays.batch import BatchReader
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.phrases import Entries
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


def fixed_names(vocabulary: Collection[str]) -> list[str]:
    """Return the names in a `vocabulary` parameter, in the order of their columns."""
    names = (
        sorted(vocabulary)
        if isinstance(vocabulary, Set)
        else list(map(str, vocabulary))
    )
    if isinstance(vocabulary, Mapping):
        if sorted(vocabulary.values()) != list(range(len(names))):
            raise ValueError("The values of vocabulary must be 0, 1, 2, ... each once.")
        names.sort(key=vocabulary.__getitem__)
    if not names or len(set(names)) < len(names):
        raise ValueError("vocabulary must hold at least one term, and none twice.")
    return names


@record
@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The columns of a matrix, or the words of a topic model."""

    names: Array
    glossary: Glossary
    punctuated: Array

    def __len__(self) -> int:
        return len(self.names)

    @property
    def keys(self) -> Array:
        return self.glossary.keys

    @classmethod
    def empty(cls) -> "Vocabulary":
        return cls(np.zeros(0, object), Glossary.empty(), np.zeros(0, bool))

    @classmethod
    def listed(cls, names: list[str], reader: BatchReader) -> "Vocabulary":
        keys, lengths, punctuated = read_names(reader, names)
        # Without spellings: the columns read their names anew.
        glossary = Glossary.of_strings([""] * len(names), keys, lengths)
        return cls(np.array(names, object), glossary, punctuated)

    @classmethod
    def found(
        cls, glossary: Glossary, source: Source, allowed: TermList | None = None
    ) -> "Vocabulary":
        """Name what a fit found, in the order of the names."""
        names, order = source.names(glossary)
        if isinstance(source, TextSource) and source.settings.synonyms:
            terms = source.reader.synonym_terms(glossary.keys)
            names = [term or name for term, name in zip(terms, names, strict=True)]
            order = np.array(sorted(order, key=names.__getitem__), int)
        if is_character(glossary.keys).any():
            names = with_character_names(names, glossary.keys)
            order = np.array(sorted(order, key=names.__getitem__), int)
        punctuated = np.zeros(len(names), bool)
        if allowed is not None and len(
            (listed := allowed.table(source.reader)[0]).punctuated
        ):
            rows = listed.table.find(glossary.keys)
            punctuated = listed.punctuated[rows] & (rows >= 0)
        return cls(np.array(names, object), glossary, punctuated).take(order)

    def take(self, rows: Array) -> "Vocabulary":
        return Vocabulary(
            self.names[rows], self.glossary.take(rows), self.punctuated[rows]
        )

    def extended(self, more: "Vocabulary") -> "Vocabulary":
        """Append `more`; a name that is taken gets a mark, to stay unique."""
        names = np.concatenate([self.names, more.names])
        if len(set(names.tolist())) < len(names):
            seen = set()
            for row, name in enumerate(names.tolist()):
                while name in seen:
                    name += "_"
                names[row] = name
                seen.add(name)
        return Vocabulary(
            names,
            Glossary.concatenate([self.glossary, more.glossary]),
            np.concatenate([self.punctuated, more.punctuated]),
        )

    @cached_property
    def index(self) -> ColumnIndex:
        return ColumnIndex(Entries(self.keys, self.glossary.lengths, self.punctuated))
