"""How many of a document's candidates a model gets to judge."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils.records import record

#: The models judge at least so many candidates of a document.
SHORTLIST = 60
_WORDS_FOR_A_CANDIDATE = 4


@record
class Shortlist(NamedTuple):
    """Between its two limits, a shortlist grows with its document."""

    fewest: int = SHORTLIST
    most: int = SHORTLIST
    for_each_keyword: int = 3  # overrules both limits if many keywords are wanted

    def cut(self, batch: Batch, scored: Scored, top_k: int | None) -> Scored:
        """Return each document's best candidates, best first."""
        if top_k is None:
            return scored.best(None)
        wanted = self.for_each_keyword * top_k
        best = scored.best(max(self.most, wanted))
        if self.fewest == self.most:
            return best
        sizes = batch.tokens.sizes() // _WORDS_FOR_A_CANDIDATE
        sizes = np.maximum(sizes, max(self.fewest, wanted))
        return best.where(best.candidates.places() < sizes[best.candidates.owners()])
