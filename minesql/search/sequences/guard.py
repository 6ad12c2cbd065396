"""Looks ahead of a search that has grown costly, and refuses at once one that would pass `max_patterns`.

It grows a random sample of a level to the end, sampling again at each size, and scales up what it finds
(Knuth, 1975). One lucky pattern can inflate the estimate, so a refusal takes several, well past the limit.
"""

import math
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.search.sequences.candidates import Level
from minesql.search.sequences.search import Search, Workload

GUARD = SqlFile("search/sequences/guard")
MARGIN = 1.5
_SAMPLE = 250  # patterns of each size
_ESTIMATES = 3
_DECISIVE_ODDS = 10_000  # the product of fewer estimates, each over the limit, that will do as well
# About a second's work, after which a look ahead is cheap beside the search.
_COSTLY_CANDIDATES = 1_000_000
_COSTLY_TRIES = 400_000_000
_COSTLIER = 3  # times the work done by the last look
_DEEPEST = 40  # sizes to look ahead; what stays small for longer is long, but isn't many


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
        odds = 1.0
        for seed in range(_ESTIMATES):
            excess = self._estimate(level, seed) / budget.limit
            if excess <= MARGIN or (odds := odds * excess) >= _DECISIVE_ODDS:
                break
        work.stage = stage
        budget.check(math.inf if excess > MARGIN else 0)

    def _estimate(self, level: Level, seed: int) -> float:
        """How many patterns there are, or some number past the limit."""
        work, search, budget = self._task.work, self._search, self._task.budget
        estimate, last_size = float(budget.spent), min(self._last_size, level.size + _DEEPEST)
        weighted = GUARD.weighted(patterns=level.patterns, sample=None)
        while level.size < last_size and estimate <= MARGIN * budget.limit:
            work.stage = f"looking ahead to size {level.size + 1}"
            sample = work.table(
                GUARD.sample(weighted=weighted, thresholds=level.thresholds, size=_SAMPLE, seed=seed)
            )
            level = replace(level, parents=sample, extensions=search.pairs)
            following = search.extend(level, Workload(), None).following
            if following is None:
                break
            level = following
            weighted = GUARD.weighted(patterns=level.patterns, sample=sample)
            estimate += work.estimate(GUARD.total(weighted=weighted), default=0)
        return estimate
