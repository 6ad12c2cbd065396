"""Works out from its first lines how a text file is laid out.

DuckDB's own sniffer gets past an irregular file by dropping rows or by seeing a single column.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from minesql.engines.workspace import Workspace
from minesql.errors import DataError, EngineError, StatementError
from minesql.files.options import ReadOptions
from minesql.files.text import Text

DELIMITERS = ("\t", ";", ",", "|")  # a tie goes to the first
_SAMPLED_ROWS = 300
_MOST_TITLE_ROWS = 50
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d.,:/ T-]*|true|false", re.IGNORECASE)
Record = tuple[list[str], int]  # the cells, and the number of their last line


class MalformedFileError(DataError, EngineError):
    """Also an EngineError, since DuckDB's failure aborts an open transaction and that must be reported."""

    first_row: Sequence[str] = ()  # given if the file is ragged from the start
    is_tabular = False  # it has a clear header, or few rows are ragged


class Layout(NamedTuple):
    delim: str
    quote: str
    width: int
    header: tuple[str, ...]  # a cell for each column; all are empty if there is none


def find_layout(text: Text, options: ReadOptions, work: Workspace) -> tuple[Layout, int]:
    """The layout, and how many lines stand above the first row of data."""
    quote = find_quote(text, options)
    readings = {delim: _sample(text, options, delim, quote) for delim in possible_delimiters(text, options)}
    delim = max(readings, key=lambda delim: _usual_width(readings[delim])[1])
    if not (records := readings[delim]):
        raise DataError(f"{text.path} is empty.")
    width, regular_rows = _usual_width(records)
    if options.delim is None and regular_rows * 20 < len(records):  # a single column, with a stray symbol
        delim, records, width = ",", readings[","], 1
    rows, lines = [cells for cells, _ in records], [line for _, line in records]
    first = _title_rows(rows, lines, width) if options.skip is None and not options.range else 0
    if first:
        work.notice(f"Left out the title above the table in {text.path}. The skip option overrides that.")
    if (has_header := options.header) is None:
        has_header = _is_header(rows[first], rows[first + 1 :], surely=bool(options.names))
    reach = max(index + 1 for row in rows for index, cell in enumerate(row) if cell)
    for cells, line in records[first:]:
        is_header = has_header and line == lines[first]
        if any(cells[width:]) or (len(cells) < width and not (is_header and len(cells) >= reach)):
            ragged = _ragged(text.path, line, width, len(cells))
            is_headed = len(rows[0]) == width and _is_header(rows[0], rows[1:], surely=True)
            ragged.first_row, ragged.is_tabular = rows[0], is_headed or regular_rows > 0.9 * len(rows)
            raise ragged
    start = first + has_header
    header = tuple((rows[first] * has_header + [""] * width)[:width])
    return Layout(delim, quote, width, header), lines[start - 1] if start else options.skip or 0


def reworded(message: str, path: str) -> MalformedFileError:
    """An error of DuckDB's reader, which names the working copy and advises dropping rows."""
    line = int(found[1]) if (found := re.search(r"Error on Line: (\d+)", message)) else None
    if line and (counts := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message)):
        return _ragged(path, line, int(counts[1]), int(counts[2]))
    if line and "unterminated quote" in message:
        return unclosed_quote(path, line)
    return MalformedFileError(f"Can't read {path}: {message.partition('Possible')[0].strip()}")


def _ragged(path: str, line: int, expected: int, found: int) -> MalformedFileError:
    return MalformedFileError(
        f"{path} isn't a regular table: line {line:,} has {'more' if found > expected else 'fewer'} than the "
        f"{expected} fields of other lines. If each line is a basket, use read_baskets('{path}'). Otherwise "
        "mend that line, or give read_table the delim, quote or skip option."
    )


def unclosed_quote(path: str, line: int) -> MalformedFileError:
    return MalformedFileError(
        f"Line {line:,} of {path} has a quote that isn't closed at the end of its field. Mend that line, or "
        "give the option quote = '' if quotes are part of the text."
    )


def possible_delimiters(text: Text, options: ReadOptions) -> tuple[str, ...]:
    return (",",) if text.is_sheet else (options.delim,) if options.delim else DELIMITERS


def find_quote(text: Text, options: ReadOptions) -> str:
    if options.quote is not None and not text.is_sheet:
        if options.quote in possible_delimiters(text, options):
            raise StatementError("The quote can't also be the delimiter.")
        return options.quote
    if options.delim == '"':
        return ""
    opened = len(re.findall(r"(?m)(?:^|[,;\t|]) *'", text.head))
    closed = len(re.findall(r"(?m)(?:^|[,;\t|]) *'(?:[^'\n]|'')*'(?= *(?:[,;\t|]|$))", text.head))
    return "'" if opened == closed > 0 and '"' not in text.head else '"'


def csv_reader(lines: Iterable[str], delim: str, quote: str, *, strict: bool = False) -> Any:
    pads = delim != " "
    return csv.reader(lines, delimiter=delim, quotechar=quote or None, skipinitialspace=pads, strict=strict)


def _sample(text: Text, options: ReadOptions, delim: str, quote: str) -> list[Record]:
    """The first records that aren't blank."""
    skip = options.skip or 0
    reader = csv_reader(islice(io.StringIO(text.head), skip, skip + _SAMPLED_ROWS * 3), delim, quote)
    records: list[Record] = []
    with suppress(csv.Error):  # a field beyond the csv module's limit: the records before it must do
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                records.append((cells, skip + reader.line_num))
    return records[:_SAMPLED_ROWS]


def _usual_width(records: list[Record]) -> tuple[int, int]:
    """The commonest number of fields above one, and how many records have it."""
    widths = Counter(len(cells) for cells, _ in records if len(cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _title_rows(rows: list[list[str]], lines: list[int], width: int) -> int:
    """How many rows stand above the first one that could name the columns."""
    used = {index for row in rows if len(row) == width for index, cell in enumerate(row) if cell}
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        filled = {index for index, cell in enumerate(row) if cell}
        is_full = filled >= used - {0} or len(filled) > max(2, len(used) // 2)
        if is_full and max(filled) < width and len(row) > max(used, default=0):
            # Sparse rows may be data too, so it takes a clear header or a clear title to leave them out.
            above, below = rows[:number], rows[number + 1 :]
            if not above or _is_header(row, below, surely=True):
                return number
            is_set_apart = lines[number] > lines[number - 1] + 1
            is_title = is_set_apart or all(sum(map(bool, cells)) == 1 for cells in above)
            return number if is_title and _is_header(row, below, surely=False) else 0
    return 0


def _is_header(top: list[str], rows: list[list[str]], *, surely: bool) -> bool:
    """A word above numbers marks a header. Failing that, cells like those below them mark a row of data."""
    numbers = repeats = 0
    for index, cell in enumerate(top):
        below = [row[index] for row in rows if row != top and row[index : index + 1] not in ([], [""])]
        are_numbers = 2 * sum(bool(_NUMBER_OR_DATE.fullmatch(value)) for value in below) > len(below)
        if are_numbers and _is_word(cell, below):
            return True
        numbers += bool(cell) and are_numbers
        repeats += cell in below
    return not (surely or numbers or 2 * repeats > sum(map(bool, top)))


def _is_word(cell: str, numbers: list[str]) -> bool:
    """The name item1 above 17 is one. The invoice C536379 above 536380 is not."""
    is_code = sum(map(str.isdigit, cell)) >= max(3, min(map(len, numbers)))
    return bool(cell) and not (is_code or cell in numbers or _NUMBER_OR_DATE.fullmatch(cell))
