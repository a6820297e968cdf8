import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from sklearn_keywords import pagerank

CELLS = [0, 0, 1, 2, 2, 3], [1, 2, 3, 1, 3, 0]


@pytest.mark.parametrize("container", [sparse.csr_array, sparse.coo_matrix.toarray])
@pytest.mark.parametrize(
    ("weights", "one_step", "converged"),
    [
        (
            [1] * 6,
            [5.25, 1.425, 0.575, 4.4],
            [1.18883909, 0.93374067, 0.65525661, 1.22216363],
        ),
        (
            [1, 2, 2, 4, 5, 3],
            [5.25, 1.18889, 0.71667, 4.49444],
            [1.17875367, 0.79298747, 0.81796041, 1.21029844],
        ),
    ],
)
def test_worked_values(container, weights, one_step, converged):
    graph = container(sparse.coo_matrix((weights, CELLS), (4, 4)))
    assert_allclose(
        pagerank(graph, initial=[1, 4, 2, 6], max_iter=1), one_step, atol=5e-6
    )
    assert_allclose(pagerank(graph), converged, atol=1e-8)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_networkx(directed, seed):
    random = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(40, 0.06, seed=seed, directed=directed)
    nx.set_edge_attributes(
        graph, {edge: random.random() for edge in graph.edges}, "weight"
    )
    teleport = random.random(40)
    expected = nx.pagerank(
        graph, 0.7, dict(enumerate(teleport)), max_iter=500, tol=1e-13
    )
    scores = pagerank(nx.to_scipy_sparse_array(graph), damping=0.7, teleport=teleport)
    # networkx hands on what nodes without edges lose, which only changes the scale.
    assert_allclose(
        scores / scores.sum(), [expected[node] for node in graph], rtol=1e-7
    )


def test_a_node_without_edges_keeps_the_rest_of_the_damping():
    assert_allclose(pagerank([[0, 1, 0], [1, 0, 0], [0, 0, 0]]), [1, 1, 0.15])


def test_the_scale_of_the_weights_does_not_matter():
    graph = np.array([[0, 1, 1], [1, 0, 0], [1, 1, 0]])
    for scale in (1e-320, 1e308):
        assert_allclose(pagerank(graph * scale), pagerank(graph))


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (np.ones((2, 3)), {}, "square"),
        ([[0, -1], [1, 0]], {}, "Negative.*row 0, column 1"),
        ([[0, 1], [np.nan, 0]], {}, "NaN.*row 1"),
        (np.eye(2), {"damping": 1.5}, "damping"),
        (np.eye(2), {"initial": [1]}, "initial"),
        (np.eye(2), {"teleport": [0, 0]}, "teleport"),
        (sparse.csr_matrix(([1.0], [7], [0, 1, 1]), (2, 2)), {}, "malformed"),
    ],
)
def test_bad_input(graph, options, message):
    with pytest.raises(ValueError, match=message):
        pagerank(graph, **options)
