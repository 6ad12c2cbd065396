"""Looks ahead of a search that has grown costly, and refuses at once one that would pass `max_patterns`.

It grows a random sample of a level to the end, sampling again at each size, and scales up what it finds
(Knuth, 1975). One lucky pattern can inflate the estimate, so a refusal takes several, well past the limit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Table
from minesql.errors import TooManyPatternsError
from minesql.search.sequences.candidates import Level
from minesql.search.sequences.search import Search, Workload

GUARD = SqlFile("search/sequences/guard")
MARGIN = 1.5
_SAMPLE = 400  # patterns of each size
_ESTIMATES = 3
# About a second's work, after which a look ahead is cheap beside the search.
_COSTLY_CANDIDATES = 600_000
_COSTLY_TRIES = 400_000_000
_COSTLIER = 3  # times the work done by the last look
_DEEPEST = 40  # sizes to look ahead; what stays small for longer is long, but isn't many


class OvergrownError(TooManyPatternsError):
    def __init__(self, message: str, patterns: Table) -> None:
        super().__init__(message)
        self.patterns = patterns  # part, steps: typical of those that are too many


@contextmanager
def blaming(patterns: Table) -> Iterator[None]:
    try:
        yield
    except TooManyPatternsError as refusal:
        raise OvergrownError(str(refusal), patterns) from None


class Guard:
    def __init__(self, search: Search, last_size: float) -> None:
        self._search = search
        self._task = search.task
        self._last_size = last_size
        self._cost, self._next_look = 0.0, 1.0

    def watch(self, level: Level, workload: Workload) -> None:
        """Called before each level is extended."""
        candidates = max(workload.candidates, level.patterns.rows or 0)
        self._cost += max(candidates / _COSTLY_CANDIDATES, workload.tries / _COSTLY_TRIES)
        if self._cost >= self._next_look:
            self._next_look = self._cost * _COSTLIER
            self.look_ahead(level)

    def look_ahead(self, level: Level) -> None:
        if self._task.quota:  # its thresholds will rise
            return
        work, budget, stage = self._task.work, self._task.budget, self._task.work.stage
        for seed in range(_ESTIMATES):
            patterns = self._excess(level, seed)
            work.stage = stage
            if patterns is None:
                return
        assert patterns
        with blaming(patterns):
            budget.check(budget.limit + 1)

    def _excess(self, level: Level, seed: int) -> Table | None:
        """A sample of the size at which the estimate passes the limit, if it does."""
        work, search, budget = self._task.work, self._search, self._task.budget
        estimate, weight, last_size = budget.spent, 1, min(self._last_size, level.size + _DEEPEST)
        while level.size < last_size:
            work.stage = f"looking ahead to size {level.size + 1}"
            one_in = -(-(level.patterns.rows or 0) // _SAMPLE) or 1
            sample = work.table(GUARD.sample(patterns=level.patterns, one_in=one_in, seed=seed))
            level = replace(level, parents=sample, extensions=search.pairs)
            _, ends, longer = search.extend(level, Workload(), None)
            if longer is None:
                return None
            weight *= one_in
            estimate += weight * (longer.rows or 0)
            if estimate > MARGIN * budget.limit:
                return longer
            level = level.followed_by(longer, ends)
        return None
