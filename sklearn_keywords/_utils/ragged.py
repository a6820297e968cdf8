"""Rows of many documents in one array."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sklearn_keywords._utils.typing import Array


class Ragged(NamedTuple):
    """Records of many documents; those of document i are `ptr[i]:ptr[i + 1]`."""

    rows: Array
    ptr: Array

    def sizes(self) -> Array:
        return self.ptr[1:] - self.ptr[:-1]

    def owners(self) -> Array:
        """Return the document of each record."""
        return np.arange(len(self.ptr) - 1).repeat(self.sizes())

    def places(self) -> Array:
        """Return the place of each record in its document."""
        return np.asarray(
            np.arange(len(self.rows)) - self.ptr[:-1].repeat(self.sizes())
        )

    def where(self, keep: Array) -> "Ragged":
        places = keep.nonzero()[0]
        return Ragged(self.rows.take(places), places.searchsorted(self.ptr))

    def of_documents(self, keep: Array) -> "Ragged":
        """Return the documents for which `keep` is true."""
        sizes = self.sizes()
        rows = self.rows.compress(keep.repeat(sizes))
        return Ragged(rows, np.append(0, sizes[keep].cumsum()))

    def joined(self, more: "Ragged") -> "Ragged":
        """Return each document's records, followed by its records in `more`."""
        rows = np.empty(len(self.rows) + len(more.rows), self.rows.dtype)
        rows.put(np.arange(len(self.rows)) + more.ptr[self.owners()], self.rows)
        rows.put(np.arange(len(more.rows)) + self.ptr[more.owners() + 1], more.rows)
        return Ragged(rows, self.ptr + more.ptr)

    def split(self, items: Any) -> list[Any]:
        """Cut a sequence with one item for each record into documents."""
        ptr = self.ptr.tolist()
        return [items[start:end] for start, end in pairwise(ptr)]


def shrink(records: Array, size: int) -> Array:
    """Give back the unused end of an array that a kernel filled."""
    records.resize(int(size), refcheck=False)
    return records


def row_blocks(indptr: Array, size: int) -> Iterator[slice]:
    """Cut rows into runs of about `size` cells, each row counting as one more."""
    cost = indptr + np.arange(len(indptr))
    n_blocks = max(round(cost[-1] / size), 1)
    if n_blocks > 1:
        n_blocks += n_blocks % 2  # an odd one out would leave a thread idle
    ends = np.unique(cost.searchsorted(np.linspace(0, cost[-1], n_blocks + 1))).tolist()
    return map(slice, ends, ends[1:])
