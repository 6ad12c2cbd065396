"""Pictures of how items connect: a network and a flow. Each gives Plotly's traces and layout."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from minesql.display.cells import member
from minesql.display.charts import GREY, INK, ORANGE, STRENGTHS, Spec, points, shading, sizes
from minesql.display.drawing import Drawing, label
from minesql.display.labels import side_label as members
from minesql.display.layout import lay_out
from minesql.language.statement import Kind
from minesql.patterns.identity import DEFINING_LISTS

_RIBBONS = ("37,99,168", "217,105,30", "42,157,143", "155,89,182", "200,70,90", "190,160,30", "96,125,139")


def network(drawing: Drawing, color: str | None = None, size: str | None = None) -> Spec:
    """Patterns are dots between the items, so that a rule with several items on a side stays one rule."""
    color = drawing.measure(color, *STRENGTHS)
    size = drawing.measure(size, "expected", "support", "n", color)
    is_itemsets, is_directed = drawing.kind == Kind.ITEMSETS, drawing.kind == Kind.RULES
    patterns = drawing.patterns(["items"] * is_itemsets, _has_several)
    # Nodes are numbered: first the patterns, then the items.
    items: dict[str, int] = {}
    edges: list[tuple[int, int]] = []
    for dot, pattern in enumerate(patterns):
        for side in DEFINING_LISTS[drawing.kind]:
            for item in pattern[side] or ():
                node = items.setdefault(drawing.partition(pattern) + member(item), len(patterns) + len(items))
                edges.append((dot, node) if side == "consequent" else (node, dot))
    places, height = lay_out(len(patterns), len(items), edges)
    rises = [0.0] * len(places)  # a label goes on the side that its item's lines leave free
    for dot, item_node in map(sorted, edges):
        rises[item_node] += places[dot][1] - places[item_node][1]

    def axes(nodes: Iterable[int | None]) -> dict[str, Any]:
        found = [(None, None) if node is None else places[node] for node in nodes]
        return {"x": [x for x, _ in found], "y": [y for _, y in found]}

    arrows = {"symbol": "arrow", "angleref": "previous", "standoff": 8, "color": GREY, "opacity": 1}
    lines = axes(node for edge in edges for node in (*edge, None)) | {
        "mode": "lines+markers" if is_directed else "lines",
        "line": {"color": "#d5dbe1", "width": 1},
        "marker": arrows | {"size": [0, 9, 0] * len(edges)},
        "hoverinfo": "skip",
    }
    marker = shading(drawing, patterns, color) | {"size": sizes(patterns, size, 18), "opacity": 1}
    words = axes(items.values()) | {
        "mode": "markers+text",
        "marker": {"color": ORANGE, "size": 8, "symbol": "diamond"},
        "text": [label(item, 32) for item in items],
        "textposition": ["bottom center" if rises[node] > 0 else "top center" for node in items.values()],
        "textfont": {"shadow": "0 0 3px white, 0 0 3px white, 0 0 3px white"},
        "cliponaxis": False,
        "hovertext": [label(item, 120) for item in items],
        "hoverinfo": "text",
    }
    reading = "Arrows run from the antecedent through a rule's dot to the consequent."
    subtitle = f"{reading if is_directed else 'A dot joins its items.'} A dot's area shows {label(size)}."
    return {
        "data": [lines, points(drawing, patterns, **axes(range(len(patterns))), marker=marker), words],
        "layout": {
            "title": drawing.heading(len(patterns), subtitle, "with several items" * is_itemsets),
            "xaxis": {"visible": False},
            "yaxis": {"visible": False},
            "height": min(1100, max(380, round(130 + 62 * height))),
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
        elements = [
            members(element) for side in DEFINING_LISTS[drawing.kind] for element in pattern[side] or ()
        ]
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
                "link": link
                | {"hovertemplate": "%{customdata}<extra></extra>", "line": {"color": "white", "width": 0.5}},
                "textfont": {"color": INK, "size": 13, "shadow": "none"},
            }
        ],
        "layout": {
            "title": drawing.heading(len(patterns), subtitle, "" if is_rules else "with several steps"),
            "height": max(420, 160 + 34 * tallest),
        },
    }


def _has_several(entries: list[Any] | None) -> bool:
    return len(entries or ()) > 1
