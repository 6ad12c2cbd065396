"""Results as tables of plain text."""

import shutil
from collections.abc import Iterator
from itertools import zip_longest
from typing import TextIO

from minesql.display.cells import Column, harmless_lines, readable_columns, shortened
from minesql.display.labels import labelled
from minesql.display.source import Source
from minesql.errors import counted

_TERMINAL_ROWS = 100
_CELL_CHARACTERS = 300  # in a table that may be shortened
_NARROWEST = 12
_GAP = "  "


def as_text(result: Source, max_rows: int | None = 20, width: int | None = None) -> str:
    """The first `max_rows` rows, or with None everything in full. Text is wrapped to fit `width`."""
    return "\n".join(_lines(result, max_rows, width))


def print_result(result: Source, file: TextIO) -> None:
    """Prints the whole result, except on a terminal, where a long one is shortened and says so."""
    limits = (_TERMINAL_ROWS, shutil.get_terminal_size().columns) if file.isatty() else (None, None)
    file.writelines(f"{line}\n" for line in _lines(result, *limits))
    if file.isatty() and result.explanation is None and len(result) > _TERMINAL_ROWS:
        file.write("To get every row, write them to a file with -o or COPY, or use a pipe.\n")


def row_count(shown: int, total: int) -> str:
    return counted(total, "row") if shown == total else f"the first {shown:,} of {total:,} rows"


def first_columns(result: Source, max_rows: int | None) -> list[Column]:
    """The first rows, or with None all, as columns of text."""
    names, convert = labelled(result)
    rows = result.fetchall() if max_rows is None else result.head(max_rows)
    return readable_columns(names, list(map(convert, rows)))


def _lines(result: Source, max_rows: int | None, width: int | None) -> Iterator[str]:
    if result.explanation is not None:
        yield harmless_lines(result.explanation)
        return
    if not result.columns:
        return
    columns = first_columns(result, max_rows)
    footer = row_count(len(columns[0].cells), len(result))
    if max_rows is not None and any(len(cell) > _CELL_CHARACTERS for of in columns for cell in of.cells):
        footer += ", long values cut at …"
        for column in columns:
            column.cells[:] = [shortened(cell, _CELL_CHARACTERS) for cell in column.cells]

    widths = _widths(columns, width)
    names, rule = tuple(column.name for column in columns), tuple("-" * size for size in widths)
    for cells in (names, rule, *zip(*(column.cells for column in columns), strict=True)):
        for line in zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
            yield _GAP.join(map(_padded, line, widths, columns)).rstrip()
    yield f"({footer})"


def _widths(columns: list[Column], available: int | None) -> list[int]:
    """Narrows the widest text columns until the table fits, if it can."""
    full = [max(map(_width, [column.name, *column.cells])) for column in columns]
    if available is None:
        return full
    for most in range(max(*full, _NARROWEST), _NARROWEST - 1, -1):
        widths = [size if of.is_numeric else min(size, most) for size, of in zip(full, columns, strict=True)]
        if sum(widths) + len(_GAP) * (len(widths) - 1) <= available:
            return widths
    return full


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width, overflow="fold")]


def _padded(text: str, width: int, column: Column) -> str:
    padding = " " * (width - _width(text))
    return padding + text if column.is_numeric else text + padding
