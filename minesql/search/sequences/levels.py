"""Grows frequent sequences one item at a time."""

import math
from typing import Any

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.items.times import Clock
from minesql.search.reduction import reduce
from minesql.search.sequences import JOINS
from minesql.search.sequences.candidates import Candidates, Focus, Level
from minesql.search.sequences.events import lay_out
from minesql.search.sequences.kernels import Kernel, choose_kernel
from minesql.search.task import Task
from minesql.search.tree import PLANNED_SIZES

# A level is worked in batches of parents that give about this much, which bounds memory and lets
# max_patterns stop an explosion before the level is built.
_BATCH_CANDIDATES = 2_000_000
_BATCH_MATCHES = 50_000_000


def grow(task: Task, clock: Clock, focus: Focus) -> Relation:
    """part, steps, size, length, n for the frequent sequences that pruning spares."""
    work, reduced = task.work, reduce(task)
    shared: dict[str, Any] = {"pruning": task.pruning, "anchor": focus.anchor}
    frequent = work.subquery("search/frequent_items", items=reduced.items, thresholds=task.thresholds)
    items = work.table("search/sequences/items", items=frequent, **shared)
    levels = [work.table("search/sequences/singles", items=items, **shared)]
    task.budget.spend(levels[0].rows)
    last_size = task.max_size if task.max_size is not None else PLANNED_SIZES if work.dry else math.inf
    if last_size > 1 and not items.is_empty:
        events = lay_out(task, reduced.occurrences, items, clock, least_events=2, backwards=focus.backwards)
        kernel = choose_kernel(work, events, from_pairs=last_size > 2)
        task.choices.append(kernel.description)
        levels = _Search(Candidates(task, clock, focus, items), kernel).levels(levels[0], last_size)
    found = work.subquery("search/sequences/found", levels=levels)
    return work.subquery("search/sequences/turned", patterns=found, JOINS=JOINS) if focus.backwards else found


class _Search:
    def __init__(self, candidates: Candidates, kernel: Kernel) -> None:
        self._task = candidates.task
        self._work = candidates.task.work
        self._candidates = candidates
        self._kernel = kernel
        self._shorter_ends = kernel.singles  # of the patterns one item shorter than the last level's

    def levels(self, singles: Table, last_size: float) -> list[Table]:
        levels, thresholds = [singles], self._task.thresholds
        pairs = self._kernel.pairs(self._task.least_n(thresholds))
        while len(levels) < last_size:
            self._work.stage = f"size {len(levels) + 1}"
            thresholds = self._task.raised_thresholds(thresholds, levels)
            # An anchored search doesn't count the suffixes that a merge needs.
            extensions = pairs if len(levels) == 1 or self._candidates.focus.anchor else levels[-1]
            least_n = self._task.least_n(thresholds)
            longer = self._extend(Level(len(levels), levels[-1], extensions, thresholds, least_n))
            if longer is None or longer.is_empty:
                break
            levels.append(longer)
        self._work.stage = ""
        return levels

    def _extend(self, level: Level) -> Table | None:
        work, kernel = self._work, self._kernel
        frequent: list[Table] = []
        ends: list[Table] = []
        batches, numbered = self._batch_count(level), 0
        for batch in range(batches):
            parents = work.subquery("search/sequences/batch", level=level, batches=batches, batch=batch)
            candidates = self._candidates.after(level, parents, numbered)
            numbered += candidates.rows or 0
            if self._task.strategy == "gsp" and level.size > 1:
                candidates = self._candidates.pruned(candidates, level)
            if candidates.is_empty:
                continue
            if level.size > 1:
                extended = work.subquery("search/sequences/extended", level=level, candidates=candidates)
                ends.append(kernel.ends(self._shorter_ends, extended))
            if level.size == 1 and kernel.counts_pairs_exactly:
                counts = work.subquery("search/sequences/pair_counts", candidates=candidates, level=level)
            else:
                counts = kernel.counts(ends[-1] if ends else kernel.singles, candidates)
            values: dict[str, Any] = {"counts": counts, "candidates": candidates, "level": level}
            frequent.append(work.table("search/sequences/frequent", JOINS=JOINS, **values))
            self._task.budget.spend(frequent[-1].rows)
            work.release(candidates)
        if ends:
            work.release(None if self._shorter_ends is kernel.singles else self._shorter_ends)
            self._shorter_ends = _gathered(work, ends)
        return _gathered(work, frequent) if frequent else None

    def _batch_count(self, level: Level) -> int:
        patterns, items = level.patterns.rows or 0, self._candidates.items.rows or 0
        most_candidates = patterns * min(level.extensions.rows or 0, 2 * items)
        most_matches = patterns * (self._task.basket_count or 0)
        room = _BATCH_MATCHES * self._work.engine.batch_scale
        if most_candidates <= 4 * _BATCH_CANDIDATES and most_matches <= room:  # the bounds are loose
            return 1
        [(candidates, matches)] = self._work.fetch("search/sequences/workload", level=level)
        return min(patterns, int(max(candidates // _BATCH_CANDIDATES, matches // room)) + 1)


def _gathered(work: Workspace, tables: list[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    whole = work.table("search/sequences/gathered", tables=tables)
    work.release(*tables)
    return whole
