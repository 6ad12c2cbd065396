"""Gives each column of text a type that all of its values fit."""

import string
from dataclasses import dataclass
from typing import NamedTuple

from minesql.engines.base import Row
from minesql.engines.workspace import Relation, Workspace
from minesql.errors import DataError
from minesql.files.readings import EMPTY, INTEGER, Reading
from minesql.files.usage import Usage

# In a column of numbers or dates, these stand for a missing value.
MISSING = (
    *("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", "?", "-"),
    *("#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NAME?"),
)
_NARROW = string.ascii_letters + string.digits
_WIDE = "".join(chr(ord(character) + 0xFEE0) for character in _NARROW)  # as East Asian keyboards type them


class Profile(NamedTuple):
    values: int
    integers: int
    missing: int
    least: str | None
    greatest: str | None


@dataclass
class TextColumn:
    name: str
    stored_as: str  # SQL
    reading: Reading | None = None

    @property
    def sql(self) -> str:
        return self.reading.sql(self.stored_as) if self.reading else self.stored_as


def notice_lookalikes(path: str, rows: Relation, columns: list[TextColumn], work: Workspace) -> None:
    found = work.fetch("files/lookalikes", rows=rows, columns=columns, wide=_WIDE, narrow=_NARROW)
    for position, one, other in found:
        work.notice(
            f"The column {columns[position].name} of {path} holds both {one!r} and {other!r}, which count as "
            "different values. If they are one, mend the file, or use lower(), trim() or nfc_normalize()."
        )


@dataclass(frozen=True)
class Typing:
    """Chooses the readings of the columns of one file."""

    path: str
    rows: Relation
    readings: list[Reading]
    usage: Usage
    work: Workspace

    def apply(self, columns: list[TextColumn]) -> None:
        if columns := [column for column in columns if self.usage.reads(column.name)]:
            profiles = {row[0]: Profile(*row[1:]) for row in self._fetch("profile", columns=columns)}
            for position, column in enumerate(columns):
                column.reading = self._choose(column, profiles.get(position))
            self._check_texts([column for column in columns if not column.reading])

    def _check_texts(self, columns: list[TextColumn]) -> None:
        for column in columns:
            if self.usage.orders_by(column.name):
                raise DataError(
                    f"The column {column.name} of {self.path} doesn't hold only numbers or times, and as "
                    "text it may sort in the wrong order. Give read_table its dateformat, or write "
                    f"SEQUENCE BY CAST({column.name} AS TEXT) if the order of the text is right."
                )
        if exact := [column for column in columns if self.usage.is_exact(column.name)]:
            notice_lookalikes(self.path, self.rows, exact, self.work)

    def _choose(self, column: TextColumn, profile: Profile | None) -> Reading | None:
        if profile is None:
            return EMPTY if self.usage.names(column.name) and not self.usage.is_exact(column.name) else None
        if profile.integers == profile.values and INTEGER in self.readings:
            return INTEGER
        if self.usage.is_exact(column.name):
            return None
        # Judging by the least and greatest values spares most columns most trials.
        extremes = [value for value in (profile.least, profile.greatest) if value is not None]
        readings = [reading for reading in self.readings if any(map(reading.may_fit, extremes))]
        if not readings:
            return None
        fits = dict(zip(readings, self._fetch("fits", column=column, readings=readings)[0], strict=True))
        best = max(fits, key=fits.__getitem__)
        where = f"The column {column.name} of {self.path}"
        if fits[best] < profile.values - profile.missing:
            if self.usage.names(column.name) and 2 * fits[best] >= profile.values:
                [(odd,)] = self._fetch("misfit", column=column, reading=best)
                self.work.notice(f"{where} stays text, because {odd!r} isn't a {best.kind} like the others.")
            return None
        for rival in fits:
            is_rival = rival is not best and best.rivalry and rival.rivalry == best.rivalry
            if is_rival and fits[rival] == fits[best] and self._disagree(column, best, rival):
                return None
        if profile.missing:
            self.work.notice(
                f"{where} has values such as NA or -. All {profile.missing:,} were read as NULL."
            )
        return best

    def _disagree(self, column: TextColumn, one: Reading, other: Reading) -> bool:
        found = self._fetch("disagreement", column=column, one=one, other=other)
        if not found:
            return False
        [(value, first, second)] = found
        cause = "could be day-first or month-first" if one.kind == "date" else "could be read in two ways"
        message = (
            f"The {one.kind}s in the column {column.name} of {self.path} {cause}: {value} is {first} or "
            f"{second}. Say which with read_table('{self.path}', {one.option}) or {other.option}."
        )
        if self.usage.names(column.name):
            raise DataError(message)
        self.work.notice(f"{message} Until then the column is text.")
        return True

    def _fetch(self, template: str, **values: object) -> list[Row]:
        return self.work.fetch(f"files/{template}", rows=self.rows, missing=MISSING, **values)
