"""Each document's best candidates, by a heap."""

import numpy as np

from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array


@helper
def _beats(one: int, other: int, scores: Array) -> bool:
    return (scores[one] > scores[other]) | (
        (scores[one] == scores[other]) & (one < other)
    )


@helper
def sift_down(heap: Array, size: int, place: int, scores: Array) -> None:
    """Restore the heap below `place`. A tie goes to the earlier candidate."""
    row = heap[place]
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size:
            child += _beats(heap[child + 1], heap[child], scores)
        if not _beats(heap[child], row, scores):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = row


@kernel
def _list_best(
    scores: Array, ptr: Array, most: int, heap: Array, rows: Array, best_ptr: Array
) -> None:
    """Write each document's `most` best rows, in order. `heap` fits any document's."""
    n = 0
    best_ptr[0] = 0
    for doc in range(len(ptr) - 1):
        size = ptr[doc + 1] - ptr[doc]
        for place in range(size - 1, -1, -1):
            heap[place] = ptr[doc] + place
            sift_down(heap, size, place, scores)
        while size and n - best_ptr[doc] < most:
            rows[n] = heap[0]
            heap[0] = heap[size - 1]
            n = n + 1
            size = size - 1
            sift_down(heap, size, np.int64(0), scores)
        best_ptr[doc + 1] = n


def best_rows(scores: Array, ptr: Array, most: int | None) -> Ragged:
    """Return the rows of each document's highest `scores`, best first."""
    rows = np.empty(len(scores), np.int64)
    best_ptr = np.empty_like(ptr)
    most = len(scores) if most is None else int(most)
    _list_best(scores, ptr, most, np.empty(len(scores), np.int32), rows, best_ptr)
    return Ragged(rows[: best_ptr[-1]], best_ptr)


def places_by(scores: Array, ptr: Array) -> Array:
    """Return each row's place in its document by `scores`; the best has 0."""
    order = best_rows(scores, ptr, None)
    places = np.empty(len(scores), int)
    places[order.rows] = order.places()
    return places
