"""Rank the nodes of any graph."""

import math
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from sklearn_keywords._corpus.matrix import check_matrix
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.typing import Array

_RULES = {"damping": p.DAMPING, "max_iter": p.integer(1), "tol": p.real(0)}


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
    steps reach the same scores in half the iterations. `teleport` and `scores` are
    (n_nodes,), and `scratch` is (SCRATCH_ROWS, at least n_nodes).
    """
    n_nodes = len(scores)
    scale = scratch[0]
    share = scratch[1]
    inflow = scratch[2]
    earlier = scratch[3]
    momentum = (2 / (1 + math.sqrt(1 - damping * damping)) - 1) * both_ways
    for node in range(n_nodes):
        scale[node] = 0.0
        earlier[node] = 0.0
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
            source = edges[e]["source"]
            target = edges[e]["target"]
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
            earlier[node] = scores[node]
            scores[node] = pushed * (pushed > 0)
        if not moving:
            break


def _node_values(values: Any, name: str, n_nodes: int) -> Array:
    if values is None:
        return np.ones(n_nodes)
    values = np.array(check_array(values, ensure_2d=False, input_name=name), np.float64)
    if values.shape != (n_nodes,) or (values < 0).any():
        raise ValueError(
            f"{name} must hold one non-negative number for each of {n_nodes} nodes."
        )
    return np.asarray(values)


def pagerank(
    adjacency: Any,
    *,
    damping: float = 0.85,
    initial: Any = None,
    teleport: Any = None,
    max_iter: int = 1000,
    tol: float = 1e-10,
) -> Array:
    """Rank the nodes of a directed, undirected or weighted graph.

    Iterates S(i) = (1 - d) t(i) + d Σ_j w_ji S(j) / Σ_k w_jk, all nodes at once.
    A node with no outgoing edge passes nothing on.

    Parameters
    ----------
    adjacency : array-like or sparse matrix of shape (n_nodes, n_nodes)
        ``adjacency[i, j]`` is the weight of the edge from i to j. An undirected
        graph has a symmetric matrix.
    damping : float, default=0.85
        The share of a score that comes from other nodes (d).
    initial : array-like of shape (n_nodes,), default=None
        The scores to start from; None is all ones.
    teleport : array-like of shape (n_nodes,), default=None
        How often a walk restarts at each node (t); scaled to a mean of 1.
    max_iter : int, default=1000
        Return the scores after at most this many steps.
    tol : float, default=1e-10
        Stop when no score moves by more than this.

    Returns
    -------
    ndarray of shape (n_nodes,)
        The scores. Their mean is 1 if every node has an outgoing edge.

    Examples
    --------
    >>> from sklearn_keywords import pagerank
    >>> pagerank([[0, 1, 1], [1, 0, 0], [1, 0, 0]]).round(2).tolist()
    [1.46, 0.77, 0.77]
    """
    p.check_values(
        "pagerank", _RULES, {"damping": damping, "max_iter": max_iter, "tol": tol}
    )
    matrix = sparse.coo_matrix(check_matrix(adjacency, "adjacency"))
    n_nodes = matrix.shape[0]
    if matrix.shape[1] != n_nodes:
        raise ValueError(f"adjacency must be square, but its shape is {matrix.shape}.")
    scores = _node_values(initial, "initial", n_nodes)
    restarts = _node_values(teleport, "teleport", n_nodes)
    if not restarts.any():
        raise ValueError("teleport must be positive for at least one node.")
    restarts /= restarts.max()

    edges = np.empty(matrix.nnz, EDGE)
    edges["source"] = matrix.row
    edges["target"] = matrix.col
    # Only ratios within a row matter, and scaled weights cannot overflow their sum.
    edges["weight"] = matrix.data / matrix.max(axis=1).toarray().ravel()[matrix.row]
    rank_nodes(
        edges,
        False,
        restarts / restarts.mean(),
        float(damping),
        int(max_iter),
        float(tol),
        np.empty((SCRATCH_ROWS, n_nodes)),
        scores,
    )
    return scores
