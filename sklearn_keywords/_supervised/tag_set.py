"""A user's tags, each in one spelling, and where a text holds them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from sklearn_keywords._text.arrays.batch import BatchReader
from sklearn_keywords._text.lists.term_list import TermList


def _identities(reader: BatchReader, tags: Sequence[str]) -> list[Hashable]:
    """Return what variants of a tag share. A tag without any word has no variants."""
    keys, lengths, _ = reader.read_entries(tags)
    return [
        key if length else tag
        for tag, key, length in zip(tags, keys.tolist(), lengths, strict=True)
    ]


def read_tags(
    reader: BatchReader, gold: list[list[str]], allowed: TermList | None
) -> tuple[TermList, sparse.csr_array]:
    """Return the tags, and which document has which, as (n_documents, n_tags).

    A tag is spelt as `allowed` lists it, or else as most documents have it.
    """
    used = [tag for tag, _ in Counter(chain(*gold)).most_common()]
    offered = used if allowed is None else allowed.entries
    names: dict[Hashable, str] = {}
    for identity, tag in zip(_identities(reader, offered), offered, strict=True):
        names.setdefault(identity, tag)
    numbers = {identity: number for number, identity in enumerate(names)}
    column_of = {
        tag: numbers[identity]
        for tag, identity in zip(used, _identities(reader, used), strict=True)
        if identity in numbers
    }
    rows = [sorted({column_of[tag] for tag in own if tag in column_of}) for own in gold]
    ptr = np.cumsum([0, *map(len, rows)])
    cells = np.ones(ptr[-1]), np.fromiter(chain(*rows), np.int32), ptr
    return TermList(tuple(names.values())), sparse.csr_array(
        cells, (len(gold), len(names))
    )
