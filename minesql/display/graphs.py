"""Figures of how items connect: a network and a flow. Each gives Plotly's traces and layout."""

from itertools import pairwise
from statistics import mean
from typing import Any

from minesql.display.cells import member
from minesql.display.charts import Spec, height, named_axis, points, shading, sizes
from minesql.display.drawing import Drawing, label
from minesql.display.labels import side_label
from minesql.display.pictures import COLORS, Pattern

_RIBBONS = ("37,99,168", "217,105,30", "42,157,143", "155,89,182", "200,70,90", "190,160,30", "96,125,139")


def network(drawing: Drawing) -> Spec:
    """Patterns are dots between two columns of items. Each item has its own line, so no labels overlap."""
    patterns = drawing.patterns(lambda pattern: len(_entries(drawing, pattern)) > 1)
    sides = drawing.outline.sides
    dots: dict[tuple[int, str], list[float]] = {}  # by column and item: the heights of its dots
    columns: dict[str, int] = {}
    for at, pattern in enumerate(patterns):
        for side in sides:
            for item in pattern[side] or ():
                name = drawing.partition(pattern) + member(item)
                # An itemset has no sides, so its items take turns.
                column = sides.index(side) if len(sides) > 1 else columns.setdefault(name, len(columns) % 2)
                dots.setdefault((column, name), []).append((at + 0.5) / len(patterns))
    places: dict[tuple[int, str], float] = {}
    for column in (0, 1):
        nodes = sorted((node for node in dots if node[0] == column), key=lambda node: mean(dots[node]))
        places |= {node: (at + 0.5) / len(nodes) for at, node in enumerate(nodes)}
    lines = {
        "x": [x for node in dots for _ in dots[node] for x in (node[0], 0.5, None)],
        "y": [y for node in dots for dot in dots[node] for y in (places[node], dot, None)],
        "mode": "lines",
        "line": {"color": COLORS["pale"], "width": 1},
        "hoverinfo": "skip",
    }
    words = {
        "x": [column for column, _ in places],
        "y": list(places.values()),
        "mode": "markers+text",
        "marker": {"color": COLORS["orange"], "size": 8, "symbol": "diamond"},
        "text": [label(name, 32) for _, name in places],
        "textposition": ["middle right" if column else "middle left" for column, _ in places],
        "hovertext": [label(name, 120) for _, name in places],
        "hoverinfo": "text",
    }
    marker = shading(drawing, patterns) | {"size": sizes(drawing, patterns, 18)}
    heights = [(at + 0.5) / len(patterns) for at in range(len(patterns))]
    names = {"tickvals": [0, 1], "ticktext": sides, "side": "top", "showgrid": False, "zeroline": False}
    return {
        "data": [lines, points(drawing, patterns, [0.5] * len(patterns), heights, marker=marker), words],
        "layout": {
            "title": drawing.heading(len(patterns), "with several items"),
            "xaxis": names | {"range": [-0.7, 1.7], "visible": len(sides) > 1},
            "yaxis": {"visible": False, "range": [1, 0]},
            "margin": {"t": 110},
            "height": height(max(len(patterns), *(sum(at == of for at, _ in places) for of in (0, 1)))),
        },
    }


def flow(drawing: Drawing) -> Spec:
    """Each pattern is a ribbon of its own. Patterns overlap in the data, so their counts are never added."""
    patterns = drawing.patterns(lambda pattern: len(_entries(drawing, pattern)) > 1)
    if "funnel" in drawing.roles:
        return _funnels(drawing, patterns)
    width = drawing.roles["size"]
    nodes: dict[tuple[str, int, str], int] = {}
    starts: dict[int, str] = {}
    link: dict[str, list[Any]] = {"source": [], "target": [], "value": [], "color": [], "customdata": []}
    for pattern in patterns:
        elements = map(side_label, _entries(drawing, pattern))
        partition = drawing.partition(pattern)
        path = [nodes.setdefault((partition, *step), len(nodes)) for step in enumerate(elements)]
        for source, target in pairwise(path):
            hue = starts.setdefault(path[0], _RIBBONS[len(starts) % len(_RIBBONS)])
            values = source, target, float(pattern[width] or 0), f"rgba({hue},0.35)", drawing.hover(pattern)
            for column, value in zip(link.values(), values, strict=True):
                column.append(value)
    node = {
        "label": [label(("" if step else partition) + element, 40) for partition, step, element in nodes],
        "color": [
            f"rgb({starts[number]})" if number in starts else COLORS["grey"] for number in nodes.values()
        ],
        "line": {"width": 0},
        "align": "left",
        "pad": 14,
        "thickness": 10,
        "hoverinfo": "skip",
    }
    tallest = max((sum(step == at for _, step, _ in nodes) for at in (0, 1, 2)), default=0)
    return {
        "data": [
            {
                "type": "sankey",
                "node": node,
                "link": link
                | {"hovertemplate": "%{customdata}<extra></extra>", "line": {"color": "white", "width": 0.5}},
                "textfont": {"color": COLORS["ink"], "size": 13, "shadow": "none"},
            }
        ],
        "layout": {
            "title": drawing.heading(len(patterns), "with several steps"),
            "height": max(420, 160 + 34 * tallest),
        },
    }


def _funnels(drawing: Drawing, patterns: list[Pattern]) -> Spec:
    """A bar for each step of each path, with an empty line between paths."""
    names: list[str] = []
    bars: dict[str, list[Any]] = {"x": [], "y": [], "text": [], "hovertext": []}
    for pattern in patterns:
        before = None
        for element, count in zip(_entries(drawing, pattern), pattern["funnel"] or (), strict=False):
            text = f"{count:,}" + (f" ({1 - count / before:.0%} drop off)" if before else "")
            for column, value in zip(
                bars.values(), (count, len(names), text, drawing.hover(pattern)), strict=True
            ):
                column.append(value)
            names.append((drawing.partition(pattern) if before is None else "-> ") + side_label(element))
            before = count
        names.append("")
    look = {"type": "bar", "orientation": "h", "marker": {"color": COLORS["blue"]}, "hoverinfo": "text"}
    title = drawing.heading(len(patterns), "with several steps")
    return {
        "data": [bars | look],
        "layout": {"title": title, "yaxis": named_axis(names), "height": height(len(names))},
    }


def _entries(drawing: Drawing, pattern: Pattern) -> list[Any]:
    return [entry for side in drawing.outline.sides for entry in pattern[side] or ()]
