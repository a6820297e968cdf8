"""The tags that a document's shortlist lacks, and the chance of each."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from sklearn_keywords._ranking.fitting import fit_logistic
from sklearn_keywords._ranking.views import Words
from sklearn_keywords._supervised.neighbours import largest
from sklearn_keywords._supervised.tag_memory import TagMemory, as_matrix, cells_at
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_MOST_OFFERS = 30
# A tag whose words are all in the text is offered as if it had this share of the votes.
_WORDS_AS_VOTES = 0.1
#: Where the weights of the logistic model start. Saved taggers name theirs.
STARTING_WEIGHTS = {
    "intercept": -5.5,
    "near_share": 0.0,
    "root_near_share": 1.0,
    "log_wide_share": 0.0,
    "root_mean_likeness": 0.0,
    "nearest": 2.0,
    "log_uses": 0.0,
    "log_unwritten": 0.0,
    "unwritten_share": 0.0,
    "words_held": 0.5,
    "all_words_held": 0.5,
    "log_count": 0.5,
}
_PRECISION = 0.1


class Offers(NamedTuple):
    """Pairs of a document and a tag, in the order of the documents."""

    tags: Ragged
    features: dict[str, Array]

    @classmethod
    def of(
        cls,
        tags: TermList,
        memory: TagMemory,
        words: Words,
        shortlist: Ragged,
        numbers: Array | None = None,
    ) -> "Offers":
        """Offer the likeliest tags; `numbers` are those of training documents."""
        batch = words.batch
        votes = memory.votes(words, numbers)
        held = memory.words_held(words)
        written = as_matrix(tags, batch, tags.find(batch))
        by_words = held.power(3) + (written > 0)
        pool = votes.near + votes.wide + _WORDS_AS_VOTES * by_words
        pool = pool - pool.multiply(as_matrix(tags, batch, shortlist) > 0)
        best = largest(sparse.csr_array(pool), _MOST_OFFERS)
        offered = Ragged(best.indices, best.indptr.astype(np.int64))
        known = memory.describe(votes, offered.owners(), offered.rows)
        if numbers is not None:
            # A new document could not be offered a tag that it alone has.
            is_known = known["uses"] > 0
            offered = offered.where(is_known)
            known = {name: values[is_known] for name, values in known.items()}
        pairs = offered.owners(), offered.rows
        words_held = cells_at(held, *pairs)
        features = {
            "intercept": np.ones(len(offered.rows)),
            "near_share": known["near_share"],
            "root_near_share": np.sqrt(known["near_share"]),
            "log_wide_share": np.log1p(100 * known["wide_share"]),
            "root_mean_likeness": 3 * np.sqrt(known["mean_likeness"]),
            "nearest": known["nearest"],
            "log_uses": np.log1p(known["uses"]),
            "log_unwritten": np.log1p(known["unwritten"]),
            "unwritten_share": (known["unwritten"] + 0.5) / (known["uses"] + 1),
            "words_held": words_held,
            "all_words_held": 1.0 * (words_held > 0.99),
            "log_count": np.log1p(cells_at(written, *pairs)),
        }
        return cls(offered, features)

    def matrix(self, weights: dict[str, float]) -> Array:
        return np.column_stack([self.features[name] for name in weights])

    def chances(self, weights: dict[str, float]) -> Array:
        return np.asarray(expit(self.matrix(weights) @ list(weights.values())))


def fit_offers(examples: list[tuple[Offers, Array]]) -> dict[str, float]:
    """Fit the weights to offers, and to which of them were the document's tags."""
    matrices = [offers.matrix(STARTING_WEIGHTS) for offers, _ in examples]
    weights = fit_logistic(
        np.concatenate(matrices),
        np.concatenate([is_gold for _, is_gold in examples]),
        np.array(list(STARTING_WEIGHTS.values())),
        _PRECISION * np.eye(len(STARTING_WEIGHTS)),
    )
    return dict(zip(STARTING_WEIGHTS, weights.tolist(), strict=True))
