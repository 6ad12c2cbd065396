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
_ARRAY_LENGTH = 1_000_003  # of counts: DuckDB groups by index, in an array that still fits a cache
_HASHED_PAIR_COST = 5  # of a new group in a hash table, as against counting one pair in an array
_HASHED_PER_ROUND = 40_000_000
_FOUND_PER_BATCH = 1_000_000


@dataclass(frozen=True)
class Rounds:
    """How pairs are counted: in `count` rounds, each over a share of the parents. The default hashes."""

    count: int = 1
    array_length: int | None = None  # if an array has a count for each pair of a round
    sifts: bool = False  # counts buckets of pairs in an array, and then hashes only the pairs in full ones


def choose_rounds(parents: int, stride: int, occurrences: float, pairs: float, least_n: int) -> Rounds:
    """DuckDB's cheapest way to count the baskets' `pairs`, each of a parent and one of `stride` roots."""
    possible = (parents + 1) * stride
    per_round = _ARRAY_LENGTH + occurrences / 2  # to clear the array, and to pick the round's parents
    arrays = math.ceil(possible / _ARRAY_LENGTH)
    # Half full by chance, a bucket seldom passes.
    sifts = max(1, math.ceil(2 * pairs / least_n / _ARRAY_LENGTH))
    hashes = max(1, math.ceil(pairs / _HASHED_PER_ROUND))
    costs = {
        Rounds(arrays, (parents // arrays + 1) * stride): pairs + possible / _ARRAY_LENGTH * per_round,
        Rounds(sifts, sifts=True): 2 * (pairs + sifts * per_round),
        Rounds(hashes): pairs + _HASHED_PAIR_COST * min(pairs, possible),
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
                    buckets=_ARRAY_LENGTH,
                    **self._shape,
                )
            )
            is_last = index == rounds.count - 1
            if is_last:
                work.release(baskets)
            if is_last or sum(counts.rows or 0 for counts in batch) >= _FOUND_PER_BATCH:
                yield work.subquery("search/pairs/rounds", rounds=batch)
                work.release(*batch)
                batch = []

    @contextmanager
    def needed_by(self, candidates: Candidates) -> Iterator[dict[str, Any]]:
        """What pairs/instances.sql needs to list the baskets of the pairs that the candidates are made of."""
        work = self._work
        needed = work.table("search/pairs/needed", needed=candidates.needed(work), **self._shape)
        baskets = self._baskets(needed)
        places = work.table(
            "search/pairs/places",
            anchors=self._anchors or self._task.occurrences,
            roots=self.roots,
            needed=needed,
            **self._shape,
        )
        yield {"needed": needed, "baskets": baskets, "anchors": places, **self._shape}
        work.release(needed, baskets, places)

    def _rounds(self, baskets: Table, least_n: int | str) -> Rounds:
        work, is_recount = self._work, bool(self._task.wanted_pairs)
        has_arrays = work.dialect == "duckdb"  # the other engines hash every group
        if isinstance(least_n, str):  # a dry run
            return Rounds(sifts=has_arrays and not is_recount)
        [(parents, occurrences, pairs, longest)] = work.fetch(
            "search/pairs/volume", baskets=baskets, anchors=self._anchors, roots=self.roots
        )
        if longest > MAX_BASKET_LENGTH:
            raise DataError(
                f"One basket holds {longest:,} frequent items, and the limit is {MAX_BASKET_LENGTH:,}. "
                "Check the GROUP BY key, leave that basket out with WHERE, or raise the threshold."
            )
        if is_recount:
            return Rounds()
        if has_arrays:
            return choose_rounds(parents, self._stride, occurrences, pairs, least_n)
        return Rounds(max(1, math.ceil(pairs / _HASHED_PER_ROUND / work.engine.batch_scale)))

    def _baskets(self, needed: Table | None) -> Table:
        return self._work.table(
            "search/pairs/baskets",
            occurrences=self._task.occurrences,
            roots=self.roots,
            needed=needed,
            **self._shape,
        )
