"""Which words and phrases become the columns of `transform`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from sklearn_keywords._corpus.counts import Counts, WordCounts
from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._corpus.sources import Corpus
from sklearn_keywords._features.index import ColumnIndex
from sklearn_keywords._features.output import normalize_rows, stack_dense, stack_sparse
from sklearn_keywords._features.pruning import Pruning
from sklearn_keywords._features.vocabulary import Vocabulary
from sklearn_keywords._persistence.records import record
from sklearn_keywords._ranking.keywords import Ranked
from sklearn_keywords._ranking.views import Words, checked
from sklearn_keywords._text.batch import BatchReader, as_spans
from sklearn_keywords._text.glossary import Glossary
from sklearn_keywords._text.keys import number
from sklearn_keywords._text.term_list import TermList
from sklearn_keywords._utils.typing import Array

#: A phrase earns a column as a keyword of so many documents; a word, of one.
_DOCUMENTS_FOR_A_PHRASE = 2
_SHORT_TEXT = 50  # words, on average


@record
@dataclass(frozen=True, eq=False)
class KeywordCounts(Counts):
    """Words and phrases that may earn a column."""

    chosen: Array  # for a phrase, the documents that have it as a keyword
    documents: Array  # that hold it; counted only if columns are pruned


class _Keywords(NamedTuple):
    """The phrases among a corpus's keywords, and the keys of all keywords' words."""

    phrases: KeywordCounts
    words: Array

    @classmethod
    def of(cls, ranked: Ranked) -> "_Keywords":
        batch = ranked.batch
        keywords = ranked.best.candidates
        is_phrase = keywords.rows["length"] > 1
        terms = batch.terms.rows
        rows, owners = batch.terms_in(keywords)
        words = terms["key"][rows[terms["kept"][rows] | ~is_phrase[owners]]]
        glossary, rows = Glossary.of_spans(batch, as_spans(keywords.where(is_phrase)))
        return cls(
            KeywordCounts(
                glossary, np.bincount(rows).astype(float), np.zeros(len(glossary))
            ),
            words,
        )

    @classmethod
    def merge(cls, parts: Sequence["_Keywords"]) -> "_Keywords":
        phrases, words = zip(*parts, strict=True)
        return cls(KeywordCounts.merge(phrases), number(np.concatenate(words))[0].keys)


@record
@dataclass(frozen=True, eq=False)
class KeywordColumns:
    """A column for each word and phrase of a vocabulary, which is learnt or fixed."""

    vocabulary: Vocabulary
    pending: KeywordCounts | None  # may yet earn a column in `partial_fit`
    pruning: Pruning
    is_fixed: bool
    takes_common_words: bool  # of any class, beside the keywords' own

    @property
    def names(self) -> Array:
        return self.vocabulary.names

    def learn(
        self,
        corpus: Corpus,
        ranked: Partitions,
        words: WordCounts,
        allowed: TermList | None,
    ) -> "KeywordColumns":
        """Return these columns, followed by those that the keywords have earned."""
        keywords = ranked.reduce(_Keywords.of, _Keywords.merge)
        # Beside the keywords' own, the words that a classifier can learn from.
        least = 2 if words.n_tokens < _SHORT_TEXT * words.n_documents else 3
        is_column = (words.documents >= least) & self.takes_common_words
        is_column[words.glossary.table.find(keywords.words)] = True
        none = np.zeros(np.count_nonzero(is_column))
        parts = [
            self.pending,
            KeywordCounts(words.glossary.take(is_column), none, none),
            keywords.phrases,
        ]
        found = KeywordCounts.merge([part for part in parts if part is not None])
        if len(self.vocabulary):
            found = found.take(
                self.vocabulary.glossary.table.find(found.glossary.keys) < 0
            )
        is_word = found.glossary.lengths == 1
        earned = is_word | (found.chosen >= _DOCUMENTS_FOR_A_PHRASE)
        if self.pruning.is_active():
            found, earned = self._pruned(corpus, found, earned, words, allowed)
        new = Vocabulary.found(found.glossary.take(earned), corpus.source, allowed)
        return replace(
            self, vocabulary=self.vocabulary.extended(new), pending=found.take(~earned)
        )

    def _pruned(
        self,
        corpus: Corpus,
        found: KeywordCounts,
        earned: Array,
        words: WordCounts,
        allowed: TermList | None,
    ) -> tuple[KeywordCounts, Array]:
        """Count `found` in the corpus; return it, and the `earned` rows that pass."""
        keys = found.glossary.keys
        named = Vocabulary.found(found.glossary, corpus.source, allowed)
        counts = corpus.batches.reduce(named.index.frequencies, sum)
        documents, occurrences = counts[:, named.glossary.table.find(keys)]
        # A phrase is counted from the batch that first had it as a keyword; a word,
        # always.
        found = replace(found, documents=found.documents + documents)
        documents = np.maximum(found.documents, words.look_up(words.documents, keys))
        occurrences = np.maximum(occurrences, words.look_up(words.occurrences, keys))
        rows = earned.nonzero()[0]
        passing = np.zeros_like(earned)
        passing[
            rows[
                self.pruning.keep(
                    keys[rows], documents[rows], occurrences[rows], words.n_documents
                )
            ]
        ] = True
        return found, passing

    @cached_property
    def _indexes(self) -> dict[BatchReader, ColumnIndex]:
        return {}

    def _index(self, reader: BatchReader) -> ColumnIndex:
        if not self.is_fixed:
            return self.vocabulary.index
        # The user's names are read anew, since a saved model's keys may be out of date.
        if reader not in self._indexes:
            entries = reader.read_entries(self.names.tolist())
            self._indexes[reader] = ColumnIndex(entries)
        return self._indexes[reader]

    def cells(self, words: Words, norm: str | None) -> sparse.csr_matrix:
        weights = checked(words.model.weigh_cells(words), len(words), "weigh_cells")
        cells = self._index(words.batch.reader).cells(words.batch, weights)
        return normalize_rows(cells, norm)

    def stack(self, parts: Iterable[Any], dense: bool) -> Any:
        if not len(self.names):
            raise ValueError(
                "There is no column: fit found no keywords, or min_df, max_df or "
                "allowed_keywords excluded them all."
            )
        return stack_sparse(parts, len(self.names), dense)


@record
@dataclass(frozen=True, eq=False)
class TopicColumns:
    """A column for each topic, whose cells are P(topic | document)."""

    prefix: str
    n_topics: int

    is_fixed: ClassVar = True

    @property
    def names(self) -> Array:
        return np.array([f"{self.prefix}{k}" for k in range(self.n_topics)], object)

    def cells(self, words: Words, norm: str | None) -> Array:
        return words.model.topics_.inference.mixtures(words.batch)

    def stack(self, parts: Iterable[Array], dense: bool) -> Array:
        return stack_dense(parts, self.n_topics)
