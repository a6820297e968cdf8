"""What an extractor sees of a batch: its words, and its candidates."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from sklearn_keywords._ranking.candidates import find_candidates
from sklearn_keywords._ranking.heap import places_by
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._text.batch import Batch, as_spans, word_spans
from sklearn_keywords._text.spelling import as_plain_text
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

if TYPE_CHECKING:
    from sklearn_keywords.base import BaseExtractor

_LEAST_SALIENCE = 1e-3


class Words:
    """The distinct words of each document of a batch, laid end to end.

    Each array has one item for each word of each document.
    """

    def __init__(self, batch: Batch, model: "BaseExtractor") -> None:
        self.batch, self.model = batch, model

    def __len__(self) -> int:
        return len(self.batch.terms.rows)

    @cached_property
    def documents(self) -> list[str]:
        """The text of each document, without its markup."""
        return list(map(as_plain_text, self.batch.texts))

    @cached_property
    def document(self) -> Array:
        """The place in `documents` of each word's document."""
        return self.batch.terms.owners()

    @cached_property
    def text(self) -> list[str]:
        """Each word as its document spells it."""
        return keyword_texts(self.batch, word_spans(self.batch.terms))

    @cached_property
    def count(self) -> Array:
        """How often each word occurs in its document."""
        return self.batch.counts

    @cached_property
    def document_frequency(self) -> Array:
        """How many of the documents that `fit` saw hold each word."""
        counts = self.model.word_counts_
        return counts.look_up(counts.documents, self.batch.terms.rows["key"])

    @cached_property
    def weight(self) -> Array:
        """What the extractor's `weigh_words` gives."""
        return checked(self.model.weigh_words(self), len(self), "weigh_words")

    @cached_property
    def log_salience(self) -> Array:
        salience = checked(self.model.weigh_salience(self), len(self), "weigh_salience")
        return np.log(np.maximum(salience, _LEAST_SALIENCE))

    @cached_property
    def candidates(self) -> "Candidates":
        """The words and phrases of these documents that may become keywords."""
        batch, ranking = self.batch, self.model.ranking_
        return Candidates(
            self, ranking.allowed_or(batch, partial(find_candidates, batch))
        )


class Candidates:
    """The possible keywords of each document of a batch, laid end to end.

    Each array has one item for each candidate of each document.

    Attributes
    ----------
    words : Words
        The words of the same documents.
    """

    def __init__(self, words: Words, records: Ragged) -> None:
        self.words, self.records, self.batch = words, records, words.batch

    def __len__(self) -> int:
        return len(self.records.rows)

    @cached_property
    def document(self) -> Array:
        """The place in `words.documents` of each candidate's document."""
        return self.records.owners()

    @cached_property
    def text(self) -> list[str]:
        """Each candidate as its document first spells it."""
        return keyword_texts(self.batch, self.records)

    @property
    def count(self) -> Array:
        """How often each candidate occurs in its document."""
        return self.records.rows["count"]

    @property
    def length(self) -> Array:
        """The number of words in each candidate."""
        return self.records.rows["length"]

    @cached_property
    def holds(self) -> sparse.csr_array:
        """How often each candidate holds each word, as (n_candidates, n_words)."""
        words, owners = self.batch.terms_in(self.records)
        shape = len(self), len(self.words)
        return sparse.csr_array((np.ones(len(words)), (owners, words)), shape)

    @cached_property
    def log_prior(self) -> Array:
        """The score of each candidate by its count, shape and position alone."""
        return self.words.model.ranking_.log_prior(self.batch, self.records)

    @cached_property
    def place(self) -> Array:
        """Each candidate's place in its document by `log_prior`; the best has 0."""
        return places_by(self.log_prior, self.records.ptr)

    def best(self, most: int | None) -> "Candidates":
        """Return each document's best candidates by `log_prior`, in that order."""
        records, log_prior = Scored(self.records, self.log_prior).best(most)
        best = Candidates(self.words, records)
        best.log_prior, best.place = log_prior, records.places()
        return best

    @cached_property
    def scores(self) -> dict[str, Array]:
        """What the extractor's `score_candidates` gives, by name."""
        scores = self.words.model.score_candidates(self) if len(self) else {}
        if not isinstance(scores, dict):
            return {"score": checked(scores, len(self), "score_candidates")}
        return scores

    @cached_property
    def language(self) -> Array:
        return self.batch.headers["language"].repeat(self.records.sizes())

    def mean(self, values: Array) -> Array:
        """Average `values`, one for each word, over each candidate's content words."""
        return (
            self.batch.sum_over_words(
                self._spans, values * self.batch.terms.rows["kept"]
            )
            / self._n_content
        )

    @cached_property
    def _spans(self) -> Ragged:
        return as_spans(self.records)

    @cached_property
    def _n_content(self) -> Array:
        return np.maximum(
            self.batch.sum_over_words(self._spans, self.batch.terms.rows["kept"]), 1
        )

    @cached_property
    def salience(self) -> Array:
        """The mean log salience of each candidate's content words."""
        return self.mean(self.words.log_salience)


def checked(values: Any, size: int, method: str) -> Array:
    """Return what an extractor's method gave, if it is one finite number for each."""
    array = np.asarray(values, float)
    if array.shape != (size,) or not np.isfinite(array).all():
        raise ValueError(
            f"{method} must return {size} finite numbers, but its result has the "
            f"shape {array.shape} and {np.count_nonzero(~np.isfinite(array))} that "
            "are not."
        )
    return array
