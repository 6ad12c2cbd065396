"""Makes the candidates of each size from the frequent sequences that are one item shorter."""

from dataclasses import dataclass, replace

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.planner.pruning import Test
from minesql.search.task import Task

GROWTH = SqlFile("search/sequences/growth")
SUBSEQUENCES = SqlFile("search/sequences/subsequences")


@dataclass(frozen=True)
class Focus:
    """Which of the frequent sequences are wanted."""

    anchor: Relation | None = None  # of items: the element that the search starts from must hold one
    backwards: bool = False  # that element is the last
    tests: tuple[Test, ...] = ()  # over `length`; hereditary
    skips_unclosed: bool = False  # only closed patterns are wanted, or only maximal ones
    same_count: bool = True  # a longer pattern hides a shorter one only if their counts are equal


@dataclass(frozen=True)
class Level:
    """The frequent sequences of one size, and what they may be extended by."""

    size: int
    patterns: Table
    parents: Table  # those of the patterns that are to be extended
    extensions: Table  # parent, item, joins, n: the pairs, whose n may be a bound; or else `patterns` again
    shorter_ends: Table | None  # of the patterns one item shorter, unless those are single items
    thresholds: Table
    least_n: int | Sql
    shorter_matches: Table | None = None  # their first matches, in a search for closed patterns

    @property
    def is_from_pairs(self) -> bool:
        return self.extensions is not self.patterns

    def followed_by(self, longer: Table, ends: Table | None) -> "Level":
        return replace(
            self, size=self.size + 1, patterns=longer, parents=longer, extensions=longer, shorter_ends=ends
        )


@dataclass(frozen=True)
class Generator:
    task: Task
    clock: Clock
    focus: Focus
    items: Table

    @property
    def is_selective(self) -> bool:
        """Whether it leaves out some frequent patterns."""
        return bool(self._tests or self.focus.anchor or self.focus.skips_unclosed)

    @property
    def _tests(self) -> tuple[Test, ...]:
        # Any item may follow any pattern, so a branch is cut by tests as hereditary as a pattern's own.
        return (*self.task.pruning.pattern_tests, *self.task.pruning.branch_tests, *self.focus.tests)

    def is_gsp(self, level: Level) -> bool:
        return self.task.strategy == "gsp" and not level.is_from_pairs

    def after(self, level: Level, parents: Relation, numbered_before: int, most_skips: int) -> Table:
        """The candidates that extend `parents`, which are some of the level's patterns."""
        task, work, tests = self.task, self.task.work, self._tests
        has_all_parts = not (level.is_from_pairs or self.clock.max_gap or self.is_gsp(level))
        skips = min(level.size - 1, most_skips) if has_all_parts else 0
        merged = GROWTH.merged(
            skips=skips,
            level=level,
            parents=parents,
            needs_sibling=self._needs_sibling() if level.size > 1 and not self.is_gsp(level) else None,
            items=self.items,
            has_tests=bool(tests),
            conflicts=task.conflicts,
            pruning=task.pruning,
            anchor=self.focus.anchor,
            skips_unclosed=self.focus.skips_unclosed,
        )
        passing = task.passing("candidates", merged, tests)
        return work.table(
            GROWTH.candidates(
                merged=passing,
                skips=skips,
                before=numbered_before,
                pruning=task.pruning,
                anchor=self.focus.anchor,
            )
        )

    def _needs_sibling(self) -> str:
        """When a candidate must stay frequent without its last item but one.

        A max gap lets that be asked only if no element is lost, and an anchor only if the item can't be it.
        An element that lacks an item has no followers to ask about.
        """
        if self.focus.anchor or self.focus.skips_unclosed:
            return "extensions.joins = 1" + ("" if self.clock.max_gap else " OR a.joins = 0")
        return "a.joins + extensions.joins > 0" if self.clock.max_gap else "TRUE"

    def pruned(self, candidates: Table, level: Level) -> Table:
        """The candidates that have no infrequent subsequence, as GSP has it."""
        work = self.task.work
        listed = SUBSEQUENCES.listed(candidates=candidates, level=level)
        shorter = SUBSEQUENCES.subsequences(patterns=listed)
        pruned = work.table(
            SUBSEQUENCES.pruned(candidates=candidates, subsequences=shorter, level=level, clock=self.clock)
        )
        work.drop(candidates)
        return pruned
