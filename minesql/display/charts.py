"""Pictures with axes: a scatter, a matrix, bars and intervals. Each gives Plotly's traces and layout."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

from minesql.display.drawing import LABEL_CHARACTERS, Drawing, Pattern, is_finite, label
from minesql.language.statement import Kind

Spec = dict[str, Any]
INK = "#1f2933"
BLUE = "#2563a8"
ORANGE = "#d9691e"
GREY = "#9aa5b1"
STRENGTHS = ("lift", "confidence", "support", "n")
_LOW_IF_NEGATIVE = ("lift", "leverage", "kulczynski")  # so the darkest is still the strongest
_SCALE = [[0, "#a8d5d0"], [0.35, "#41a5b5"], [0.7, "#2563a8"], [1, "#1b2461"]]
_SHORT_BAR = {"lenmode": "pixels", "len": 180, "y": 1, "yanchor": "top"}
_Z_95 = NormalDist().inv_cdf(0.975)
_ROW_HEIGHT = 24


def shading(drawing: Drawing, patterns: Sequence[Pattern], measure: str) -> Spec:
    """Marker colours. An infinite value takes the end of the scale, and NULL is grey."""
    values = [pattern[measure] for pattern in patterns]
    finite = [float(value) for value in values if is_finite(value)] or [0.0]
    low, high = min(finite), max(finite)
    return {
        "color": [GREY if not _is_ordered(value) else min(max(float(value), low), high) for value in values],
        "colorscale": _SCALE,
        "reversescale": drawing.kind == Kind.NEGATIVE_PATTERNS and measure in _LOW_IF_NEGATIVE,
        "colorbar": {"title": {"text": label(measure, 20)}, "thickness": 12, "outlinewidth": 0} | _SHORT_BAR,
        "showscale": bool(patterns),
    }


def sizes(patterns: Sequence[Pattern], measure: str, largest: int) -> list[float]:
    """Diameters that give each marker an area in proportion to the measure, but keep it visible."""
    values = [abs(float(pattern[measure])) if is_finite(pattern[measure]) else 0 for pattern in patterns]
    most = max(values, default=0) or 1
    return [max(6, largest * math.sqrt(value / most)) for value in values]


def points(drawing: Drawing, patterns: Sequence[Pattern], x: list[Any], y: list[Any], **rest: Any) -> Spec:
    hover = {"hovertext": [drawing.hover(pattern) for pattern in patterns], "hoverinfo": "text"}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, **hover, **rest}


def scatter(drawing: Drawing, x: str | None = None, y: str | None = None, color: str | None = None) -> Spec:
    is_negative = drawing.kind == Kind.NEGATIVE_PATTERNS
    x = drawing.measure(x, *(("expected",) if is_negative else ("support", "n")))
    y = drawing.measure(y, *(("n",) if is_negative else ("confidence", "lift")))
    color = drawing.measure(color, *STRENGTHS)
    patterns = drawing.patterns([x, y])
    # The highest are drawn last, so that nothing hides them.
    patterns.sort(key=lambda pattern: pattern[color] if _is_ordered(pattern[color]) else -math.inf)
    marker = shading(drawing, patterns, color) | {
        "size": 9,
        "opacity": 0.9,
        "line": {"color": "white", "width": 0.5},
    }
    only = f"whose {label(x)} and {label(y)} are finite" if len(patterns) < drawing.top else ""
    return {
        "data": [points(drawing, patterns, _numbers(patterns, x), _numbers(patterns, y), marker=marker)],
        "layout": {
            "title": drawing.heading(len(patterns), "Point at a dot to see its items.", only),
            "xaxis": _axis(x),
            "yaxis": _axis(y),
            "height": 500,
        },
    }


def matrix(drawing: Drawing, color: str | None = None, size: str | None = None) -> Spec:
    color = drawing.measure(color, *STRENGTHS)
    size = drawing.measure(size, "expected", "support", "n", color)
    patterns = drawing.patterns()
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    x = [columns.setdefault(drawing.side(pattern["consequent"]), len(columns)) for pattern in patterns]
    antecedents = [drawing.partition(pattern) + drawing.side(pattern["antecedent"]) for pattern in patterns]
    # Rows follow their first consequent, which gathers related rules along the diagonal.
    for _, antecedent in sorted(zip(x, antecedents, strict=True), key=lambda pair: pair[0]):
        rows.setdefault(antecedent, len(rows))
    marker = shading(drawing, patterns, color) | {
        "size": sizes(patterns, size, 20),
        "symbol": "square",
        "opacity": 1,
    }
    across = _named_axis(list(columns), 30) | {"range": [-0.7, len(columns) - 0.3], "tickangle": -40}
    return {
        "data": [points(drawing, patterns, x, [rows[name] for name in antecedents], marker=marker)],
        "layout": {
            "title": drawing.heading(len(patterns), f"A square's area shows {label(size)}."),
            "xaxis": across | {"title": {"text": "consequent"}},
            "yaxis": _named_axis(list(rows)) | {"title": {"text": "antecedent"}},
            "height": _height(len(rows)) + 70,
        },
    }


def bars(drawing: Drawing, x: str | None = None) -> Spec:
    """For negative patterns, the count that was found lies over the one that was expected."""
    is_paired = drawing.kind == Kind.NEGATIVE_PATTERNS and x is None
    x = drawing.measure(x, *(("n",) if is_paired else ("confidence", "support", "n")))
    series = {drawing.measure("expected"): "#d5dbe1", x: BLUE} if is_paired else {x: BLUE}
    patterns = drawing.patterns(list(series))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": label(name),
            "x": _numbers(patterns, name),
            "y": list(range(len(patterns))),
            "marker": {"color": color},
            "width": 0.4 if is_paired and name == x else 0.8,
            "hovertext": [drawing.hover(pattern) for pattern in patterns],
            "hoverinfo": "text",
        }
        for name, color in series.items()
    ]
    subtitle = "How often the two sides meet, against what independence would give." if is_paired else ""
    only = f"whose {label(x)} is finite" if len(patterns) < drawing.top else ""
    return {
        "data": traces,
        "layout": _listing(drawing, patterns)
        | {
            "title": drawing.heading(len(patterns), subtitle, only),
            "xaxis": _axis("baskets" if is_paired else x) | {"rangemode": "tozero"},
            "barmode": "overlay",
            "showlegend": is_paired,
        },
    }


def intervals(drawing: Drawing) -> Spec:
    needed = ("difference", "stddev", "n", "stddev_rest", "n_rest")
    drawing.require(*needed)
    patterns = drawing.patterns(needed)
    differences = _numbers(patterns, "difference")
    spreads = zip(*(_numbers(patterns, name) for name in needed[1:]), strict=True)
    margins = [_Z_95 * math.hypot(own / n**0.5, rest / n_rest**0.5) for own, n, rest, n_rest in spreads]
    colors = [
        GREY if abs(difference) <= margin else BLUE if difference > 0 else ORANGE
        for difference, margin in zip(differences, margins, strict=True)
    ]
    trace = points(
        drawing,
        patterns,
        differences,
        list(range(len(patterns))),
        marker={"color": colors, "size": 10},
        error_x={"array": margins, "color": GREY, "thickness": 1.5, "width": 3},
    )
    subtitle = "95% normal intervals, not adjusted for the number of patterns."
    only = "that have an interval" if len(patterns) < drawing.top else ""
    zero = {"rangemode": "tozero", "zeroline": True, "zerolinecolor": INK, "zerolinewidth": 1}
    return {
        "data": [trace],
        "layout": _listing(drawing, patterns)
        | {
            "title": drawing.heading(len(patterns), subtitle, only),
            "xaxis": _axis("difference from the mean of the rest") | zero,
        },
    }


def _is_ordered(value: Any) -> bool:
    return value is not None and not math.isnan(value)


def _numbers(patterns: Sequence[Pattern], name: str) -> list[float]:
    return [float(pattern[name]) for pattern in patterns]


def _axis(name: str) -> Spec:
    shares = {"tickformat": "~%"} if name in ("support", "confidence") else {}
    return {"title": {"text": label(name)}, "zeroline": False, **shares}


def _named_axis(names: list[str], characters: int = LABEL_CHARACTERS) -> Spec:
    """Places are numbers, since Plotly would merge equal labels and read some as dates."""
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [label(name, characters) for name in names],
        "range": [len(names) - 0.3, -0.7],
        "zeroline": False,
        "ticklabelstandoff": 6,
    }


def _listing(drawing: Drawing, patterns: Sequence[Pattern]) -> Spec:
    names = [drawing.name(pattern, LABEL_CHARACTERS) for pattern in patterns]
    return {"yaxis": _named_axis(names), "height": _height(len(names))}


def _height(rows: int) -> int:
    return 160 + _ROW_HEIGHT * max(rows, 4)
