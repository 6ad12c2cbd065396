"""Streams a result into a data file."""

import json
import math
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain
from pathlib import Path

from minesql.connection import Connection
from minesql.engines.base import Engine
from minesql.engines.duckdb.engine import DuckDBEngine
from minesql.engines.templates import render
from minesql.errors import Error
from minesql.result import Result

_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
_EXACT_IN_A_CELL = 10**15


def export(result: Result, db: Connection, format: str, path: Path) -> None:
    """DuckDB writes the file, whichever engine holds the rows."""
    if db.engine.dialect == "duckdb" and result.table:
        _copy(db.engine, result.table, format, path)
        return
    import pyarrow

    batches = result.batches()
    first = next(batches, None)
    rows = (
        pyarrow.RecordBatchReader.from_batches(first.schema, chain([first], batches))
        if first
        else result.arrow()
    )
    with closing(DuckDBEngine.open(":memory:", read_only=False)) as engine:
        engine.register("result", rows)
        _copy(engine, "result", format, path)


def _copy(engine: Engine, table: str, format: str, path: Path) -> None:
    columns = engine.describe(f"SELECT * FROM {table}")
    with engine.in_order():
        engine.run(
            render("duckdb", "files/export", table=table, columns=columns, format=format, path=str(path))
        )


def write_workbook(result: Result, path: Path) -> None:
    import xlsxwriter

    if len(result) >= _SHEET_ROWS or len(result.columns) > _SHEET_COLUMNS:
        raise Error(f"{len(result):,} rows of {len(result.columns):,} columns don't fit a sheet. Write CSV.")
    settings = {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True}
    with xlsxwriter.Workbook(path, settings) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(result.columns) - 1, 18)
        styles = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        rows = (row for batch in result.batches() for row in zip(*batch.to_pydict().values(), strict=True))
        for number, row in enumerate(chain([tuple(result.columns)], rows)):
            for index, value in enumerate(row):
                if type(value) in formats:
                    sheet.write_datetime(number, index, value, formats[type(value)])
                elif value is None or _is_exact_number(value):
                    sheet.write(number, index, value)
                else:  # never a formula or a link
                    sheet.write_string(number, index, _as_text(value))


def _is_exact_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and -_EXACT_IN_A_CELL < value < _EXACT_IN_A_CELL


def _as_text(value: object) -> str:
    text = (
        json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
    )
    if len(text) > _CELL_CHARACTERS:
        raise Error(f"A value has {len(text):,} characters, more than a cell holds. Write CSV or Parquet.")
    return text
