"""Applies HAVING, RETURNING, ORDER BY and LIMIT to the patterns that were found."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.diverse import diverse
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.writer import Writer, column_name
from minesql.planner.binding import Condition
from minesql.planner.expressions import aggregates, names, pattern_column
from minesql.planner.logic import mentions_side
from minesql.planner.plan import defines_family

SELECTION = SqlFile("patterns/selection")
_LARGE_SEARCH = 30_000  # patterns


class _Scan(NamedTuple):
    """What a step reads: the patterns that pass the conditions."""

    patterns: Relation
    conditions: list[str]
    items: Table | None  # if their labels are read


class Selection:
    """Adds columns in order of cost, and applies each condition as soon as it has those it needs."""

    def __init__(self, job: Job, kind: PatternKind, patterns: Patterns) -> None:
        self._job = job
        self._work = job.work
        self._kind = kind
        self._patterns = patterns
        items = job.corpus.items
        self._lists = {
            name: coding.decode(f"patterns.{name}_coded", items) for name, coding in patterns.codings.items()
        }
        nested = [name for name, coding in patterns.codings.items() if hasattr(coding, "starts")]
        self.write = Writer(job.work, kind.vocabulary.formulas, self._lists, nested)
        self._relation: Relation = SELECTION.with_partitions(
            patterns=patterns.relation, parts=job.corpus.source.parts, keys=job.query.partition_keys
        )
        self._pending = list(job.query.conditions)
        self._added = set(patterns.supplied)
        self._has_aggregates = not any(map(aggregates, job.query.expressions))
        self._has_key = False

    def qualifying(self, *also: exp.Expr) -> Table:
        """The patterns that pass HAVING, with the columns that those expressions read too."""
        self._provide([*(condition.tree for condition in self._pending), *also])
        return self._keyed()

    def result(self) -> Table:
        query, work = self._job.query, self._work
        order = list(query.order) or self._default_order()
        self._provide([*(condition.tree for condition in self._pending), *order])
        outputs = [output for _, output in query.outputs]
        limit = query.limit
        if self._job.statement.diverse:
            self._relation, limit = self._diverse(order), None
        if limit is not None and (query.partition_keys or self._missing(outputs)):
            self._relation = SELECTION.limited(
                limit=limit, order=self._sort_keys(order), scan=self._scan(order)
            )
            self._pending, limit = [], None
        self._provide(outputs)
        keys = ["patterns.part ASC"] * bool(query.partition_keys) + self._sort_keys(order)
        if self._finishes_after_sort(limit):
            needed = sorted(set().union(*map(self.write.needs, outputs)))
            stored = [f"{name}_coded" if name in self._lists else column_name(name) for name in needed]
            columns = {name: f"patterns.{name}" for name in stored}
            return self._finished(
                work.table(SELECTION.result(outputs=columns, order=keys, limit=limit, scan=self._scan(order)))
            )
        columns = {name: self.write(output) for name, output in query.outputs}
        scan = self._scan([*outputs, *order])
        return work.table(SELECTION.result(outputs=columns, order=keys, limit=limit, scan=scan))

    def _diverse(self, order: list[exp.Ordered]) -> Relation:
        most = self._keyed().rows or 0
        ranked = self._work.table(
            SELECTION.limited(limit=most, order=self._sort_keys(order), scan=self._scan(order))
        )
        return diverse(self._job, self._patterns, ranked, counts_baskets=not self._kind.rescale)

    def _finishes_after_sort(self, limit: int | None) -> bool:
        """Labels and measures weigh a large sort down. Other expressions may depend on when they run."""
        job = self._job
        is_large = (
            min(job.task.budget.spent, limit or math.inf, 0 if job.statement.diverse else math.inf)
            >= _LARGE_SEARCH
        )
        is_plain = all(output.meta.get("pattern") for _, output in job.query.outputs)
        return job.work.abilities.keeps_row_order and is_large and is_plain

    def _finished(self, result: Table) -> Table:
        work, items = self._work, self._job.corpus.items
        words = [name for name, coding in self._patterns.codings.items() if coding.is_word]
        pieces = work.macros("codings/pieces", items=items) if words else None
        lists = self._lists | {name: pieces.decode(f"patterns.{name}_coded") for name in words if pieces}
        write = Writer(work, self._kind.vocabulary.formulas, lists)
        outputs = {name: write(output) for name, output in self._job.query.outputs}
        with work.engine.in_order():
            finished = work.table(
                SELECTION.finished(result=result, outputs=outputs, items=items, pieces=pieces)
            )
        work.release(result)
        return finished

    def _default_order(self) -> list[exp.Ordered]:
        name, direction = self._kind.default_order.split()
        return [exp.Ordered(this=pattern_column(name), desc=direction == "DESC", nulls_first=False)]

    def _sort_keys(self, order: list[exp.Ordered]) -> list[str]:
        keys = []
        for entry in order:
            # Item numbers sort as their labels do, by code point and whatever the engine's collation.
            coding = self._patterns.codings.get(name := entry.this.meta.get("pattern"))
            key = coding.order_key(f"patterns.{name}_coded") if coding else self.write(entry.this)
            nulls = "FIRST" if entry.args.get("nulls_first") else "LAST"
            keys.append(f"{key} {'DESC' if entry.args.get('desc') else 'ASC'} NULLS {nulls}")
        ties = [
            self._patterns.codings[name].order_key(f"patterns.{name}_coded")
            for name in self._kind.defining_lists
        ]
        return keys + [f"{key} ASC" for key in ("patterns.size", *ties)]

    def _scan(self, also: Iterable[exp.Expr] = (), conditions: list[Condition] | None = None) -> _Scan:
        trees = [condition.tree for condition in (self._pending if conditions is None else conditions)]
        decodes = any(self.write.needs(tree) & self._lists.keys() for tree in (*trees, *also))
        items = self._job.corpus.items if decodes else None
        return _Scan(self._relation, [self.write(tree) for tree in trees], items)

    def _missing(self, expressions: Iterable[exp.Expr]) -> list[tuple[Extra, list[str]]]:
        """The extras yet to be computed for the expressions, each with the names asked of it."""
        wanted = set().union(*map(self.write.needs, expressions))
        missing = []
        for extra in reversed(self._kind.extras):
            if asked := sorted(
                name for name in wanted - self._added if name.partition("(")[0] in extra.names
            ):
                if extra.shares_steps:
                    asked = [name for name in extra.names if name in (*asked, *self._job.query.names)]
                missing.append((extra, list(extra.names) if extra.gives_all else asked))
                wanted |= set(extra.needs)
        return missing[::-1]

    def _provide(self, expressions: Iterable[exp.Expr]) -> None:
        expressions = list(expressions)
        if not self._has_aggregates:
            self._add_aggregates()
        if "q_value" in self._job.query.names:  # it depends on which patterns are left, so it can't wait
            expressions.append(pattern_column("q_value"))
        for extra, asked in self._missing(expressions):
            keyed = self._keyed()
            self._join(keyed, extra.lookup(self._job, self._patterns, keyed, asked), map(column_name, asked))
            self._added |= set(asked)

    def _add_aggregates(self) -> None:
        keyed = self._keyed()
        for expression in self._job.query.expressions:
            self.write(expression)
        written = self.write.aggregates
        values = SELECTION.item_aggregates(
            patterns=keyed,
            items=self._job.corpus.items,
            members=self._patterns.codings["items"].members("items_coded"),
            side=self._patterns.side if any(map(mentions_side, written)) else None,
            aggregates={name: self.write.aggregate(aggregate) for aggregate, name in written.items()},
        )
        self._join(keyed, values, written.values())
        self._has_aggregates = True

    def _join(self, keyed: Table, values: Relation, columns: Iterable[str]) -> None:
        self._relation = SELECTION.extended(patterns=keyed, values=values, columns=list(columns))

    def _keyed(self) -> Table:
        """Stores the patterns that pass the conditions that can be decided by now."""
        ready = [condition for condition in self._pending if self._is_ready(condition)]
        if ready or not isinstance(self._relation, Table):
            self._relation = self._work.table(
                SELECTION.keyed(has_key=self._has_key, scan=self._scan(conditions=ready))
            )
        self._pending = [condition for condition in self._pending if not self._is_ready(condition)]
        self._has_key = True
        return self._relation

    def _is_ready(self, condition: Condition) -> bool:
        if "q_value" in self._job.query.names - self._added and not self._precedes_q_value(condition):
            return False
        return not self._missing([condition.tree]) and (
            self._has_aggregates or not aggregates(condition.tree)
        )

    def _precedes_q_value(self, condition: Condition) -> bool:
        """A condition on the outcome may drop a pattern first only if it still counts as a test."""
        hides_tests = names(condition.tree) & self._kind.outcomes and not self._patterns.family
        return defines_family(condition, self._job.query) and not hides_tests


def passing(job: Job, kind: PatternKind, patterns: Patterns, conditions: list[Condition]) -> Relation:
    """The rows of `patterns` that pass these conditions, in place of the statement's."""
    if not conditions:
        return patterns.relation
    query = replace(job.query, conditions=tuple(conditions), outputs=(), order=())
    return Selection(replace(job, query=query), kind, patterns).qualifying()
