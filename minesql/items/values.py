"""VALUE: what rows are worth, as exact numbers."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.source import Source, SourceColumns
from minesql.language.fragment import Fragment
from minesql.language.statement import Mine, Statement
from minesql.planner.expressions import aggregates

VALUES = SqlFile("items/values")
_NARROW = 1e16  # units in all, below which 64 bits hold any sum
_LARGEST_BIGINT = 9e18


@dataclass(frozen=True)
class Unit:
    """How values are held. A type is None where the engine's own sums are exact at any size."""

    type: str | None = None
    shown_type: str | None = None
    scale: Table | None = None  # of floats: one row, with the units in 1


@dataclass(frozen=True)
class Values:
    """Relations whose `value` is in units. `shown` in queries/items/values.sql turns a sum of them back."""

    unit: Unit
    rows: Relation  # part, basket, value
    # basket, item, value, for each row and item that it gives. None if a pattern takes its baskets whole.
    lines: Relation | None
    has_total: bool  # whether there is a total_value, which needs each row to give a pattern one item at most
    numbers_lines: bool = False  # as a pattern that wasn't mined here may hold two items of one row

    @property
    def baskets(self) -> Relation:
        """part, basket, value, gain."""
        return VALUES.baskets(rows=self.rows, unit=self.unit)

    @property
    def totals(self) -> Relation:
        """part, value."""
        return VALUES.totals(rows=self.rows)


def value_column(statement: Statement, work: Workspace, columns: SourceColumns) -> str | None:
    """Asks for the statement's VALUE among the source's columns, and gives its name there."""
    if not statement.value:
        return None
    sql = statement.value.sql
    tree = None if statement.value.column else Fragment.of(sql, work.dialect).parse(work.dialect)
    if tree and not tree.find(exp.Window) and aggregates(tree):
        raise StatementError(
            f"VALUE is what one row is worth, so it can't be an aggregate such as {sql}. Write the number "
            "alone, as in VALUE price * quantity: the rows are added up."
        )
    return columns.add(sql)


def read_values(
    statement: Statement,
    work: Workspace,
    source: Source,
    column: str,
    lines: Callable[[bool], Relation | None],
) -> Values:
    """`lines` gives basket, item and the `column`, or None if one row can give two items of a pattern."""
    assert statement.value is not None
    written, of = statement.value.sql, source.types[column]
    if not of.family.is_number:
        raise StatementError(f"VALUE needs a number, but {written} is {of.sql}. Convert it with CAST.")
    if of.family != Family.INTEGER:
        unusable = VALUES.unusable(rows=source.rows, column=column)
        for (value,) in work.check(unusable, fault="VALUE is NaN or infinite for some rows"):
            raise DataError(
                f"VALUE {written} is {value} for some rows. Make it NULL there, or leave them out in WHERE."
            )
    unit = _unit(work, source.rows, column, of)
    rows = VALUES.rows(rows=source.rows, column=column, unit=unit)
    numbered = not isinstance(statement.action, Mine)
    given = lines(numbered) if statement.group_by and not statement.timing else None
    if given is None:
        return Values(unit, rows, None, has_total=not statement.group_by)
    return Values(
        unit,
        rows,
        VALUES.lines(lines=given, column=column, unit=unit, numbered=numbered),
        has_total=True,
        numbers_lines=numbered,
    )


def _unit(work: Workspace, rows: Relation, column: str, of: Type) -> Unit:
    """The narrowest type that holds every sum."""
    decimals = re.search(r", ?(\d+)\)$", of.sql)
    if of.family == Family.DECIMAL and not decimals and not of.sql.endswith("INT"):
        return Unit()
    scale = work.table(VALUES.scale(rows=rows, column=column)) if of.family == Family.FLOAT else None
    most = work.estimate(VALUES.magnitude(rows=rows, column=column, unit=Unit(scale=scale)), default=None)
    places = int(decimals[1]) if decimals else 0
    is_narrow = most is not None and most * 10**places < _NARROW and places < 18
    wide = f"DECIMAL({max(37, places)}, {places})"  # Spark rounds a sum of two with 38 digits
    if decimals:
        return Unit(f"DECIMAL(18, {places})" if is_narrow else wide, f"DECIMAL(38, {places})")
    return Unit("BIGINT" if is_narrow else wide, "BIGINT" if (most or 0) < _LARGEST_BIGINT else wide, scale)
