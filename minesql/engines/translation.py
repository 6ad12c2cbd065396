"""Writes expressions over patterns, which are in DuckDB's dialect, in PostgreSQL's and Spark's.

sqlglot does most of it. The rules here cover where its translation would fail or, worse, mean something else.
Each is given a node whose operands are already rewritten, and returns SQL, another node, or None to pass.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sqlglot import exp
from sqlglot.errors import ErrorLevel, UnsupportedError

from minesql.engines import templates
from minesql.errors import StatementError

_Rewritten = exp.Expr | str | None
_KEEP_DEPTH = (exp.Paren, exp.Filter, exp.ArraySort, exp.ArrayDistinct, exp.ArrayFilter)
_KEEP_DEPTH += (exp.ArrayConcat, exp.ArraySlice, exp.DPipe, exp.Coalesce)  # type: ignore[assignment]
_HAS_ALL = ("list_has_all", "array_has_all")


def translate(expression: exp.Expr, dialect: str) -> str:
    try:
        return _Translator(dialect).translate(expression)
    except UnsupportedError as failure:
        raise StatementError(f"This expression has no equivalent on {dialect}: {failure}") from None


def with_depth(node: exp.Expr, depth: int) -> exp.Expr:
    """Marks a node as a list (1) or a list of lists (2), which its syntax doesn't show."""
    node.meta["depth"] = depth
    return node


def list_depth(node: exp.Expr) -> int:
    if (marked := node.meta_get("depth")) is not None:
        return int(marked)
    if isinstance(node, _KEEP_DEPTH):
        return list_depth(node.this)
    if isinstance(node, exp.Array):
        return 1 + max(map(list_depth, node.expressions), default=0)
    if isinstance(node, exp.Bracket):
        return max(0, list_depth(node.this) - (not isinstance(node.expressions[0], exp.Slice)))
    return int(isinstance(node, exp.ArrayAgg | exp.Flatten | exp.Transform | exp.Split))


class _Translator:
    def __init__(self, dialect: str) -> None:
        self._dialect = dialect
        self._macros: Any = templates.macros(dialect, f"engines/{dialect}")
        own = (self._jsonb, self._postgres) if dialect == "postgres" else (self._spark,)
        self._rules: tuple[Callable[[exp.Expr], _Rewritten], ...] = (*own, self._lists, self._scalars)

    def translate(self, expression: exp.Expr) -> str:
        root = exp.Paren(this=expression.copy())
        for node in reversed(list(root.this.bfs())):
            rewritten = next((found for rule in self._rules if (found := rule(node)) is not None), None)
            if rewritten is not None:
                new = exp.var(rewritten) if isinstance(rewritten, str) else rewritten.copy()
                new.meta["is_jsonb"] = _is_jsonb(node)
                node.replace(with_depth(new, list_depth(node)))
        return self._sql(root.this)

    def _sql(self, node: exp.Expr) -> str:
        return node.sql(self._dialect, comments=False, unsupported_level=ErrorLevel.RAISE)

    def _operands(self, node: exp.Expr) -> list[str]:
        return [f"({self._sql(operand)})" for operand in node.iter_expressions()]

    def _scalars(self, node: exp.Expr) -> _Rewritten:
        double = self._macros.double
        if isinstance(node, exp.Div):  # always of doubles, and by zero it is infinite or NaN
            top, bottom = double(self._sql(node.left)), double(self._sql(node.right))
            if _is_never_zero(node.right):
                return f"({top} / {bottom})"
            infinity = double("'Infinity'")
            return f"(CASE WHEN {bottom} = 0 THEN {top} * {infinity} ELSE {top} / nullif({bottom}, 0) END)"
        if isinstance(node, exp.Literal) and node.is_number and "e" in node.name.lower():
            return str(double(node.name))
        if isinstance(node, exp.Log) and not node.expression:
            return f"log10({self._sql(node.this)})"
        if isinstance(node, exp.Like | exp.ILike) and not isinstance(node.parent, exp.Escape):
            backslash = self._sql(exp.Literal.string("\\"))  # which DuckDB doesn't take for an escape
            node.set(
                "expression",
                exp.var(f"replace({self._sql(node.expression)}, {backslash}, repeat({backslash}, 2))"),
            )
        if isinstance(node, exp.CountIf):  # which is NULL if every test is
            return exp.Sum(this=exp.cast(exp.paren(node.this), "integer"))
        if isinstance(node, exp.IsInf):
            return f"(abs({double(self._sql(node.this))}) = {double(repr('Infinity'))})"
        if _is_call(node, "isfinite"):
            return str(self._macros.is_finite(double(self._sql(node.expressions[0]))))
        if isinstance(node, exp.Sum | exp.Avg) and isinstance(node.this, exp.Order):
            return type(node)(this=node.this.this) if self._dialect == "spark" else None
        return None

    def _lists(self, node: exp.Expr) -> _Rewritten:
        sql = self._macros
        if isinstance(node, exp.Length | exp.ArraySize) and list_depth(node.this):
            return str(sql.length(self._sql(node.this)))
        if isinstance(node, exp.ArrayContains) or (isinstance(node, exp.Contains) and list_depth(node.this)):
            listed, value = self._sql(node.this), self._sql(node.expression)
            return (
                f"({sql.length(sql.filter(listed, f'member = ({value})'))} > 0)"
                if self._dialect == "spark"
                else (f"(({value}) = ANY({listed}))")
            )
        if isinstance(node, exp.Bracket) and list_depth(node.this):
            listed, [index] = self._sql(node.this), node.expressions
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
        written = self._sql(index)
        if isinstance(index, exp.Literal):
            return written
        return f"(CASE WHEN {written} < 0 THEN {length} + 1 + {written} ELSE {written} END)"

    def _jsonb(self, node: exp.Expr) -> _Rewritten:
        """On PostgreSQL a list of lists is jsonb, and so is each list in it."""
        operands = list(node.iter_expressions())
        if isinstance(node, exp.Paren) or not any(map(_is_jsonb, operands)):
            return None
        if isinstance(node, exp.Length | exp.ArraySize) and list_depth(node.this):
            return f"jsonb_array_length({self._sql(node.this)})"
        if isinstance(node, exp.Bracket) and not isinstance(index := node.expressions[0], exp.Slice):
            at = f"CAST({self._sql(index)} AS INTEGER)"
            return f"({self._sql(node.this)} -> CASE WHEN {at} > 0 THEN {at} - 1 WHEN {at} < 0 THEN {at} END)"
        if isinstance(node, exp.ArrayContains | exp.Contains):
            listed, value = self._as_jsonb(node.this), self._as_jsonb(node.expression)
            members = f"ARRAY(SELECT jsonb_array_elements({listed}))"
            return f"({value} = ANY(CASE WHEN {listed} IS NOT NULL THEN {members} END))"
        if isinstance(node, exp.ArrayContainsAll) or _is_call(node, *_HAS_ALL):
            return "({} @> {})".format(*map(self._as_jsonb, operands))
        if isinstance(node, exp.EQ | exp.NEQ):
            return type(node)(
                this=exp.var(self._as_jsonb(node.left)), expression=exp.var(self._as_jsonb(node.right))
            )
        if isinstance(node, exp.Is):
            return None
        raise UnsupportedError(
            "a sequence's elements are jsonb there, and take only len, [index], IN, list_has_all, = and <>."
        )

    def _as_jsonb(self, node: exp.Expr) -> str:
        if _is_jsonb(node):
            return self._sql(node)
        if isinstance(node, exp.Array):
            return f"jsonb_build_array({', '.join(map(self._as_jsonb, node.expressions))})"
        return f"(jsonb_build_array({self._sql(node)}) -> 0)"

    def _postgres(self, node: exp.Expr) -> _Rewritten:
        if isinstance(node, exp.Array) and _is_constant_beside_list(node):
            # Written as text, an array takes the type of the other side, be that varchar[] or bigint[].
            members = (each.name.replace("\\", "\\\\").replace('"', '\\"') for each in node.expressions)
            return exp.Literal.string("{" + ",".join(f'"{member}"' for member in members) + "}")
        if _is_call(node, *_HAS_ALL):
            return "({} @> {})".format(*self._operands(node))
        if isinstance(node, exp.ArraySort) and len(self._operands(node)) == 1:
            return str(self._macros.sort(self._sql(node.this)))
        if isinstance(node, exp.Round):  # of a double, it would go to even and take no digits
            digits = self._sql(node.args.get("decimals") or exp.Literal.number(0))
            return str(self._macros.double(f"round(CAST({self._sql(node.this)} AS NUMERIC), {digits})"))
        if isinstance(node, exp.IsNan):
            return f"({self._macros.double(self._sql(node.this))} = 'NaN')"
        if isinstance(node, exp.Log) and node.expression:
            return "(ln({1}) / ln({0}))".format(*map(self._macros.double, self._operands(node)))
        if isinstance(
            node, exp.Upper | exp.Lower
        ):  # text is copied in the C collation, which knows only ASCII
            return f'({node.key}(({self._sql(node.this)}) COLLATE "default") COLLATE "C")'
        if isinstance(
            node, exp.Avg | exp.Stddev | exp.StddevSamp | exp.StddevPop | exp.Variance | exp.VariancePop
        ):
            argument = node.this.this if isinstance(node.this, exp.Order) else node.this
            if not isinstance(argument, exp.Distinct):  # of integers, these would give a rounded numeric
                argument.replace(exp.cast(argument.copy(), "double"))
        if isinstance(node, exp.GroupConcat):
            argument = node.this.this if isinstance(node.this, exp.Order) else node.this
            if not isinstance(argument, exp.Distinct):
                argument.replace(exp.cast(argument.copy(), "text"))
        return self._ordered_aggregate(node)

    def _spark(self, node: exp.Expr) -> _Rewritten:
        if isinstance(node, exp.ArrayContainsAll) or _is_call(node, *_HAS_ALL):
            return str(self._macros.contains_all(*self._operands(node)))
        if isinstance(node, exp.ArrayOverlaps):
            return "arrays_overlap({}, {})".format(*self._operands(node))
        if isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.INTEGER_TYPES):  # it would truncate
            value = self._sql(node.this)
            exact = f"try_cast(CAST({value} AS STRING) AS DECIMAL(38, 12))"
            cast = "try_cast" if isinstance(node, exp.TryCast) else "CAST"
            is_float = f"typeof({value}) IN ('double', 'float')"
            rounded = f"CASE WHEN {is_float} THEN bround({exact}) ELSE round({exact}) END"
            return f"coalesce({cast}({rounded} AS {self._sql(node.to)}), {self._sql(node)})"
        return self._ordered_aggregate(node)

    def _ordered_aggregate(self, node: exp.Expr) -> _Rewritten:
        """list, first, last and any_value, in their order and with their NULLs."""
        if isinstance(node.parent, exp.Filter | exp.IgnoreNulls) and node.arg_key == "this":
            return None
        call, tests = node, []
        if isinstance(call, exp.Filter):
            call, tests = call.this, [self._sql(call.expression.this)]
        skips_nulls = isinstance(call, exp.IgnoreNulls)
        call = call.this if skips_nulls else call
        if not isinstance(call, exp.ArrayAgg | exp.First | exp.Last | exp.AnyValue):
            return None
        is_ordered = isinstance(call.this, exp.Order)
        argument, keys = (call.this.this, call.this.expressions) if is_ordered else (call.this, [])
        is_distinct = isinstance(argument, exp.Distinct)
        value = self._sql(argument.expressions[0] if is_distinct else argument)
        tests += [f"({value}) IS NOT NULL"] * skips_nulls
        only = f" FILTER (WHERE {' AND '.join(f'({test})' for test in tests)})" if tests else ""
        if self._dialect == "postgres":
            order = f" ORDER BY {', '.join(map(self._sql, keys))}" if keys else ""
            listed = f"array_agg({'DISTINCT ' * is_distinct}{value}{order}){only}"
        else:
            listed = self._sorted_list(value, keys, only)
            listed = f"array_distinct({listed})" if is_distinct else listed
        if isinstance(call, exp.ArrayAgg):
            return listed
        return str(
            self._macros.element(listed, self._macros.length(listed) if isinstance(call, exp.Last) else 1)
        )

    def _sorted_list(self, value: str, keys: list[exp.Ordered], only: str) -> str:
        directions = {bool(key.args.get("desc")) for key in keys}
        if len(directions) > 1:
            raise UnsupportedError("an aggregate's ORDER BY must be all ascending or all descending.")
        descends = any(directions)
        fields = []
        for key in keys:
            written = self._sql(key.this)
            nulls_are_greatest = descends == bool(key.args.get("nulls_first"))
            fields += [f"({written}) IS {'' if nulls_are_greatest else 'NOT '}NULL", written]
        rows = f"collect_list(struct({', '.join([*fields, value])} AS value)){only}"
        return f"(CASE WHEN count(*){only} > 0 THEN sort_array({rows}, {not descends}).value END)"


def _is_call(node: exp.Expr, *names: str) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() in names


def _is_never_zero(node: exp.Expr) -> bool:
    node = node.unnest()
    return (isinstance(node, exp.Nullif) and node.expression == exp.Literal.number(0)) or (
        isinstance(node, exp.Literal) and node.is_number and float(node.name) != 0
    )


def _is_jsonb(node: exp.Expr) -> bool:
    if (marked := node.meta_get("is_jsonb")) is not None:
        return bool(marked)
    if isinstance(node, exp.Paren | exp.Bracket):
        return _is_jsonb(node.this)
    return bool(node.meta_get("depth") == 2)


def _is_constant_beside_list(array: exp.Array) -> bool:
    if not all(isinstance(member, exp.Literal) for member in array.expressions):
        return False
    parent = array.parent
    if not (
        isinstance(parent, exp.EQ | exp.NEQ | exp.ArrayContainsAll | exp.ArrayOverlaps)
        or (parent and _is_call(parent, *_HAS_ALL))
    ):
        return False
    others = [other for other in parent.iter_expressions() if other is not array]
    return any(not isinstance(other, exp.Array | exp.Literal) and not _is_jsonb(other) for other in others)
