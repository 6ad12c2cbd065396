"""Figures with axes: a scatter, a matrix, bars and intervals. Each gives Plotly's traces and layout."""

import math
from collections.abc import Sequence
from typing import Any

from minesql.display.cells import is_finite
from minesql.display.drawing import LABEL_CHARACTERS, Drawing, label
from minesql.display.labels import side_label
from minesql.display.pictures import COLORS, SCALE, VERDICTS, Pattern, interval

Spec = dict[str, Any]
_SHORT_BAR = {"lenmode": "pixels", "len": 180, "y": 1, "yanchor": "top", "thickness": 12, "outlinewidth": 0}
_ROW_HEIGHT = 24


def shading(drawing: Drawing, patterns: Sequence[Pattern]) -> Spec:
    """Marker colours. An infinite value takes the end of the scale, and NULL is grey."""
    measure = drawing.roles["color"]
    values = [pattern[measure] for pattern in patterns]
    finite = [float(value) for value in values if is_finite(value)] or [0.0]
    low, high = min(finite), max(finite)
    return {
        "color": [
            min(max(float(value), low), high) if _is_ordered(value) else COLORS["grey"] for value in values
        ],
        "colorscale": list(enumerate(SCALE)),
        "reversescale": drawing.picture.is_reversed,
        "colorbar": _axis(drawing, measure) | _SHORT_BAR,
        "showscale": bool(patterns),
        "opacity": 1,
    }


def sizes(drawing: Drawing, patterns: Sequence[Pattern], largest: int) -> list[float]:
    """Diameters that give each marker an area in proportion to its measure, but keep it visible."""
    measure = drawing.roles["size"]
    values = [abs(float(pattern[measure])) if is_finite(pattern[measure]) else 0 for pattern in patterns]
    most = max(values, default=0) or 1
    return [max(6, largest * math.sqrt(value / most)) for value in values]


def points(drawing: Drawing, patterns: Sequence[Pattern], x: list[Any], y: list[Any], **rest: Any) -> Spec:
    hover = {"hovertext": [drawing.hover(pattern) for pattern in patterns], "hoverinfo": "text"}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, **hover, **rest}


def scatter(drawing: Drawing) -> Spec:
    """Patterns on one spot share a dot, which shows the strongest of them."""
    x, y, color = (drawing.roles[role] for role in ("x", "y", "color"))
    patterns, sign = drawing.having("x", "y"), -1 if drawing.picture.is_reversed else 1
    patterns.sort(key=lambda pattern: -sign * pattern[color] if _is_ordered(pattern[color]) else math.inf)
    spots: dict[tuple[Any, Any], list[Pattern]] = {}
    for pattern in patterns:
        spots.setdefault((pattern[x], pattern[y]), []).append(pattern)
    crowds = list(reversed(spots.values()))  # the strongest are drawn last, so that nothing hides them
    shown = [crowd[0] for crowd in crowds]
    marker = shading(drawing, shown) | {"size": [7 + 2 * math.log2(len(crowd)) for crowd in crowds]}
    dots = points(drawing, shown, _numbers(shown, x), _numbers(shown, y), marker=marker)
    for at, crowd in enumerate(crowds):
        dots["hovertext"][at] += f"<br><i>and {len(crowd) - 1:,} more on this spot</i>" * (len(crowd) > 1)
    axes = {"xaxis": _axis(drawing, x), "yaxis": _axis(drawing, y)}
    return {"data": [dots], "layout": {"title": drawing.heading(len(patterns)), "height": 500, **axes}}


def matrix(drawing: Drawing) -> Spec:
    patterns = drawing.patterns()
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    x = [columns.setdefault(side_label(pattern["consequent"]), len(columns)) for pattern in patterns]
    antecedents = [drawing.partition(pattern) + side_label(pattern["antecedent"]) for pattern in patterns]
    # Rows follow their first consequent, which gathers related rules along the diagonal.
    for _, antecedent in sorted(zip(x, antecedents, strict=True), key=lambda pair: pair[0]):
        rows.setdefault(antecedent, len(rows))
    marker = shading(drawing, patterns) | {"size": sizes(drawing, patterns, 20), "symbol": "square"}
    across = named_axis(list(columns), 30) | {"range": [-0.7, len(columns) - 0.3], "tickangle": -40}
    return {
        "data": [points(drawing, patterns, x, [rows[name] for name in antecedents], marker=marker)],
        "layout": {
            "title": drawing.heading(len(patterns)),
            "xaxis": across | {"title": {"text": "consequent"}},
            "yaxis": named_axis(list(rows)) | {"title": {"text": "antecedent"}},
            "height": height(len(rows)) + 70,
        },
    }


def bars(drawing: Drawing) -> Spec:
    """Where a measure is set against another, its bar lies over the other's."""
    is_paired = "against" in drawing.roles
    series = {"against": "pale", "x": "blue"} if is_paired else {"x": "blue"}
    patterns = drawing.having(*series)
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": drawing.called(drawing.roles[role]),
            "x": _numbers(patterns, drawing.roles[role]),
            "y": list(range(len(patterns))),
            "marker": {"color": COLORS[color]},
            "width": 0.4 if is_paired and role == "x" else 0.8,
            "hovertext": [drawing.hover(pattern) for pattern in patterns],
            "hoverinfo": "text",
        }
        for role, color in series.items()
    ]
    axis = (
        _axis(drawing, drawing.roles["x"]) | {"rangemode": "tozero"} | ({"title": None} if is_paired else {})
    )
    layout = {"title": drawing.heading(len(patterns)), "xaxis": axis, "barmode": "overlay"}
    return {"data": traces, "layout": _listing(drawing, patterns) | layout | {"showlegend": is_paired}}


def intervals(drawing: Drawing) -> Spec:
    """A trace for each verdict, so that the legend explains the colours."""
    patterns = drawing.patterns(interval)
    found = dict(enumerate(filter(None, map(interval, patterns))))
    traces = []
    for verdict, color in VERDICTS.items():
        if places := [place for place, (*_, given) in found.items() if given == verdict]:
            own = [patterns[place] for place in places]
            x = _numbers(own, "difference")
            arms = {
                "array": [found[place][1] - at for place, at in zip(places, x, strict=True)],
                "arrayminus": [at - found[place][0] for place, at in zip(places, x, strict=True)],
            }
            look = {"marker": {"color": COLORS[color], "size": 10}, "error_x": arms | {"thickness": 1.5}}
            traces.append(points(drawing, own, x, places, name=verdict, **look))
    zero = {"rangemode": "tozero", "zeroline": True, "zerolinecolor": COLORS["ink"], "zerolinewidth": 1}
    layout = {
        "title": drawing.heading(len(patterns), "that have an interval"),
        "xaxis": {"title": {"text": "Difference from the others' average"}} | zero,
        "showlegend": True,
    }
    return {"data": traces, "layout": _listing(drawing, patterns) | layout}


def named_axis(names: list[str], characters: int = LABEL_CHARACTERS) -> Spec:
    """Places are numbers, since Plotly would merge equal labels and read some as dates."""
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [label(name, characters) for name in names],
        "range": [len(names) - 0.3, -0.7],
        "zeroline": False,
        "ticklabelstandoff": 6,
    }


def height(rows: int) -> int:
    return 160 + _ROW_HEIGHT * max(rows, 4)


def _is_ordered(value: Any) -> bool:
    return value is not None and not math.isnan(value)


def _numbers(patterns: Sequence[Pattern], name: str) -> list[float]:
    return [float(pattern[name]) for pattern in patterns]


def _axis(drawing: Drawing, name: str) -> Spec:
    return {"title": {"text": drawing.called(name)}, "tickformat": "~%" if drawing.is_share(name) else ""}


def _listing(drawing: Drawing, patterns: Sequence[Pattern]) -> Spec:
    names = [drawing.name(pattern, LABEL_CHARACTERS) for pattern in patterns]
    return {"yaxis": named_axis(names), "height": height(len(names))}
