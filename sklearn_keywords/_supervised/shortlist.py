"""The candidates that a ranker's classifier gets to see."""

from functools import partial

import numpy as np

from sklearn_keywords._ranking.candidates import possible_phrases
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._supervised.features import describe_candidates
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.base import BaseExtractor

# The classifier sees one candidate for so many words of a document, within limits,
# and never fewer than `top_k`.
_WORDS_FOR_A_CANDIDATE, _FEWEST, _MOST = 4, 40, 150


def _best(pool: Candidates, top_k: int | None) -> Ragged:
    """Return each document's best candidates, by the extractor that `pool` is of."""
    ranking = pool.words.model.ranking_
    # A model that shortlists is too costly to ask about every possible phrase.
    scores = pool.log_prior if ranking.shortlists else ranking.log_scores(pool)
    best = Scored(pool.records, scores).best(top_k and max(top_k, _MOST)).candidates
    if top_k is None:
        return best
    sizes = np.maximum(
        pool.batch.tokens.sizes() // _WORDS_FOR_A_CANDIDATE, max(top_k, _FEWEST)
    )
    return best.where(best.places() < sizes[best.owners()])


class Shortlist(Candidates):
    """Each document's best candidates, with each extractor's view of their words."""

    def __init__(
        self, words: Words, extractors: dict[str, BaseExtractor], top_k: int | None
    ) -> None:
        batch = words.batch
        self._views = {name: Words(batch, each) for name, each in extractors.items()}
        pool = words.model.ranking_.allowed_or(batch, partial(possible_phrases, batch))
        first = next(iter(self._views.values()))
        super().__init__(words, _best(Candidates(first, pool), top_k))

    def features(self) -> dict[str, Array]:
        described = describe_candidates(self._views, self.records)
        return {name: values.astype(np.float32) for name, values in described.items()}
