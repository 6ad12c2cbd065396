"""Makes the candidates of each size from the frequent sequences that are one item shorter."""

from dataclasses import dataclass

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.planner.pruning import Test
from minesql.search.task import Task

GROWTH = SqlFile("search/sequences/growth")


@dataclass(frozen=True)
class Focus:
    """What conditions say of a pattern's elements."""

    anchor: Relation | None = None  # of items: the element that the search starts from must hold one
    backwards: bool = False  # that element is the last
    tests: tuple[Test, ...] = ()  # over `length`; hereditary


@dataclass(frozen=True)
class Level:
    """The frequent sequences of one size, and what they may be extended by."""

    size: int
    patterns: Table
    extensions: Table  # parent, item, joins, n: the frequent pairs, or else `patterns` again
    thresholds: Table
    least_n: int | Sql


@dataclass(frozen=True)
class Generator:
    task: Task
    clock: Clock
    focus: Focus
    items: Table

    def after(self, level: Level, parents: Relation, numbered_before: int) -> Table:
        """The candidates that extend `parents`, which are some of the level's patterns."""
        task, work = self.task, self.task.work
        # Any item may follow any pattern, so a branch is cut by tests as hereditary as a pattern's own.
        tests = (*task.pruning.pattern_tests, *task.pruning.branch_tests, *self.focus.tests)
        merged = GROWTH.merged(
            level=level,
            parents=parents,
            needs_sibling=self._needs_sibling() if level.size > 1 else None,
            items=self.items,
            has_tests=bool(tests),
            conflicts=task.conflicts,
            pruning=task.pruning,
            anchor=self.focus.anchor,
        )
        passing = task.passing("candidates", merged, tests)
        return work.table(
            GROWTH.candidates(
                merged=passing, before=numbered_before, pruning=task.pruning, anchor=self.focus.anchor
            )
        )

    def _needs_sibling(self) -> str | None:
        """When a candidate must stay frequent without its last item but one.

        A max gap lets that be asked only if no element is lost, and an anchor only if the item can't be it.
        """
        if self.task.strategy == "gsp":
            return None
        if self.focus.anchor:
            return "extensions.joins = 1" + ("" if self.clock.max_gap else " OR a.joins = 0")
        return "a.joins + extensions.joins > 0" if self.clock.max_gap else "TRUE"

    def pruned(self, candidates: Table, level: Level) -> Table:
        """The candidates that have no infrequent subsequence, as GSP has it."""
        work = self.task.work
        listed = GROWTH.listed(candidates=candidates, level=level)
        shorter = GROWTH.subsequences(patterns=listed)
        pruned = work.table(
            GROWTH.pruned(candidates=candidates, subsequences=shorter, level=level, clock=self.clock)
        )
        work.drop(candidates)
        return pruned
