"""Places the nodes of a network."""

import math
from itertools import combinations

import networkx

from minesql.display.drawing import NothingToDrawError

Place = tuple[float, float]
_MOST_CONNECTED = 499  # past this, nobody can read a network, and NetworkX's layout needs SciPy
_ASPECT = 1.7
_MARGIN = 0.45


def lay_out(dots: int, items: int, edges: list[tuple[int, int]]) -> tuple[dict[int, Place], float]:
    """Lays out each connected group alone, and shelves the groups by size. Also gives the total height.

    Nodes below `dots` are patterns, and each edge joins one of them to an item.
    """
    graph = networkx.empty_graph(dots + items)
    graph.add_edges_from(edges)
    groups = sorted(networkx.connected_components(graph), key=len, reverse=True)
    if groups and len(groups[0]) > _MOST_CONNECTED:
        raise NothingToDrawError(
            f"A network can join {_MOST_CONNECTED} items and patterns at most. Lower top."
        )
    sides = [math.sqrt(len(group)) + _MARGIN for group in groups]
    width = math.sqrt(_ASPECT * sum(side**2 for side in sides))
    places: dict[int, Place] = {}
    # Each group goes to the first column with room left; a row is as high as its first, largest group.
    left = right = top = depth = bottom = 0.0
    for group, side in zip(groups, sides, strict=True):
        if depth + side > bottom:
            if right >= width - side / 2 or not places:
                right, top, bottom = 0.0, bottom, bottom + side
            left, right, depth = right, right + side, top
        found = _arranged(graph.subgraph(group), dots)
        across, down = map(_stretched, zip(*found.values(), strict=True))
        inner = side - 2 * _MARGIN
        for node, x, y in zip(found, across, down, strict=True):
            places[node] = left + _MARGIN + x * inner, -(depth + _MARGIN + y * inner)
        depth += side
    return places, bottom


def _arranged(group: networkx.Graph, dots: int) -> dict[int, Place]:
    """Items are placed first, or the many patterns that two share would pull their labels together."""
    items = networkx.Graph()
    items.add_nodes_from(sorted(node for node in group if node >= dots))
    items.add_edges_from(pair for dot in group if dot < dots for pair in combinations(group[dot], 2))
    for one, other, edge in items.edges(data=True):
        edge["weight"] = 1 / min(items.degree[one], items.degree[other]) ** 2
    fixed = networkx.spring_layout(items, iterations=200, seed=1)
    spacing = 1.15 / math.sqrt(len(group))
    return dict(
        networkx.spring_layout(group, spacing, fixed or None, list(fixed) or None, iterations=200, seed=1)
    )


def _stretched(values: tuple[float, ...]) -> list[float]:
    low, high = min(values), max(values)
    return [float((value - low) / (high - low)) if high > low else 0.5 for value in values]
