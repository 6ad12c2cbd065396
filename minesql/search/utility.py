"""High-utility mining: the itemsets whose value reaches a threshold, whatever their count.

It has the roots and the pruning of the tree of frequent sets, but no kernel could do its counting. That tree
pairs all siblings before it counts. Here most siblings never meet, so they are paired in their baskets.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.items.values import Unit, Values
from minesql.search.kernel import TREE
from minesql.search.reduction import reduce
from minesql.search.task import Sets, Task

UTILITY = SqlFile("search/utility")
GUARD = SqlFile("search/utility_guard")
_PAIRS_PER_BATCH = 4_000_000
_BUCKETS = 1_048_573  # a prime, and few enough for a join to index an array
_WORTH_BUCKETS = 500_000  # pairs in a batch
_WORTH_PROBING = 5_000_000  # pairs
_PAIRS_PER_PROBE = 200_000  # at each size
_MOST_PROBES = 12
_ODDS = 1e6
_PAIRS_PER_PATTERN = 100  # about as much work as holding one


@dataclass(frozen=True)
class ValueFloor:
    """The least value that a pattern needs, and what a search for such patterns reads."""

    column: str  # total_value or basket_value
    min_values: Table  # part, min_value; NULL where any value will do
    unit: Unit
    lines: Relation  # basket, item and, unless `is_whole`, value
    baskets: Table  # part, basket, value, gain
    weights: Table  # item, part, value, weight
    is_whole: bool  # a pattern has the value of its baskets, not only that of its items
    is_trial: bool = False  # the pairs of rows that the search meets count against its budget too


def value_floor(task: Task, values: Values, column: str, min_values: Table) -> ValueFloor:
    work, own = task.work, values.lines if column == "total_value" else None
    lines = work.table(TABLES.stacked(relations=[own])) if own else task.occurrences
    baskets = work.table(TABLES.stacked(relations=[values.baskets]))
    weights = work.table(UTILITY.weights(lines=lines, baskets=baskets, is_whole=not own))
    return ValueFloor(column, min_values, values.unit, lines, baskets, weights, is_whole=not own)


def implied_thresholds(task: Task, floor: ValueFloor) -> Table:
    """The task's thresholds, raised to the least count that the value takes."""
    return task.work.table(UTILITY.implied_counts(limits=_limits(task, floor), baskets=floor.baskets))


def search(task: Task, floor: ValueFloor) -> Sets:
    """The sets that reach both the task's thresholds and the floor. Each has its `value` too, in units."""
    task.choices.append(f"utility lists: the search is bounded by {floor.column}")
    return _Search(task, floor).run()


def _limits(task: Task, floor: ValueFloor) -> Table:
    return task.work.table(
        UTILITY.limits(thresholds=task.thresholds, min_values=floor.min_values, unit=floor.unit)
    )


@dataclass(frozen=True)
class _Level:
    """Nodes of one size, with their utility lists."""

    nodes: Table
    lists: Table
    size: int


class _Search:
    def __init__(self, task: Task, floor: ValueFloor) -> None:
        self._task = reduce(task)
        self._work: Workspace = task.work
        self._floor = floor
        self._limits = _limits(task, floor)
        self._coding = task.work.macros("codings/lists")
        self._max_size = task.work.depth(task.max_size)
        self._found: list[tuple[int, Table]] = []
        self._pairs = 0  # of rows, met so far below the roots

    def run(self) -> Sets:
        """Works off a stack, so that only one batch of each size is held."""
        roots = self._roots()
        pending = [iter([roots])]
        while pending:
            if level := next(pending[-1], None):
                pending.append(self._next_levels(level, roots))
            else:
                pending.pop()
        self._work.stage = ""
        sets = UTILITY.sets(levels=self._found, limits=self._limits, coding=self._coding)
        return Sets(sets, self._coding)

    def _roots(self) -> _Level:
        task, work, floor = self._task, self._work, self._floor
        items = UTILITY.promising(items=task.frequent(task.items), weights=floor.weights, limits=self._limits)
        lightest_first = replace(task.pruning, order=(*task.pruning.order, "weight ASC"))
        roots = work.table(TREE.roots(items=items, pruning=lightest_first, coding=self._coding))
        rows = UTILITY.root_rows(
            roots=roots,
            lines=floor.lines,
            baskets=floor.baskets,
            is_whole=floor.is_whole,
            kept=task.occurrences if task.pruning.basket_tests else None,
            unit=floor.unit,
        )
        level = self._level(roots, rows, 1)
        self._add(work.table(UTILITY.valued_roots(roots=roots, rows=level.lists)), 1)
        self._refuse_long_baskets(level)
        return level

    def _refuse_long_baskets(self, level: _Level) -> None:
        """Where a basket reaches the threshold by itself, it does so without any of its cheapest items."""
        task, pruning = self._task, self._task.pruning
        if not (task.max_size or task.conflicts or pruning.pattern_tests or pruning.branch_tests):
            spare = GUARD.spare_items(
                roots=level.nodes,
                lists=level.lists,
                limits=self._limits,
                least=task.budget.limit.bit_length(),
            )
            task.budget.check(2 ** self._work.estimate(spare, default=0) - 1)

    def _level(self, nodes: Table, rows: Relation, size: int) -> _Level:
        has_room = self._task.max_size is not None
        lists = self._work.table(UTILITY.lists(rows=rows, is_whole=self._floor.is_whole, has_room=has_room))
        return _Level(nodes, lists, size)

    def _next_levels(self, level: _Level, roots: _Level) -> Iterator[_Level]:
        work, size = self._work, level.size + 1
        if size > self._max_size:
            return
        work.stage = f"size {size}"
        branches = self._branches(level)
        volume = self._volume(branches)
        if self._floor.is_trial:
            self._task.budget.spend(volume // _PAIRS_PER_PATTERN)
        elif level is not roots:
            earlier, self._pairs = self._pairs, self._pairs + volume
            if earlier <= _WORTH_PROBING < self._pairs:
                self._refuse_large_tree(roots)
        batches = math.ceil(volume / _PAIRS_PER_BATCH / work.engine.batch_scale)
        for batch in range(batches):
            work.stage = f"size {size}" + (f", batch {batch + 1} of {batches}" if batches > 1 else "")
            children = self._children(level, branches, batch, batches, volume // batches)
            if not children.is_empty:
                self._add(children, size)
                yield from filter(None, [self._level_of(children, level)])
        work.release(level.nodes, level.lists)

    def _level_of(self, children: Table, parents: _Level) -> _Level | None:
        """None if none of them can grow."""
        if parents.size + 1 >= self._max_size:
            return None
        nodes = self._work.table(UTILITY.needed(nodes=children, pruning=self._task.pruning))
        if nodes.is_empty:
            return None
        rows = UTILITY.projected(nodes=nodes, lists=parents.lists, unit=self._floor.unit)
        return self._level(nodes, rows, parents.size + 1)

    def _refuse_large_tree(self, roots: _Level) -> None:
        """In dense data a node takes thousands of rows, and counting up to max_patterns would take hours.

        A probe's estimate is right on average. So if the tree fits, then by Markov's inequality the product
        of the estimates, each over the limit, reaches `_ODDS` at most once in that many searches.
        """
        budget, odds = self._task.budget, 1.0
        for probe in range(_MOST_PROBES):
            self._work.stage = f"probe {probe + 1}"
            earlier = self._work.tables()
            odds *= self._probe(roots, probe, most=budget.limit * _ODDS / odds) / budget.limit
            self._work.release(*(self._work.tables() - earlier))
            if odds >= _ODDS:
                budget.check(math.inf)
            if odds < 1:
                return

    def _probe(self, roots: _Level, seed: int, most: float) -> float:
        """Knuth's estimate of the number of nodes, from a random few of each level's branches."""
        level: _Level | None = roots
        nodes, weight = 0.0, 1.0
        while level and nodes < most:
            branches = self._branches(level)
            volume = self._volume(branches)
            one_in = max(1, volume // _PAIRS_PER_PROBE)
            sample = GUARD.sample(branches=branches, one_in=one_in, seed=seed * 100 + level.size)
            children = self._children(level, sample, 0, 1, volume // one_in)
            weight *= one_in
            nodes += weight * (children.rows or 0)
            level = self._level_of(children, level)
        return nodes

    def _volume(self, branches: Table) -> int:
        return (
            0 if branches.is_empty else int(self._work.estimate(UTILITY.volume(branches=branches), default=1))
        )

    def _branches(self, level: _Level) -> Table:
        task, nodes = self._task, level.nodes
        with_tails = TREE.tails(nodes=nodes, size=level.size, pruning=task.pruning)
        tests = task.pruning.branch_tests
        return self._work.table(
            UTILITY.branches(
                nodes=task.passing("branches", with_tails, tests) if tests else nodes,
                lists=level.lists,
                limits=self._limits,
                room=self._room(level.size),
            )
        )

    def _children(self, level: _Level, branches: Relation, batch: int, batches: int, volume: int) -> Table:
        task, work, room = self._task, self._work, self._room(level.size + 1)
        meetings = UTILITY.meetings(
            lists=level.lists, branches=branches, batch=batch, batches=batches, room=room, buckets=_BUCKETS
        )
        heavy = None
        if (
            work.abilities.groups_in_arrays
            and volume > _WORTH_BUCKETS
            and (level.nodes.rows or 0) ** 2 > _BUCKETS
        ):
            heavy = work.table(UTILITY.heavy_buckets(meetings=meetings))
        children = UTILITY.children(
            counts=UTILITY.counts(meetings=meetings, heavy=heavy),
            parents=level.nodes,
            limits=self._limits,
            conflicts=task.conflicts,
            size=level.size + 1,
            is_last=room == 0,
            pruning=task.pruning,
            coding=self._coding,
        )
        viable = task.passing("candidates", children, task.pruning.pattern_tests)
        return self._work.table(children if viable is children else TABLES.stacked(relations=[viable]))

    def _room(self, size: int) -> int | None:
        """How many more items a set of this size may gain."""
        return None if self._task.max_size is None else self._task.max_size - size

    def _add(self, nodes: Table, size: int) -> None:
        self._found.append((size, nodes))
        self._task.budget.spend(nodes.rows)
