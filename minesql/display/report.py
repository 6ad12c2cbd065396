"""A result as one page that needs no network: pictures, the statement and a searchable table."""

from __future__ import annotations

import json
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from minesql.display.cells import harmless_lines, readable_columns
from minesql.display.drawing import NothingToDrawError, kind_of
from minesql.display.plots import STYLES, plot, require_plot_extra
from minesql.errors import Error, Notice, counted

if TYPE_CHECKING:
    from minesql.result import Result

MAX_ROWS = 100_000  # a browser still searches as many while you type


def write_report(result: Result, path: str | os.PathLike[str]) -> None:
    require_plot_extra()
    from plotly.offline import get_plotlyjs

    kind = kind_of(result)
    notices = list(result.notices)
    figures: dict[str, Any] = {}
    for style in STYLES[kind] if kind and len(result) else ():
        try:
            figures[style] = json.loads(plot(result, style).to_json())
        except NothingToDrawError as failure:
            notices.append(f"The {style} picture is left out. {failure}")
    rows = result.head(MAX_ROWS)
    if len(rows) < len(result):
        notices.append(
            f"The report's table holds the first {len(rows):,} of {len(result):,} rows. "
            "For all of them, write CSV or Parquet."
        )
        warnings.warn(notices[-1], Notice, stacklevel=2)

    environment = Environment(
        loader=PackageLoader("minesql.display", "."), autoescape=True, undefined=StrictUndefined
    )
    page = environment.get_template("report.html").render(
        title=counted(len(result), kind.lower().removesuffix("s") if kind else "row"),
        statement=harmless_lines(result.statement),
        explanation=harmless_lines(result.explanation or ""),
        notices=[harmless_lines(notice) for notice in notices],
        styles=list(figures),
        content={
            "figures": figures,
            "columns": [column._asdict() for column in readable_columns(result.columns, rows)],
        },
        plotly=get_plotlyjs() if figures else "",
    )
    try:
        Path(path).write_text(page, encoding="utf-8")
    except OSError as failure:
        raise Error(f"Can't write {path}: {failure.strerror}.") from failure
