"""A document's word graph."""

from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from scipy import sparse

from sklearn_keywords._estimators.textrank import TextRankExtractor
from sklearn_keywords._graph.words import word_edges
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.pipelines import last_step
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.plot._labels import Labels


def _layout(adjacency: Array) -> Array:
    """Place nodes so that edges pull and all nodes push (Fruchterman and Reingold)."""
    n_nodes = len(adjacency)
    pull = np.sqrt((adjacency + adjacency.T) / max(2 * adjacency.max(), 1e-9))
    # A sunflower spiral is an even start, with the best words in the middle.
    places = np.sqrt(np.arange(n_nodes) + 0.5) * np.exp(2.4j * np.arange(n_nodes))
    for step in np.linspace(0.5, 0.01, 200):
        offsets = places[:, None] - places
        distances = np.maximum(np.abs(offsets), 0.01)
        repulsion = distances**-2 + distances**-4 - 0.25 * pull
        forces = (offsets * repulsion).sum(axis=1) - places / 2
        places += forces / np.maximum(np.abs(forces), 1) * step
    return np.column_stack([places.real, places.imag])


class WordGraphDisplay:
    """A document's best words as a graph, with nodes sized by rank.

    Parameters
    ----------
    words : list of str
        The nodes.
    ranks : ndarray of shape (n_words,)
        Their scores.
    adjacency : ndarray of shape (n_words, n_words)
        The weights of the edges.

    Attributes
    ----------
    figure_ : matplotlib Figure
        Set by `plot`.
    ax_ : matplotlib Axes
        Set by `plot`.
    """

    def __init__(self, words: list[str], ranks: Array, adjacency: Array) -> None:
        self.words = words
        self.ranks = ranks
        self.adjacency = adjacency

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        text: str,
        *,
        n_words: int = 25,
        ax: Any = None,
    ) -> Self:
        """Plot the best `n_words` of `text` under a fitted TextRankExtractor."""
        estimator, X = last_step(estimator, [text])
        rules = {
            "estimator": p.instance(TextRankExtractor, "a TextRankExtractor"),
            "n_words": p.integer(1, 500),
        }
        p.check_values(cls.__name__, rules, locals())

        def describe(batch: Batch) -> Any:
            terms = batch.terms.rows
            ranks = estimator.words(batch).weight
            n_nodes = min(n_words, terms["kept"].sum())
            best = np.argsort(-ranks, kind="stable")[:n_nodes]
            if not len(best):
                raise ValueError("The text has no word that can be a node.")
            edges = word_edges(batch, estimator.walk_)
            cells = edges["source"], edges["target"]
            adjacency = sparse.csr_matrix(
                (edges["weight"], cells), (len(terms), len(terms))
            )
            if not estimator.walk_.directed:
                adjacency = adjacency + adjacency.T
            words = batch.written(
                np.zeros_like(best), terms["token"][best], np.ones_like(best)
            )
            return cls(words, ranks[best], adjacency[best][:, best].toarray())

        (display,) = estimator.stream(X, describe)
        return display.plot(ax=ax)

    def plot(self, *, ax: Any = None) -> Self:
        """Draw in `ax`, or in a new figure."""
        self.ax_ = (
            plt.subplots(figsize=(8, 6.5), layout="constrained")[1]
            if ax is None
            else ax
        )
        self.figure_ = self.ax_.figure
        places = _layout(self.adjacency)
        weights = np.triu(self.adjacency + self.adjacency.T, 1)
        widths = 0.4 + 3 * weights[weights > 0] / max(weights.max(), 1e-9)
        lines = list(places[np.argwhere(weights)])
        self.ax_.add_collection(
            LineCollection(lines, linewidths=widths, color="0.8", zorder=1)
        )
        self.ax_.scatter(
            places[:, 0],
            places[:, 1],
            s=2000 * self.ranks / self.ranks.max(),
            color="#9ecae1",
            zorder=2,
        )
        labels = Labels(self.words)
        for word, (x, y) in zip(self.words, places, strict=True):
            self.ax_.text(
                x, y, labels.shown(word), ha="center", va="center", **labels.style
            )
        self.ax_.margins(0.1)
        self.ax_.set_axis_off()
        return self
