"""Lets the conditions act in the pass that gathers the baskets, so that it leaves out what they rule out."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from sqlglot import exp

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.facts import PLANNER, gather_facts
from minesql.items.corpus import Corpus, Gathered
from minesql.items.encode import Sieve
from minesql.language.statement import Statement
from minesql.patterns.kind import PatternKind
from minesql.planner.binding import Query
from minesql.planner.intervals import Facts
from minesql.planner.plan import Planner
from minesql.planner.pruning import Test
from minesql.search.task import PRUNING, THRESHOLDS, count_rejections

# A result that is asked nothing else needs only the baskets that hold it.
_OWN_COLUMNS = frozenset(("items", "size", "n", "n_total", "support"))


@dataclass
class Sifter:
    """Plans from the catalog of items or, if a condition asks for an item's count, from the corpus."""

    work: Workspace
    statement: Statement
    kind: PatternKind
    query: Query
    planner: Planner
    thresholds: Table
    pruned: Counter[tuple[str, str]] | None
    _known: tuple[Table, Facts] | None = None
    _required: tuple[Test, ...] = ()

    def sift(self, items: Relation) -> Sieve:
        features = self.planner.features
        asks_counts = _asks_counts([feature.expression for feature in features.by_name.values()])
        # q_value also counts patterns that fail some of the conditions.
        if asks_counts or self.kind.rescale or "q_value" in self.query.names:
            return Sieve()
        featured, facts = gather_facts(self.work, items, features)
        if not featured:
            return Sieve()
        self._known = featured, facts
        pruning = self.planner.plan(facts, self.work.sql).pruning
        frequent = THRESHOLDS.frequent_items(items=featured, thresholds=self.thresholds)
        count_rejections(self.work, self.pruned, "items", frequent, pruning.item_tests)
        is_own = self.query.names <= _OWN_COLUMNS | set(self.query.partition_keys)
        is_own &= not (self.statement.value or self.statement.compare)
        if is_own and self.kind.defining_lists == ("items",) and not _asks_counts(self.query.expressions):
            self._required = pruning.required
        return Sieve(
            PRUNING.passing(relation=frequent, tests=pruning.item_tests) if pruning.item_tests else None,
            [PRUNING.passing(relation=frequent, tests=[test]) for test in self._required],
        )

    def items_and_facts(self, corpus: Corpus) -> tuple[Table, Facts]:
        """The corpus's items with their features, and how each of those is spread."""
        if not self._known:
            featured, facts = gather_facts(self.work, corpus.items, self.planner.features)
            return featured or corpus.items, facts
        featured, facts = self._known
        if self.pruned is not None and self._required and isinstance(corpus.occurrences, Gathered):
            dropped = (corpus.source.basket_count or 0) - (corpus.occurrences.lists.rows or 0)
            self.pruned[self._required[0].condition, "baskets"] += dropped
        return self.work.table(
            PLANNER.with_counts(featured=featured, counted=corpus.items, features=facts)
        ), facts


def _asks_counts(expressions: list[exp.Expr]) -> bool:
    columns = (column for expression in expressions for column in expression.find_all(exp.Column))
    return any(column.name in ("item_n", "item_support") for column in columns)
