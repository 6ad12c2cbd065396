"""Small questions about syntax trees."""

import math
from collections.abc import Iterator
from functools import cache

from sqlglot import exp, parse_one

ITEM_NAMES = ("item_label", "item_attribute", "item_level", "item_n", "item_support", "item_side")
LISTS = ("items", "antecedent", "consequent", "elements")
# DuckDB's aggregates that sqlglot takes for ordinary functions.
_OTHER_AGGREGATES = frozenset(
    "arbitrary entropy favg fsum geomean geometric_mean histogram kahan_sum kurtosis_pop mad mean product "
    "arg_max_nulls_last arg_min_nulls_last bitstring_agg histogram_exact reservoir_quantile sem sumkahan "
    "wavg weighted_avg".split()
)


def is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, exp.Anonymous):
        return node.name.lower() in _OTHER_AGGREGATES
    return isinstance(node, exp.AggFunc | exp.Filter | exp.WithinGroup | exp.IgnoreNulls)


def has_more_arguments(function: exp.Expr) -> bool:
    """As MAX(x, 2) has, which gives a list."""
    return bool(function.expressions or function.args.get("count"))


def outer_nodes(expression: exp.Expr) -> Iterator[exp.Expr]:
    """The nodes that are in no aggregate or subquery, and those aggregates and subqueries."""
    return expression.dfs(prune=lambda node: is_aggregate(node) or isinstance(node, exp.Query))


def aggregates(expression: exp.Expr) -> list[exp.Expr]:
    return [node for node in outer_nodes(expression) if is_aggregate(node)]


def names(expression: exp.Expr) -> set[str]:
    """The pattern's columns that a bound expression uses, in subqueries too."""
    return {node.meta["pattern"] for node in expression.dfs() if node.meta.get("pattern")}


def pattern_column(name: str) -> exp.Column:
    column = exp.column(name)
    column.meta["pattern"] = name
    return column


@cache
def parse_formula(sql: str) -> exp.Expr:
    """The tree of one of minesql's own formulas. It is shared, so copy it before changing it."""
    return parse_one(sql, read="duckdb")


def name_of(expression: exp.Expr) -> str | None:
    """The name of the pattern's column, if the expression is one."""
    name: str | None = bare(expression).meta.get("pattern")
    return name


def is_nested(expression: exp.Expr) -> bool:
    """Whether it is a pattern's list of elements, each of which is a list of items."""
    return bool(bare(expression).meta.get("nested"))


def is_fixed(expression: exp.Expr, allowed: frozenset[str] = frozenset()) -> bool:
    """Whether it is the same for all patterns that agree on the `allowed` columns."""
    is_random = expression.find(exp.Rand, exp.Uuid) is not None
    return names(expression) <= allowed and not aggregates(expression) and not is_random


def bare(expression: exp.Expr) -> exp.Expr:
    while isinstance(expression, exp.Paren):
        expression = expression.this
    return expression


def membership(node: exp.Expr) -> tuple[exp.Expr, exp.Expr] | None:
    """The value and the list, if the node looks for one in the other."""
    if isinstance(node, exp.In) and node.args.get("field"):
        return bare(node.this), bare(node.args["field"])
    if isinstance(node, exp.ArrayContains | exp.Contains):
        return bare(node.expression), bare(node.this)
    return None


def conjuncts(condition: exp.Expr | None) -> list[exp.Expr]:
    pending, found = [condition] if condition else [], []
    while pending:
        term = bare(pending.pop())
        if isinstance(term, exp.And):
            pending += [term.right, term.left]
        else:
            found.append(term)
    return found


def number(expression: exp.Expr) -> float | None:
    """The value of plain arithmetic on literals."""
    node = bare(expression)
    if isinstance(node, exp.Literal):
        value = None if node.is_string else float(node.name)
    elif isinstance(node, exp.Neg):
        value = None if (inner := number(node.this)) is None else -inner
    elif isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div):
        left, right = number(node.left), number(node.right)
        if left is None or right is None or (isinstance(node, exp.Div) and right == 0):
            return None
        results = {exp.Add: left + right, exp.Sub: left - right, exp.Mul: left * right}
        value = results[type(node)] if type(node) in results else left / right
    else:
        value = None
    return value if value is not None and math.isfinite(value) else None
