"""How TextRank and the topic models turn word weights into cells."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._features.idf import smooth_idf
from sklearn_keywords._ranking.views import Words
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array


@record
class CellFormula(NamedTuple):
    """A cell is the model's weight, or else a count that the model tilts.

    A model's own weights leave out verbs and function words, and in a short text say
    little about the rest. So by default they only raise the cells of TF-IDF.
    """

    tilts_counts: bool
    use_idf: bool

    def cells(self, words: Words, weights: Array) -> Array:
        if self.tilts_counts:
            salience = words.weigh_salience(words) * (words.weight > 0)
            weights = (1 + np.log(words.count)) * np.sqrt(1 + salience)
        if not self.use_idf:
            return weights
        return weights * smooth_idf(words.document_frequency, words.counts.n_documents)


def cell_formula(textbook: bool) -> CellFormula:
    return CellFormula(tilts_counts=not textbook, use_idf=not textbook)
