"""The graph of each document's words, and their ranks in it."""

from typing import NamedTuple

import numpy as np

from sklearn_keywords._graph.pagerank import EDGE, SCRATCH_ROWS, rank_nodes
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.keys import clear_slots, empty_slots, first_slot
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.records import record
from sklearn_keywords._utils.typing import Array

MAX_EDGES = 50_000_000


@helper
def _edge_slot(source: int, target: int, slots: Array, mask: int, edges: Array) -> int:
    """Return the slot that points at this edge, or else a free one."""
    slot = first_slot(np.uint64((source << 28) + target), mask)
    while slots[slot] >= 0 and (
        edges[slots[slot]]["source"] != source or edges[slots[slot]]["target"] != target
    ):
        slot = (slot + 1) & mask
    return slot


@kernel
def _link_words(
    tokens: Array,
    terms: Array,
    window_size: int,
    weighted: bool,
    directed: bool,
    slots: Array,
    recent: Array,
    edges: Array,
) -> int:
    """Join one document's kept words that share a window; return the edge count.

    An undirected edge is listed once. Returns -1 if `edges` is too short.
    """
    mask = clear_slots(slots, min(len(edges), len(tokens) * (window_size - 1)))
    n_edges = 0
    n_seen = 0
    oldest = 0
    for i in range(len(tokens)):
        word = tokens[i]["term"]
        if word < 0 or not terms[word]["kept"]:
            continue
        while oldest < n_seen and i - recent[oldest] >= window_size:
            oldest += 1
        for j in range(oldest, n_seen):
            source = int(tokens[recent[j]]["term"])
            target = int(word)
            if source == target:
                continue
            if source > target and not directed:
                source, target = target, source
            slot = _edge_slot(source, target, slots, mask, edges)
            if slots[slot] >= 0:
                edges[slots[slot]]["weight"] += weighted
                continue
            if n_edges == len(edges):
                return -1
            edge = edges[n_edges]
            edge["source"] = source
            edge["target"] = target
            edge["weight"] = 1.0
            slots[slot] = n_edges
            n_edges += 1
        recent[n_seen] = i
        n_seen += 1
    return n_edges


@kernel
def _rank_words(
    tokens: Array,
    token_ptr: Array,
    terms: Array,
    term_ptr: Array,
    window_size: int,
    weighted: bool,
    directed: bool,
    teleport: Array,
    damping: float,
    max_iter: int,
    tol: float,
    slots: Array,
    recent: Array,
    edges: Array,
    scratch: Array,
    scores: Array,
) -> bool:
    """Rank every document's word graph; return False if `edges` is too short.

    `teleport` and `scores` are (n_terms,). `slots`, `recent`, `edges` and `scratch`
    are working space for the largest document.
    """
    for doc in range(len(token_ptr) - 1):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        nodes = slice(term_ptr[doc], term_ptr[doc + 1])
        n_edges = _link_words(
            text, terms[nodes], window_size, weighted, directed, slots, recent, edges
        )
        if n_edges < 0:
            return False
        rank_nodes(
            edges[:n_edges],
            not directed,
            teleport[nodes],
            damping,
            max_iter,
            tol,
            scratch,
            scores[nodes],
        )
    return True


@record
class Walk(NamedTuple):
    """How a TextRank graph is built, and how it is ranked."""

    window_size: int
    weighted: bool
    directed: bool
    damping: float
    max_iter: int
    tol: float


def _working_space(batch: Batch, walk: Walk) -> tuple[Array, Array, Array]:
    """Allocate what `_link_words` needs for any document of the batch."""
    n_tokens = int(batch.tokens.sizes().max())
    n_terms = int(batch.terms.sizes().max())
    n_edges = min(n_tokens * (walk.window_size - 1), n_terms**2, MAX_EDGES)
    return empty_slots(n_edges), np.empty(n_tokens, np.int32), np.empty(n_edges, EDGE)


def word_edges(batch: Batch, walk: Walk) -> Array:
    """Return the edges between the terms of a batch of one document."""
    slots, recent, edges = _working_space(batch, walk)
    shape = walk.window_size, walk.weighted, walk.directed
    return edges[
        : _link_words(batch.tokens.rows, batch.terms.rows, *shape, slots, recent, edges)
    ]


def word_ranks(batch: Batch, walk: Walk, teleport: Array) -> Array:
    """Return each term's rank in its document's graph; 0 if it is no node."""
    ranks = np.ones(len(teleport))
    fits = _rank_words(
        *batch.tokens,
        *batch.terms,
        walk.window_size,
        walk.weighted,
        walk.directed,
        teleport,
        walk.damping,
        walk.max_iter,
        walk.tol,
        *_working_space(batch, walk),
        np.empty((SCRATCH_ROWS, batch.terms.sizes().max())),
        ranks,
    )
    if not fits:
        raise ValueError(
            f"A document's word graph has more than the limit of {MAX_EDGES:,} "
            "edges. Lower window_size, or split the document."
        )
    # Rounding makes words in symmetric places tie, whatever the order of the sums.
    return ranks.round(10) * batch.terms.rows["kept"]
