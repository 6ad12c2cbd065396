"""Puts times and the timing clauses on one exact scale, so that no later step knows a type or a zone."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

import duckdb
from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Workspace
from minesql.errors import DataError, StatementError
from minesql.items.source import SOURCE, Source
from minesql.language.statement import Timing

_LONGEST = Decimal(2**62)  # past any real duration, and still safe to add to a time


@dataclass(frozen=True)
class Clock:
    """The timing clauses as SQL numbers of ticks. Those that constrain nothing are None."""

    time_type: Type
    tick: str | None = None  # SQL for the ticks of `time`
    min_gap: str | None = None
    max_gap: str | None = None
    max_span: str | None = None
    width: str | None = None

    @property
    def is_bounded(self) -> bool:
        """Whether an element can come too late."""
        return bool(self.max_gap or self.max_span)

    def without_gaps(self) -> Clock:
        return replace(self, min_gap=None, max_gap=None, max_span=None)


def read_clock(timing: Timing, source: Source, work: Workspace) -> Clock:
    of = source.types["time"]
    clauses = {
        "MIN GAP": timing.min_gap,
        "MAX GAP": timing.max_gap,
        "MAX SPAN": timing.max_span,
        "ELEMENT WIDTH": timing.element_width,
    }
    given = {clause: _ticks(clause, duration, timing, of) for clause, duration in clauses.items() if duration}
    if not given:
        if of.family == Family.TEXT:
            work.notice(
                f"SEQUENCE BY {timing.time} is text, so events are in alphabetical order, where 10 comes "
                "before 9. Cast it to a number, date or timestamp if that isn't their order in time."
            )
        return Clock(of)
    if of.family not in (Family.INTEGER, Family.TIME):
        faults = SOURCE.unmeasurable_time(rows=source.rows, is_number=of.family.is_number)
        for (time,) in work.check(faults, fault="SEQUENCE BY has a value from which no gap can be measured"):
            raise DataError(
                f"SEQUENCE BY {timing.time} has the value {time}, from which no gap can be measured. "
                "Leave such rows out with WHERE."
            )
    min_gap, max_gap, max_span, width = (given.get(clause) for clause in clauses)
    return Clock(
        time_type=of,
        tick=work.render(SOURCE.ticks(time="time", type=of)),
        min_gap=_written(min_gap or None),
        max_gap=_written(max_gap),
        max_span=_written(max_span),
        width=_written(width or None),
    )


def _written(ticks: Decimal | None) -> str | None:
    return None if ticks is None else f"{ticks:f}"


def _ticks(clause: str, duration: exp.Expr, timing: Timing, of: Type) -> Decimal:
    written = f"{clause} {duration.sql('duckdb')}"
    if not of.family.is_number and not of.family.is_temporal:
        raise StatementError(
            f"{clause} needs times that are numbers, dates or timestamps, but {timing.time} is {of.sql}. "
            f"Convert it, as in SEQUENCE BY CAST({timing.time} AS TIMESTAMP)."
        )
    kind, text = _evaluate(written, "typeof(duration), CAST(duration AS VARCHAR)", duration)
    if text is None:
        raise StatementError(f"{written} is NULL. Give a duration, or leave the clause out.")
    if of.family.is_temporal:
        if kind not in ("INTERVAL", "VARCHAR"):
            raise StatementError(
                f"{written}: {timing.time} is a {of.sql}, so give an INTERVAL, as in {clause} INTERVAL 7 DAY."
            )
        ticks = _microseconds(written, duration) * (1000 if of.sql == "TIMESTAMP_NS" else 1)
    elif kind.endswith(("INT", "INTEGER", "FLOAT", "DOUBLE")) or kind.startswith("DECIMAL"):
        ticks = Decimal(str(text))
    else:
        raise StatementError(f"{written}: {timing.time} is a number, so give a number, as in {clause} 7.")
    if ticks.is_nan() or ticks < 0:
        raise StatementError(f"{written}: a duration must be zero or more.")
    ticks = min(ticks, _LONGEST)
    return ticks if of.family in (Family.DECIMAL, Family.FLOAT) else Decimal(int(ticks))


def _microseconds(written: str, duration: exp.Expr) -> Decimal:
    parts = "year(duration) <> 0 OR month(duration) <> 0, CAST(epoch_us(duration) AS VARCHAR)"
    has_months, microseconds = _evaluate(written, parts, exp.cast(duration, "interval"))
    if has_months:
        raise StatementError(f"{written}: months and years vary in length. Give days, as in INTERVAL 30 DAY.")
    return Decimal(microseconds)


def _evaluate(written: str, columns: str, duration: exp.Expr) -> tuple[str, str]:
    """Durations are in DuckDB's dialect on every engine, and a plan needs their values."""
    query = f"SELECT {columns} FROM (SELECT {duration.sql('duckdb')} AS duration)"
    try:
        with _calculator().cursor() as cursor:
            [(first, second)] = cursor.execute(query).fetchall()
    except duckdb.Error as failure:
        cause = str(failure).splitlines()[0]
        raise StatementError(f"{written} must be a constant, such as 7 or INTERVAL 7 DAY. {cause}") from None
    return first, second


@cache
def _calculator() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"enable_external_access": False, "threads": 1})
