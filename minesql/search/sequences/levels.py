"""Grows frequent sequences one item at a time."""

from __future__ import annotations

import math
from dataclasses import dataclass

from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.planner.pruning import Test
from minesql.search.reduction import reduce
from minesql.search.sequences import JOINS
from minesql.search.sequences.events import lay_out
from minesql.search.sequences.kernels import choose_kernel
from minesql.search.task import Task
from minesql.search.tree import PLANNED_SIZES

# A level is worked in batches of parents no larger than this, which bounds memory and lets max_patterns
# stop an explosion before the level is built.
_BATCH_CANDIDATES = 2_000_000
_BATCH_MATCHES = 50_000_000


@dataclass(frozen=True)
class Focus:
    """What conditions say of a pattern's elements."""

    anchor: str | None = None  # a relation of `item`: the element that the search starts from must hold one
    backwards: bool = False  # that element is the last
    tests: tuple[Test, ...] = ()  # over `length`; hereditary


def grow(task: Task, clock: Clock, focus: Focus) -> str:
    """A relation of (part, steps, size, length, n): the frequent sequences that pruning spares."""
    levels = _Search(task, clock, focus).levels()
    found = task.work.subquery("search/sequences/found", levels=levels)
    if focus.backwards:
        return task.work.subquery("search/sequences/turned", patterns=found, JOINS=JOINS)
    return found


class _Search:
    def __init__(self, task: Task, clock: Clock, focus: Focus) -> None:
        self._work = work = task.work
        self._task = task
        self._clock = clock
        self._focus = focus
        self._reduced = reduce(task)
        self._thresholds = task.thresholds
        self._shared = {"pruning": task.pruning, "anchor": focus.anchor, "JOINS": JOINS}
        frequent = work.subquery(
            "search/frequent_items", items=self._reduced.items, thresholds=task.thresholds
        )
        self._items = work.table("search/sequences/items", items=frequent, **self._shared)

    def levels(self) -> list[Table]:
        work, task = self._work, self._task
        level = work.table("search/sequences/singles", items=self._items, **self._shared)
        task.budget.spend(level.rows)
        levels = [level]
        last_size = task.max_size if task.max_size is not None else PLANNED_SIZES if work.dry else math.inf
        if level.is_empty or last_size < 2:
            return levels

        occurrences = self._reduced.occurrences
        events = lay_out(
            task, occurrences, self._items, self._clock, least_events=2, backwards=self._focus.backwards
        )
        self._kernel = choose_kernel(work, events, from_pairs=last_size > 2)
        task.choices.append(self._kernel.description)
        self._pairs = self._kernel.pairs(self._thresholds)
        self._parent_ends: Table | None = None
        while len(levels) < last_size:
            work.stage = f"size {len(levels) + 1}"
            self._thresholds = task.raised_thresholds(self._thresholds, levels)
            longer = self._next_level(levels[-1], len(levels) + 1)
            if longer is None or longer.is_empty:
                break
            levels.append(longer)
        work.stage = ""
        return levels

    def _next_level(self, level: Table, size: int) -> Table | None:
        work, kernel = self._work, self._kernel
        extensions = self._pairs if size == 2 or self._focus.anchor else level
        batches = self._batch_count(level, extensions)
        frequent, ends, numbered = [], [], 0
        for batch in range(batches):
            parents = work.subquery("search/sequences/batch", level=level, batches=batches, batch=batch)
            candidates = self._candidates(level, parents, extensions, size, numbered)
            numbered += candidates.rows or 0
            if self._task.strategy == "gsp" and size > 2:
                candidates = self._pruned(candidates, level)
            if candidates.is_empty:
                continue
            if self._parent_ends:
                extended = work.subquery("search/sequences/extended", level=level, candidates=candidates)
                ends.append(kernel.ends(self._parent_ends, extended))
            counts = kernel.counts(ends[-1] if ends else kernel.singles, candidates)
            values = {
                "candidates": candidates,
                "parents": level,
                "thresholds": self._thresholds,
                "JOINS": JOINS,
            }
            frequent.append(work.table("search/sequences/frequent", counts=counts, **values))
            self._task.budget.spend(frequent[-1].rows)
            work.drop(candidates)
        if self._parent_ends is not kernel.singles:
            work.drop(self._parent_ends)
        self._parent_ends = self._gathered(ends) if ends else kernel.singles
        return self._gathered(frequent) if frequent else None

    def _candidates(
        self, level: Table, parents: Relation, extensions: Table, size: int, numbered: int
    ) -> Table:
        task, work = self._task, self._work
        merged = work.subquery(
            "search/sequences/merged",
            level=level,
            parents=parents,
            extensions=extensions,
            from_pairs=extensions is self._pairs,
            needs_sibling=self._needs_sibling() if size > 2 else None,
            items=self._items,
            thresholds=self._thresholds,
            conflicts=task.conflicts,
            size=size,
            **self._shared,
        )
        # Any item may follow any pattern, so a branch is cut by tests as hereditary as a pattern's own.
        tests = (*task.pruning.pattern_tests, *task.pruning.branch_tests, *self._focus.tests)
        passing = task.passing("candidates", merged, tests)
        return work.table(
            "search/sequences/candidates", merged=passing, numbered_before=numbered, **self._shared
        )

    def _needs_sibling(self) -> str | None:
        """When a candidate must stay frequent without its last item but one. A max gap allows for that only if
        no element is lost, and an anchor only if the item can't be it."""
        if self._task.strategy == "gsp":
            return None
        if self._focus.anchor:
            return "extensions.joins = 1" + ("" if self._clock.max_gap else " OR a.joins = 0")
        return "a.joins + extensions.joins > 0" if self._clock.max_gap else "TRUE"

    def _pruned(self, candidates: Table, level: Table) -> Table:
        work = self._work
        listed = work.subquery("search/sequences/listed", candidates=candidates, parents=level, JOINS=JOINS)
        shorter = work.subquery("search/sequences/subsequences", patterns=listed, JOINS=JOINS)
        values = {"candidates": candidates, "subsequences": shorter, "level": level, "clock": self._clock}
        pruned = work.table("search/sequences/pruned", **values)
        work.drop(candidates)
        return pruned

    def _batch_count(self, level: Table, extensions: Table) -> int:
        patterns = level.rows or 0
        if (
            min(patterns, 2 * (self._items.rows or 0)) * patterns <= _BATCH_CANDIDATES
            and patterns * (self._task.basket_count or 0) <= _BATCH_MATCHES
        ):
            return 1
        [(candidates, matches)] = self._work.fetch(
            "search/sequences/workload", level=level, extensions=extensions
        )
        return min(patterns, int(max(candidates // _BATCH_CANDIDATES, matches // _BATCH_MATCHES)) + 1)

    def _gathered(self, tables: list[Table]) -> Table:
        if len(tables) == 1:
            return tables[0]
        whole = self._work.table("search/sequences/gathered", tables=tables)
        self._work.drop(*tables)
        return whole
