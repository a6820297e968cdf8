"""The statistic by which a corpus shows a string to be one term.

A term holds together: its parts seldom occur without each other. And it is free: no one
neighbour usually stands beside it, as one does beside a piece of a longer term.
"""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._utils.typing import Array

_MOST_BOUND = 0.6
_LEAST_COHESION = 0.5


class Wholeness(NamedTuple):
    """Counts for some strings, all in one unit: documents or occurrences."""

    uses: Array
    with_neighbour: Array  # of those, the most that have one neighbour on one side
    rarer_part: Array  # the uses of the rarer part, at the cut where those are most

    def bound(self) -> Array:
        """Return the share of each string's uses that one neighbour has."""
        return np.minimum(self.with_neighbour / (self.uses + 0.5), 1)

    def cohesion(self) -> Array:
        """Return the share of its rarer part's uses that each string has."""
        return np.minimum(self.uses / (self.rarer_part + 0.5), 1)

    def holds_together(self) -> Array:
        return self.cohesion() >= _LEAST_COHESION

    def is_free(self) -> Array:
        return self.bound() <= _MOST_BOUND
