"""Rank the nodes of any graph."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from . import _params as p
from ._matrix import check_matrix
from .kernels import graph
from .kernels.jit import Array

_RULES = {"damping": p.DAMPING, "max_iter": p.integer(1), "tol": p.real(0)}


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

    edges = np.empty(matrix.nnz, graph.EDGE)
    edges["source"], edges["target"] = matrix.row, matrix.col
    # Only ratios within a row matter, and scaled weights cannot overflow their sum.
    edges["weight"] = matrix.data / matrix.max(axis=1).toarray().ravel()[matrix.row]
    graph.rank_nodes(
        edges,
        False,
        restarts / restarts.mean(),
        float(damping),
        int(max_iter),
        float(tol),
        np.empty((graph.SCRATCH_ROWS, n_nodes)),
        scores,
    )
    return scores
