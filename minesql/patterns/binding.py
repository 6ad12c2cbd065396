"""Gives a statement its kind of pattern, with all the columns that its clauses add, and binds its names."""

from dataclasses import replace

from minesql.engines.workspace import Workspace
from minesql.items.source import source_has
from minesql.items.values import Values
from minesql.language.statement import Kind, Statement
from minesql.language.validation import check_clauses
from minesql.patterns.comparison import compared, with_comparison_order
from minesql.patterns.identity import identified
from minesql.patterns.kind import PatternKind
from minesql.patterns.kinds import CLAUSES, pattern_kind
from minesql.patterns.label import with_label
from minesql.patterns.long import with_members
from minesql.patterns.values import with_value_order, with_values
from minesql.planner.binding import Query, bind
from minesql.planner.bounds import check_units
from minesql.planner.hints import UnknownColumnError, misplaced_source_column
from minesql.planner.mistakes import check_comparisons


def bind_kind(
    statement: Statement, name: Kind, work: Workspace, values: Values | None = None
) -> tuple[PatternKind, Query]:
    check_clauses(statement, name, CLAUSES)
    kind = pattern_kind(name, statement)
    for offering in (identified, with_members, with_label):
        kind = offering(kind, name)
    kind = compared(with_values(kind, name, statement, values), name, statement)
    try:
        query = with_comparison_order(bind(statement, kind.offered(), work.column_names), statement)
    except UnknownColumnError as unknown:
        if source_has(unknown.column.name, statement, work):
            raise misplaced_source_column(unknown.column, statement) from None
        raise
    query = with_value_order(query, statement, values)
    check_comparisons(query)
    check_units(query.conditions)
    return kind, query


def bind_values(
    statement: Statement, name: Kind, work: Workspace, values: Values, query: Query
) -> tuple[PatternKind, Query]:
    """Only the items can tell whether there is a total_value, which changes the default columns and order."""
    kind, valued = bind_kind(statement, name, work, values)
    return kind, replace(query, outputs=valued.outputs, order=valued.order)
