"""Writes expressions over patterns, which are in DuckDB's dialect, in another.

sqlglot does most of it. The rules here cover where its translation would fail or, worse, mean something else.
Each is given a node whose operands are already rewritten, and returns SQL, another node, or None to pass.
"""

from __future__ import annotations

from typing import Any

from sqlglot import exp
from sqlglot.errors import ErrorLevel, UnsupportedError

from minesql.engines import templates
from minesql.errors import StatementError

Rewritten = exp.Expr | str | None
_KEEP_DEPTH = (exp.Paren, exp.Filter, exp.ArraySort, exp.ArrayDistinct, exp.ArrayFilter)
_KEEP_DEPTH += (exp.ArrayConcat, exp.ArraySlice, exp.DPipe, exp.Coalesce)  # type: ignore[assignment]
HAS_ALL = ("list_has_all", "array_has_all")


def with_depth(node: exp.Expr, depth: int) -> exp.Expr:
    """Marks a node as a list (1) or a list of lists (2), which its syntax doesn't show."""
    node.meta["depth"] = depth
    return node


def list_depth(node: exp.Expr) -> int:
    if (marked := node.meta.get("depth")) is not None:
        return int(marked)
    if isinstance(node, _KEEP_DEPTH):
        return list_depth(node.this)
    if isinstance(node, exp.Array):
        return 1 + max(map(list_depth, node.expressions), default=0)
    if isinstance(node, exp.Bracket):
        return max(0, list_depth(node.this) - (not isinstance(node.expressions[0], exp.Slice)))
    return int(isinstance(node, exp.ArrayAgg | exp.Flatten | exp.Transform | exp.Split))


class Translator:
    """The rules that every dialect needs. A dialect's own are in `rewrite`, and are tried first."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.macros: Any = templates.Macros(dialect, "expressions")

    def translate(self, expression: exp.Expr | str) -> str:
        root = exp.Paren(this=exp.maybe_parse(expression, dialect="duckdb", copy=True))
        rules = (self.rewrite, self._ordered_aggregate, self._lists, self._scalars)
        try:
            for node in reversed(list(root.this.bfs())):
                rewritten = next((found for rule in rules if (found := rule(node)) is not None), None)
                if rewritten is not None:
                    new = exp.var(rewritten) if isinstance(rewritten, str) else rewritten.copy()
                    node.replace(self.marked_like(node, new))
            return self.sql(root.this)
        except UnsupportedError as failure:
            raise StatementError(f"This expression has no equivalent on {self.dialect}: {failure}") from None

    def rewrite(self, node: exp.Expr) -> Rewritten:
        return None

    def marked_like(self, old: exp.Expr, new: exp.Expr) -> exp.Expr:
        """Hands on what later rules must know about a node that was rewritten."""
        return with_depth(new, list_depth(old))

    def contains(self, listed: str, value: str) -> str:
        return f"(({value}) = ANY({listed}))"

    def comprehension(self, value: str, variable: str, listed: str, condition: str) -> str:
        """[value FOR variable IN listed IF condition]"""
        rows = f"SELECT {value} FROM unnest({listed}) AS members ({variable}) WHERE {condition}"
        return f"(CASE WHEN {listed} IS NOT NULL THEN ARRAY({rows}) END)"

    def ordered_list(self, value: str, keys: list[exp.Ordered], only: str, *, distinct: bool) -> str:
        """The aggregate list(value ORDER BY keys). `only` is its FILTER clause, if it has one."""
        order = f" ORDER BY {', '.join(map(self.sql, keys))}" if keys else ""
        return f"array_agg({'DISTINCT ' * distinct}{value}{order}){only}"

    def sql(self, node: exp.Expr) -> str:
        return node.sql(self.dialect, comments=False, unsupported_level=ErrorLevel.RAISE)

    def operands(self, node: exp.Expr) -> list[str]:
        return [f"({self.sql(operand)})" for operand in node.iter_expressions()]

    def _scalars(self, node: exp.Expr) -> Rewritten:
        double = self.macros.double
        if isinstance(node, exp.Div):  # always of doubles, and by zero it is infinite or NaN
            top, bottom = double(self.sql(node.left)), double(self.sql(node.right))
            if _is_never_zero(node.right):
                return f"({top} / {bottom})"
            infinity = double("'Infinity'")
            return f"(CASE WHEN {bottom} = 0 THEN {top} * {infinity} ELSE {top} / nullif({bottom}, 0) END)"
        if isinstance(node, exp.Literal) and node.is_number and "e" in node.name.lower():
            return str(double(node.name))
        if isinstance(node, exp.Log) and not node.expression:
            return f"log10({self.sql(node.this)})"
        if isinstance(node, exp.Like | exp.ILike) and not isinstance(node.parent, exp.Escape):
            backslash = self.sql(exp.Literal.string("\\"))  # which DuckDB doesn't take for an escape
            node.set(
                "expression",
                exp.var(f"replace({self.sql(node.expression)}, {backslash}, repeat({backslash}, 2))"),
            )
        if isinstance(node, exp.CountIf):  # which is NULL if every test is
            return exp.Sum(this=exp.cast(exp.paren(node.this), "integer"))
        if isinstance(node, exp.IsInf):
            return f"(abs({double(self.sql(node.this))}) = {double(repr('Infinity'))})"
        if is_call(node, "isfinite"):
            return str(self.macros.is_finite(double(self.sql(node.expressions[0]))))
        return None

    def _lists(self, node: exp.Expr) -> Rewritten:
        sql = self.macros
        if isinstance(node, exp.Array) and isinstance(
            loop := next(iter(node.expressions), None), exp.Comprehension
        ):
            if loop.args.get("position") or list_depth(loop.args["iterator"]) > 1:
                raise UnsupportedError("a list comprehension there has one variable, over a list of items.")
            parts = (
                loop.this,
                loop.expression,
                loop.args["iterator"],
                loop.args.get("condition") or exp.true(),
            )
            return self.comprehension(*map(self.sql, parts))
        if isinstance(node, exp.Length | exp.ArraySize) and list_depth(node.this):
            return str(sql.length(self.sql(node.this)))
        if isinstance(node, exp.ArrayContains) or (isinstance(node, exp.Contains) and list_depth(node.this)):
            return self.contains(self.sql(node.this), self.sql(node.expression))
        if isinstance(node, exp.Bracket) and list_depth(node.this):
            listed, [index] = self.sql(node.this), node.expressions
            length = sql.length(listed)
            if not isinstance(index, exp.Slice):
                return str(sql.element(listed, self._position(index, length)))
            first = f"greatest({self._position(index.this, length)}, 1)" if index.this else 1
            return str(
                sql.slice(
                    listed, first, self._position(index.expression, length) if index.expression else length
                )
            )
        return None

    def _position(self, index: exp.Expr, length: str) -> str:
        """Negative ones count from the end."""
        written = self.sql(index)
        if isinstance(index, exp.Literal):
            return written
        return f"(CASE WHEN {written} < 0 THEN {length} + 1 + {written} ELSE {written} END)"

    def _ordered_aggregate(self, node: exp.Expr) -> Rewritten:
        """list, first, last and any_value, in their order and with their NULLs."""
        if isinstance(node.parent, exp.Filter | exp.IgnoreNulls) and node.arg_key == "this":
            return None
        call, tests = node, []
        if isinstance(call, exp.Filter):
            call, tests = call.this, [self.sql(call.expression.this)]
        skips_nulls = isinstance(call, exp.IgnoreNulls)
        call = call.this if skips_nulls else call
        if not isinstance(call, exp.ArrayAgg | exp.First | exp.Last | exp.AnyValue):
            return None
        is_ordered = isinstance(call.this, exp.Order)
        argument, keys = (call.this.this, call.this.expressions) if is_ordered else (call.this, [])
        is_distinct = isinstance(argument, exp.Distinct)
        value = self.sql(argument.expressions[0] if is_distinct else argument)
        tests += [f"({value}) IS NOT NULL"] * skips_nulls
        only = f" FILTER (WHERE {' AND '.join(f'({test})' for test in tests)})" if tests else ""
        listed = self.ordered_list(value, keys, only, distinct=is_distinct)
        if isinstance(call, exp.ArrayAgg):
            return listed
        return str(
            self.macros.element(listed, self.macros.length(listed) if isinstance(call, exp.Last) else 1)
        )


def is_call(node: exp.Expr, *names: str) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() in names


def _is_never_zero(node: exp.Expr) -> bool:
    node = node.unnest()
    return (isinstance(node, exp.Nullif) and node.expression == exp.Literal.number(0)) or (
        isinstance(node, exp.Literal) and node.is_number and float(node.name) != 0
    )
