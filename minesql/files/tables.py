"""Reads CSV files, spreadsheets and JSON as tables."""

import glob
import re
from dataclasses import dataclass, replace
from typing import Any

from minesql.engines.base import distinct_names
from minesql.engines.templates import quote_name
from minesql.engines.workspace import Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.files.column_types import TextColumn, Typing
from minesql.files.layout import Layout, find_layout
from minesql.files.options import ReadOptions
from minesql.files.readings import INTEGER, all_readings, date_readings
from minesql.files.references import Format, Reference
from minesql.files.scanning import errors_explained, scratch_folder
from minesql.files.text import Text, matching_files
from minesql.files.usage import Usage

_TOTAL = re.compile(r"(?i)((grand|overall) )?(totals?|sum|summe|gesamt|totaal|totale|合计|总计|合計):?")


@dataclass(frozen=True)
class FileTable:
    rows: str
    columns: list[TextColumn]

    def relation(self, work: Workspace) -> str:
        return work.subquery("files/typed", rows=self.rows, columns=self.columns)


def read_table(reference: Reference, options: ReadOptions, usage: Usage, work: Workspace) -> FileTable | str:
    files = matching_files(options.paths, work)
    format = reference.format_of(files[0])
    if format != Format.SHEET and (options.sheet or options.range):
        raise StatementError(f"The sheet and range options are for spreadsheets, which {files[0]} is not.")
    if format in (Format.CSV, Format.SHEET):
        return _read_text(files, reference, options, usage, work)
    allowed = ReadOptions(options.paths, filename=options.filename, dateformat=options.dateformat)
    if options != allowed:
        raise StatementError(f"Those options are for text files and spreadsheets, which {files[0]} is not.")
    values: dict[str, Any] = {"files": [glob.escape(file) for file in files], "filename": options.filename}
    if format == Format.PARQUET:
        return work.subquery("files/parquet", **values)
    return _read_json(work.table("files/json", **values), files[0], reference, options, usage, work)


def _read_json(
    rows: Table, path: str, reference: Reference, options: ReadOptions, usage: Usage, work: Workspace
) -> FileTable:
    if rows.is_empty:
        raise DataError(f"{path} is empty.")
    found = work.columns(rows)
    names = [*reference.column_aliases, *(column.name for column in found[len(reference.column_aliases) :])]
    columns = [
        TextColumn(name, quote_name(old.name, "duckdb")) for name, old in zip(names, found, strict=False)
    ]
    # A column of mixed values is JSON, and stays so.
    texts = [column for column, old in zip(columns, found, strict=True) if old.type.sql == "VARCHAR"]
    Typing(path, rows, date_readings(options), usage, work).apply(texts)
    return FileTable(str(rows), columns)


def keep_joins_exact(tables: list[FileTable]) -> None:
    """If a column is text in one file and an integer in another, a join would match 007 with 7."""
    columns = [column for table in tables for column in table.columns]
    texts = {column.name.lower() for column in columns if column.reading is None}
    for column in columns:
        if column.reading is INTEGER and column.name.lower() in texts:
            column.reading = None


def _read_text(
    files: list[str], reference: Reference, options: ReadOptions, usage: Usage, work: Workspace
) -> FileTable:
    is_sheet = reference.format_of(files[0]) == Format.SHEET
    rows, layout = _load(files, options, work, is_sheet=is_sheet, keeps_empty=usage.flags_each_row)
    path = files[0] if len(files) == 1 else ", ".join(options.paths)
    if rows.is_empty:
        work.notice(f"{path} has a header and no rows.")
    if usage.flags_each_row:
        rows = _with_empty_baskets(rows, layout.width, path, work)
    given = [*reference.column_aliases, *options.names[len(reference.column_aliases) :]]
    if len(given) > layout.width:
        raise DataError(f"{len(given)} names are given for the {layout.width} columns of {path}.")
    if not (layout.header or given or options.header is False):
        work.notice(
            f"The first row of {path} looks like data, so its columns are named column0, column1 and so on. "
            "If that row holds their names, give read_table the option header = true."
        )
    header = [*given, *(layout.header or [""] * layout.width)[len(given) :]]
    columns = [TextColumn(name, f"c{index}") for index, name in enumerate(_distinct_names(header))]
    kept = _without_margins(rows, columns, path, work) if layout.header else str(rows)
    if layout.header:
        unnamed = [column for column, name in zip(columns, header, strict=True) if not name]
        idle = _idle_columns(
            kept, [column for column in unnamed if not usage.mentions(column.name)], usage, work
        )
        columns = [column for column in columns if column not in idle] or columns
    if not options.all_varchar:
        readings = all_readings(options, may_have_decimal_commas=layout.delim == ";")
        Typing(path, kept, readings, usage, work).apply(columns)
    return FileTable(kept, columns + [TextColumn("filename", "filename")] * options.filename)


def _load(
    files: list[str], options: ReadOptions, work: Workspace, *, is_sheet: bool, keeps_empty: bool
) -> tuple[Table, Layout]:
    """Every cell as text, in the columns c0, c1 and so on."""
    originals: dict[str, str] = {}
    layouts: dict[Layout, list[str]] = {}
    longest_line = 0
    with scratch_folder() as folder:
        for path in files:
            text = Text(path, options, work, is_sheet=is_sheet)
            layout = find_layout(text, options)
            if layout.has_title:
                work.notice(f"Left out the title above the table in {path}. The skip option overrides that.")
            copy = text.copy_to(folder, layout.skipped_lines)
            originals[copy], longest_line = path, max(longest_line, text.longest_line)
            layouts.setdefault(replace(layout, skipped_lines=0, has_title=False), []).append(copy)
        first = next(iter(layouts))
        parts = []
        for layout, copies in layouts.items():
            if (order := _column_order(first, layout)) is None:
                raise DataError(
                    f"{originals[copies[0]]} and {files[0]} have different columns. Read each alone."
                )
            parts.append((layout, copies, order))
        with errors_explained(originals):
            rows = work.table(
                "files/cells",
                parts=parts,
                originals=originals,
                options=options,
                longest_line=longest_line,
                keeps_empty=keeps_empty,
            )
    return rows, first


def _with_empty_baskets(rows: Table, width: int, path: str, work: Workspace) -> Table:
    """Where false is written as an empty cell, a row of those is a basket. Elsewhere it is a blank line."""
    [(empty, filled_in_places)] = work.fetch("files/empty_rows", rows=rows, width=width)
    if empty and filled_in_places:
        work.notice(
            f"{path} leaves cells empty for false, so its {empty:,} rows with no value count as empty "
            "baskets. If they are blank lines, delete them, or leave them out with WHERE."
        )
    elif empty:
        return work.table("files/filled_rows", rows=rows, width=width)
    return rows


def _column_order(wanted: Layout, found: Layout) -> list[int] | None:
    """Where `found` has each column of `wanted`, if they have the same ones."""
    names, others = (
        [name.lower() for name in _distinct_names(list(layout.header or [""] * layout.width))]
        for layout in (wanted, found)
    )
    return [others.index(name) for name in names] if set(names) == set(others) else None


def _distinct_names(header: list[str]) -> list[str]:
    return distinct_names([cell or f"column{index}" for index, cell in enumerate(header)])


def _without_margins(rows: Table, columns: list[TextColumn], path: str, work: Workspace) -> str:
    """Leaves out a row of totals at the foot of the table and a row of units at its head."""
    ends = []
    for number, *cells in work.fetch("files/margins", rows=rows, width=len(columns)):
        filled = [cell for cell in cells if cell is not None]
        if not filled:
            continue
        is_total = number > 0 and cells[0] == filled[0] and _TOTAL.fullmatch(filled[0]) and None in cells
        if is_total and not any(re.search(r"[^\W\d]", cell) for cell in filled[1:]):
            what = "the row of totals at the foot"
        elif (
            number == 0
            and all(re.fullmatch(r"-|\(\D*\)|\[\D*\]", cell) for cell in filled)
            and cells[0] is None
        ):
            what = "the row of units below the header"
        else:
            continue
        work.notice(f"Left out {what} of {path}: {', '.join(filled)}.")
        ends.append("max" if number else "min")
    return work.subquery("files/without_margins", rows=rows, ends=ends) if ends else str(rows)


def _idle_columns(rows: str, unnamed: list[TextColumn], usage: Usage, work: Workspace) -> list[TextColumn]:
    """The empty ones, and under * the row labels that pandas and R write first, which are no attribute."""
    if not unnamed:
        return []
    [(total, *counts)] = work.fetch("files/distinct_values", rows=rows, columns=unnamed)
    return [
        column
        for column, count in zip(unnamed, counts, strict=True)
        if count == 0 or (usage.has_star and column.stored_as == "c0" and count == total)
    ]
