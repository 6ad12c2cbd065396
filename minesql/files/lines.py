"""read_baskets and read_sequences: files with a basket or a sequence on each line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from minesql.engines.workspace import Table, Workspace
from minesql.errors import DataError
from minesql.files.column_types import TextColumn, notice_lookalikes
from minesql.files.layout import DELIMITERS, find_quote, possible_delimiters, sample
from minesql.files.options import ReadOptions
from minesql.files.readings import INTEGER
from minesql.files.scanning import errors_explained, scratch_folder
from minesql.files.text import Text, matching_files

_COMMENTS = re.compile(r"(?:(?:sep=.|[#%] .*|@[A-Z_]{4,}(?:=.*)?)\n)+")
_LONE_PHRASE = re.compile(r'"?([^\W\d][^,;\t|"\n]* [^,;\t|"\n]*)"?[,;\t|]*\n[,;\t|]*\n(?=.)')
_BLANK_LINE_INSIDE = re.compile(r'\n[,;\t|"]*\n[^,;\t|"\n]')


def read_baskets(options: ReadOptions, work: Workspace) -> str:
    with _lines(options, work) as (lines, texts):
        styles = {(_delimiter(text, options, work), find_quote(text, options)) for text in texts}
        if len(styles) > 1:
            raise DataError(
                f"The files {', '.join(options.paths)} differ in their delimiters. Read each alone."
            )
        [(delim, quote)] = styles
        items = work.table("files/baskets", lines=lines, delim=delim, quote=quote, field=_field(delim, quote))
    top, *rest = [record.cells for record in sample(texts[0], options, delim, quote)] or [[""]]
    is_alone = not any(re.search(r"\d$", cell) for cells in rest for cell in cells[:1])
    if options.header is None and is_numbered_header(top) and rest and is_alone:
        work.notice(f"Line 1 of {texts[0].path} was read as a basket. If it's a header, say header = true.")
    return _with_item_type(items, ("basket",), options, work)


def read_sequences(options: ReadOptions, work: Workspace) -> str:
    with _lines(options, work) as (lines, texts):
        for text in texts:
            if not re.search(r"(?<!\w)-[12]\b", text.head):
                raise DataError(
                    f"{text.path} isn't in SPMF's format, where -1 ends an element and -2 a sequence. "
                    "A table of events needs no reader: put its name after FROM."
                )
        items = work.table("files/sequences", lines=lines, delim=options.delim)
    return _with_item_type(items, ("sequence", "position"), options, work)


def is_numbered_header(cells: list[str]) -> bool:
    """Whether they are like 0,1,2 or Item1,Item2,Item3."""
    stem = re.sub(r"\d+$", "", cells[0])
    return len(cells) > 1 and any(
        cells == [f"{stem}{n + start}" for n in range(len(cells))] for start in (0, 1)
    )


@contextmanager
def _lines(options: ReadOptions, work: Workspace) -> Iterator[tuple[str, list[Text]]]:
    with scratch_folder() as folder:
        texts, originals = [], {}
        for path in matching_files(options.paths, work):
            text = Text(path, options, work)
            skipped = _comment_lines(text, work) if options.skip is None else options.skip
            rest = enumerate(islice(text.head.split("\n"), skipped, None), skipped + 1)
            first = next((number for number, line in rest if line.strip(" \t,;|")), None)
            if first is None:
                raise DataError(f"{path} is empty.")
            originals[text.copy_to(folder, first if options.header else skipped)] = path
            texts.append(text)
        longest_line = max(text.longest_line for text in texts)
        with errors_explained(originals):
            yield work.subquery("files/lines", copies=originals, longest_line=longest_line), texts


def _comment_lines(text: Text, work: Workspace) -> int:
    """How many lines at the top are comments, or Excel's line for the separator."""
    if comments := _COMMENTS.match(text.head):
        work.notice(f"Left out the comments at the top of {text.path}. To keep them, say skip = 0.")
        return comments[0].count("\n")
    if lone := _LONE_PHRASE.match(text.head):
        rest = text.head[lone.end() :]
        if lone[1] not in rest and not _BLANK_LINE_INSIDE.search(rest):
            raise DataError(
                f"The first line of {text.path}, {lone[1]!r}, stands apart like a title. Say skip = 1 if it "
                "is one, or skip = 0 if it is data."
            )
    return 0


def _delimiter(text: Text, options: ReadOptions, work: Workspace) -> str:
    if options.delim or text.is_sheet:
        return possible_delimiters(text, options)[0]
    if not re.search(r"[^\d\s]", text.head):
        return " "
    quote = re.escape(find_quote(text, options) or '"')
    lines = re.sub(f"{quote}[^{quote}\n]*{quote}", "", text.head).split("\n")
    counts = {delim: sum(delim in line for line in lines) for delim in DELIMITERS}
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    if not any(" " in line.strip() for line in lines):
        return ","
    work.notice(f"Split the lines of {text.path} at spaces. To keep each line whole, say delim = ','.")
    return " "


def _field(delim: str, quote: str) -> str:
    """A regular expression for a field that isn't empty, in quotes or not."""
    delim, quote = re.escape(delim), re.escape(quote)
    padding = "" if delim == r"\ " else " *"
    return f"{padding}{quote}(?:[^{quote}]|{quote}{quote})*{quote}[^{delim}]*|[^{delim}]+"


def _with_item_type(items: Table, keys: tuple[str, ...], options: ReadOptions, work: Workspace) -> str:
    [(are_integers,)] = work.fetch("files/are_integers", items=items)
    item = TextColumn("item", "item", INTEGER if are_integers else None)
    if not are_integers:
        notice_lookalikes(", ".join(options.paths), items, [item], work)
    return work.subquery("files/typed", rows=items, columns=[*(TextColumn(key, key) for key in keys), item])
