"""Results as Plotly figures."""

from __future__ import annotations

import inspect
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from minesql.display import charts
from minesql.display.drawing import Drawing, NothingToDrawError, kind_of
from minesql.errors import Error, suggestion
from minesql.language.statement import Kind

if TYPE_CHECKING:
    from minesql.result import Result

# The first style of each kind is its default.
STYLES = {
    Kind.ITEMSETS: ("bars", "network"),
    Kind.RULES: ("scatter", "network", "matrix", "bars"),
    Kind.NEGATIVE_PATTERNS: ("bars", "matrix", "scatter"),
    Kind.DEVIATIONS: ("intervals",),
    Kind.SEQUENCES: ("flow", "bars"),
    Kind.SEQUENTIAL_RULES: ("flow", "scatter", "matrix", "bars"),
}
_USUAL_TOP = {"scatter": 2000, "matrix": 40, "network": 30, "bars": 20, "flow": 25, "intervals": 25}
_MOST = 100_000
_LOOK = {
    "template": "plotly_white",
    "font": {"family": "system-ui, sans-serif", "size": 13, "color": charts.INK},
    "title": {"x": 0, "xref": "container", "pad": {"l": 20}, "subtitle": {"font": {"color": "#616e7c"}}},
    "margin": {"l": 20, "r": 20, "t": 90, "b": 20},
    "hoverlabel": {"align": "left", "bgcolor": "white", "font": {"color": charts.INK}},
    "modebar": {"remove": ["sendChartToCloud", "lasso", "select"]},
    "showlegend": False,
}


def require_plot_extra() -> None:
    if not (find_spec("plotly") and find_spec("networkx")):
        raise Error('Pictures need Plotly and NetworkX. In minesql\'s folder, run: pip install ".[plot]"')


def plot(
    result: Result,
    style: str | None = None,
    *,
    top: int | None = None,
    title: str | None = None,
    **options: Any,
) -> Any:
    """Draws the first `top` patterns, in the result's own order. The options name the measures to show."""
    require_plot_extra()
    from plotly.graph_objects import Figure

    from minesql.display import graphs

    kind = kind_of(result)
    if kind is None:
        raise NothingToDrawError(
            "There are no patterns to draw. A picture needs rows with the columns that MINE gives, such as "
            "items, elements, or antecedent and consequent."
        )
    styles = STYLES[kind]
    style = styles[0] if style is None else style
    if style not in styles:
        raise Error(f"The styles for {kind} are {', '.join(styles)}.{suggestion(str(style), styles)}")
    if top is not None and not (type(top) is int and 1 <= top <= _MOST):
        raise Error(f"top is how many patterns to draw: a whole number from 1 to {_MOST:,}.")
    draw = getattr(graphs if style in ("network", "flow") else charts, style)
    known = ["top", "title", *list(inspect.signature(draw).parameters)[1:]]
    for name in options.keys() - known:
        raise Error(f"The options of {style} are {', '.join(known)}, not {name}.{suggestion(name, known)}")

    spec = draw(Drawing(result, kind, top or _USUAL_TOP[style], title and str(title)), **options)
    return Figure(spec["data"], _LOOK).update_layout(spec["layout"])
