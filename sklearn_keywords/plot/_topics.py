"""The top words of each topic."""

from typing import Any, Self

import numpy as np

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.pipelines import input_names, steps_of
from sklearn_keywords._utils.typing import Array
from sklearn_keywords.plot._bars import Panel, draw_panels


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
        cls,
        estimator: Any,
        *,
        n_words: int = 10,
        input_features: Any = None,
        **options: Any,
    ) -> Self:
        """Plot a fitted PLSA or LDA model, or a pipeline that ends in one.

        `options` go to `plot`.
        """
        model = steps_of(estimator)[-1]
        rules = {"estimator": p.instance(TopicModel, "a topic model")}
        p.check_values(cls.__name__, rules, {"estimator": model})
        if input_features is None:
            input_features = input_names(estimator)
        words = model.top_words(n_words, input_features)
        probabilities = -np.sort(-model.components_, axis=1)[:, :n_words]
        return cls(words, probabilities).plot(**options)

    def plot(self, *, ax: Any = None, n_columns: int = 5) -> Self:
        """Draw in a new figure, or in `ax`, which holds one Axes for each topic."""
        topics = enumerate(zip(self.words, self.probabilities, strict=True))
        panels = [Panel(f"Topic {number}", *topic) for number, topic in topics]
        self.axes_ = draw_panels(panels, "P(word | topic)", ax, n_columns)
        self.figure_ = self.axes_[0].figure
        return self
