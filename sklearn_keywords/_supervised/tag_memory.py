"""What the tags of similar documents say of each tag for a new one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sklearn_keywords._ranking.views import Words
from sklearn_keywords._supervised.labelled import Labelled
from sklearn_keywords._supervised.neighbours import (
    SavedMatrix,
    inverted_index,
    largest,
    unit_rows,
    word_matrix,
)
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

_NEAR = 30
_WIDE = 300


def cells_at(matrix: sparse.csr_array, docs: Array, tags: Array) -> Array:
    """Return the cell of each pair; 0 where the tag is -1."""
    values = np.zeros(len(docs))
    if (is_tag := tags >= 0).any():
        matrix.sort_indices()
        values[is_tag] = matrix[docs[is_tag], tags[is_tag]]
    return values


def tags_of(tags: TermList, batch: Batch, records: Ragged) -> Array:
    """Return the number of the tag that each candidate is, or -1."""
    phrases, places = tags.table(batch.reader)
    numbers = np.append(places, -1)
    literal_keys = batch.keys_in(batch.literal_tokens, records)
    literal = numbers[phrases.table.find(literal_keys)]
    # An abbreviation that the text defines also stands for its long form.
    merged = numbers[phrases.table.find(records.rows["key"])]
    return np.where(literal >= 0, literal, merged)


def as_matrix(tags: TermList, batch: Batch, records: Ragged) -> sparse.csr_array:
    """Count the `records` that are each tag, as (n_documents, n_tags)."""
    numbers = tags_of(tags, batch, records)
    is_tag = numbers >= 0
    cells = np.ones(is_tag.sum()), (records.owners()[is_tag], numbers[is_tag])
    return sparse.csr_array(cells, (len(batch), len(tags.entries)))


def _shares(matrix: sparse.csr_array) -> sparse.csr_array:
    totals = matrix.sum(axis=1).repeat(np.diff(matrix.indptr))
    return sparse.csr_array(
        (matrix.data / totals, matrix.indices, matrix.indptr), matrix.shape
    )


class Votes(NamedTuple):
    """What speaks for each tag in each document. All are (n_documents, n_tags)."""

    near: sparse.csr_array  # its share of the nearest documents
    wide: sparse.csr_array  # its share of all that are at all alike
    likeness: sparse.csr_array  # the sum of its documents' similarities
    nearest: sparse.csr_array  # the same of their fourth powers
    own: sparse.csr_array  # a training document's tags, which must not count for it
    own_unwritten: sparse.csr_array


@record
@dataclass(frozen=True, eq=False)
class TagMemory:
    """The labelled documents' words and tags."""

    index: SavedMatrix  # (n_words, n_documents)
    tagged: SavedMatrix  # (n_documents, n_tags)
    unwritten: SavedMatrix  # the same, where the text does not hold the tag
    tag_words: SavedMatrix  # (n_words, n_tags); each tag's column adds up to 1 at most

    @classmethod
    def of(
        cls,
        tags: TermList,
        tagged: sparse.csr_array,
        parts: list[Labelled],
        words_of: Callable[[Batch], Words],
        names: Batch,
    ) -> "TagMemory":
        """Index labelled documents. `names` holds each tag as a document."""
        batches = [part.batch for part in parts]
        written = sparse.vstack([as_matrix(tags, b, tags.find(b)) for b in batches])
        name_words = words_of(names)
        sizes = np.bincount(name_words.document, names.terms.rows["kept"]).clip(1)
        tag_words = word_matrix(name_words, 1 / sizes[name_words.document])
        return cls(
            SavedMatrix.of(inverted_index(map(words_of, batches))),
            SavedMatrix.of(tagged),
            SavedMatrix.of(sparse.csr_array(tagged - tagged.multiply(written > 0))),
            SavedMatrix.of(tag_words.T.tocsr()),
        )

    @cached_property
    def _uses(self) -> tuple[Array, Array]:
        """How many documents have each tag, and how many of them do not write it."""
        return (
            np.append(self.tagged.matrix.sum(axis=0), 0),
            np.append(self.unwritten.matrix.sum(axis=0), 0),
        )

    def votes(self, words: Words, numbers: Array | None) -> Votes:
        """Ask the labelled documents. Their own `numbers` keep them from voting."""
        tagged = self.tagged.matrix
        similar = unit_rows(words) @ self.index.matrix
        itself = sparse.csr_array(similar.shape)
        if numbers is not None:
            cells = np.ones(len(numbers)), (np.arange(len(numbers)), numbers)
            itself = sparse.csr_array(cells, similar.shape)
            similar = similar - similar.multiply(itself)
        wide = largest(similar, _WIDE)
        near = largest(wide, _NEAR)
        return Votes(
            _shares(near.power(2)) @ tagged,
            _shares(wide) @ tagged,
            wide @ tagged,
            near.power(4) @ tagged,
            itself @ tagged,
            itself @ self.unwritten.matrix,
        )

    def words_held(self, words: Words) -> sparse.csr_array:
        """Return the share of each tag's words that each document holds."""
        return word_matrix(words, np.ones(len(words))) @ self.tag_words.matrix

    def describe(self, votes: Votes, docs: Array, tags: Array) -> dict[str, Array]:
        """Return the features of pairs of a document and a tag, or -1 for no tag."""
        near, wide, likeness, nearest, own, own_unwritten = (
            cells_at(matrix, docs, tags) for matrix in votes
        )
        uses, unwritten = self._uses
        return {
            "near_share": near,
            "wide_share": wide,
            "mean_likeness": likeness / (uses[tags] - own + 1),
            "nearest": nearest**0.25,
            "uses": uses[tags] - own,
            "unwritten": unwritten[tags] - own_unwritten,
        }
