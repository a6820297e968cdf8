"""A sample of documents as word counts, which does not depend on their order."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sklearn_keywords._corpus.partitions import Partitions
from sklearn_keywords._text.arrays.keys import GOLDEN
from sklearn_keywords._topics.training import TermCounts
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_MOST_DOCUMENTS = 8000
_MOST_CELLS = 600_000
_FEWEST_DOCUMENTS = 500  # however long they are


def _fingerprints(terms: TermCounts) -> Array:
    """Hash each document's words, whatever their order."""
    mixed = (terms.keys + np.uint64(1)) * GOLDEN + terms.counts.astype(np.uint64)
    mixed = (mixed ^ mixed >> np.uint64(32)) * GOLDEN
    sums = np.append(np.uint64(0), mixed.cumsum())
    return np.asarray(sums[terms.ptr[1:]] - sums[terms.ptr[:-1]])


def _sizes_and_fingerprints(terms: TermCounts) -> Array:
    return np.array([np.diff(terms.ptr).astype(np.uint64), _fingerprints(terms)])


def _sampled_rows(documents: Array) -> Array:
    """Choose among the columns that `_sizes_and_fingerprints` gives."""
    sizes, fingerprints = documents
    order = fingerprints.argsort()
    order = order[sizes[order] > 0][:_MOST_DOCUMENTS]
    n_fitting = np.count_nonzero(sizes[order].cumsum() <= _MOST_CELLS)
    return np.asarray(order[: max(n_fitting, _FEWEST_DOCUMENTS)])


def _sampled(parts: Sequence[Array]) -> Array:
    documents = np.hstack(parts)
    return documents[:, _sampled_rows(documents)]


def _up_to(highest: np.uint64, terms: TermCounts) -> "Sample":
    return Sample.of(
        take_documents(terms, (_fingerprints(terms) <= highest).nonzero()[0])
    )


class Sample(NamedTuple):
    """The documents with the lowest fingerprints, in that order."""

    terms: TermCounts

    @classmethod
    def of(cls, terms: TermCounts) -> "Sample":
        return cls(take_documents(terms, _sampled_rows(_sizes_and_fingerprints(terms))))

    @classmethod
    def of_corpus(cls, term_counts: Partitions) -> "Sample":
        """Choose by fingerprints first, so that no other document is copied."""
        highest = term_counts.reduce(_sizes_and_fingerprints, _sampled)[1].max(
            initial=0
        )
        sample: Sample = term_counts.reduce(partial(_up_to, highest), cls.merge)
        return sample

    @classmethod
    def merge(cls, parts: Sequence["Sample"]) -> "Sample":
        *cells, ptrs = zip(*(part.terms for part in parts), strict=True)
        keys, counts, kept = map(np.concatenate, cells)
        ptr = np.append(0, np.concatenate(list(map(np.diff, ptrs))).cumsum())
        return cls.of(TermCounts(keys, counts, kept, ptr))


def take_documents(terms: TermCounts, rows: Array) -> TermCounts:
    sizes = np.diff(terms.ptr)[rows]
    ptr = np.append(0, sizes.cumsum())
    cells = terms.ptr[rows].repeat(sizes) + Ragged(np.empty(ptr[-1]), ptr).places()
    return TermCounts(terms.keys[cells], terms.counts[cells], terms.kept[cells], ptr)
