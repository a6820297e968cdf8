"""A grid of bar charts, one for each topic or group."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np

from sklearn_keywords._utils.typing import Array
from sklearn_keywords.plot._labels import Labels


class Panel(NamedTuple):
    title: str
    words: Sequence[str]
    values: Any


def draw_panels(panels: Sequence[Panel], xlabel: str, ax: Any, n_columns: int) -> Array:
    """Draw in a new figure or in `ax`, and return the Axes."""
    if not panels:
        raise ValueError("There is nothing to plot: no keywords were found.")
    n_words = max(len(panel.words) for panel in panels)
    if ax is None:
        n_columns = min(n_columns, len(panels))
        n_rows = -(-len(panels) // n_columns)
        size = 2.8 * n_columns + 0.6, (0.9 + 0.24 * n_words) * n_rows
        figure = plt.figure(figsize=size, layout="constrained")
        ax = [figure.add_subplot(n_rows, n_columns, k + 1) for k in range(len(panels))]
    if np.size(ax) < len(panels):
        raise ValueError(
            f"ax must hold one Axes for each of {len(panels)} topics or groups."
        )
    labels = Labels(text for panel in panels for text in (panel.title, *panel.words))
    for axes, (title, words, values) in zip(np.ravel(ax), panels, strict=False):
        axes.barh(range(len(words)), values)
        axes.set_yticks(
            range(len(words)), list(map(labels.shown, words)), **labels.style
        )
        axes.set_title(labels.shown(title), **labels.style)
        axes.set(xlabel=xlabel, ylim=(n_words - 0.4, -0.6))
        axes.locator_params(axis="x", nbins=3)
        axes.spines[["top", "right"]].set_visible(False)
    return np.ravel(ax)
