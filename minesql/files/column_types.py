"""Gives each column of text a type that all of its values fit."""

from dataclasses import dataclass

from minesql.engines.workspace import Relation, Workspace
from minesql.errors import DataError
from minesql.files.readings import INTEGER, Reading
from minesql.files.usage import Usage

# In a column of numbers or dates, these stand for a missing value.
MISSING = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N", "?", "-")


@dataclass
class TextColumn:
    name: str
    stored_as: str  # SQL
    reading: Reading | None = None

    @property
    def sql(self) -> str:
        return self.reading.sql(self.stored_as) if self.reading else self.stored_as


@dataclass(frozen=True)
class Typing:
    """Chooses the readings of the columns of one file."""

    path: str
    rows: Relation
    readings: list[Reading]
    usage: Usage
    work: Workspace

    def apply(self, columns: list[TextColumn]) -> None:
        columns = [column for column in columns if self.usage.reads(column.name)]
        if not columns:
            return
        [profiles] = self.work.fetch("files/profile", rows=self.rows, columns=columns, missing=MISSING)
        candidates = [self._candidates(*pair) for pair in zip(columns, profiles, strict=True)]
        trials = [(column, one) for column, some in zip(columns, candidates, strict=True) for one in some]
        if not trials:
            return
        counts = iter(self.work.fetch("files/fits", rows=self.rows, trials=trials)[0])
        for column, some, (values, missing, *_) in zip(columns, candidates, profiles, strict=True):
            if some:
                column.reading = self._choose(column, {one: next(counts) for one in some}, values, missing)

    def _candidates(
        self, column: TextColumn, profile: tuple[int, int, str | None, str | None]
    ) -> list[Reading]:
        """Judging by the least and greatest values spares most columns most trials."""
        values, _, least, greatest = profile
        if least is None or greatest is None:
            return [INTEGER] if INTEGER in self.readings and not values else []
        is_exact = self.usage.is_exact(column.name)
        return [
            reading
            for reading in self.readings
            if (reading is INTEGER or not is_exact) and (reading.may_fit(least) or reading.may_fit(greatest))
        ]

    def _choose(
        self, column: TextColumn, fits: dict[Reading, int], values: int, missing: int
    ) -> Reading | None:
        if self.usage.is_exact(column.name):
            return INTEGER if fits[INTEGER] == values else None
        best = max(fits, key=fits.__getitem__)
        where = f"The column {column.name} of {self.path}"
        if fits[best] < values - missing:
            if self.usage.names(column.name) and 2 * fits[best] >= values:
                [(odd,)] = self.work.fetch(
                    "files/misfit", rows=self.rows, column=column, reading=best, missing=MISSING
                )
                self.work.notice(f"{where} stays text, because {odd!r} isn't a {best.kind} like the others.")
            return None
        for rival in fits:
            is_rival = rival is not best and best.rivalry and rival.rivalry == best.rivalry
            if is_rival and fits[rival] == fits[best] and self._disagree(column, best, rival):
                return None
        if missing:
            self.work.notice(f"{where} has {missing:,} values such as NA or -, which were read as NULL.")
        return best

    def _disagree(self, column: TextColumn, one: Reading, other: Reading) -> bool:
        found = self.work.fetch("files/disagreement", rows=self.rows, column=column, one=one, other=other)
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
