"""Writes bound expressions as SQL over a relation of patterns."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache

from sqlglot import exp

from minesql.engines.translation import list_depth, with_depth
from minesql.engines.workspace import Workspace
from minesql.planner.expressions import is_aggregate, parse_formula, pattern_column

_DIGITS_IN_A_DOUBLE = 15
_PLAIN_LISTS = ("baskets", "funnel", "median_gaps")  # of other things than items


def column_name(name: str) -> str:
    """The SQL name of a pattern's column, which may be a call such as explained_by_ancestor(0.1)."""
    return re.sub(r"\W", "_", name)


class Writer:
    def __init__(
        self,
        work: Workspace,
        formulas: Mapping[str, str],
        lists: Mapping[str, str] | None = None,
        nested: Collection[str] = (),
    ) -> None:
        """`lists` has the SQL that decodes each list column, and `nested` names the lists of lists."""
        self._nested = nested
        self._work = work
        self._formulas = formulas
        self._lists = lists or {}
        self.aggregates: dict[exp.Expr, str] = {}  # those written so far, and the columns that stand for them

    def __call__(self, expression: exp.Expr) -> str:
        return self._work.translate(expression.transform(self._rewrite))

    def needs(self, expression: exp.Expr) -> set[str]:
        """The columns that an expression reads, through formulas too."""
        found: set[str] = set()
        for node in expression.dfs():
            if (name := node.meta.get("pattern", "")) in self._formulas:
                found |= self.needs(_formula(self._formulas[name]))
            elif name:
                found.add(name)
        return found

    def aggregate(self, aggregate: exp.Expr) -> str:
        """The SQL of an aggregate over a pattern's items, taken in list order."""
        ordered = aggregate.copy()
        function = ordered.this if isinstance(ordered, exp.Filter) else ordered
        function = function.this if isinstance(function, exp.IgnoreNulls) else function
        by_place = [exp.Ordered(this=exp.column("place"), desc=False, nulls_first=False)]
        if isinstance(function, exp.Anonymous) and function.expressions:
            last = function.expressions[-1]
            if not isinstance(last, exp.Order | exp.Distinct):
                last.replace(exp.Order(this=last.copy(), expressions=by_place))
        elif isinstance(
            function, exp.ArrayAgg | exp.GroupConcat | exp.First | exp.Last | exp.AnyValue | exp.Sum | exp.Avg
        ):
            argument = function.this
            if isinstance(argument, exp.Distinct):
                by_place = [exp.Ordered(this=argument.expressions[0].copy(), desc=False, nulls_first=False)]
            if not isinstance(argument, exp.Order):
                function.set("this", exp.Order(this=argument, expressions=by_place))
        return self._work.translate(ordered)

    def _rewrite(self, node: exp.Expr) -> exp.Expr:
        if name := node.meta.get("pattern"):
            if name in self._formulas:
                return exp.paren(_formula(self._formulas[name]).transform(self._rewrite), copy=False)
            if name in self._lists:
                return exp.paren(with_depth(exp.var(self._lists[name]), 1 + (name in self._nested)))
            return with_depth(exp.column(column_name(name), table="patterns"), int(name in _PLAIN_LISTS))
        if isinstance(node, exp.In) and (listed := node.args.get("field")):
            return exp.ArrayContains(
                this=listed.transform(self._rewrite), expression=node.this.transform(self._rewrite)
            )
        if is_aggregate(node) and not node.find_ancestor(exp.Query):
            name = self.aggregates.setdefault(node.copy(), f"aggregate_{len(self.aggregates)}")
            return with_depth(exp.column(name, table="patterns"), min(list_depth(node), 1))
        if isinstance(node, exp.Literal) and _is_long_decimal(node):
            # As a decimal it could be rounded twice on its way to the double that it spells.
            return exp.cast(exp.Literal.string(node.name), "double")
        return node


def _is_long_decimal(literal: exp.Literal) -> bool:
    digits = literal.name.replace(".", "").lstrip("0")
    return literal.is_number and "." in literal.name and len(digits) > _DIGITS_IN_A_DOUBLE


@cache
def _formula(sql: str) -> exp.Expr:
    tree = parse_formula(sql)
    return tree.transform(lambda node: pattern_column(node.name) if isinstance(node, exp.Column) else node)
