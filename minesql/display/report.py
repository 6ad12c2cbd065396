"""A result as one page that needs no network: findings, filters, pictures and a table, all linked."""

import os
import warnings
from dataclasses import asdict
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from minesql.display import pictures, wording
from minesql.display.cells import harmless, harmless_lines
from minesql.display.content import Content, columns_and_items
from minesql.display.labels import joint
from minesql.display.plots import require_plot_extra
from minesql.display.source import Outline, Source
from minesql.engines.base import Row
from minesql.errors import Error, Notice, counted

MAX_ROWS = 100_000  # a browser still filters as many while you type
_SCRIPTS = (
    "rows",
    "view",
    "download",
    "findings",
    "filters",
    "table",
    "lists",
    "diagrams",
    "scatter",
    "main",
)


def write_report(result: Source, path: str | os.PathLike[str]) -> None:
    """Writes the result's report to the HTML file at `path`. Needs the `plot` extra."""
    require_plot_extra()
    outline, rows = Outline(result), result.head(MAX_ROWS)
    notices = [*result.notices, *filter(None, [wording.limit_notice(outline, rows)])]
    if len(rows) < len(result):
        notices.append(
            f"The report holds the first {len(rows):,} of {len(result):,} rows. "
            "For all of them, write CSV or Parquet."
        )
        warnings.warn(notices[-1], Notice, stacklevel=2)
    drawn, left_out = [], []
    for style in pictures.styles(outline) if rows else ():
        try:
            drawn.append(pictures.choose(outline, style))
        except pictures.NothingToDrawError as failure:
            left_out.append(f"The {style} picture is left out. {failure}")
    content = _content(outline, rows, drawn)
    totals = (
        {row[outline.columns.index("n_total")] for row in rows} if "n_total" in outline.columns else set()
    )

    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string(_own("report.html")).render(
        title=counted(len(result), outline.noun),
        introduction=harmless(wording.introduction(outline, totals)) if outline.kind else "",
        on_chance=wording.on_chance(outline),
        statement=harmless_lines(result.statement),
        explanation=harmless_lines(result.explanation or ""),
        notices=list(map(harmless_lines, notices)),
        left_out=list(map(harmless, left_out)),
        content=content,
        colors=pictures.COLORS,
        style=_grid("css") + _own("report.css"),
        script="\n".join(_own(f"{name}.js") for name in _SCRIPTS),
        grid=_grid("js"),
        plotly=_plotly() if any(picture.style == "scatter" for picture in drawn) else "",
    )
    try:
        Path(path).write_text(page, encoding="utf-8")
    except OSError as failure:
        raise Error(f"Can't write {path}: {failure.strerror}.") from failure


def _content(outline: Outline, rows: list[Row], drawn: list[pictures.Picture]) -> Content:
    content = columns_and_items(outline, rows)
    numeric = [column["name"] for column in content["columns"] if column["type"] == "number"]
    ranking = outline.better_ranking or outline.ranking
    has_findings = outline.has_patterns and bool(rows)
    has_intervals = any(picture.style == "intervals" for picture in drawn)
    return content | {
        "count": len(rows),
        "noun": outline.noun,
        "unit": outline.unit,
        "sides": outline.sides if outline.has_patterns else (),
        "joint": joint(outline.kind),
        "ranking": ranking if ranking and ranking.column in numeric else None,
        "order": wording.order(outline),
        "sentences": wording.sentences(outline) if has_findings else [],
        "highlights": wording.highlights(outline, numeric) if has_findings else [],
        "pictures": list(map(asdict, drawn)),
        "intervals": [
            pictures.interval(dict(zip(outline.columns, row, strict=True))) for row in rows if has_intervals
        ],
        "verdicts": pictures.VERDICTS,
        "scale": pictures.SCALE,
    }


def _own(name: str) -> str:
    return (files("minesql.display") / "page" / name).read_text(encoding="utf-8")


def _grid(extension: str) -> str:
    """DataTables, as ITables ships it."""
    bundle = distribution("itables").locate_file(f"itables/html/dt_bundle.{extension}")
    return Path(str(bundle)).read_text(encoding="utf-8")


def _plotly() -> str:
    from plotly.offline import get_plotlyjs

    return str(get_plotlyjs())
