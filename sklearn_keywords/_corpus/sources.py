"""Where documents come from, and a corpus that has been read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np

from sklearn_keywords._corpus.matrix import MatrixSource
from sklearn_keywords._corpus.partitions import Function, Partitions
from sklearn_keywords._corpus.rows import Row, make_batch, read_chunks
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.reader import Reader, Settings, get_reader
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
@dataclass(frozen=True, eq=False)
class TextSource:
    """Strings, lists of tokens and analysed documents, read in one way."""

    settings: Settings

    has_text: ClassVar = True

    @cached_property
    def reader(self) -> Reader:
        return get_reader(self.settings)

    def chunks(self, X: Any) -> Iterable[list[Row]]:
        return read_chunks(X)

    def batch(self, chunk: list[Row]) -> Batch:
        return make_batch(self.reader, chunk)

    def names(self, glossary: Glossary) -> tuple[list[str], Array]:
        """Return the name of each entry, and the order of their columns."""
        names = glossary.names()
        by_key = glossary.keys.argsort().tolist()  # for two that are spelt alike
        return names, np.array(sorted(by_key, key=names.__getitem__), int)


Source: TypeAlias = TextSource | MatrixSource


class Corpus(NamedTuple):
    """Documents in chunks, in this process or on a cluster.

    Every fit works on one. An extractor's `fit` also takes one in place of `X`, which
    is how Dask fits it, and how a ranker shares its reading with its extractors.
    """

    source: Source
    parts: Partitions  # chunks of rows, or batches if they have been read

    def scan(self, function: Function, merge: Function) -> tuple[Any, Partitions]:
        """Do what `Partitions.scan` does, with a `function` of batches."""
        source = self.source  # `self` must not travel to a cluster's workers
        return self.parts.scan(lambda part: function(_read(source, part)), merge)

    def in_memory(self) -> "Corpus":
        """Read the corpus now, for more than one pass."""
        batches = self.parts.map(partial(_read, self.source), "Reading")
        return Corpus(self.source, batches)


def _read(source: Source, part: Any) -> Batch:
    return part if isinstance(part, Batch) else source.batch(part)
