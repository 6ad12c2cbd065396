"""Pictures of how items connect: a network and a flow. Each gives Plotly's traces and layout."""

import math
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any

import networkx

from minesql.display.cells import members, readable
from minesql.display.charts import GREY, INK, STRENGTHS, Spec, points, shading, sizes
from minesql.display.drawing import LISTS, Drawing, label
from minesql.errors import Error
from minesql.language.statement import Kind

Place = tuple[float, float]
Edge = tuple[Hashable, Hashable]
_MOST_CONNECTED = 499  # past this, nobody can read a network, and NetworkX's layout needs SciPy
_ASPECT = 1.7
_RIBBONS = ("37,99,168", "217,105,30", "42,157,143", "155,89,182", "200,70,90", "190,160,30", "96,125,139")


def network(drawing: Drawing, color: str | None = None, size: str | None = None) -> Spec:
    """Items are words and patterns are dots, so that a rule with several items on a side stays one rule."""
    color = drawing.measure(color, *STRENGTHS)
    size = drawing.measure(size, "expected", "support", "n", color)
    is_itemsets, is_directed = drawing.kind == Kind.ITEMSETS, drawing.kind == Kind.RULES
    patterns = drawing.patterns(["items"] * is_itemsets, _has_several)
    edges: list[Edge] = []
    for number, pattern in enumerate(patterns):
        for side in LISTS[drawing.kind]:
            for item in pattern[side] or ():
                node = drawing.partition(pattern) + (
                    repr(item) if isinstance(item, float) else readable(item)
                )
                edges.append((number, node) if side == "consequent" else (node, number))
    places, height = _layout(range(len(patterns)), edges)
    items = [node for node in places if isinstance(node, str)]

    def axes(nodes: Sequence[Hashable]) -> dict[str, Any]:
        return {name: [places[node][at] if node in places else None for node in nodes] for at, name in _XY}

    arrows = {"symbol": "arrow", "angleref": "previous", "standoff": 9, "color": GREY}
    lines = {
        "type": "scatter",
        **axes([node for edge in edges for node in (*edge, None)]),
        "mode": "lines+markers" if is_directed else "lines",
        "line": {"color": "#c9d1d9", "width": 1},
        "marker": arrows | {"size": [0, 8, 0] * len(edges), "opacity": 1},
        "hoverinfo": "skip",
    }
    marker = shading(patterns, color) | {"size": sizes(patterns, size, 18), "opacity": 1}
    dots = points(drawing, patterns, **axes(range(len(patterns))), marker=marker)
    words = [
        {"x": places[item][0], "y": places[item][1], "text": label(item, 32), "showarrow": False}
        | {"bgcolor": "rgba(255,255,255,0.85)", "borderpad": 0, "font": {"size": 12, "color": INK}}
        for item in items
    ]
    reading = "Arrows lead from the antecedent through a rule's dot to its consequent."
    subtitle = f"{reading if is_directed else 'A dot joins its items.'} Its area shows {label(size)}."
    return {
        "data": [lines, dots],
        "layout": {
            "title": drawing.heading(len(patterns), subtitle, "with several items" * is_itemsets),
            "annotations": words,
            "xaxis": {"visible": False},
            "yaxis": {"visible": False},
            "height": min(1100, max(380, round(140 + 56 * height))),
        },
    }


def flow(drawing: Drawing) -> Spec:
    """Each pattern is a ribbon of its own. Patterns overlap in the data, so their counts are never added."""
    width = drawing.measure(None, "n", "support")
    is_rules = drawing.kind == Kind.SEQUENTIAL_RULES
    patterns = drawing.patterns([] if is_rules else ["elements"], _has_several)
    nodes: dict[tuple[str, int, str], int] = {}
    starts: dict[int, str] = {}
    link: dict[str, list[Any]] = {"source": [], "target": [], "value": [], "color": [], "customdata": []}
    for pattern in patterns:
        elements = [members(element) for side in LISTS[drawing.kind] for element in pattern[side] or ()]
        partition = drawing.partition(pattern)
        path = [nodes.setdefault((partition, *step), len(nodes)) for step in enumerate(elements)]
        for source, target in pairwise(path):
            hue = starts.setdefault(path[0], _RIBBONS[len(starts) % len(_RIBBONS)])
            values = source, target, float(pattern[width] or 0), f"rgba({hue},0.35)", drawing.hover(pattern)
            for column, value in zip(link.values(), values, strict=True):
                column.append(value)
    node = {
        "label": [label(("" if step else partition) + element, 40) for partition, step, element in nodes],
        "color": [f"rgb({starts[number]})" if number in starts else GREY for number in nodes.values()],
        "line": {"width": 0},
        "align": "left",
        "pad": 14,
        "thickness": 10,
        "hoverinfo": "skip",
    }
    subtitle = f"Time runs to the right. A ribbon's width shows {label(width)}; ribbons don't add up."
    tallest = max((sum(step == at for _, step, _ in nodes) for at in (0, 1, 2)), default=0)
    return {
        "data": [
            {
                "type": "sankey",
                "node": node,
                "link": link | {"hovertemplate": "%{customdata}<extra></extra>"},
                "textfont": {"color": INK, "size": 13, "shadow": "none"},
            }
        ],
        "layout": {
            "title": drawing.heading(len(patterns), subtitle, "" if is_rules else "with several steps"),
            "height": max(420, 160 + 34 * tallest),
        },
    }


_XY = ((0, "x"), (1, "y"))


def _has_several(entries: list[Any] | None) -> bool:
    return len(entries or ()) > 1


def _layout(dots: Sequence[int], edges: list[Edge]) -> tuple[dict[Hashable, Place], float]:
    """Lays out each connected group alone, and shelves the groups by size. Also gives the total height."""
    # Nodes are numbered, since the order of a set of strings, and so the layout, would differ between runs.
    nodes = list(dict.fromkeys([*dots, *(node for edge in edges for node in edge)]))
    numbers = {node: number for number, node in enumerate(nodes)}
    graph = networkx.empty_graph(len(nodes))
    graph.add_edges_from((numbers[start], numbers[end]) for start, end in edges)
    groups = sorted(networkx.connected_components(graph), key=len, reverse=True)
    if groups and len(groups[0]) > _MOST_CONNECTED:
        raise Error(f"A network can join {_MOST_CONNECTED} items and patterns at most. Lower top.")
    sides = [math.sqrt(len(group)) + 0.6 for group in groups]
    width = math.sqrt(_ASPECT * sum(side**2 for side in sides)) * 1.1
    places: dict[Hashable, Place] = {}
    left = top = bottom = 0.0
    for group, side in zip(groups, sides, strict=True):
        if left + side > width:
            left, top = 0.0, bottom
        centre = (left + side / 2, -top - side / 2)
        found = networkx.spring_layout(
            graph.subgraph(group), iterations=200, seed=1, scale=side / 2 - 0.45, center=centre
        )
        places |= {nodes[number]: (float(x), float(y)) for number, (x, y) in found.items()}
        left, bottom = left + side, max(bottom, top + side)
    return places, bottom
