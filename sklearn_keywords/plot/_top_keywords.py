"""The top keywords of a corpus, or of each of its groups."""

from collections import defaultdict
from itertools import repeat
from typing import Any, Self

from sklearn_keywords._reports.top import top_keywords
from sklearn_keywords.plot._bars import Panel, draw_panels


class TopKeywordsDisplay:
    """A bar chart of the top keywords of each group.

    Parameters
    ----------
    table : dict of columns, or a data frame
        What :func:`~sklearn_keywords.top_keywords` returns.

    Attributes
    ----------
    figure_ : matplotlib Figure
        Set by `plot`.
    axes_ : ndarray of matplotlib Axes
        One for each group.
    """

    def __init__(self, table: Any) -> None:
        self.table = table

    @classmethod
    def from_estimator(
        cls, estimator: Any, X: Any, by: Any = None, *, n: int = 10, **options: Any
    ) -> Self:
        """Plot the result of `top_keywords`; `options` go to `plot`."""
        return cls(top_keywords(estimator, X, by, n)).plot(**options)

    def plot(self, *, ax: Any = None, n_columns: int = 4) -> Self:
        """Draw in a new figure, or in `ax`, which holds one Axes for each group."""
        has_groups = "group" in self.table
        bars = defaultdict(list)
        groups = self.table["group"] if has_groups else repeat("")
        for group, term, score in zip(
            groups, self.table["term"], self.table["score"], strict=False
        ):
            bars[group].append((term, score))
        panels = [
            Panel(str(group), *zip(*own, strict=True)) for group, own in bars.items()
        ]
        self.axes_ = draw_panels(
            panels, "z-score" if has_groups else "score", ax, n_columns
        )
        self.figure_ = self.axes_[0].figure
        return self
