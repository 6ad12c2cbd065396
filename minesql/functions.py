"""A function for each kind of pattern. Each writes a MINE statement and runs it."""

from __future__ import annotations

import os
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from numbers import Real
from typing import TypedDict, Unpack

from minesql.connection import Connection, connect
from minesql.engines.templates import quote_name, quote_text
from minesql.errors import EngineError, StatementError, suggestion
from minesql.files.references import format_of
from minesql.language.parameters import literal
from minesql.language.statement import Kind
from minesql.result import Result

Names = str | Sequence[str]
Distance = float | timedelta


class Clauses(TypedDict, total=False):
    """The keyword arguments that every function takes. None is the same as leaving one out."""

    item: Names | None  # a column, or several for attribute=value items
    of: str | None  # in place of item, item forms as SQL: "*, BINS(age, 4)"
    basket: Names | None  # the key of a basket or sequence; without it, each row is a basket
    session_gap: Distance | None  # splits each basket at a longer pause in `time`
    partition_by: Names | None
    value: str | None  # a column: what each row is worth
    compare: str | None  # SQL: a condition that is true for the test group's baskets
    min_support: float | None
    min_count: int | None
    max_size: int | None
    where: str | None  # SQL, as are the next three
    having: str | None
    returning: str | None
    order_by: str | None
    diverse: bool | str | None  # skips near-copies: by their baskets, or by SQL over their items
    overlap: float | None  # the share from which they count as such
    limit: int | None
    options: Mapping[str, object] | None
    params: Mapping[str, object] | None
    connection: object  # a Connection, or anything that connect() takes


def itemsets(
    data: object,
    *,
    closed: bool = False,
    maximal: bool = False,
    amount: str | None = None,
    time: str | None = None,
    **clauses: Unpack[Clauses],
) -> Result:
    """Sets of items that are often in one basket. The result's `statement` shows what ran.

    Args:
        data: A data frame, a file's path, or the name of a table in `connection`.
        closed: Keeps the sets that have no superset in the same baskets.
        maximal: Keeps the sets that have no frequent superset.
        amount: A column of amounts, for min-Apriori's sets.
        time: The column in which `session_gap` looks for pauses.
        clauses: `item`, `basket`, `min_support` and the others that `Clauses` lists.

    >>> found = minesql.itemsets(sales, basket="basket", item="product", min_count=2, maximal=True)
    >>> found.df()["items"].tolist()
    [('jam', 'tea')]
    """
    if amount is not None and not isinstance(clauses.get("item"), str):
        raise StatementError("amount goes with item, the name of one column.")
    return _run(_Job(_condensed("ITEMSETS", closed, maximal), amount=amount, time=time), data, clauses)


def rules(
    data: object,
    *,
    min_confidence: float | None = None,
    min_lift: float | None = None,
    target: str | None = None,
    max_consequent: int | None = None,
    time: str | None = None,
    **clauses: Unpack[Clauses],
) -> Result:
    """Association rules: baskets with the antecedent tend to hold the consequent.

    Args:
        data, time, clauses: As for `itemsets`.
        min_confidence, min_lift: The least values of those measures.
        target: A column. Rules then predict only its values.
        max_consequent: The most items in a consequent.

    >>> found = minesql.rules(sales, basket="basket", item="product", min_count=2, min_confidence=0.9)
    >>> found.df()[["antecedent", "consequent"]].values.tolist()
    [[('jam',), ('tea',)]]
    """
    bounds = {"confidence >=": min_confidence, "lift >=": min_lift}
    return _run(
        _Job("RULES", bounds, time=time, target=target, settings={"MAX CONSEQUENT": max_consequent}),
        data,
        clauses,
    )


def sequences(
    data: object,
    *,
    time: str,
    min_gap: Distance | None = None,
    max_gap: Distance | None = None,
    max_span: Distance | None = None,
    element_width: Distance | None = None,
    consecutive: bool = False,
    closed: bool = False,
    maximal: bool = False,
    **clauses: Unpack[Clauses],
) -> Result:
    """What tends to follow what.

    Args:
        data, clauses: As for `itemsets`. `basket` says whose events they are.
        time: The column that orders the events.
        min_gap, max_gap: Bounds on the time between one element and the next: numbers, or timedeltas.
        max_span: The most time from a match's first event to its last.
        element_width: How far apart the items of one element may be.
        consecutive: Each element must be at the sequence's very next time.
        closed, maximal: As for `itemsets`.

    >>> found = minesql.sequences(sales, basket="basket", time="minute", item="product", min_count=2)
    >>> found.df()["elements"].iloc[-1]
    (('tea',), ('jam',))
    """
    timing = _timing(min_gap, max_gap, max_span, element_width)
    job = _Job(_condensed("SEQUENCES", closed, maximal), time=time, consecutive=consecutive, settings=timing)
    return _run(job, data, clauses)


def sequential_rules(
    data: object,
    *,
    time: str,
    min_confidence: float | None = None,
    min_gap: Distance | None = None,
    max_gap: Distance | None = None,
    max_span: Distance | None = None,
    element_width: Distance | None = None,
    consecutive: bool = False,
    max_consequent: int | None = None,
    **clauses: Unpack[Clauses],
) -> Result:
    """Rules from the start of a sequence to its last element.

    Args:
        data, time, min_gap, max_gap, max_span, element_width, consecutive, clauses: As for `sequences`.
        min_confidence, max_consequent: As for `rules`.

    >>> found = minesql.sequential_rules(sales, basket="basket", time="minute", item="product", min_count=2)
    >>> found.df()[["antecedent", "consequent"]].values.tolist()
    [[(('tea',),), (('jam',),)]]
    """
    settings = _timing(min_gap, max_gap, max_span, element_width) | {"MAX CONSEQUENT": max_consequent}
    job = _Job(
        "SEQUENTIAL RULES",
        {"confidence >=": min_confidence},
        time=time,
        consecutive=consecutive,
        settings=settings,
    )
    return _run(job, data, clauses)


def negative_patterns(
    data: object,
    *,
    max_lift: float | None = None,
    max_kulczynski: float | None = None,
    time: str | None = None,
    **clauses: Unpack[Clauses],
) -> Result:
    """Pairs of itemsets that avoid each other.

    Args:
        data, time, clauses: As for `itemsets`, but `min_support` and `min_count` bound each side.
        max_lift, max_kulczynski: The greatest values of those measures.

    >>> found = minesql.negative_patterns(sales, basket="basket", item="product", min_count=1, max_lift=0)
    >>> found.df()[["antecedent", "consequent"]].values.tolist()[0]
    [('ham',), ('tea',)]
    """
    bounds = {"lift <=": max_lift, "kulczynski <=": max_kulczynski}
    return _run(_Job("NEGATIVE PATTERNS", bounds, counted="side_", time=time), data, clauses)


def deviations(
    data: object,
    *,
    target: str,
    aggregate: str = "avg",
    delta: float | None = None,
    max_q_value: float | None = None,
    time: str | None = None,
    **clauses: Unpack[Clauses],
) -> Result:
    """Patterns in whose baskets a number differs from the rest.

    Args:
        data, time, clauses: As for `itemsets`.
        target: The column of that number.
        aggregate: With `basket`, the SQL function that makes one value of a basket's rows.
        delta: The least difference that is of interest.
        max_q_value: The greatest false discovery rate.

    >>> found = minesql.deviations(sales, item="product", target="minute", min_count=2)
    >>> found.df()["antecedent"].tolist()
    [('tea',), ('jam',)]
    """
    if not (isinstance(aggregate, str) and aggregate.isidentifier()):
        raise StatementError("aggregate is the name of a SQL function, such as 'sum' or 'avg'.")
    is_grouped = clauses.get("basket") is not None or clauses.get("session_gap") is not None
    job = _Job(
        "DEVIATIONS",
        {"q_value <=": max_q_value},
        time=time,
        target=target,
        aggregate=aggregate if is_grouped else None,
        settings={"DELTA": delta},
    )
    return _run(job, data, clauses)


@dataclass(frozen=True)
class _Job:
    """What is particular to a kind of pattern."""

    kind: str
    bounds: Mapping[str, object] = field(default_factory=dict)
    counted: str = ""  # what stands before support and n in their bounds
    time: str | None = None
    consecutive: bool = False
    target: str | None = None
    aggregate: str | None = None
    amount: str | None = None
    # The clauses before HAVING that take a value.
    settings: Mapping[str, object] = field(default_factory=dict)


def _condensed(kind: str, closed: bool, maximal: bool) -> str:
    if closed and maximal:
        raise StatementError("Choose closed or maximal. Every maximal pattern is closed.")
    return f"CLOSED {kind}" if closed else f"MAXIMAL {kind}" if maximal else kind


def _timing(*distances: Distance | None) -> dict[str, object]:
    return dict(zip(("MIN GAP", "MAX GAP", "MAX SPAN", "ELEMENT WIDTH"), distances, strict=True))


def _run(job: _Job, data: object, clauses: Clauses) -> Result:
    for name in clauses.keys() - Clauses.__annotations__.keys():
        raise StatementError(
            f"{job.kind} take no argument {name}.{suggestion(name, Clauses.__annotations__)}"
        )
    if (clauses.get("item") is None) == (clauses.get("of") is None):
        raise StatementError('Give either item, a column\'s name, or of, item forms such as "FLAGS(*)".')
    given = clauses.get("connection")
    if given is None and hasattr(type(data), "sparkSession"):
        given = data.sparkSession  # type: ignore[attr-defined]
    db = given if isinstance(given, Connection) else connect(given)
    with _source(data, db, is_shared=given is not None) as source:
        return db.sql(_statement(job, source, clauses, db.engine.dialect), clauses.get("params"))


@contextmanager
def _source(data: object, db: Connection, *, is_shared: bool) -> Iterator[str]:
    dialect = db.engine.dialect
    if isinstance(data, str) and is_shared and not format_of(data):
        yield ".".join(quote_name(part, dialect) for part in data.split("."))
    elif isinstance(data, str | os.PathLike):
        path = quote_text(os.fspath(data), dialect)
        yield path if format_of(os.fspath(data)) else f"read_table({path})"
    elif isinstance(data, list | tuple | dict | None):
        raise StatementError(
            f"data is a data frame, a path or a table's name, not a {type(data).__name__}. For a list of "
            'baskets, pass pandas.DataFrame({"items": baskets}) with item="items".'
        )
    else:
        name = f"minesql_frame_{uuid.uuid4().hex[:6]}" if is_shared else "frame"
        db.register(name, data)
        try:
            yield name
        finally:
            with suppress(EngineError):  # in an aborted transaction, whose rollback removes the view
                db.engine.run(f"DROP VIEW IF EXISTS {name}")


def _statement(job: _Job, source: str, clauses: Clauses, dialect: str) -> str:
    def names(columns: object) -> str | None:
        if columns is None:
            return None
        listed = [columns] if isinstance(columns, str) or not hasattr(columns, "__iter__") else columns
        return ", ".join(quote_name(str(name), dialect) for name in listed)

    bounds = {
        f"{job.counted}support >=": clauses.get("min_support"),
        f"{job.counted}n >=": clauses.get("min_count"),
        **job.bounds,
        "size <=": clauses.get("max_size"),
    }
    conditions = _written(bounds, _amount)
    if having := clauses.get("having"):
        conditions.append(f"({having})" if conditions else having)
    options = ", ".join(
        f"{name} = {literal(to).sql()}" for name, to in (clauses.get("options") or {}).items()
    )
    items = clauses.get("of") or names(clauses.get("item")) or ""
    time, gap, is_timed = (
        names(job.time),
        clauses.get("session_gap"),
        job.kind.endswith((Kind.SEQUENCES, Kind.SEQUENTIAL_RULES)),
    )
    if (gap is not None and not time) or (time and gap is None and not is_timed):
        raise StatementError("session_gap and time go together: the longest pause, and the column it is in.")
    sessions = None if gap is None else f"SESSIONS({time}, {_amount(gap)})"
    before = {
        f"MINE {job.kind} OF": f"MIN_APRIORI({items}, {names(job.amount)})" if job.amount else items,
        "FROM": source,
        "WHERE": clauses.get("where"),
        "PARTITION BY": names(clauses.get("partition_by")) or None,
        "GROUP BY": ", ".join(filter(None, (names(clauses.get("basket")), sessions))) or None,
        "SEQUENCE BY": f"{time}{' CONSECUTIVE' if job.consecutive else ''}" if time and is_timed else None,
        "TARGET": f"{job.aggregate}({names(job.target)})" if job.aggregate else names(job.target),
    }
    after = {
        "HAVING": " AND ".join(conditions) or None,
        "RETURNING": clauses.get("returning"),
        "ORDER BY": clauses.get("order_by"),
    }
    settings = dict(job.settings)
    last = {"MAX CONSEQUENT": settings.pop("MAX CONSEQUENT", None)}
    split = _written({"VALUE": names(clauses.get("value")), "COMPARE": clauses.get("compare")})
    lines = [
        *_written(before),
        *_written(settings, _amount),
        *split,
        *_written(last, _amount),
        *_written(after),
    ]
    if diverse := clauses.get("diverse"):
        by = [f"BY {diverse}"] if isinstance(diverse, str) else []
        lines.append(" ".join(["DIVERSE", *by, *_written({"OVERLAP": clauses.get("overlap")}, _amount)]))
    elif clauses.get("overlap") is not None:
        raise StatementError("overlap goes with diverse=True, or with diverse as SQL over the items.")
    lines += _written({"LIMIT": clauses.get("limit")}, _amount)
    return "\n".join([*lines, f"OPTIONS ({options})"] if options else lines)


def _written(parts: Mapping[str, object], write: Callable[[object], str] = str) -> list[str]:
    return [f"{words} {write(value)}" for words, value in parts.items() if value is not None]


def _amount(value: object) -> str:
    if isinstance(value, timedelta) and not value % timedelta(seconds=1):
        unit, length = ("DAY", 86_400) if not value % timedelta(days=1) else ("SECOND", 1)
        return f"INTERVAL '{value // timedelta(seconds=length)}' {unit}"
    if isinstance(value, bool) or not isinstance(value, Real | Decimal | timedelta):
        raise StatementError(f"Expected a number (or a timedelta, for a gap or a span), not {value!r}.")
    return literal(value).sql("duckdb")
