"""Counts pairs straight from the baskets, since most pairs of many items never occur."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.errors import DataError
from minesql.search.kernel import Candidates
from minesql.search.task import Task

PAIRS = SqlFile("search/pairs")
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
    buckets: int = _ARRAY_LENGTH


class Instances(NamedTuple):
    """What lists the baskets of the pairs `needed`. See `instances` in queries/search/pairs.sql."""

    needed: Table
    baskets: Table
    starts: Table
    by_class: bool
    stride: int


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
    """The baskets as lists of roots. A start is a root in a basket, as the parent of its pairs there."""

    def __init__(self, task: Task, roots: Table, widest_class: int) -> None:
        self.roots = roots
        self._task = task
        self._work = task.work
        self._stride = widest_class
        self._by_class = task.pruning.class_feature is not None
        self._starts: Table | None = None  # if pruning spares only some

    def counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """id, parent, sibling, n for the frequent pairs of the roots `extended`, in batches of parents."""
        work, task = self._work, self._task
        if extended is not self.roots or task.pruning.start_tests:
            starts = PAIRS.starts(
                occurrences=task.occurrences, pruning=task.pruning, roots=self.roots, extended=extended
            )
            kept = task.passing("baskets of an item", starts, task.pruning.start_tests)
            self._starts = work.table(PAIRS.kept_starts(starts=kept))
        least_n, baskets = task.least_n(thresholds), self._baskets(None)
        rounds = self._rounds(baskets, least_n)
        batch: list[Table] = []
        for index in range(rounds.count):
            batch.append(work.table(self._frequent(baskets, least_n, rounds, index), numbered=True))
            is_last = index == rounds.count - 1
            if is_last:
                work.release(baskets)
            if is_last or sum(counts.rows or 0 for counts in batch) >= _FOUND_PER_BATCH:
                yield PAIRS.of_rounds(rounds=batch)
                work.release(*batch)
                batch = []

    @contextmanager
    def needed_by(self, candidates: Candidates) -> Iterator[Instances]:
        work = self._work
        needed = work.table(PAIRS.needed(needed=candidates.needed, stride=self._stride))
        baskets = self._baskets(needed)
        starts = work.table(
            PAIRS.numbered_starts(
                starts=self._starts or self._task.occurrences,
                roots=self.roots,
                needed=needed,
                by_class=self._by_class,
            )
        )
        yield Instances(needed, baskets, starts, self._by_class, self._stride)
        work.release(needed, baskets, starts)

    def _frequent(self, baskets: Table, least_n: int | Sql, rounds: Rounds, index: int) -> Sql:
        starts, by_class, stride = self._starts, self._by_class, self._stride
        if not self._task.wanted_pairs:
            return PAIRS.frequent(
                baskets=baskets,
                starts=starts,
                by_class=by_class,
                stride=stride,
                least_n=least_n,
                rounds=rounds,
                round=index,
            )
        wanted = self._work.table(
            PAIRS.wanted(wanted=self._task.wanted_pairs, roots=self.roots, stride=stride)
        )
        return PAIRS.frequent_among(
            wanted=wanted,
            baskets=baskets,
            starts=starts,
            by_class=by_class,
            stride=stride,
            least_n=least_n,
            rounds=rounds,
        )

    def _rounds(self, baskets: Table, least_n: int | Sql) -> Rounds:
        work, is_recount = self._work, bool(self._task.wanted_pairs)
        has_arrays = work.abilities.groups_in_arrays
        volume = work.advice(PAIRS.volume(baskets=baskets, starts=self._starts, roots=self.roots))
        if not volume or isinstance(least_n, Sql):
            return Rounds(sifts=has_arrays and not is_recount)
        [(parents, occurrences, pairs, longest)] = volume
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
            PAIRS.baskets(
                occurrences=self._task.occurrences, roots=self.roots, needed=needed, by_class=self._by_class
            )
        )
