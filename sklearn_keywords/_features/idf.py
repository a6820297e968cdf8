"""Formulas for the inverse document frequency."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._persistence.records import record
from sklearn_keywords._utils.typing import Array


def textbook_idf(
    documents: Array, n_documents: int, rarity: Array | float = 0
) -> Array:
    return np.log(n_documents / (documents + 1))


def smooth_idf(documents: Array, n_documents: int, rarity: Array | float = 0) -> Array:
    """scikit-learn's formula."""
    return np.log((n_documents + 1) / (documents + 1)) + 1


def blended_idf(documents: Array, n_documents: int, rarity: Array | float = 0) -> Array:
    """The mean of corpus and background IDF, each 1 for a rare word."""
    corpus = smooth_idf(documents, n_documents, rarity) / (np.log(n_documents + 1) + 1)
    return np.where(rarity > 0, (corpus + rarity) / 2, corpus)


def background(terms: Array) -> Array:
    """Return the background IDF of each term: only Chinese has one, so else 0."""
    return terms["rarity"] * terms["han"]


FORMULAS = {"blended": blended_idf, "smooth": smooth_idf, "textbook": textbook_idf}


@record
class Weighting(NamedTuple):
    """The parameters of TF-IDF."""

    use_idf: bool
    idf: str
    sublinear_tf: bool

    def tf(self, counts: Array) -> Array:
        return 1 + np.log(counts) if self.sublinear_tf else counts

    def inverse_frequency(
        self, documents: Array, n_documents: int, rarity: Array
    ) -> Array:
        if not self.use_idf:
            return np.ones(len(documents))
        return FORMULAS[self.idf](documents, max(n_documents, 1), rarity)
