"""Reads CSV files, spreadsheets, JSON and Parquet as tables."""

import re

from minesql.engines.base import distinct_names
from minesql.engines.templates import quote_name
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, EngineError, StatementError
from minesql.files.column_types import FileColumn, FileTable
from minesql.files.layout import Layout, find_layout, reworded
from minesql.files.options import ReadOptions
from minesql.files.readings import all_readings, date_readings
from minesql.files.references import Reference, without_query
from minesql.files.text import FILES, Text, escaped, matching_files, working_copies
from minesql.files.usage import stars
from minesql.language.item_forms import Flags
from minesql.language.statement import Statement

_TOTAL = re.compile(r"(?i)((grand|overall) )?(totals?|sum|summe|gesamt|totaal|totale|合计|总计|合計):?")
_UNIT = re.compile(r"-+|[$€£¥%]|\(\D*\)|\[\D*\]")


def read_table(file: Reference, options: ReadOptions, work: Workspace, mined: Statement | None) -> FileTable:
    paths = matching_files(options.paths, work)
    format, path = file.format_of(paths[0]), options.shown
    if format != "sheet" and (options.sheet or options.range):
        raise StatementError(f"The sheet and range options are for spreadsheets, which {path} is not.")
    if format in ("json", "parquet"):
        return _read_records(list(map(escaped, paths)), options, work, is_json=format == "json")
    cells, layout = _load(paths, options, work, is_sheet=format == "sheet")
    rows = _body(cells, layout, list(map(without_query, paths)), work, mined)
    given = [*file.column_aliases, *options.names[len(file.column_aliases) :]]
    if len(given) > layout.width:
        raise DataError(f"{len(given)} names are given for the {layout.width} columns of {path}.")
    if not (any(layout.header) or given or options.header is not None):
        work.notice(
            f"The first row of {path} looks like data, so its columns are named column0, column1 and so on. "
            "If that row holds their names, give read_table the option header = true."
        )
    header = [*given, *layout.header[len(given) :]]
    readings = [] if options.all_varchar else all_readings(options, layout.delim)
    columns = [FileColumn(name, f"c{index}", readings) for index, name in enumerate(_names(header))]
    if any(layout.header) and not all(header):
        # An unnamed column is left out if it is empty or, under *, the row labels that pandas and R write.
        [(_, total, labels, *counts)] = work.need(FILES.counts(rows=rows, width=layout.width))
        idle = [n == 0 for n in counts]
        idle[0] |= bool(mined and stars(mined) and labels == total)
        written = " ".join((*mined.with_clauses, mined.text)).lower() if mined else ""
        columns = [one for at, one in enumerate(columns) if header[at] or not idle[at] or one.name in written]
    return FileTable(options, rows, columns + [FileColumn("filename", "filename")] * options.filename)


def _read_records(files: list[str], options: ReadOptions, work: Workspace, *, is_json: bool) -> FileTable:
    """These formats have types of their own, except that JSON has no dates."""
    if options._replace(filename=False, dateformat=None, by_value=()) != ReadOptions(options.paths):
        raise StatementError(f"Those options are for text and spreadsheets, which {options.shown} is not.")
    rows: Relation = FILES.parquet(files=files, filename=options.filename)
    if is_json and (rows := work.table(FILES.json(files=files, filename=options.filename))).is_empty:
        raise DataError(f"{options.shown} is empty.")
    readings = {"VARCHAR": date_readings(options) if is_json else []}
    columns = [
        FileColumn(column.name, quote_name(column.name, work.dialect), readings.get(column.type.sql))
        for column in work.columns(rows)
    ]
    return FileTable(options, rows, columns)


def _load(paths: list[str], options: ReadOptions, work: Workspace, *, is_sheet: bool) -> tuple[Table, Layout]:
    """Every cell as text, in the order of the first file's columns."""
    files: dict[tuple[Layout, tuple[int, ...]], list[int]] = {}  # by their layout and order of columns
    wanted: list[str] = []
    with working_copies() as copies:
        for number, path in enumerate(paths):
            text = Text(path, options, work, is_sheet=is_sheet)
            layout, skipped_lines = find_layout(text, options, work)
            names = [name.lower() for name in _names(list(layout.header))]
            if set(names) != set(wanted := wanted or names):
                raise DataError(f"{text.path} and {paths[0]} have different columns. Read each alone.")
            copies.add(text.chunks(skipped_lines))
            files.setdefault((layout, tuple(map(names.index, wanted))), []).append(number)
        try:
            cells = work.table(FILES.cells(copies=copies, files=files, nulls=["", *options.nullstr]))
        except EngineError as failure:
            if not (copy := re.search(rf"{copies.folder.name}.(\d+)\.csv", str(failure))):
                raise
            raise reworded(str(failure), without_query(paths[int(copy[1])])) from None
    return cells, next(iter(files))[0]


def _body(
    cells: Table, layout: Layout, paths: list[str], work: Workspace, mined: Statement | None
) -> Relation:
    """Leaves out a row of units at the head, a row of totals at the foot, and blank rows."""
    ends, margins = work.need(FILES.margins(cells=cells, width=layout.width)), []
    if not ends:
        work.notice(f"{paths[0]} has a header and no rows.")
    gap = None  # a column that Excel leaves empty in the subtotals above its Grand Total
    for rowid, is_first, file, *row in ends if any(layout.header) else ():
        label, *rest = filled = list(filter(None, row))
        is_units = not (row[0] or "").strip("-") and all(map(_UNIT.fullmatch, filled))
        is_total = row[1:] and _TOTAL.fullmatch(label) and not re.search(r"[^\W\d]", "".join(rest))
        if is_units if is_first else is_total:
            what = "units below the header" if is_first else "totals at the foot"
            work.notice(f"Left out the row of {what} of {paths[file]}: {', '.join(filled)}.")
            margins.append(rowid)
            gap = row.index(None) if row[0] == "Grand Total" and None in row else gap
    keeps_empty = False  # but where false is written as an empty cell, a row of those is a basket
    if mined and not mined.group_by and any(isinstance(form, Flags) for form in mined.items):
        [(total, filled_rows, _, *counts)] = work.need(FILES.counts(rows=cells, width=layout.width))
        if keeps_empty := (empty := total - filled_rows) and any(0 < n < filled_rows for n in counts):
            work.notice(
                f"{paths[0]} leaves cells empty for false, so its {empty:,} rows with no value count as "
                "empty baskets. If they are blank lines, delete them, or leave them out with WHERE."
            )
    return FILES.body(cells=cells, width=layout.width, paths=paths, margins=margins, gap=gap, all=keeps_empty)


def _names(header: list[str]) -> list[str]:
    return distinct_names([cell or f"column{index}" for index, cell in enumerate(header)])
