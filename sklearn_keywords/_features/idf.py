"""Formulas for the inverse document frequency."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._corpus.counts import WordCounts
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


def textbook_idf(
    documents: Array, n_documents: int, rarity: Array | float = 0
) -> Array:
    return np.log(n_documents / (documents + 1))


def smooth_idf(documents: Array, n_documents: int, rarity: Array | float = 0) -> Array:
    """scikit-learn's formula."""
    # A function word can be in documents that count as empty.
    return np.log((n_documents + 1) / (np.minimum(documents, n_documents) + 1)) + 1


def blended_idf(documents: Array, n_documents: int, rarity: Array | float = 0) -> Array:
    """The mean of corpus and background IDF, each 1 for a rare word."""
    corpus = smooth_idf(documents, n_documents, rarity) / (np.log(n_documents + 1) + 1)
    return np.where(rarity > 0, (corpus + rarity) / 2, corpus)


def background(terms: Array) -> Array:
    """Return the background IDF of each term: only Chinese has one, so else 0."""
    return terms["rarity"] * terms["han"]


FORMULAS = {"blended": blended_idf, "smooth": smooth_idf, "textbook": textbook_idf}


# Verbs and function words tell a long text's class a little less than their IDF says.
_OTHER_WORDS = 0.75


@record
class Weighting(NamedTuple):
    """The parameters of TF-IDF."""

    use_idf: bool
    idf: str
    sublinear_scores: bool
    sublinear_cells: bool
    other_words: float  # a factor on the cells of words outside the word-class filter

    @classmethod
    def of(
        cls, use_idf: bool, idf: str, sublinear_tf: bool | str, textbook: bool
    ) -> "Weighting":
        is_plain = textbook or not use_idf
        sublinear = sublinear_tf != "auto" and bool(sublinear_tf)
        return cls(
            bool(use_idf),
            idf,
            sublinear_scores=sublinear,
            sublinear_cells=sublinear or (sublinear_tf == "auto" and not is_plain),
            other_words=1.0 if is_plain or idf != "blended" else _OTHER_WORDS,
        )

    def inverse_frequency(
        self, documents: Array, n_documents: int, rarity: Array
    ) -> Array:
        if not self.use_idf:
            return np.ones(len(documents))
        return FORMULAS[self.idf](documents, max(n_documents, 1), rarity)

    def cell_idf(self, counts: WordCounts, keys: Array, rarity: Array) -> Array:
        """Return the IDF that multiplies the counts in `transform`."""
        documents, kept = counts.look_up_all(keys, counts.documents, counts.kept)
        share_left_out = (documents - kept) / np.maximum(documents, 1)
        idf = self.inverse_frequency(documents, counts.n_documents, rarity)
        return np.asarray(idf * (1 - (1 - self.other_words) * share_left_out))


def term_frequency(counts: Array, sublinear: bool) -> Array:
    return 1 + np.log(counts) if sublinear else counts
