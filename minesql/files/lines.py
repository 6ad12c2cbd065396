"""read_baskets and read_sequences: files with a basket or a sequence on each line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from minesql.engines.workspace import Workspace
from minesql.errors import DataError
from minesql.files.column_types import FileColumn, FileTable
from minesql.files.layout import DELIMITERS, csv_reader, find_quote, possible_delimiters, unclosed_quote
from minesql.files.options import ReadOptions
from minesql.files.readings import INTEGER
from minesql.files.text import FILES, Text, matching_files, working_copies
from minesql.files.usage import Use

_NEXT_ELEMENT, _NEXT_ITEM = "\x1e", "\x1f"
_COMMENTS = re.compile(r"(?:(?:sep=.|[#%] .*|@[A-Z_]{4,}(?:=.*)?)\n)+")
_LONE_PHRASE = re.compile(r'"?([^\W\d][^,;\t|"\n]* [^,;\t|"\n]*)[,;\t|"]*(?:\n[,;\t|"]*)+\n(?=.)')
_BLANK_LINE_INSIDE = re.compile(r'\n[,;\t|"]*\n[,;\t|"]*[^,;\t|"\n]')
_MARK = re.compile(r"(?<!\w)(-2\b|-1\b[^\w\n]*\w)")  # SPMF's, other than a -1 that only ends a line


def read_lines(options: ReadOptions, work: Workspace, *, are_sequences: bool) -> FileTable:
    parse, keys = (_sequences, ["sequence", "position"]) if are_sequences else (_baskets, ["basket"])
    texts = (Text(file, options, work) for file in matching_files(options.paths, work))
    lines = chain.from_iterable(parse(text, options, work) for text in texts)
    with working_copies() as copies:
        quoted = (line.replace('"', '""') for line in lines)
        copies.add(f'{number},"{line}"\n' for number, line in enumerate(quoted, 1))
        items = work.table(FILES.items(copies=copies, key=keys[0], has_times=are_sequences))
    if items.is_empty:
        raise DataError(f"{options.shown} is empty.")
    item = FileColumn("item", "item", [INTEGER], Use.GIVEN)
    return FileTable(options, items, [*(FileColumn(key, key) for key in keys), item])


def numbered_header(cells: list[str]) -> tuple[int, str] | None:
    """For 0,1,2 or Id,Item1,Item2: how many other columns come first, and what stands before the numbers."""
    stem = re.sub(r"\d+$", "", "".join(cells[-1:]))
    for keys in range(min(len(cells) - 1, 3)):
        if any(cells[keys:] == [f"{stem}{n + start}" for n in range(len(cells) - keys)] for start in (0, 1)):
            return keys, stem
    return None


def _baskets(text: Text, options: ReadOptions, work: Workspace) -> Iterator[str]:
    skip = _comment_lines(text, work) if options.skip is None else options.skip
    records = _records(text, options, skip, _delimiter(text, options, skip, work))
    top, has_header = next(records, []), options.header
    keys, stem = numbered_header(top) or (0, None)
    if has_header is None and stem is not None and "\n" in text.head.strip():  # unless items look like that
        has_header = len(re.findall(rf"\b{re.escape(stem)}\d+\b", text.head)) == len(top) - keys
    if not has_header:
        keys, records = 0, chain([top] if top else [], records)
    elif keys or not options.header:
        work.notice(f"Left out the header of {text.path}{f' and its column {top[0]}' if keys else ''}.")
    return (_NEXT_ITEM.join(filter(None, record[keys:])) for record in records)


def _sequences(text: Text, options: ReadOptions, work: Workspace) -> Iterator[str]:
    is_marked = _MARK.search(text.head)
    skip = (options.skip or 0) if is_marked or options.skip is not None else _comment_lines(text, work)
    delim = (options.delim or " ") if is_marked else _delimiter(text, options, skip, work)
    widths = {line.strip(delim).count(delim) for line in text.head.split("\n")[skip:] if line.strip(delim)}
    if not options.delim and delim != " " and len(widths) == 1:
        raise DataError(
            f"{text.path} looks like a table, without the -1 and -2 of SPMF's format. A table needs no "
            f"reader: put its name after FROM. If each line is a sequence, say delim = {delim!r}."
        )
    records = _records(text, options, skip, delim)
    for record in islice(records, int(bool(options.header)), None):
        if is_marked:
            is_comment = record[0].startswith(("#", "%", "@")) and record[-1] not in ("-1", "-2")
            *sequences, rest = ("" if is_comment else f" {'  '.join(record)} ").split(" -2 ")
            for sequence in [*sequences, rest] if rest.strip() else sequences:
                elements = (_NEXT_ITEM.join(element.split()) for element in sequence.split(" -1 "))
                yield _NEXT_ELEMENT.join(filter(None, elements))
            continue
        if (items := list(filter(None, record)))[-1] == "-1":
            work.notice(f"In {text.path}, -1 only ends lines, so each item was read as an element.")
            items.pop()
        if "-1" in items or "-2" in items:
            raise DataError(f"Only some sequences of {text.path} mark their elements with -1 and -2.")
        yield _NEXT_ELEMENT.join(items)


def _records(text: Text, options: ReadOptions, skip: int, delim: str) -> Iterator[list[str]]:
    """Those that aren't blank, with their fields trimmed."""
    quote = find_quote(text, options)
    padding = re.compile(rf"(?m){re.escape(quote)} +(?=$|{re.escape(delim)})")  # which csv would refuse
    chunks = (chunk.replace("\t", " ") if delim == " " else chunk for chunk in text.chunks(skip))
    lines = chain.from_iterable(io.StringIO(padding.sub(lambda _: quote, chunk)) for chunk in chunks)
    reader, line = csv_reader(lines, delim, quote, strict=True), 0
    try:
        for fields in reader:
            line = reader.line_num
            if any(record := list(map(str.strip, fields))):
                yield record
    except csv.Error:
        raise unclosed_quote(text.path, line + 1) from None


def _comment_lines(text: Text, work: Workspace) -> int:
    """How many lines at the top are comments, or Excel's line for the separator."""
    if comments := _COMMENTS.match(text.head):
        work.notice(f"Left out the comments at the top of {text.path}. To keep them, say skip = 0.")
        return comments[0].count("\n")
    lone = _LONE_PHRASE.match(text.head)
    if lone and lone[1] not in (rest := text.head[lone.end() :]) and not _BLANK_LINE_INSIDE.search(rest):
        raise DataError(
            f"The first line of {text.path}, {lone[1]!r}, stands apart like a title. Say skip = 1 if it is "
            "one, or skip = 0 if it is data."
        )
    return 0


def _delimiter(text: Text, options: ReadOptions, skip: int, work: Workspace) -> str:
    if options.delim or text.is_sheet:
        return possible_delimiters(text, options)[0]
    if not re.search(r"[^-\d\s]", head := text.head.split("\n", skip)[-1]):
        return " "
    quote = re.escape(find_quote(text, options) or '"')
    lines = re.sub(f"{quote}[^{quote}\n]*{quote}", "", head).split("\n")
    counts = {delim: sum(delim in line for line in lines) for delim in DELIMITERS}
    if any(counts.values()) or not any(" " in line.strip() for line in lines):
        return max(counts, key=counts.__getitem__) if any(counts.values()) else ","
    work.notice(f"Split the lines of {text.path} at spaces. To keep each line whole, say delim = ','.")
    return " "
