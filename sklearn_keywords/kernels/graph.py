"""Graph ranking, and the word graphs that TextRank ranks."""

import math

import numpy as np

from .hashing import clear_slots, first_slot
from .jit import Array, helper, kernel

EDGE = np.dtype([("source", "u4"), ("target", "u4"), ("weight", "f8")], align=True)
SCRATCH_ROWS = 4


@kernel
def rank_nodes(
    edges: Array,
    both_ways: bool,
    teleport: Array,
    damping: float,
    max_iter: int,
    tol: float,
    scratch: Array,
    scores: Array,
) -> None:
    """Iterate `scores` in place, all nodes at once.

    Edges that go `both_ways` give real eigenvalues, so second-order Richardson
    steps reach the same scores in half the iterations.
    """
    n_nodes = len(scores)
    scale, share, inflow, earlier = scratch[0], scratch[1], scratch[2], scratch[3]
    momentum = (2 / (1 + math.sqrt(1 - damping * damping)) - 1) * both_ways
    for node in range(n_nodes):
        scale[node], earlier[node] = 0.0, 0.0
    for e in range(len(edges)):
        scale[edges[e]["source"]] += edges[e]["weight"]
        scale[edges[e]["target"]] += edges[e]["weight"] * both_ways
    for node in range(n_nodes):
        scale[node] = damping / scale[node] if scale[node] > 0 else 0.0

    for step in range(max_iter):
        for node in range(n_nodes):
            share[node] = scores[node] * scale[node]
            inflow[node] = (1 - damping) * teleport[node]
        for e in range(len(edges)):
            source, target = edges[e]["source"], edges[e]["target"]
            weight = edges[e]["weight"]
            inflow[target] += weight * share[source]
            if both_ways:
                inflow[source] += weight * share[target]
        moving = 0
        for node in range(n_nodes):
            moving += abs(inflow[node] - scores[node]) > tol
        push = momentum * ((step > 0) & (moving > 0))
        for node in range(n_nodes):
            pushed = inflow[node] + push * (inflow[node] - earlier[node])
            earlier[node], scores[node] = scores[node], pushed * (pushed > 0)
        if not moving:
            break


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
def link_words(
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
    n_edges, n_seen, oldest = 0, 0, 0
    for i in range(len(tokens)):
        word = tokens[i]["term"]
        if word < 0 or not terms[word]["kept"]:
            continue
        while oldest < n_seen and i - recent[oldest] >= window_size:
            oldest += 1
        for j in range(oldest, n_seen):
            source, target = tokens[recent[j]]["term"], word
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
            edge["source"], edge["target"], edge["weight"] = source, target, 1.0
            slots[slot] = n_edges
            n_edges += 1
        recent[n_seen] = i
        n_seen += 1
    return n_edges


@kernel
def rank_words(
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
    """Rank every document's word graph; return False if `edges` is too short."""
    for doc in range(len(token_ptr) - 1):
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        nodes = slice(term_ptr[doc], term_ptr[doc + 1])
        n_edges = link_words(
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
