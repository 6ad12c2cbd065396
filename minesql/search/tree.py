"""Grows the tree of frequent itemsets a level at a time, and depth first over batches when a level is large.

A node is its parent plus one item. Nodes with one parent are siblings and form a class, and two siblings
give a candidate. An item as frequent as its parent is perfect: any subset of such items can be added to
the whole class without changing a count, so they are set aside instead of searched.

A level with more candidates than max_patterns has room for is sampled first, and its batches are samples too.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import TREE, Candidates, Kernel
from minesql.search.lookahead import LOOKAHEAD
from minesql.search.task import Task

PERFECT = SqlFile("search/perfect")
_CANDIDATES_PER_BATCH = 1_000_000
_WORK_PER_BATCH = 200_000_000  # rows of data times the siblings that each meets
_SHARES_OF_A_HIT = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1, 4, 16)  # of max_patterns
_WORTH_SCOUTING = 0.1  # of max_patterns, in one level
_WORTH_SIZING = 4_000  # nodes in a level, above which the sets that they stand for are counted too
_Shares = tuple[tuple[Table, int], ...]  # nodes that are a random one in so many of their size


@dataclass(frozen=True)
class Growth:
    """How the tree is grown."""

    coding: Any
    sets_aside: bool = False  # perfect items
    checks_subsets: bool = False  # Apriori's prune step, which needs whole levels
    reorders: bool = False  # each class by count, rarest first
    by_group: bool = False  # each node has an n_test too


@dataclass(frozen=True)
class _Level:
    """Nodes of one size that are yet to be extended."""

    nodes: Table
    size: int
    data: Table | None  # the kernel's, as it counted them; pairs from the baskets have none yet
    thresholds: Table  # for their children
    shares: _Shares = ()  # of these nodes and those above them, from the first level that was split

    @property
    def one_in(self) -> int:
        return self.shares[-1][1] if self.shares else 1


@dataclass(frozen=True)
class _Batches:
    """The shares in which a level is extended."""

    count: int = 1
    split_classes: bool = False  # into runs of 64 siblings
    candidates: float = 0  # in all of them, if that was worth counting
    one_in: int | None = None  # for a random sample of the candidates, in place of a share
    scouts: bool = (
        False  # the first batch is drawn from all the classes, so that it shows what lies below them
    )


class Tree:
    def __init__(self, task: Task, kernel: Kernel, growth: Growth, roots: Table) -> None:
        self.levels: list[tuple[int, Table]] = []  # the nodes, by size
        self._task = task
        self._work = task.work
        self._kernel = kernel
        self._growth = growth
        self._roots = roots
        self._unlisted = 0  # sets that the nodes stand for beside themselves, as far as they were sized
        self._max_size = task.work.depth(task.max_size)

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
        shapes = self._work.advice(
            PERFECT.shapes(nodes=TREE.all_nodes(levels=levels), coding=self._growth.coding)
        )
        if any(perfect is None for _, perfect, _ in shapes):
            self._task.budget.check(math.inf)
        return sum(
            nodes * math.comb(perfect, added)
            for size, perfect, nodes in shapes
            for added in range(1 + int(min(perfect, self._max_size - size)))
        )

    def _first_levels(self) -> Iterator[_Level]:
        roots, kernel = self._roots, self._kernel
        if not self._add(roots, 1):
            return
        self._work.stage = "size 2"
        thresholds = self._thresholds_after(1)
        if data := kernel.root_data():
            yield _Level(roots, 1, data, thresholds)
            return
        for counts in kernel.pair_counts(self._extendable(roots, 1), thresholds):
            nodes = self._nodes(_Level(roots, 1, None, thresholds), counts, None)
            if self._add(nodes, 2):
                yield _Level(nodes, 2, None, self._thresholds_after(2))
            self._work.stage = "size 2"

    def _next_levels(self, level: _Level) -> Iterator[_Level]:
        nodes, size, work, kernel = level.nodes, level.size, self._work, self._kernel
        work.stage = f"size {size + 1}"
        batches = self._batches(level)
        extendable = self._extendable(nodes, size)
        expected = self._look_ahead(level, extendable, batches.candidates)
        if size > 1 and batches.count > 1 and expected > self._task.budget.limit * _WORTH_SCOUTING:
            batches = replace(batches, scouts=True)
        for batch in range(count := batches.count):
            work.stage = f"size {size + 1}" + (f", batch {batch + 1} of {count}" if count > 1 else "")
            table = self._candidates(level, extendable, batch, batches)
            if table.is_empty:
                continue
            candidates = Candidates(table, nodes)
            data = self._data(level, candidates)
            children = self._nodes(level, kernel.count(data, candidates), table)
            work.release(table, level.data if batch == count - 1 else None)
            shares = self._project(level, children, count - batches.scouts)
            if self._add(children, size + 1):
                yield _Level(children, size + 1, data, self._thresholds_after(size + 1), shares)
            else:
                work.release(data)

    def _look_ahead(self, level: _Level, extendable: Relation, candidate_count: float) -> int:
        """About how many children the level has, if it is worth a sample. Refuses it if they can't fit."""
        work, budget = self._work, self._task.budget
        held = budget.spent + self._unlisted
        one_in = budget.sampling(candidate_count, held)
        if not one_in:
            return 0
        work.stage = f"size {level.size + 1}, a sample"
        table = self._candidates(level, extendable, 0, _Batches(one_in=one_in))
        if table.is_empty:
            return 0
        candidates = Candidates(table, level.nodes)
        data = self._data(level, candidates)
        counts = self._kernel.count(data, candidates)
        hits = self._nodes(level, counts, table)
        budget.foresee(hits.rows or 0, one_in, held)
        self._project(level, hits, one_in)
        work.release(table, data, hits)
        return (hits.rows or 0) * one_in

    def _project(self, level: _Level, children: Table, one_in: int) -> _Shares:
        """The shares on the way to these children, which are refused if they show that the whole can't fit.

        The nodes of one origin are hit or missed together, so each origin counts as one hit at most.
        """
        if level.size == 1 or one_in * level.one_in == 1:  # roots are dealt in runs, not one by one
            return ()
        budget, shares = self._task.budget, (*level.shares, (children, one_in * level.one_in))
        if not self._task.quota and sum((nodes.rows or 0) * each for nodes, each in shares) > budget.limit:
            caps = [math.ceil(budget.limit * share) for share in _SHARES_OF_A_HIT]
            for sums in self._work.advice(LOOKAHEAD.capped_sums(shares=shares, caps=caps)):
                for cap, total in zip(caps, sums, strict=True):
                    budget.foresee(float(total) / cap, cap, held=0)
        return shares

    def _data(self, level: _Level, candidates: Candidates) -> Table:
        kernel = self._kernel
        return kernel.project(level.data, candidates) if level.data else kernel.pair_data(candidates)

    def _candidates(self, level: _Level, extendable: Relation, batch: int, batches: _Batches) -> Table:
        joined = TREE.sibling_pairs(
            nodes=level.nodes,
            extendable=extendable,
            size=level.size + 1,
            thresholds=level.thresholds,
            conflicts=self._task.conflicts,
            is_raised=self._task.quota is not None,
            batch=batch,
            batches=batches,
            pruning=self._task.pruning,
            growth=self._growth,
            coding=self._growth.coding,
        )
        viable = self._task.passing("candidates", joined, self._task.pruning.pattern_tests)
        known = [nodes for size, nodes in self.levels if size == level.size]
        checked = known if self._growth.checks_subsets and level.size > 1 else None
        return self._work.table(
            TREE.candidates(joined=viable, known=checked, coding=self._growth.coding), numbered=True
        )

    def _nodes(self, level: _Level, counts: Relation, candidates: Table | None) -> Table:
        """The level's children. `counts` are those of the candidates or, without any, those of the pairs."""
        size, thresholds = level.size + 1, level.thresholds
        is_last = size >= self._max_size  # no room for perfect items
        growth = replace(self._growth, sets_aside=False) if is_last else self._growth
        children = TREE.children(
            parents=level.nodes,
            is_share=bool(level.shares),
            counts=counts,
            candidates=candidates,
            size=size,
            thresholds=thresholds,
            conflicts=self._task.conflicts,
            least_n=self._task.least_n(thresholds),
            needs_ordinals=self._kernel.needs_ordinals,
            pruning=self._task.pruning,
            growth=growth,
            coding=self._growth.coding,
        )
        tests = () if candidates else self._task.pruning.pattern_tests
        return self._work.table(
            TREE.nodes(
                children=self._task.passing("pairs", children, tests),
                most=self._task.budget.limit,
                pruning=self._task.pruning,
                growth=growth,
                coding=self._growth.coding,
            )
        )

    def _extendable(self, nodes: Table, size: int) -> Relation:
        tests = self._task.pruning.branch_tests
        if not tests:
            return nodes
        with_tails = TREE.tails(nodes=nodes, size=size, pruning=self._task.pruning)
        return self._task.passing("branches", with_tails, tests)

    def _add(self, nodes: Table, size: int) -> bool:
        """Records a level, and says whether it can have children."""
        if nodes.is_empty and size > 1:
            return False
        self.levels.append((size, nodes))
        self._task.budget.spend(nodes.rows)
        rows, growth = nodes.rows or 0, self._growth
        if growth.sets_aside and 1 < size < self._max_size and rows > _WORTH_SIZING:
            self._unlisted += self.set_count([(size, nodes)]) - rows
        self._task.budget.check(self._task.budget.spent + self._unlisted)
        return nodes.rows not in (0, 1) and size < self._max_size

    def _thresholds_after(self, size: int) -> Table:
        quota = self._task.quota
        if not quota or size < quota.least_size:
            return self._task.thresholds
        shorter = TREE.all_nodes(levels=[level for level in self.levels if level[0] <= size])
        return self._task.raised_thresholds(self._task.thresholds, [shorter])

    def _batches(self, level: _Level) -> _Batches:
        nodes, scale = level.nodes.rows or 0, self._work.engine.batch_scale
        most_siblings = min(nodes, self._roots.rows or 0) / 2
        most_load = self._load(level, most_siblings, nodes * (self._task.basket_count or 0))
        if nodes * most_siblings <= _CANDIDATES_PER_BATCH and most_load <= scale:
            return _Batches()
        for candidates, in_one_class, baskets in self._work.advice(
            LOOKAHEAD.candidate_count(nodes=level.nodes)
        ):
            load = self._load(level, candidates / nodes, baskets)
            count = max(1, math.ceil(max(candidates / _CANDIDATES_PER_BATCH, load / scale)))
            # Each share of a class of pairs would build its data from the baskets again.
            return _Batches(count, bool(level.data) or in_one_class > _CANDIDATES_PER_BATCH, candidates)
        return _Batches()

    def _load(self, level: _Level, siblings: float, baskets: float) -> float:
        """The work of extending a level, in batches."""
        if level.data is None:
            return baskets / self._kernel.pair_load
        return (level.data.rows or 0) * siblings / _WORK_PER_BATCH
