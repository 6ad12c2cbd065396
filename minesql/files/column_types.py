"""The rule for typing a column of text.

It takes a type that all of its values fit, unless that would merge two spellings, or respell an item or a
key. Where the statement needs its values it is typed or refused, and never compared as text.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.errors import DataError
from minesql.files.options import ReadOptions
from minesql.files.readings import EMPTY, INTEGER, Reading
from minesql.files.usage import Usage, Use

TYPES = SqlFile("files/types")
_NARROW = "".join(filter(str.isalnum, map(chr, range(128))))
_WIDE = "".join(chr(ord(character) + 0xFEE0) for character in _NARROW)  # as East Asian keyboards type them
_MONEY = re.compile(r"^\W*[$€£¥] ?[-\d.,]+\W*$|^\W*[\d., ]+[$€£¥%]$")


@dataclass
class FileColumn:
    name: str
    stored_as: str  # SQL
    readings: list[Reading] | None = None  # if it is text: those to try, in order of preference
    use: Use = Use.NONE
    reading: Reading | None = None


class FileTable(NamedTuple):
    options: ReadOptions
    rows: Relation
    columns: list[FileColumn]


def type_columns(tables: dict[str, FileTable], usage: Usage, work: Workspace) -> None:
    columns = {(name, one.name.lower()): one for name, table in tables.items() for one in table.columns}
    for origin, column in columns.items():
        column.use |= usage.uses[origin]
    for table in tables.values():
        _choose_readings(table, work)
    for group in usage.matched:  # where text meets numbers, the database would cast it and match 007 with 7
        met = [(tables[origin[0]], columns[origin]) for origin in sorted(group) if origin in columns]
        numbers = [(table, one) for table, one in met if one.reading and one.reading.kind == "number"]
        if any(one.readings is not None and not one.reading for _, one in met):
            for _, column in numbers:
                if column.use & Use.COMPARED:
                    raise DataError(f"{column.name} is matched with text. CAST it where you compare it.")
                column.reading = None
        elif not any(table.options.by_value for table, _ in numbers):
            _check_join([(table, one) for table, one in numbers if one.reading != INTEGER], work)


def _check_join(decimals: list[tuple[FileTable, FileColumn]], work: Workspace) -> None:
    if len(decimals) > 1 and Use.CONVERTED in (key := decimals[0][1]).use:
        both = TABLES.stacked(relations=[TYPES.spellings(rows=t.rows, columns=[one]) for t, one in decimals])
        if twins := work.need(TYPES.trial(spellings=both, position=0, reading=key.reading))[0][-1]:
            ways = f"by_value = ['{key.name}'] if they are one, or else all_varchar = true"
            raise DataError(f"A join would match {twins[0]!r} with {twins[1]!r}. Give read_table {ways}.")


def _choose_readings(table: FileTable, work: Workspace) -> None:
    if not (columns := [column for column in table.columns if column.readings and column.use]):
        return
    spellings = work.table(TYPES.spellings(rows=table.rows, columns=columns))
    for column in columns:  # which stands if the column has no value, and so no profile
        column.reading = EMPTY if column.use & Use.COMPARED else None
    for position, are_integers, some, mark in work.need(TYPES.profiles(spellings=spellings)):
        column = columns[position]
        is_item = column.use & (Use.GIVEN | Use.KEY) == Use.GIVEN  # and NA may be one
        is_integer = are_integers and INTEGER in (column.readings or ()) and not (mark and is_item)
        column.reading = INTEGER if is_integer else _choose(table, column, spellings, position, some, work)
        if mark and (column.reading or Use.GIVEN in column.use):
            read = "was read as NULL" if column.reading else "is a value. If it means none, give nullstr"
            work.notice(f"In the column {column.name} of {table.options.shown}, {mark!r} {read}.")
        if Use.DATED in column.use and column.reading and column.reading.kind != "date":
            raise DataError(f"{column.name} is compared with a date, but holds values such as {some[0]}.")
    if labels := [at for at, column in enumerate(columns) if Use.GIVEN in column.use and not column.reading]:
        lookalikes = TYPES.lookalikes(spellings=spellings, positions=labels, wide=_WIDE, narrow=_NARROW)
        for position, (one, other) in work.advice(lookalikes):
            work.notice(
                f"The column {columns[position].name} of {table.options.shown} holds both {one!r} and "
                f"{other!r}, which count as different values. If they are one, use lower() or trim()."
            )


def _choose(
    table: FileTable, column: FileColumn, spellings: Table, position: int, some: list[str], work: Workspace
) -> Reading | None:
    """`some` of the spellings spare most columns most trials."""
    use, path, is_compared = column.use, table.options.shown, bool(column.use & Use.COMPARED)
    where = f"The column {column.name} of {path}"
    is_by_value = column.name.lower() in map(str.lower, table.options.by_value)
    readings = [one for one in column.readings or () if any(re.fullmatch(one.shape, text) for text in some)]
    if is_label := Use.GIVEN in use and not (is_compared or is_by_value):
        readings = [one for one in readings if one.kind == "date" and Use.CONVERTED in use]

    def stays_text(reason: str, is_needed: bool) -> Reading | None:
        if is_needed:
            raise DataError(f"{where} is text, but the statement needs its values: {reason}")
        if not is_label:
            work.notice(f"{where} stays text: {reason}")
        return None

    asked = {one: TYPES.trial(spellings=spellings, position=position, reading=one) for one in readings}
    trials = {reading: work.need(question)[0] for reading, question in asked.items()}
    best = max(trials, key=lambda reading: trials[reading][0], default=None)
    share, misfit, twins = trials[best] if best else (0, min(some, default="NA"), None)
    if best is None or misfit is not None:
        kind = best.kind if best and share >= 0.5 else "number" if _MONEY.search(misfit) else None
        are_codes = kind == "number" and Use.GIVEN in use
        is_needed = Use.COMPUTED in use or bool(is_compared and kind and not are_codes)
        reason = (
            f"{misfit!r} isn't a {kind or 'number or a date'} that it can read. Mend the file, or give "
            f"read_table a nullstr or a dateformat. For the order of text, write CAST({column.name} AS TEXT)."
        )
        return stays_text(reason, is_needed) if kind or is_needed else None
    rivals = [r for r in trials if r is not best and r.rivalry == best.rivalry != "" and trials[r][0] == 1]
    for rival in rivals:
        differing = TYPES.disagreement(spellings=spellings, position=position, one=best, other=rival)
        for spelling, one, other in work.need(differing):
            cause = "day-first or month-first" if best.kind == "date" else "read in two ways"
            reason = (
                f"its {best.kind}s could be {cause}: {spelling} is {one} or {other}. Say which with "
                f"read_table('{path}', {best.option}) or {rival.option}."
            )
            return stays_text(reason, is_compared or Use.CONVERTED in use)
    if twins and not is_by_value and (Use.SHOWN in use or not (is_compared or Use.CONVERTED in use)):
        reason = (
            f"{twins[0]!r} and {twins[1]!r} would become one {best.kind}. If they are one, say read_table("
            f"'{path}', by_value = ['{column.name}']). If not, CAST the column where you compare it."
        )
        return stays_text(reason, is_compared)
    return best
