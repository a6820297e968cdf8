"""Read documents in batches, and keep count of a corpus's words."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from . import _params as p
from ._analyzer import AnalyzerOwner, choose_analyzer, fitted_settings
from ._input import NO_DOCUMENTS, make_batch, read_chunks
from ._partitions import LocalPartitions, Partitions, map_in_threads
from ._rules import OUTPUT_RULES
from ._saved import derived
from ._tally import WordCounts
from .kernels.jit import Array
from .text.batch import Batch
from .text.keys import KeyTable, key_table
from .text.reader import Entries, Reader, get_reader


class CorpusReader(AnalyzerOwner):
    """The part of an extractor that comes before any model."""

    n_jobs: int | None
    verbose: bool

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_words")

    def _read_corpus(self, X: Any, resume: bool) -> LocalPartitions:
        if resume:
            return self._partition(*self._chunks(X))
        chunks = list(read_chunks(X))
        self.analyzer_ = choose_analyzer(self.analyzer, chunks)
        return self._partition(chunks, partial(make_batch, self._reader))

    def _partition(
        self, chunks: Iterable[Any], prepare: Callable[[Any], Batch]
    ) -> LocalPartitions:
        return LocalPartitions(list(chunks), self.n_jobs, self.verbose).map(
            prepare, "Reading"
        )

    def _count_words(self, corpus: Partitions) -> None:
        words = corpus.reduce(WordCounts.of, WordCounts.merge)
        if words is None:
            raise ValueError(NO_DOCUMENTS)
        if self.__sklearn_is_fitted__():
            words = WordCounts.merge([WordCounts(**self._words), words])
        if not words.kept.any():
            raise ValueError(
                "X holds no word that can be a keyword: its documents are empty, or "
                "hold only stop words, numbers and words that the analyzer's pos "
                "leaves out."
            )
        self._words: dict[str, Any] = words._asdict()
        self.n_documents_ = words.n_documents
        self._derived.pop("_word_table", None)

    @derived
    def _reader(self) -> Reader:
        return get_reader(fitted_settings(self.analyzer_))

    def _entries(self, texts: Sequence[str]) -> Entries:
        return self._reader.read_entries(texts)

    @derived
    def _word_table(self) -> KeyTable:
        return key_table(self._words["keys"])

    def _word_counts(self, field: str, keys: Array) -> Array:
        """Look up one field of the corpus's word counts; 0 for an unseen word."""
        rows = self._word_table.find(keys)
        return np.asarray(self._words[field])[rows] * (rows >= 0)

    def _stream(self, X: Any, function: Callable[[Batch], Any]) -> Iterable[Any]:
        """Apply `function` to `X` batch by batch, so that memory stays bounded."""
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        p.check_values(type(self).__name__, OUTPUT_RULES, vars(self))
        chunks, prepare = self._chunks(X)
        label = "Extracting" if self.verbose else ""
        return map_in_threads(
            lambda chunk: function(prepare(chunk)), chunks, self.n_jobs, label
        )

    def _chunks(self, X: Any) -> tuple[Iterable[Any], Callable[[Any], Batch]]:
        """Return pieces of `X`, and the function that makes a batch of one."""
        return read_chunks(X), partial(make_batch, self._reader)
