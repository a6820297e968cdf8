"""Which words and phrases become the columns of `transform`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from sklearn_keywords._corpus.counts import Counts, KeyCounts, WordCounts
from sklearn_keywords._corpus.sources import Source
from sklearn_keywords._features.index import ColumnIndex
from sklearn_keywords._features.output import normalize_rows, stack_dense, stack_sparse
from sklearn_keywords._features.pieces import (
    characters_of_terms,
    read_names,
    word_pairs,
)
from sklearn_keywords._features.pruning import Pruning
from sklearn_keywords._features.vocabulary import Vocabulary
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch, BatchReader, as_spans
from sklearn_keywords._text.arrays.glossary import Glossary
from sklearn_keywords._text.arrays.keys import number
from sklearn_keywords._text.candidates.tallying import possible_phrases, tally
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

#: A phrase earns a column if it is among the first likely keywords of some documents.
_PHRASE_PLACES = 5
_DOCUMENTS_FOR_A_PHRASE = 2
_SHORT_TEXT = 50  # words, on average
# A smaller corpus is for reading, not for a classifier, and keeps its few columns.
_DOCUMENTS_FOR_PIECES = 100
_SHARE_OF_A_PAIR = 0.5  # or else the many pairs would drown the words


@record
@dataclass(frozen=True, eq=False)
class KeywordCounts(Counts):
    """Words and phrases that may earn a column."""

    chosen: Array  # for a phrase, the documents that have it as a keyword
    documents: Array  # that hold it; counted only if columns are pruned


def _count_pieces(batch: Batch) -> tuple[KeywordCounts, Array]:
    """Count the documents that hold each piece; return also its occurrences."""
    pairs = word_pairs(batch)
    glossary, pair_rows = Glossary.of_spans(batch, pairs)
    keys, terms = characters_of_terms(batch)
    characters, rows, _ = number(keys)
    n = len(characters.keys)
    # Without spellings, and so their keys stay as they are when a model is opened.
    unspelt = Glossary.of_strings([""] * n, characters.keys, np.zeros(n))
    rows = np.append(pair_rows, rows + len(glossary))
    docs = np.append(pairs.owners(), batch.terms.owners()[terms])
    documents = np.bincount(np.unique(rows * len(batch) + docs) // len(batch))
    occurrences = np.bincount(
        rows, np.append(np.ones(len(pair_rows)), batch.counts[terms])
    )
    glossary = Glossary.concatenate([glossary, unspelt])
    counts = KeywordCounts(glossary, documents.astype(float), np.zeros(len(glossary)))
    return counts, occurrences


class ColumnCounts(NamedTuple):
    """What a pass over the corpus tells about its columns."""

    phrases: KeywordCounts  # those among its likely keywords
    pieces: KeywordCounts  # pairs of words and characters; only of short texts
    words: Array  # the keys of the words in its likely keywords
    # Of all possible phrases, and only if columns are pruned:
    documents: KeyCounts
    occurrences: KeyCounts

    @classmethod
    def merge(cls, parts: Sequence["ColumnCounts"]) -> "ColumnCounts":
        phrases, pieces, words, documents, occurrences = zip(*parts, strict=True)
        return cls(
            KeywordCounts.merge(phrases),
            KeywordCounts.merge(pieces),
            number(np.concatenate(words))[0].keys,
            KeyCounts.merge(documents),
            KeyCounts.merge(occurrences),
        )


@record
@dataclass(frozen=True, eq=False)
class KeywordColumns:
    """A column for each word and phrase of a vocabulary, which is learnt or fixed."""

    vocabulary: Vocabulary
    pending: KeywordCounts | None  # may yet earn a column in `partial_fit`
    pruning: Pruning
    is_fixed: bool
    takes_common_words: bool  # of any class, beside the keywords' own
    phrase_share: float = 1.0  # of the mean weight of its words

    @property
    def names(self) -> Array:
        return self.vocabulary.names

    def count(
        self, batch: Batch, keywords: Ragged | None, allowed: TermList | None
    ) -> ColumnCounts:
        """Count a batch, given its likely `keywords`. With None, every word is one."""
        terms = batch.terms.rows
        phrases = Ragged(np.zeros(0, r.CANDIDATE), np.zeros_like(batch.terms.ptr))
        possible = phrases.rows
        if keywords is None:
            words = terms["key"][terms["kept"]]
        else:
            is_phrase = keywords.rows["length"] > 1
            rows, owners = batch.terms_in(keywords)
            words = terms["key"][rows[terms["kept"][rows] | ~is_phrase[owners]]]
            phrases = keywords.where(is_phrase & (keywords.places() < _PHRASE_PLACES))
            if self.pruning.is_active():
                possible = (
                    possible_phrases(batch, len(batch.tokens.rows))
                    if allowed is None
                    else tally(batch, allowed.find(batch))
                ).rows
        glossary, rows = Glossary.of_spans(batch, as_spans(phrases))
        chosen = np.bincount(rows).astype(float)
        uses = np.zeros(0)
        pieces = KeywordCounts(Glossary.empty(), uses, uses)
        # The corpus decides in the end, so a batch of longer texts is counted too.
        if self.takes_common_words and batch.counts.sum() < 2 * _SHORT_TEXT * len(
            batch
        ):
            pieces, uses = _count_pieces(batch)
        documents = KeyCounts.of(possible["key"])
        occurrences = KeyCounts.of(possible["key"], possible["count"])
        if self.pruning.is_active():
            is_new = documents.look_up(pieces.glossary.keys) == 0
            keys = pieces.glossary.keys[is_new]
            documents = KeyCounts.merge(
                [documents, KeyCounts(keys, pieces.chosen[is_new])]
            )
            occurrences = KeyCounts.merge([occurrences, KeyCounts(keys, uses[is_new])])
        counts = KeywordCounts(glossary, chosen, np.zeros(len(glossary)))
        return ColumnCounts(counts, pieces, words, documents, occurrences)

    def learn(
        self,
        keywords: ColumnCounts,
        words: WordCounts,
        source: Source,
        allowed: TermList | None,
    ) -> "KeywordColumns":
        """Return these columns, followed by those that the keywords have earned."""
        # Beside the keywords' own, the words that a classifier can learn from.
        is_short = words.n_tokens < _SHORT_TEXT * words.n_documents
        has_pieces = is_short and words.n_documents >= _DOCUMENTS_FOR_PIECES
        least = 1 if has_pieces else 2 if is_short else 3
        phrases = [keywords.phrases]
        if has_pieces:
            rows = keywords.pieces.glossary.table.find(keywords.phrases.glossary.keys)
            phrases = [keywords.phrases.take(rows < 0), keywords.pieces]
        is_column = (words.documents >= least) & self.takes_common_words
        is_column[words.glossary.table.find(keywords.words)] = True
        none = np.zeros(np.count_nonzero(is_column))
        parts = [
            self.pending,
            KeywordCounts(words.glossary.take(is_column), none, none),
            *phrases,
        ]
        found = KeywordCounts.merge([part for part in parts if part is not None])
        if len(self.vocabulary):
            found = found.take(
                self.vocabulary.glossary.table.find(found.glossary.keys) < 0
            )
        is_word = found.glossary.lengths == 1
        earned = is_word | (found.chosen >= _DOCUMENTS_FOR_A_PHRASE)
        if self.pruning.is_active():
            # In a stream, a phrase is counted from the call that first chose it.
            holding = keywords.documents.look_up(found.glossary.keys)
            found = replace(found, documents=found.documents + holding)
            earned = self._passing(found, earned, words, keywords.occurrences)
        new = Vocabulary.found(found.glossary.take(earned), source, allowed)
        return replace(
            self,
            vocabulary=self.vocabulary.extended(new),
            pending=found.take(~earned),
            phrase_share=_SHARE_OF_A_PAIR if has_pieces else 1.0,
        )

    def _passing(
        self, found: KeywordCounts, earned: Array, words: WordCounts, phrases: KeyCounts
    ) -> Array:
        """Tell which of the `earned` rows of `found` pass the user's limits."""
        rows = earned.nonzero()[0]
        keys = found.glossary.keys[rows]
        documents, occurrences = words.look_up_all(
            keys, words.documents, words.occurrences
        )
        documents = np.maximum(documents, found.documents[rows])
        occurrences = np.maximum(occurrences, phrases.look_up(keys))
        passing = np.zeros_like(earned)
        kept = self.pruning.keep(keys, documents, occurrences, words.n_documents)
        passing[rows[kept]] = True
        return passing

    @cached_property
    def _indexes(self) -> dict[BatchReader, ColumnIndex]:
        return {}

    def _index(self, reader: BatchReader) -> ColumnIndex:
        if not self.is_fixed:
            return self.vocabulary.index
        # The user's names are read anew, since a saved model's keys may be out of date.
        if reader not in self._indexes:
            entries = read_names(reader, self.names.tolist())
            self._indexes[reader] = ColumnIndex(entries)
        return self._indexes[reader]

    def cells(
        self, batch: Batch, weights: Array, norm: str | None
    ) -> sparse.csr_matrix:
        """Return the rows of a batch, given the weight of each of its terms."""
        cells = self._index(batch.reader).cells(batch, weights, self.phrase_share)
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

    def stack(self, parts: Iterable[Array], dense: bool) -> Array:
        return stack_dense(parts, self.n_topics)
