"""Streams a result into an xlsx workbook."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain
from pathlib import Path

from minesql.display.labels import labelled
from minesql.display.source import Source
from minesql.engines.base import Row
from minesql.errors import DataError, Error

_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
_EXACT_IN_A_CELL = 10**15
_FIRST_YEAR = 1900


def write_workbook(result: Source, path: Path) -> None:
    import xlsxwriter

    if len(result) >= _SHEET_ROWS or len(result.columns) > _SHEET_COLUMNS:
        raise Error(f"{len(result):,} rows of {len(result.columns):,} columns don't fit a sheet. Write CSV.")
    names, for_people = labelled(result)
    settings = {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True}
    with xlsxwriter.Workbook(path, settings) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(names) - 1, 18)
        styles = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        for number, row in enumerate(chain([tuple(names)], map(for_people, _rows(result)))):
            for index, value in enumerate(row):
                if type(value) in formats and getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR:
                    sheet.write_datetime(number, index, value, formats[type(value)])
                elif value is None or _is_exact_number(value):
                    sheet.write(number, index, value)
                else:  # never a formula or a link
                    sheet.write_string(number, index, _as_text(value))


def _rows(result: Source) -> Iterator[Row]:
    for batch in result.batches():
        columns = []
        for name, column in zip(result.columns, batch.columns, strict=True):
            try:
                columns.append(column.to_pylist())
            except OverflowError:
                raise DataError(
                    f"{name} holds a time that no cell can, such as infinity. Cast it to text, or write CSV."
                ) from None
        yield from zip(*columns, strict=True)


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
