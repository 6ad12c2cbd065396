"""Errors for a name that stands in the wrong place. The SQL that they offer runs, and says what it means."""

from collections.abc import Collection
from decimal import Decimal

from sqlglot import exp

from minesql.errors import DataError, StatementError, suggestion
from minesql.language.statement import Statement
from minesql.planner.expressions import ITEM_NAMES, aggregates, is_aggregate

WITHIN = "within"  # in the meta of an attribute: the aggregate that first asked for it


class UnknownColumnError(StatementError):
    """A name, outside any aggregate, that the patterns don't have."""

    def __init__(self, column: exp.Column, known: Collection[str], usual: Collection[str]) -> None:
        hint = suggestion(column.name, known) or (
            f" They have {', '.join(usual)} and, on request, {', '.join(sorted({*known} - {*usual}))}."
        )
        if column.this.quoted:
            hint += f" Text takes single quotes: {exp.Literal.string(column.name).sql()}."
        super().__init__(f"These patterns have no column {_sql(column)}.{hint}")
        self.column = column


def misplaced_source_column(column: exp.Column, statement: Statement) -> StatementError:
    said = f"{_sql(column)} is a column of the source, not of the patterns. To pick rows, use WHERE."
    test = column.parent
    if _is_basket_key(column, statement):
        return StatementError(f"{said} To list the baskets that hold a pattern, write RETURNING baskets.")
    if isinstance(test, exp.Predicate) and list(test.find_all(exp.Column)) == [column]:
        example = f"BOOL_OR({_sql(test)}) for some item, or BOOL_AND({_sql(test)}) for all"
    else:
        example = f"list({_sql(column)}) or MAX({_sql(column)})"
    return StatementError(f"{said} If it describes the items, use an aggregate: {example}.")


def varying_attribute(
    column: exp.Expr, statement: Statement, label: object, least: object, greatest: object
) -> DataError:
    """`least` and `greatest` are two of the column's values for the item `label`."""
    aggregate: exp.Expr = column.meta[WITHIN]
    name, function = _sql(column), aggregate.this if isinstance(aggregate, exp.Filter) else aggregate
    said = (
        f"{name} has more than one value for the item {label}, such as {least} and {greatest}, and an "
        "aggregate ranges over a pattern's items, not over its rows."
    )
    if isinstance(function, exp.Count):
        said += " For the number of baskets that hold the pattern, write n."
        if not (_is_basket_key(column, statement) and len(statement.group_by) == 1):
            said += f" For each {name} to be one basket, write GROUP BY {name}."
        return DataError(said)
    if isinstance(least, bool) or not isinstance(least, int | float | Decimal):
        return DataError(f"{said} To pick rows, use WHERE. To mine each apart, write PARTITION BY {name}.")
    if isinstance(aggregate, exp.Sum) and _is_of_one_row(aggregate.this) and not statement.timing:
        said += (
            f" For the sum over a pattern's rows, write VALUE {_sql(aggregate.this)} before HAVING, and "
            "use total_value."
        )
    means = aggregate.copy()
    for node in list(means.dfs(prune=lambda node: is_aggregate(node) and node not in (aggregate, function))):
        if node == column:
            node.replace(exp.Avg(this=node.copy()))
    return DataError(f"{said} To give each item its mean over the whole source, write {_sql(means)}.")


def _is_basket_key(column: exp.Expr, statement: Statement) -> bool:
    return any(column.name.lower() == (key.column or "").lower() for key in statement.group_by)


def _is_of_one_row(value: exp.Expr) -> bool:
    names = {column.name.lower() for column in value.find_all(exp.Column)}
    return not (aggregates(value) or names & {*ITEM_NAMES} or isinstance(value, exp.Distinct))


def _sql(expression: exp.Expr) -> str:
    return expression.sql("duckdb", comments=False)
