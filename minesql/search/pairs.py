"""Counts pairs straight from the baskets, since most pairs of many items never occur."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from minesql.engines.workspace import Relation, Table
from minesql.errors import DataError
from minesql.search.kernel import Candidates
from minesql.search.task import Task

MAX_BASKET_LENGTH = 50_000  # its pairs alone are over a billion
MOST_ROOTS = 2**31 - 1
_BUCKETS = 1_000_003  # an array of this many counts still fits a cache
_PAIRS_PER_ROUND = 40_000_000
_PAIRS_PER_BATCH = 1_000_000


@dataclass(frozen=True)
class Rounds:
    """How pairs are counted: in `count` rounds, each over a share of the first roots."""

    count: int = 1
    numbers: int | None = None  # that a round's pairs can have, if an array can hold a count for each
    sifts: bool = False  # counts buckets of pairs first, and then only the pairs in the full ones


def choose_rounds(roots: int, stride: int, occurrences: int, pairs: float, least_n: int) -> Rounds:
    """The cheapest way for DuckDB to count the baskets' `pairs`. Costs are in pairs put into an array."""
    numbers = (roots + 1) * stride
    per_round = _BUCKETS + occurrences / 2
    arrays = math.ceil(numbers / _BUCKETS)
    sifts = max(1, math.ceil(2 * pairs / least_n / _BUCKETS))  # half full by chance, a bucket seldom passes
    costs = {
        Rounds(arrays, numbers=(roots // arrays + 1) * stride): pairs + numbers / _BUCKETS * per_round,
        Rounds(sifts, sifts=True): 2 * (pairs + sifts * per_round),
        Rounds(max(1, math.ceil(pairs / _PAIRS_PER_ROUND))): pairs + 5 * min(pairs, numbers),
    }
    return min(costs, key=costs.__getitem__)


class Pairs:
    """The baskets as lists of roots. An anchor is a root in a basket, as the parent of its pairs there."""

    def __init__(self, task: Task, roots: Table, widest_class: int) -> None:
        self.roots = roots
        self._task = task
        self._work = task.work
        self._stride = widest_class
        self._shape = {"stride": widest_class, "has_lanes": task.pruning.lane is not None}
        self._anchors: Table | None = None  # if pruning spares only some

    def counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """id, parent, sibling, n for the frequent pairs of the roots `extended`, in batches of parents."""
        work, task = self._work, self._task
        if extended is not self.roots or task.pruning.anchor_tests:
            starts = work.subquery(
                "search/pairs/starts",
                occurrences=task.occurrences,
                pruning=task.pruning,
                roots=self.roots,
                extended=extended,
            )
            kept = task.passing("baskets of an item", starts, task.pruning.anchor_tests)
            self._anchors = work.table("search/pairs/anchors", starts=kept)
        baskets = self._baskets(None)
        least_n = task.least_n(thresholds)
        rounds = self._rounds(baskets, least_n)
        wanted = task.wanted_pairs and work.table(
            "search/pairs/wanted", wanted=task.wanted_pairs, roots=self.roots, **self._shape
        )
        template = "search/pairs/counts" + ("_postgres" if work.dialect == "postgres" and not wanted else "")
        batch: list[Table] = []
        for index in range(rounds.count):
            batch.append(
                work.numbered_table(
                    template,
                    baskets=baskets,
                    anchors=self._anchors,
                    wanted=wanted,
                    least_n=least_n,
                    rounds=rounds,
                    round=index,
                    buckets=_BUCKETS,
                    **self._shape,
                )
            )
            is_last = index == rounds.count - 1
            if is_last:
                work.release(baskets)
            if is_last or sum(counts.rows or 0 for counts in batch) >= _PAIRS_PER_BATCH:
                yield work.subquery("search/pairs/rounds", rounds=batch)
                work.release(*batch)
                batch = []

    @contextmanager
    def needed_by(self, candidates: Candidates) -> Iterator[dict[str, Any]]:
        """What pairs/instances.sql needs to list the baskets of the pairs that the candidates are made of."""
        work = self._work
        needed = work.table("search/pairs/needed", needed=candidates.needed(work), **self._shape)
        baskets = self._baskets(needed)
        anchors = work.table(
            "search/pairs/places",
            anchors=self._anchors or self._task.occurrences,
            roots=self.roots,
            needed=needed,
            **self._shape,
        )
        yield {"needed": needed, "baskets": baskets, "anchors": anchors, **self._shape}
        work.release(needed, baskets, anchors)

    def _rounds(self, baskets: Table, least_n: int | str) -> Rounds:
        work, is_recount = self._work, bool(self._task.wanted_pairs)
        has_arrays = work.dialect == "duckdb"  # the other engines hash every group
        if isinstance(least_n, str):  # a dry run
            return Rounds(sifts=has_arrays and not is_recount)
        [(occurrences, pairs, longest)] = work.fetch("search/pairs/volume", baskets=baskets)
        if longest > MAX_BASKET_LENGTH:
            raise DataError(
                f"One basket holds {longest:,} frequent items, and the limit is {MAX_BASKET_LENGTH:,}. "
                "Check the GROUP BY key, leave that basket out with WHERE, or raise the threshold."
            )
        if is_recount:
            return Rounds()
        if has_arrays:
            return choose_rounds(self.roots.rows or 0, self._stride, int(occurrences), pairs, least_n)
        return Rounds(max(1, math.ceil(pairs / _PAIRS_PER_ROUND / work.engine.batch_scale)))

    def _baskets(self, needed: Table | None) -> Table:
        return self._work.table(
            "search/pairs/baskets",
            occurrences=self._task.occurrences,
            roots=self.roots,
            needed=needed,
            **self._shape,
        )
