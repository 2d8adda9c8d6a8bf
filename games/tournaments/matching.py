"""The heaviest matching of a graph. Only the process that pairs imports a library for it."""

from collections.abc import Iterable
from importlib.util import find_spec

Edges = list[tuple[int, int, int]]
"""Two ends and a weight."""


def heaviest_matching(edges: Edges) -> Iterable[tuple[int, int]]:
    """Of those with the most edges."""
    return _by_rustworkx(edges) if find_spec("rustworkx") else _by_networkx(edges)


def _by_rustworkx(edges: Edges) -> Iterable[tuple[int, int]]:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = {n: graph.add_node(n) for n in sorted({n for a, b, _ in edges for n in (a, b)})}
    graph.add_edges_from([(node[a], node[b], weight) for a, b, weight in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(graph[a], graph[b]) for a, b in matched]


def _by_networkx(edges: Edges) -> Iterable[tuple[int, int]]:
    """The same algorithm in plain Python, for Windows on ARM."""
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return list(networkx.max_weight_matching(graph, maxcardinality=True))
