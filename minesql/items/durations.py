"""Durations as exact numbers of ticks: microseconds, or the times' own unit if they are numbers."""

from decimal import Decimal
from functools import cache

import duckdb
from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Workspace
from minesql.errors import DataError, StatementError
from minesql.language.statement import Timing

TIMES = SqlFile("items/times")
_LONGEST = Decimal(2**62)  # past any real duration, and still safe to add to a time


def timing_ticks(timing: Timing, of: Type) -> dict[str, str]:
    """The ticks of each timing clause that is given."""
    clauses = {
        "MIN GAP": timing.min_gap,
        "MAX GAP": timing.max_gap,
        "MAX SPAN": timing.max_span,
        "ELEMENT WIDTH": timing.element_width,
    }
    return {clause: ticks(clause, given, timing.time, of) for clause, given in clauses.items() if given}


def require_measurable(what: str, time: str, of: Type) -> None:
    if not of.family.is_number and not of.family.is_temporal:
        raise StatementError(
            f"{what} needs times that are numbers, dates or timestamps, but {time} is {of.sql}. "
            f"Convert it, as in CAST({time} AS TIMESTAMP)."
        )


def check_measurable(work: Workspace, rows: Relation, column: str, of: Type, clause: str, time: str) -> None:
    """Refuses a value of the `column` that has no ticks. The user wrote it as `time`, in the `clause`."""
    if of.family not in (Family.INTEGER, Family.TIME):
        faults = TIMES.unmeasurable(rows=rows, time=column, is_number=of.family.is_number)
        for (value,) in work.check(faults, fault=f"{clause} has a value from which no gap can be measured"):
            raise DataError(
                f"{clause} {time} has the value {value}, from which no gap can be measured. "
                "Leave such rows out with WHERE."
            )


def ticks(clause: str, duration: exp.Expr, time: str, of: Type) -> str:
    """A duration as a SQL number, for times of this type."""

    def spelt(gap: str) -> str:
        return f"SESSIONS({time}, {gap})" if clause == "SESSIONS" else f"{clause} {gap}"

    written = spelt(duration.sql("duckdb"))
    require_measurable(clause, time, of)
    kind, text = _evaluate(written, "typeof(duration), CAST(duration AS VARCHAR)", duration)
    if text is None:
        raise StatementError(f"{written} is NULL. Give a duration, or leave the clause out.")
    if of.family.is_temporal:
        if kind not in ("INTERVAL", "VARCHAR"):
            raise StatementError(
                f"{written}: {time} is a {of.sql}, so give an INTERVAL, as in {spelt('INTERVAL 7 DAY')}."
            )
        length = _microseconds(written, duration) * (1000 if of.sql == "TIMESTAMP_NS" else 1)
    elif kind.endswith(("INT", "INTEGER", "FLOAT", "DOUBLE")) or kind.startswith("DECIMAL"):
        length = Decimal(str(text))
    else:
        raise StatementError(f"{written}: {time} is a number, so give a number, as in {spelt('7')}.")
    if length.is_nan() or length < 0:
        raise StatementError(f"{written}: a duration must be zero or more.")
    length = min(length, _LONGEST)
    return f"{length:f}" if length and of.family in (Family.DECIMAL, Family.FLOAT) else str(int(length))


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
