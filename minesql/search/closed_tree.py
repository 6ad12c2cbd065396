"""Walks the tree of closed itemsets, depth first over shares of a large level. See search/closed.sql."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.task import PRUNING, Task

CLOSED = SqlFile("search/closed")
_ROWS_PER_SHARE = 1_500_000  # that a step may store
_WORK_PER_SHARE = 40_000_000  # rows that a join may pass over
_EVEN_DEPTH = 3  # past it, a few roots may have most of the sets, so one share of them foretells no other
_WORTH_PROBING = 30  # shares of the roots
_MARGIN = 1.5  # by which a forecast must pass max_patterns


@dataclass(frozen=True)
class Share:
    """The rows whose ids hash to `start` or more, and to less than `stop`, out of `whole`."""

    start: int = 0
    stop: int = 2**20
    whole: int = 2**20

    @property
    def is_whole(self) -> bool:
        return self.stop - self.start == self.whole

    def next(self, fraction: float) -> Share:
        return Share(self.stop, min(self.whole, self.stop + max(1, int(fraction * self.whole))))


@dataclass(frozen=True)
class Progress:
    """Where a level lies in the search. Shares are random samples, so those done foretell the rest."""

    peers: float = 1  # the shares of the roots that are left, this one included
    start: float = 0
    stop: float = 1
    # By depth: how many sets were found, and in how much of the search.
    found: dict[int, tuple[int, float]] = field(default_factory=dict)

    def of(self, share: Share) -> Progress:
        unit = (self.stop - self.start) / share.whole
        return replace(self, start=self.start + share.start * unit, stop=self.start + share.stop * unit)

    def forecast(self, depth: int, sets: int) -> float:
        """Counts these sets in, and says how many are yet to come at the depths reached."""
        self.found[depth] = self.found.get(depth, (0, 0))[0] + sets, self.stop
        return sum(
            count / seen * (self.peers if at <= _EVEN_DEPTH else 1) - count
            for at, (count, seen) in self.found.items()
        )


@dataclass(frozen=True)
class Level:
    """Closed sets that are yet to be extended."""

    nodes: Table
    sets: Table
    data: Table
    depth: int  # how many items were added to reach the sets, their closures aside
    passed: float = 0  # the most rows that extending them all would pass over
    stored: float = 0  # and store
    twins: Table | None = None  # nodes that needn't be extended


class ClosedTree(ABC):
    def __init__(self, task: Task, coding: Any, roots: Table, widest_class: int, *, is_maximal: bool) -> None:
        self._task = task
        self._work = task.work
        self._coding = coding
        self._roots = roots
        self._widest_class = widest_class
        self._is_maximal = is_maximal
        self._found: list[Table] = []

    def run(self) -> Relation:
        """part, items, size, n. It works off a stack, so that only one share of each depth is held."""
        pending = [self._first_levels()]
        while pending:
            if deeper := next(pending[-1], None):
                pending.append(self._next_levels(*deeper))
            else:
                pending.pop()
        self._work.stage = ""
        return self._result()

    @abstractmethod
    def _first_levels(self) -> Iterator[tuple[Level, Progress]]:
        """The closures of the roots."""

    @abstractmethod
    def _extend(self, level: Level, share: Share) -> tuple[Table, Table]:
        """The nodes and the closed sets of the next depth."""

    @abstractmethod
    def _project(self, level: Level, nodes: Table, sets: Table) -> Level | None:
        """Records the sets that `_extend` gave, and makes a level of them if any can grow."""

    @abstractmethod
    def _result(self) -> Relation: ...

    def _next_levels(self, level: Level, progress: Progress) -> Iterator[tuple[Level, Progress]]:
        work, budget, depth = self._work, self._task.budget, level.depth + 1
        work.stage = f"depth {depth}"
        most_rows = _ROWS_PER_SHARE * work.engine.batch_scale
        widest = _WORK_PER_SHARE * work.engine.batch_scale / max(level.passed, 1)
        share, fraction = Share(0, 0), min(widest, most_rows / max(level.stored, 1))
        if fraction < 1 and progress.peers > _WORTH_PROBING and depth <= _EVEN_DEPTH:
            fraction /= 8  # so that a refusal comes soon
        while share.stop < share.whole:
            share = share.next(fraction)
            reached = progress.of(share)
            work.stage = f"depth {depth}" + (f", {reached.start:.0%} done" if reached.start else "")
            nodes, sets = self._extend(level, share)
            budget.spend(sets.rows)
            budget.check(int((budget.spent + reached.forecast(depth, sets.rows or 0)) / _MARGIN))
            deeper = self._project(level, nodes, sets)
            if share.stop == share.whole:
                work.release(level.nodes, level.data)
            if deeper:
                yield deeper, reached
            else:
                work.release(nodes)
            rows = max(nodes.rows or 0, (deeper.data.rows or 0) if deeper else 0, most_rows / 4)
            fraction = min(widest, fraction * most_rows / rows)

    def _hopeful(self, members: Relation) -> Relation | None:
        """The ids, as `basket`, of the sets within whose `members` some set could pass the conditions."""
        task = self._task
        if not task.pruning.basket_tests:
            return None
        summaries = PRUNING.basket_summaries(
            occurrences=members, items=task.items, thresholds=task.thresholds, tails=task.pruning.tails
        )
        return task.passing("branches", summaries, task.pruning.basket_tests)
