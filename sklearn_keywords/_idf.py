"""Formulas for the inverse document frequency."""

import numpy as np

from .kernels.jit import Array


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
