"""TARGET: the one value of each basket that deviations compare, or the items that rules predict."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from sqlglot import exp

from minesql.engines.base import Family
from minesql.engines.workspace import Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.corpus import ENCODE
from minesql.items.source import SOURCE, Copy, SourceColumns
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Bins, Expression, inputs
from minesql.language.statement import Kind, Statement
from minesql.planner.binding import Condition, Query
from minesql.planner.expressions import aggregates
from minesql.planner.plan import Plan

_SIDES = {
    "TARGET, in the consequent": "BOOL_AND(is_target) FILTER (WHERE item_side = 'consequent')",
    "TARGET, in no antecedent": "BOOL_AND(NOT is_target) FILTER (WHERE item_side = 'antecedent')",
}
_FEW_TARGETS = 3
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class BasketTarget:
    """What `read_source` needs: SQL for a basket's target, given the copy of the source."""

    sql: Callable[[Copy], str]
    aggregate: Expression | None = None  # what the user wrote, if that was an aggregate


def with_target_conditions(query: Query, statement: Statement, kind: Kind) -> Query:
    """The query, with what TARGET asks of a rule's sides as conditions for the planner."""
    if kind != Kind.RULES or not statement.target:
        return query
    added = [
        Condition(text, exp.maybe_parse(sql, dialect="duckdb"), is_structural=True)
        for text, sql in _SIDES.items()
    ]
    return replace(query, conditions=(*query.conditions, *added))


def with_antecedents_counted(plan: Plan, work: Workspace, items: Table) -> Plan:
    """The plan, searching the sets without a target too, if that is the cheaper way to count antecedents.

    Where a few targets cover the baskets, most frequent sets are frequent with one of them too.
    """
    pruning = plan.pruning
    cutting = {
        test.condition for test in (*pruning.branch_tests, *pruning.basket_tests, *pruning.start_tests)
    }
    if not cutting or not cutting <= _SIDES.keys():
        return plan
    spread = work.advice(ENCODE.target_spread(items=items))
    if not any(
        targets and targets <= _FEW_TARGETS and coverage >= _NEARLY_ALL for targets, coverage in spread
    ):
        return plan
    action = "makes rules for these consequents only; they are few, so one search counts the antecedents too"
    return replace(
        plan,
        pruning=replace(pruning, branch_tests=(), basket_tests=(), start_tests=(), tails={}, order=()),
        verdicts=tuple(
            replace(said, action=action) if said.condition in cutting else said for said in plan.verdicts
        ),
    )


def plan_target(
    statement: Statement, work: Workspace, columns: SourceColumns, kind: Kind | None
) -> BasketTarget | None:
    if not statement.target:
        return None
    form, is_grouped = statement.target.form, bool(statement.group_by)
    if kind == Kind.DEVIATIONS and not isinstance(form, Expression):
        raise StatementError("The TARGET of DEVIATIONS is a number, not an item form.")
    expressions = inputs(form)
    for expression in expressions:
        tree = None if expression.column else Fragment.of(expression.sql, work.dialect).parse(work.dialect)
        if tree and not tree.find(exp.Window) and aggregates(tree):
            if not is_grouped or len(expressions) > 1:
                raise StatementError(
                    f"TARGET can be an aggregate such as {expression.sql} only alone, with GROUP BY."
                )
            aggregate = columns.rewrite(tree).sql(work.dialect)
            return BasketTarget(lambda copy: aggregate, expression)  # noqa: B023
    names = [columns.add(expression.sql) for expression in expressions]
    if kind == Kind.DEVIATIONS:
        if is_grouped:
            return BasketTarget(partial(_one_value, work, expressions[0], names[0]))
        return BasketTarget(lambda copy: names[0])

    def presence(copy: Copy) -> str:
        may_be_nan = isinstance(form, Bins) and copy.types[names[0]].family == Family.FLOAT
        return work.render(SOURCE.has_target(names=names, may_be_nan=may_be_nan, is_grouped=is_grouped))

    return BasketTarget(presence)


def _one_value(work: Workspace, target: Expression, column: str, copy: Copy) -> str:
    """SQL for the value that a basket's rows agree on, NULLs aside."""
    of = copy.types[column]
    varying = SOURCE.varying(
        snapshot=copy.snapshot, keys=copy.keys, required=copy.required, column=column, type=of
    )
    for least, greatest in work.check(varying, fault="TARGET varies within a basket"):
        sql = target.written
        advice = "Write a number or a condition that has one value in each."
        if of.family == Family.BOOLEAN:
            advice = f"Write BOOL_OR({sql}) if one row will do, or BOOL_AND({sql}) if all must pass."
        elif of.family.is_number:
            advice = f"Write SUM({sql}) for the total of its rows, or AVG({sql}) for their mean."
        raise DataError(f"A basket has one TARGET, but in one {sql} is both {least} and {greatest}. {advice}")
    return str(work.sql.extreme("max", column, of))
