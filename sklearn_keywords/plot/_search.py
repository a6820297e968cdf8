"""The scores of a search over two parameters."""

from collections.abc import Sequence
from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._utils.typing import Array
from sklearn_keywords.plot._labels import Labels


class SearchHeatmapDisplay:
    """A heat map of mean test scores, with the best in bold.

    Parameters
    ----------
    scores : ndarray of shape (n_rows, n_columns)
        The score of each pair of values; NaN where none was tried.
    parameters : pair of str
        The parameter of the rows, and that of the columns.
    values : pair of lists of str
        The labels of the rows, and those of the columns.

    Attributes
    ----------
    figure_ : matplotlib Figure
        Set by `plot`.
    ax_ : matplotlib Axes
        Set by `plot`.
    """

    def __init__(
        self, scores: Array, parameters: Sequence[str], values: Sequence[list[str]]
    ) -> None:
        self.scores = scores
        self.parameters = parameters
        self.values = values

    @classmethod
    def from_estimator(
        cls,
        search: Any,
        parameters: Sequence[str] | None = None,
        *,
        metric: str = "score",
        ax: Any = None,
    ) -> Self:
        """Plot a fitted search, such as a GridSearchCV.

        Name two `parameters` if more were searched: each cell is then the best
        over the others. Name the `metric` if there were several.
        """
        check_is_fitted(search, "cv_results_")
        settings = search.cv_results_["params"]
        searched = list(dict.fromkeys(name for setting in settings for name in setting))
        parameters = searched if parameters is None else parameters
        if len(parameters) != 2 or not set(parameters) <= set(searched):
            raise ValueError(
                f"parameters must name two of the searched ones: {searched}."
            )
        if f"mean_test_{metric}" not in search.cv_results_:
            raise ValueError(
                f"The search has no metric {metric!r}: pass one of its scorers' names."
            )
        tried = [
            [str(setting.get(name, "default")) for setting in settings]
            for name in parameters
        ]
        values = [list(dict.fromkeys(each)) for each in tried]
        cells = tuple(
            list(map(own.index, each)) for own, each in zip(values, tried, strict=True)
        )
        scores = np.full([len(each) for each in values], np.nan)
        np.fmax.at(scores, cells, search.cv_results_[f"mean_test_{metric}"])
        return cls(scores, parameters, values).plot(ax=ax)

    def plot(self, *, ax: Any = None) -> Self:
        """Draw in `ax`, or in a new figure."""
        self.ax_ = plt.subplots(layout="constrained")[1] if ax is None else ax
        self.figure_ = self.ax_.figure
        image = self.ax_.imshow(self.scores, cmap="Blues", aspect="auto")
        self.figure_.colorbar(image, ax=self.ax_, label="mean test score")
        low, high = image.get_clim()
        dark = low + 0.6 * (high - low)
        for row, column in np.argwhere(np.isfinite(self.scores)):
            score = self.scores[row, column]
            self.ax_.text(
                column,
                row,
                f"{score:.4g}",
                ha="center",
                va="center",
                color="white" if score > dark else "black",
                weight="bold" if score == np.nanmax(self.scores) else "normal",
            )
        labels = Labels(value for values in self.values for value in values)
        axes = self.ax_.yaxis, self.ax_.xaxis
        for axis, name, values in zip(axes, self.parameters, self.values, strict=True):
            axis.set_ticks(
                range(len(values)), list(map(labels.shown, values)), **labels.style
            )
            axis.set_label_text(name)
        return self
