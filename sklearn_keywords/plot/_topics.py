"""The top words of each topic."""

from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.plot._labels import Labels


class TopicWordsDisplay:
    """A bar chart of the most probable words of each topic.

    Parameters
    ----------
    words : list of lists of str
        The words of each topic, best first.
    probabilities : ndarray of shape (n_topics, n_words)
        P(word | topic) for each of them.

    Attributes
    ----------
    figure_ : matplotlib Figure
        Set by `plot`.
    axes_ : ndarray of matplotlib Axes
        One for each topic.
    """

    def __init__(self, words: list[list[str]], probabilities: Array) -> None:
        self.words = words
        self.probabilities = probabilities

    @classmethod
    def from_estimator(
        cls, estimator: TopicModel, *, n_words: int = 10, **options: Any
    ) -> Self:
        """Plot a fitted PLSA or LDA model; `options` go to `plot`."""
        words = estimator.top_words(n_words)
        probabilities = -np.sort(-estimator.components_, axis=1)[:, :n_words]
        return cls(words, probabilities).plot(**options)

    def plot(self, *, ax: Any = None, n_columns: int = 5) -> Self:
        """Draw in a new figure, or in `ax`, which holds one Axes for each topic."""
        n_topics, n_words = self.probabilities.shape
        if ax is None:
            n_columns = min(n_columns, n_topics)
            n_rows = -(-n_topics // n_columns)
            size = 2.8 * n_columns, (0.9 + 0.24 * n_words) * n_rows
            figure = plt.figure(figsize=size, layout="constrained")
            ax = [figure.add_subplot(n_rows, n_columns, k + 1) for k in range(n_topics)]
        self.axes_ = np.ravel(ax)
        if len(self.axes_) < n_topics:
            raise ValueError(f"ax must hold one Axes for each of {n_topics} topics.")
        labels = Labels(word for words in self.words for word in words)
        for topic, (axes, words) in enumerate(
            zip(self.axes_, self.words, strict=False)
        ):
            axes.barh(range(n_words), self.probabilities[topic])
            axes.set_yticks(
                range(n_words), list(map(labels.shown, words)), **labels.style
            )
            axes.set(
                title=f"Topic {topic}",
                xlabel="P(word | topic)",
                ylim=(n_words - 0.4, -0.6),
            )
            axes.locator_params(axis="x", nbins=3)
            axes.spines[["top", "right"]].set_visible(False)
        self.figure_ = self.axes_[0].figure
        return self
