"""minesql rules, itemsets and sequences: a first look at a file."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import minesql
from minesql.cli.commands import HELP, output_options
from minesql.cli.output import Output
from minesql.cli.progress import showing_progress
from minesql.cli.reporting import reporting_failures, tell
from minesql.cli.sources import LAYOUTS, Request, Source, find_source
from minesql.engines.templates import quote_text
from minesql.language.validation import MOST_DIVERSE

# What makes a pattern of each kind worth showing, and what ranks it.
KINDS = {"rules": ("lift > 1", "leverage"), "itemsets": ("size >= 2", "n"), "sequences": ("length >= 2", "n")}
# Sets are near-copies once they share two items of three. Sequences of the same items may differ in all else.
_DIVERSE = {False: "DIVERSE BY item_label OVERLAP 0.6", True: "DIVERSE"}
_COUNT = click.IntRange(min=1)


def shortcut(kind: str) -> click.Command:
    is_sequential = kind == "sequences"
    whose = "whose events they are" if is_sequential else "a basket"

    @click.command(
        context_settings=HELP,
        help=f"Chooses a MINE {kind.upper()} statement that suits FILE, prints it and runs it.\n\n"
        "FILE is CSV, Parquet, JSON or a spreadsheet. Columns that you don't name are recognised by their "
        "names, or asked for.",
    )
    @click.argument("file")
    @click.option("--basket", multiple=True, metavar="COLUMN", help=f"Identifies {whose}. May be repeated.")
    @click.option("--item", multiple=True, metavar="COLUMN", help="Holds the items. May be repeated.")
    @click.option(
        "--time", multiple=True, metavar="COLUMN", hidden=not is_sequential,
        help="Orders the events. Give it twice for a date and a time of day.",
    )  # fmt: skip
    @click.option(
        "--session-gap", metavar="GAP", hidden=not is_sequential,
        help="Starts a new sequence after a longer pause, such as '30 minutes' or, between numbers, 5.",
    )  # fmt: skip
    @click.option(
        "--consecutive", is_flag=True, hidden=not is_sequential, help="Finds paths that skip no step."
    )
    @click.option(
        "--value", metavar="COLUMN", help="Says what a row is worth. Patterns are then ranked by value."
    )
    @click.option(
        "--compare", metavar="CONDITION",
        help="Finds what differs where this SQL is true, such as \"year = 2026\", from where it is false.",
    )  # fmt: skip
    @click.option(
        "--layout",
        type=click.Choice(LAYOUTS),
        help="An item in each row, a basket or sequence on each line, or a true/false column for each item.",
    )
    @click.option("--top", type=_COUNT, default=20, show_default=True, help="How many patterns to show.")
    @click.option("--near-copies", is_flag=True, help="Show those of better patterns too.")
    @click.option("--min-count", type=_COUNT, help="The least n. By default it grows with the file.")
    @click.option(
        "--max-size",
        type=click.IntRange(min=2),
        default=3,
        show_default=True,
        help="The most items in a pattern.",
    )
    @click.option("--header/--no-header", default=None, help="Whether the first row names the columns.")
    @click.option("--delim", help="The character between fields.")
    @click.option("--encoding", help="Such as cp1252, gbk or utf-16. UTF-8 by default.")
    @click.option("--skip", type=click.IntRange(min=0), help="How many lines stand above the table.")
    @click.option("--dateformat", help="Such as %d/%m/%Y.")
    @click.option("--sheet", help="The name of a workbook's sheet.")
    @click.option("--range", help="The table's cells, such as B4:F200.")
    @output_options
    def command(
        file: str,
        basket: tuple[str, ...],
        item: tuple[str, ...],
        time: tuple[str, ...],
        session_gap: str | None,
        consecutive: bool,
        value: str | None,
        compare: str | None,
        layout: str | None,
        top: int,
        near_copies: bool,
        min_count: int | None,
        max_size: int,
        format: str | None,
        output: Path | None,
        **options: Any,
    ) -> None:
        with reporting_failures(), minesql.connect() as db:
            for name, given in {"time": time, "session-gap": session_gap, "consecutive": consecutive}.items():
                if given and not is_sequential:
                    raise click.UsageError(f"--{name} goes with minesql sequences.")
            destination = Output.chosen(format, output, inputs=[file])
            values = (value,) if value else ()
            request = Request(file, is_sequential, layout, basket, item, time, options, values, compare or "")
            source = _paced(
                replace(find_source(db, request), compare=request.compare), session_gap, consecutive
            )
            statement = _statement(
                kind, source, min_count or _floor(source.baskets), max_size, top, near_copies
            )
            if destination.is_for_reading:
                click.echo(f"{statement};\n")
            else:
                tell(f"{statement};")
            with showing_progress(db):
                result = db.sql(statement)
            destination.write(result)

    return command


def _paced(source: Source, session_gap: str | None, consecutive: bool) -> Source:
    if session_gap is not None:
        is_number = re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", session_gap)
        gap = session_gap if is_number else quote_text(session_gap, "duckdb")
        source = replace(source, keys=f"{source.keys}, SESSIONS({source.time}, {gap})")
    return replace(source, time=f"{source.time} CONSECUTIVE") if consecutive else source


def _floor(baskets: int) -> int:
    """Five baskets, or one in a thousand of many, or two of a handful."""
    return max(2, min(5, baskets // 10), baskets // 1000)


def _statement(kind: str, source: Source, least: int, max_size: int, top: int, near_copies: bool) -> str:
    condition, rank = KINDS[kind]
    having = f"HAVING n >= {least} AND size <= {max_size}"
    if not source.compare:  # where even one item is news
        having += f" AND {condition}"
    lines = [
        f"MINE {kind.upper()} OF {source.items}",
        f"FROM {source.table}",
        source.keys and f"GROUP BY {source.keys}",
        source.time and f"SEQUENCE BY {source.time}",
        source.value and f"VALUE {source.value}",
        source.compare and f"COMPARE {source.compare}",
        having,
        "RETURNING *, q_value" if source.compare else "RETURNING *, leverage" if kind == "rules" else "",
        "" if source.value or source.compare else f"ORDER BY {rank} DESC",
        "" if near_copies or top > MOST_DIVERSE else _DIVERSE[kind == "sequences"],
        f"LIMIT {top}",
    ]
    return "\n".join(filter(None, lines))
