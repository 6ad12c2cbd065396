"""Finds frequent pairs straight from the baskets, since most pairs of many items never occur."""

from __future__ import annotations

import math
from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.errors import DataError
from minesql.search.task import Task

MAX_BASKET_LENGTH = 50_000  # its pairs alone are over a billion
_MOST_ROOTS = 2**31 - 1
# A first pass counts pairs by bucket, in an array. Only those in a full bucket are then counted one by one.
_BUCKETS = 1_000_003
_PAIRS_PER_BATCH = 40_000_000


class Pairs:
    """The baskets as lists of roots. An anchor is a root in a basket, as the first item of its pairs."""

    def __init__(self, task: Task, roots: Table, extended: Relation, wanted: Relation | None = None) -> None:
        """`extended` are the roots worth extending; `wanted` (item, other) the only pairs of interest."""
        self._task = task
        self._roots = roots
        self._wanted = wanted
        work = task.work
        starts: Relation = work.subquery("search/pairs/starts", task=task, roots=roots, extended=extended)
        starts = task.passing("baskets of an item", starts, task.pruning.anchor_tests)
        self._has_lanes = has_lanes = task.pruning.lane is not None
        self._anchors = work.table(
            "search/pairs/anchors", starts=starts, has_lanes=has_lanes, rows=task.occurrences.rows
        )
        self._baskets = work.table(
            "search/pairs/baskets", occurrences=task.occurrences, roots=roots, has_lanes=has_lanes
        )
        self.stride = roots.rows + 1 if roots.rows else _MOST_ROOTS

    def batches(self, thresholds: Table, words: int = 0) -> Iterator[str]:
        """Relations of (pair, parent, sibling, place), with a row for each basket of each promising pair.

        `place` numbers the baskets of the pair's first item from 0. Given `words`, the relations also have
        it as a bit, in one of the columns b0, b1, ... of the row `word`.
        """
        work = self._task.work
        tables = {"baskets": self._baskets, "anchors": self._anchors}
        unknown = (0, 0, f"(SELECT min(min_n) FROM {thresholds})", _MOST_ROOTS)
        [measured] = work.fetch("search/pairs/volume", thresholds=thresholds, **tables) or [unknown]
        volume, longest, least_n, last_anchor = measured
        if longest > MAX_BASKET_LENGTH:
            raise DataError(
                f"One basket holds {longest:,} frequent items, and the limit is {MAX_BASKET_LENGTH:,}. "
                "Check the GROUP BY key, leave that basket out with WHERE, or raise the threshold."
            )
        count = max(1, math.ceil(volume / _PAIRS_PER_BATCH / work.engine.batch_scale))
        shape = {"stride": self.stride, "buckets": min(self.stride**2, _BUCKETS), "batches": count, **tables}
        wanted = self._wanted and work.table(
            "search/pairs/wanted_buckets", wanted=self._wanted, roots=self._roots, **shape
        )
        for batch in range(count):
            counted = None
            if not wanted and least_n != 1:
                counted = work.table(
                    "search/pairs/buckets", batch=batch, least_n=least_n, last_anchor=last_anchor, **shape
                )
            yield work.subquery(
                "search/pairs/instances",
                full=wanted or counted,
                words=words,
                batch=batch,
                has_lanes=self._has_lanes,
                **shape,
            )
            work.drop(counted)
        work.drop(self._baskets, self._anchors)
