"""Tells the names that an expression defines for itself from those that it takes from around it."""

import re
from collections.abc import Callable, Collection

from sqlglot import exp, parse_one

from minesql.errors import StatementError
from minesql.language.statement import Statement
from minesql.planner.expressions import LISTS

ColumnNames = Callable[[str], Collection[str]]  # those of a query, in lower case
_IMPLICIT_NAME = re.compile(r"rowid|unnest|col\d+", re.IGNORECASE)
_NAME_PARTS = ("this", "db", "catalog")


def free_columns(
    query: exp.Query, candidates: list[exp.Column], statement: Statement, names_in: ColumnNames
) -> list[exp.Column]:
    """The candidates that no table or alias of the subquery accounts for, which SQL looks up outside it."""
    tables = list(query.find_all(exp.Table))
    aliases = list(query.find_all(exp.TableAlias))
    own = {node.name.lower() for node in (*tables, *aliases)}
    candidates = [
        column
        for column in candidates
        if not (column.table and column.table.lower() in own)
        and not _is_option(column)
        and not _IMPLICIT_NAME.fullmatch(column.name)
    ]
    own |= {alias.alias.lower() for alias in query.find_all(exp.Alias)}
    own |= {column.name.lower() for alias in aliases for column in alias.columns}
    defined = {cte.alias.lower() for cte in query.find_all(exp.CTE)}
    for table in tables if candidates else ():
        if table.name.lower() in defined:
            continue
        columns = _columns_of(table, statement, names_in)
        if columns is None:  # it may have any name, so only what can't be one of its columns is free
            candidates = [
                column
                for column in candidates
                if column.table or column.name.lower() in LISTS or column.find_ancestor(exp.Table)
            ]
        own |= set(columns or ())
    return [column for column in candidates if column.parts[0].name.lower() not in own]


def _columns_of(table: exp.Table, statement: Statement, names_in: ColumnNames) -> Collection[str] | None:
    if not all(map(_is_option, table.this.find_all(exp.Column))):
        return table.alias_column_names or None  # a function of other columns can't be described alone
    alone = exp.Table(**{part: value for part, value in table.copy().args.items() if part in _NAME_PARTS})
    try:
        return names_in(statement.in_scope(f"SELECT * FROM {alone.sql('duckdb')}"))
    except StatementError:  # compiling without a database
        return None


def _is_option(column: exp.Column) -> bool:
    """Whether it is the `header` of read_csv('f', header = true)."""
    pair = column.parent
    call = pair.parent if isinstance(pair, exp.EQ) and column.arg_key == "this" else None
    return isinstance(call, exp.Func) and isinstance(call.parent, exp.Table)


def within_scope(query: exp.Query, statement: Statement) -> exp.Expr:
    """The subquery, able to see the WITH clauses around the statement."""
    if not statement.with_clauses:
        return query
    scoped = parse_one(statement.in_scope("SELECT minesql_subquery"), read="duckdb")
    [marker] = [column for column in scoped.find_all(exp.Column) if column.name == "minesql_subquery"]
    assert marker.parent
    marker.parent.replace(query)
    return scoped


def with_plain_names(expression: exp.Expr, known: Collection[str]) -> exp.Expr:
    """Mends what sqlglot takes for a column: not the x of [x FOR x IN ...], but the n of n.abs()."""
    expression = expression.copy()
    for call in list(expression.find_all(exp.Dot)):
        if isinstance(call.expression, exp.Func) and not call.find_ancestor(exp.Lambda, exp.Query):
            first = call.this
            while isinstance(first, exp.Dot | exp.Bracket):
                first = first.this
            is_column = first.name.lower() in known or _is_on_attribute(call)
            if isinstance(first, exp.Identifier) and is_column:
                first.replace(exp.column(first.copy()))
    for loop in list(expression.find_all(exp.Comprehension)):
        # sqlglot reads [x = 1 FOR x IN ...] as [x = (1 FOR x IN ...)].
        while isinstance(outer := loop.parent, exp.Not) or (
            isinstance(outer, exp.Binary) and loop.arg_key == "expression"
        ):
            loop.replace(loop.this)
            outer.replace(loop)
            loop.set("this", outer)
        named = [name for name in (loop.expression, loop.args.get("position")) if name]
        variables = {name.name.lower() for name in named}
        for part in filter(None, (*named, loop.this, loop.args.get("condition"))):
            for column in list(part.find_all(exp.Column)):
                if column.parts[0].name.lower() in variables:
                    column.replace(exp.Dot.build(column.parts) if column.table else column.this)
    return expression


def _is_on_attribute(call: exp.Dot) -> bool:
    """Tells MAX(name.upper()) from a call of a schema's macro, which takes arguments and isn't built in."""
    method = call.expression
    is_method = not method.expressions or method.name.upper() in exp.FUNCTION_BY_NAME
    return is_method and call.find_ancestor(exp.AggFunc, exp.Filter) is not None
