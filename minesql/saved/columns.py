"""The names in RECOMMEND's HAVING, RETURNING and ORDER BY."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from sqlglot import exp

from minesql.engines.translation import with_depth
from minesql.engines.workspace import Workspace
from minesql.errors import StatementError
from minesql.language.statement import Statement
from minesql.patterns.measures import RULE_MEASURES, SEQUENTIAL_MEASURES, TERMS
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query, Vocabulary, bind
from minesql.planner.expressions import aggregates, name_of, names, pattern_column
from minesql.planner.mistakes import check_comparisons
from minesql.saved.reading import Saved

_COUNTS = ("n", "n_antecedent", "n_consequent", "n_total")


class Columns:
    """What expressions may name: the basket's keys, rank, item, the saved columns and measures of those."""

    def __init__(self, statement: Statement, saved: Saved, work: Workspace) -> None:
        self._statement = statement
        self._saved = saved
        keys = [key.name.lower() for key in statement.group_by]
        self._own = (*keys, "rank", "item")
        taken = [*self._own, *(key.name.lower() for key in statement.partition_by)]
        for name in keys:
            if taken.count(name) > 1 or name in saved.lists:
                raise StatementError(f"The result already has a column {name}. Rename the key with AS.")
        self._stored = [name for name in saved.columns if name not in (*taken, *saved.shared_keys.values())]
        self.carried = {f"r{index}": name for index, name in enumerate(self._stored)}
        self.basket_keys = [f"k{index}" for index in range(len(keys))] if keys[1:] else ["basket_key"]
        self._places = {
            name: with_depth(exp.column(copy, "patterns"), self._depth(name))
            for copy, name in self.carried.items()
        }
        self._places |= {
            name: exp.column(key, "patterns") for name, key in zip(keys, self.basket_keys, strict=True)
        }
        self._places |= {"rank": exp.column("rank", "patterns"), "item": exp.column("item_label", "patterns")}
        counts = {name: copy for copy, name in self.carried.items() if name in _COUNTS}
        self._work = work
        measures = SEQUENTIAL_MEASURES if saved.kind.is_sequential else RULE_MEASURES
        self._writer = Writer(work, TERMS | measures | counts)
        self._measures = {
            name for name in measures if self._writer.needs(pattern_column(name)) <= self.carried.keys()
        }

    def bound(self) -> Query:
        statement = self._statement
        if not statement.order_by:
            if "confidence" not in (*self._stored, *self._measures):
                raise StatementError(f"{self._saved.name} has no column confidence. Rank with ORDER BY.")
            best = exp.Ordered(this=exp.column("confidence"), desc=True, nulls_first=False)
            statement = replace(statement, order_by=(best,))
        stored = sorted(self._stored, key=lambda name: name != "antecedent")
        defaults = (*self._own, *stored)
        vocabulary = Vocabulary(defaults, frozenset((*defaults, *self._measures)))
        query = bind(statement, vocabulary, self._work.column_names)
        check_comparisons(query)
        self._check_ranking([*(condition.tree for condition in query.conditions), *query.order])
        if any(map(aggregates, query.expressions)):
            raise StatementError(
                "RECOMMEND can't take an aggregate over items, because a basket's rows say nothing of the "
                "items that it lacks. Save it with the rules, as in RETURNING *, SUM(price) AS price."
            )
        spelt = {name: column.name for name, column in self._saved.columns.items()}
        spelt |= {key.name.lower(): key.name for key in statement.group_by}
        return replace(query, outputs=tuple((spelt.get(name, name), value) for name, value in query.outputs))

    def write(self, expression: exp.Expr) -> str:
        def place(node: exp.Expr) -> exp.Expr:
            found = self._places.get(node.meta.get("pattern", ""))
            return found.copy() if found else node

        return self._writer(expression.transform(place))

    def sort_key(self, entry: exp.Ordered) -> str:
        # Item numbers sort as their labels do, whatever the engine's collation.
        name = name_of(entry.this)
        key = f"patterns.{name}" if name in ("item", *self._saved.lists) else self.write(entry.this)
        direction = "DESC" if entry.args.get("desc") else "ASC"
        return f"{key} {direction} NULLS {'FIRST' if entry.args['nulls_first'] else 'LAST'}"

    def _depth(self, name: str) -> int:
        """How many lists deep a saved column's values are."""
        is_nested = self._saved.kind.is_sequential and name in (*self._saved.lists, "elements")
        return 2 if is_nested else int(self._saved.columns[name].type.element is not None)

    def _check_ranking(self, expressions: Iterable[exp.Expr]) -> None:
        for name in sorted(set().union(*map(names, expressions)) & {*self._own} - {"item"}):
            raise StatementError(
                f"In RECOMMEND, HAVING and ORDER BY pick and rank the rules, so they can't use {name}. Pick "
                "baskets with WHERE, or put the statement in a query: SELECT * FROM (RECOMMEND ...) WHERE ..."
            )
