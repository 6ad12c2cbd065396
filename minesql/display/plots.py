"""Results as Plotly figures."""

from importlib.util import find_spec
from typing import Any

from minesql.display import charts, graphs
from minesql.display.drawing import Drawing
from minesql.display.pictures import COLORS, NothingToDrawError, choose, styles
from minesql.display.source import Outline, Source
from minesql.errors import Error, suggestion

_MOST = 100_000
_DRAW = {
    "scatter": charts.scatter,
    "matrix": charts.matrix,
    "bars": charts.bars,
    "comparison": charts.bars,
    "intervals": charts.intervals,
    "network": graphs.network,
    "flow": graphs.flow,
}
_LOOK = {
    "template": "plotly_white",
    "font": {"family": "system-ui, sans-serif", "size": 13, "color": COLORS["ink"]},
    "title": {"x": 0, "xref": "container", "pad": {"l": 20}, "subtitle": {"font": {"color": "#616e7c"}}},
    "margin": {"l": 20, "r": 20, "t": 90, "b": 20},
    "hoverlabel": {"align": "left", "bgcolor": "white", "font": {"color": COLORS["ink"]}},
    "modebar": {"remove": ["sendChartToCloud", "lasso", "select"]},
    "showlegend": False,
}


def require_plot_extra() -> None:
    if not (find_spec("plotly") and find_spec("itables")):
        raise Error('Pictures need Plotly and ITables. In minesql\'s folder, run: pip install ".[plot]"')


def plot(
    result: Source,
    style: str | None = None,
    *,
    top: int | None = None,
    title: str | None = None,
    **options: Any,
) -> Any:
    """Draws the first `top` patterns. The options name the measures to show."""
    require_plot_extra()
    from plotly.graph_objects import Figure

    outline = Outline(result)
    known = styles(outline)
    if not known:
        raise NothingToDrawError(
            "There are no patterns to draw. A picture needs rows with the columns that MINE gives, such as "
            "items, elements, or antecedent and consequent."
        )
    style = known[0] if style is None else style
    if style not in known:
        raise Error(f"The styles for {outline.kind} are {', '.join(known)}.{suggestion(str(style), known)}")
    if top is not None and not (type(top) is int and 1 <= top <= _MOST):
        raise Error(f"top is how many patterns to draw: a whole number from 1 to {_MOST:,}.")
    picture = choose(outline, style, **{name: column for name, column in options.items() if column})
    spec = _DRAW[style](Drawing(outline, picture, top or picture.top, title and str(title)))
    return Figure(spec["data"], _LOOK).update_layout(spec["layout"])
