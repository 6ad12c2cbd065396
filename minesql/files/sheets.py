"""Writes a spreadsheet's cells as CSV, so that they are read like any other table."""

import io
import re
from functools import reduce

from minesql.engines.workspace import Workspace
from minesql.errors import DataError, StatementError
from minesql.files.options import ReadOptions

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})?:\$?([A-Z]{1,3})\$?([1-9]\d{0,6})?")


def sheet_as_csv(workbook: bytes, path: str, options: ReadOptions, work: Workspace) -> io.BytesIO:
    import fastexcel
    import pyarrow.csv

    try:
        book = fastexcel.read_excel(workbook)
        names = book.sheet_names
        if options.sheet is not None and options.sheet not in names:
            raise DataError(f"{path} has no sheet {options.sheet}. It has {', '.join(names)}.")
        sheet = book.load_sheet(options.sheet or 0, header_row=None, skip_rows=0, dtypes="string")
        cells = sheet.to_arrow()
    except fastexcel.FastExcelError as failure:
        raise DataError(f"Can't read {path} as a spreadsheet: {str(failure).splitlines()[0]}") from None
    if options.sheet is None and len(names) > 1:
        work.notice(f"Read the sheet {sheet.name} of {path}. The sheet option picks from {', '.join(names)}.")
    numbers = [column.absolute_index + 1 for column in sheet.selected_columns]
    columns = dict(zip(numbers, cells.columns, strict=True))
    used = [number for number, column in columns.items() if column.null_count < len(column)]
    if options.range is None and used and len(used) <= used[-1] - used[0]:
        raise DataError(
            f"The sheet in {path} holds several blocks of cells, with an empty column between them. "
            f"Give the table's range, header included, as in read_table('{path}', range = 'B4:F200')."
        )
    across, down = _parse_range("A:ZZZ" if options.range is None else options.range)
    table = pyarrow.table({str(at): column[down] for at, column in columns.items() if at in across})
    pyarrow.csv.write_csv(table, text := io.BytesIO(), pyarrow.csv.WriteOptions(include_header=False))
    return io.BytesIO(text.getvalue())


def _parse_range(cells: str) -> tuple[range, slice]:
    """The numbers of the columns, from 1, and the rows."""
    if found := _RANGE.fullmatch(cells.upper()):
        left, right = (reduce(lambda n, letter: 26 * n + ord(letter) - 64, found[i], 0) for i in (1, 3))
        return range(left, right + 1), slice(int(found[2] or 1) - 1, int(found[4]) if found[4] else None)
    raise StatementError(f"{cells} is no range of cells. Write it as 'B4:F200', 'B4:F' or 'B:F'.")
