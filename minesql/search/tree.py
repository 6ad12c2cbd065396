"""Grows the tree of frequent itemsets a level at a time, and depth first over batches when a level is large.

A node is its parent plus one item. Nodes with one parent are siblings and form a class, and two siblings
give a candidate. An item as frequent as its parent is perfect: any subset of such items can be added to
the whole class without changing a count, so they are set aside instead of searched.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import Kernel
from minesql.search.pairs import Pairs
from minesql.search.task import Task

PLANNED_SIZES = 3  # how deep a dry run goes when nothing bounds it
_CANDIDATES_PER_BATCH = 1_500_000
_WORK_PER_BATCH = 200_000_000  # rows of data times the siblings that each meets
_WORTH_DROPPING = 100_000
_WORTH_SIZING = 100_000  # nodes in a level, above which the sets that they stand for are counted too


@dataclass(frozen=True)
class Growth:
    """How the tree is grown."""

    coding: Any
    sets_aside: bool = False  # perfect items
    checks_subsets: bool = False  # Apriori's prune step, which needs whole levels
    reorders: bool = False  # each class by count, rarest first
    is_condensed: bool = False  # the nodes are the result, rather than every set that they stand for
    wanted_pairs: Relation | None = None


@dataclass(frozen=True)
class _Level:
    """Nodes of one size that are yet to be extended."""

    nodes: Table
    size: int
    data: Table  # the kernel's, as it counted them
    thresholds: Table  # for their children
    owns_data: bool = True  # no other batch needs it


class Tree:
    def __init__(self, task: Task, kernel: Kernel, growth: Growth, roots: Table) -> None:
        self.levels: list[tuple[int, Table]] = []  # the nodes, by size
        self._task = task
        self._work = task.work
        self._kernel = kernel
        self._growth = growth
        self._roots = roots
        self._max_size = task.max_size if task.max_size is not None or not task.work.dry else PLANNED_SIZES
        self._shape = {"pruning": task.pruning, "growth": growth, "coding": growth.coding}

    def grow(self) -> None:
        """Works off a stack, so that only one batch of each size is held. Apriori's levels need a queue."""
        pending = deque([self._first_levels()])
        while pending:
            batches = pending[0] if self._growth.checks_subsets else pending[-1]
            if level := next(batches, None):
                pending.append(self._next_levels(level))
            else:
                pending.remove(batches)
        self._work.stage = ""

    def set_count(self, levels: list[tuple[int, Table]]) -> int:
        """How many itemsets the nodes stand for, with every subset of their perfect items."""
        shapes = self._work.fetch("search/itemsets/shapes", levels=levels, coding=self._growth.coding)
        most = self._max_size
        return sum(
            nodes * math.comb(perfect, added)
            for size, perfect, nodes in shapes
            for added in range(1 + (perfect if most is None else min(perfect, most - size)))
        )

    def _first_levels(self) -> Iterator[_Level]:
        roots, kernel = self._roots, self._kernel
        if not self._add(roots, 1):
            return
        self._work.stage = "size 2"
        thresholds = self._thresholds_after(1)
        if data := kernel.root_data(roots):
            yield _Level(roots, 1, data, thresholds)
            return
        pairs = Pairs(self._task, roots, self._extendable(roots, 1), self._growth.wanted_pairs)
        for counted in kernel.pair_counts(pairs, thresholds):
            nodes = self._nodes(roots, 2, counted.counts, None, thresholds)
            if self._add(nodes, 2):
                yield _Level(nodes, 2, kernel.pair_data(counted, nodes), self._thresholds_after(2))
            self._work.stage = "size 2"

    def _next_levels(self, level: _Level) -> Iterator[_Level]:
        nodes, size, work = level.nodes, level.size, self._work
        work.stage = f"size {size + 1}"
        batches = self._batch_count(level)
        extendable = self._extendable(nodes, size)
        for batch in range(batches):
            work.stage = f"size {size + 1}" + (f", batch {batch + 1} of {batches}" if batches > 1 else "")
            candidates = self._candidates(level, extendable, batch, batches)
            if candidates.is_empty:
                continue
            data = self._kernel.project(level.data, nodes, size, candidates)
            children = self._nodes(
                nodes, size + 1, self._kernel.count(data, candidates), candidates, level.thresholds
            )
            is_own = data != level.data
            self._release(
                candidates, level.data if batch == batches - 1 and is_own and level.owns_data else None
            )
            if self._add(children, size + 1):
                yield _Level(
                    children, size + 1, data, self._thresholds_after(size + 1), is_own or batches == 1
                )
            elif is_own:
                self._release(data)

    def _candidates(self, level: _Level, extendable: Relation, batch: int, batches: int) -> Table:
        joined = self._work.subquery(
            "search/itemsets/joined",
            nodes=level.nodes,
            extendable=extendable,
            size=level.size + 1,
            thresholds=level.thresholds,
            conflicts=self._task.conflicts,
            is_raised=self._task.quota is not None,
            batch=batch,
            batches=batches,
            **self._shape,
        )
        viable = self._task.passing("candidates", joined, self._task.pruning.pattern_tests)
        known = [nodes for size, nodes in self.levels if size == level.size]
        checked = known if self._growth.checks_subsets and level.size > 1 else None
        return self._work.numbered_table(
            "search/itemsets/candidates", joined=viable, known=checked, **self._shape
        )

    def _nodes(
        self, parents: Table, size: int, counts: Relation, candidates: Table | None, thresholds: Table
    ) -> Table:
        """`counts` are those of the candidates or, without any, those of the pairs."""
        children = self._work.subquery(
            "search/itemsets/children",
            parents=parents,
            counts=counts,
            candidates=candidates,
            size=size,
            thresholds=thresholds,
            conflicts=self._task.conflicts,
            needs_slots=self._kernel.needs_slots,
            **self._shape,
        )
        tests = () if candidates else self._task.pruning.pattern_tests
        return self._work.table(
            "search/itemsets/nodes", children=self._task.passing("pairs", children, tests), **self._shape
        )

    def _extendable(self, nodes: Table, size: int) -> Relation:
        tests = self._task.pruning.branch_tests
        if not tests:
            return nodes
        with_tails = self._work.subquery("search/itemsets/tails", nodes=nodes, size=size, **self._shape)
        return self._task.passing("branches", with_tails, tests)

    def _add(self, nodes: Table, size: int) -> bool:
        """Records a level, and says whether it can have children."""
        if nodes.is_empty and size > 1:
            return False
        self.levels.append((size, nodes))
        self._task.budget.spend(nodes.rows)
        if self._growth.sets_aside and not self._growth.is_condensed and (nodes.rows or 0) > _WORTH_SIZING:
            self._task.budget.check(self.set_count([(size, nodes)]))
        return nodes.rows not in (0, 1) and (self._max_size is None or size < self._max_size)

    def _thresholds_after(self, size: int) -> Table:
        shorter = [nodes for found_size, nodes in self.levels if found_size <= size]
        return self._task.raised_thresholds(self._task.thresholds, shorter)

    def _batch_count(self, level: _Level) -> int:
        nodes, data = level.nodes.rows or 0, level.data.rows or 0
        most_siblings = min(nodes, self._roots.rows or 0) / 2
        most_work = _WORK_PER_BATCH * self._work.engine.batch_scale
        if nodes * most_siblings <= _CANDIDATES_PER_BATCH and data * most_siblings <= most_work:
            return 1
        [(candidates,)] = self._work.fetch("search/itemsets/candidate_count", nodes=level.nodes)
        return max(
            1, math.ceil(max(candidates / _CANDIDATES_PER_BATCH, data * candidates / nodes / most_work))
        )

    def _release(self, *tables: Table | None) -> None:
        """Small tables aren't worth a statement of their own."""
        self._work.drop(*(table for table in tables if table and (table.rows or 0) > _WORTH_DROPPING))
