"""The words that a user steers the ranking towards."""

from dataclasses import dataclass

import numpy as np

from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
@dataclass(frozen=True, eq=False)
class Seeds:
    """Seed words, and the factor on the score of whatever holds one."""

    words: TermList | None
    weight: float

    def _among_terms(self, words: TermList, batch: Batch) -> Array:
        is_seed = np.zeros(len(batch.terms.rows))
        is_seed[batch.terms_in(words.find(batch))[0]] = 1
        return is_seed

    def log_factors(self, batch: Batch, candidates: Ragged) -> Array | float:
        """Return what each candidate's log score gains."""
        if self.words is None:
            return 0.0
        n_seeds = batch.sum_over_words(candidates, self._among_terms(self.words, batch))
        return np.log(self.weight) * (n_seeds > 0)

    def restarts(self, batch: Batch) -> Array:
        """Return where a walk over words restarts: more at seeds, 1 on average."""
        if self.words is None:
            return np.ones(len(batch.terms.rows))
        owners = batch.terms.owners()
        kept = batch.terms.rows["kept"]
        restarts = self.weight ** self._among_terms(self.words, batch)
        totals = np.bincount(owners, restarts * kept)
        return restarts * (np.bincount(owners, kept) / np.maximum(totals, 1e-9))[owners]
