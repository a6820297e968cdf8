"""What an extractor sees of a batch: its words, and its candidates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sklearn_keywords._corpus.counts import WordCounts
from sklearn_keywords._ranking.heap import places_by
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.scoring import Scoring
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch, as_spans, word_spans
from sklearn_keywords._text.arrays.spelling import as_plain_text
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_LEAST_SALIENCE = 1e-3


@dataclass(eq=False, repr=False)
class Words:
    """The distinct words of each document of a batch, laid end to end.

    Each array has one item for each word of each document. Each is worked out when it
    is first asked for, so a model pays only for what it uses.
    """

    batch: Batch
    counts: WordCounts
    scoring: Scoring
    weigh_words: Callable[["Words"], Any]
    weigh_salience: Callable[["Words"], Any]
    score_candidates: Callable[["Candidates"], dict[str, Array]]
    find_shortlist: Callable[[Batch], Scored]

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
        return self.counts.look_up(self.counts.documents, self.batch.terms.rows["key"])

    @cached_property
    def weight(self) -> Array:
        """What the extractor's `weigh_words` gives."""
        return checked(self.weigh_words(self), len(self), "weigh_words")

    @cached_property
    def log_salience(self) -> Array:
        salience = checked(self.weigh_salience(self), len(self), "weigh_salience")
        return np.log(np.maximum(salience, _LEAST_SALIENCE))

    @cached_property
    def candidates(self) -> "Candidates":
        """The words and phrases of these documents that stand as whole terms."""
        found = self.scoring.candidates(self.batch)
        return Candidates(self, found.where(found.rows["standing"] == r.WHOLE))

    @cached_property
    def shortlist(self) -> "Candidates":
        """The candidates that `score_candidates` is asked about."""
        records, log_prior = self.find_shortlist(self.batch)
        shortlist = Candidates(self, records)
        shortlist.log_prior = log_prior
        return shortlist


class Candidates:
    """The possible keywords of each document of a batch, laid end to end.

    Each array has one item for each candidate of each document.

    Attributes
    ----------
    words : Words
        The words of the same documents.
    """

    def __init__(self, words: Words, records: Ragged) -> None:
        self.words = words
        self.records = records
        self.batch = words.batch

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
        return self.words.scoring.log_prior(self.batch, self.records)

    @cached_property
    def place(self) -> Array:
        """Each candidate's place in its document by `log_prior`; the best has 0."""
        return places_by(self.log_prior, self.records.ptr)

    @cached_property
    def scores(self) -> dict[str, Array]:
        """What the extractor's `score_candidates` gives, by name."""
        return self.words.score_candidates(self) if len(self) else {}

    def weighted_evidence(self) -> dict[str, Array]:
        """Return each thing that the model says of the candidates, times its weight."""
        weights = self.words.scoring.weights.evidence
        named = dict(self.scores)
        if "salience" in weights:
            named["salience"] = self.salience
        language = self.batch.headers["language"].repeat(self.records.sizes())
        return {
            name: weights[name][language] * values
            for name, values in named.items()
            if name in weights
        }

    @cached_property
    def evidence(self) -> Array:
        return sum(self.weighted_evidence().values(), np.zeros(len(self)))

    @cached_property
    def log_score(self) -> Array:
        """The logarithm of the prior, plus the model's evidence."""
        if not (model_weight := self.words.scoring.model_weight):
            return self.log_prior
        return self.log_prior + model_weight * self.evidence

    def mean(self, values: Array) -> Array:
        """Average `values`, one for each word, over each candidate's content words."""
        kept = self.batch.terms.rows["kept"]
        return self.batch.sum_over_words(self._spans, values * kept) / self._n_content

    @cached_property
    def _spans(self) -> Ragged:
        return as_spans(self.records)

    @cached_property
    def _n_content(self) -> Array:
        kept = self.batch.terms.rows["kept"]
        return np.maximum(self.batch.sum_over_words(self._spans, kept), 1)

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
