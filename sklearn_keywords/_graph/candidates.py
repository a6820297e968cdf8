"""A walk on the graph of each document's best candidates."""

import math

import numpy as np

from sklearn_keywords._graph.pagerank import EDGE, SCRATCH_ROWS, rank_nodes
from sklearn_keywords._graph.words import Walk
from sklearn_keywords._ranking.shortlist import SHORTLIST
from sklearn_keywords._ranking.views import Candidates
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array


@helper
def _count_meetings(
    text: Array,
    nodes: Array,
    window_size: int,
    starting: Array,
    recent: Array,
    meetings: Array,
) -> None:
    """Count how often each node comes shortly before each other one."""
    n_seen = 0
    oldest = 0
    for i in range(len(text)):
        term = text[i]["term"]
        if term < 0:
            continue
        node = starting[term]
        while node >= 0:
            first = nodes[node]["token"]
            length = nodes[node]["length"]
            j = 1
            while (
                j < length
                and i + j < len(text)
                and text[i + j]["key"] == text[first + j]["key"]
                and not text[i + j]["flags"] & ~text[first + j]["flags"] & r.PAUSE
            ):
                j += 1
            if j == length:
                while (
                    oldest < n_seen
                    and i - recent[oldest % len(recent), 1] >= window_size
                ):
                    oldest += 1
                for seen in range(max(oldest, n_seen - len(recent)), n_seen):
                    earlier = recent[seen % len(recent), 0]
                    last = recent[seen % len(recent), 1]
                    meetings[earlier, node] += (
                        0 < i - last < window_size and earlier != node
                    )
                recent[n_seen % len(recent), 0] = node
                recent[n_seen % len(recent), 1] = i + length - 1
                n_seen += 1
            node = meetings[len(meetings) - 1, node]


@kernel
def _rank_candidates(
    nodes: Array,
    node_ptr: Array,
    tokens: Array,
    token_ptr: Array,
    log_prior: Array,
    window_size: int,
    weighted: bool,
    directed: bool,
    damping: float,
    max_iter: int,
    tol: float,
    starting: Array,
    recent: Array,
    meetings: Array,
    edges: Array,
    scratch: Array,
    gains: Array,
) -> None:
    """Write the logarithm of each node's rank over its share of the restarts.

    nodes, log_prior, gains : (n_nodes,)
    starting : (most tokens,); for each term, the first node that starts with it
    recent : (n, 2), a ring of the latest occurrences: the node, and its last token
    meetings : (most nodes + 1, most nodes); the last row links nodes that start alike
    edges : (most nodes ** 2,); scratch : (SCRATCH_ROWS + 1, most nodes)
    """
    for doc in range(len(node_ptr) - 1):
        base = node_ptr[doc]
        n_nodes = node_ptr[doc + 1] - node_ptr[doc]
        text = tokens[token_ptr[doc] : token_ptr[doc + 1]]
        own = nodes[base : base + n_nodes]
        restarts = scratch[SCRATCH_ROWS]
        ranks = gains[base : base + n_nodes]
        total = 0.0
        for term in range(len(text)):
            starting[term] = -1
        best = -1e300
        for node in range(n_nodes):
            best = max(best, log_prior[base + node])
        for node in range(n_nodes):
            restarts[node] = math.exp(max(log_prior[base + node] - best, -30.0))
            total += restarts[node]
            for other in range(n_nodes):
                meetings[node, other] = 0
            first = text[own[node]["token"]]["term"]
            if first >= 0:
                meetings[len(meetings) - 1, node] = starting[first]
                starting[first] = node
        _count_meetings(text, own, window_size, starting, recent, meetings)
        n_edges = 0
        for source in range(n_nodes):
            restarts[source] *= n_nodes / total
            ranks[source] = restarts[source]
            for target in range(0 if directed else source + 1, n_nodes):
                count = meetings[source, target] + meetings[target, source] * (
                    not directed
                )
                edge = edges[n_edges]
                edge["source"] = source
                edge["target"] = target
                edge["weight"] = count if weighted else 1
                n_edges += int(count > 0)
        rank_nodes(
            edges[:n_edges],
            not directed,
            restarts,
            damping,
            max_iter,
            tol,
            scratch,
            ranks,
        )
        for node in range(n_nodes):
            ranks[node] = math.log(max(ranks[node] / restarts[node], 1 - damping))


def walk_gains(candidates: Candidates, walk: Walk) -> Array:
    """Return ln(rank / prior) for each candidate, where the walk restarts by the prior.

    A candidate that is too poor to be a node counts as one without edges.
    """
    rows = (candidates.place < SHORTLIST).nonzero()[0]
    ptr = rows.searchsorted(candidates.records.ptr)
    tokens = candidates.batch.tokens
    own = np.empty(len(rows))
    _rank_candidates(
        candidates.records.rows.take(rows),
        ptr,
        *tokens,
        candidates.log_prior[rows],
        *walk,
        np.empty(tokens.sizes().max(), np.int32),
        np.empty((16 * walk.window_size + 256, 2), np.int32),
        np.empty((SHORTLIST + 1, SHORTLIST), np.int32),
        np.empty(SHORTLIST**2, EDGE),
        np.empty((SCRATCH_ROWS + 1, SHORTLIST)),
        own,
    )
    gains = np.full(len(candidates), np.log(1 - walk.damping))
    # Rounding makes nodes in symmetric places tie, whatever the order of the sums.
    gains[rows] = own.round(10)
    return gains
