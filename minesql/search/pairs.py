"""Counts pairs straight from the baskets, since most pairs of many items never occur."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.errors import DataError
from minesql.items.corpus import Gathered
from minesql.search.kernel import Candidates
from minesql.search.task import WORD_BITS, Task

STARTS = SqlFile("search/starts")
PAIRS = SqlFile("search/pairs")
HEAD = SqlFile("search/head")

MAX_BASKET_LENGTH = 50_000  # its pairs alone are over a billion
MOST_ROOTS = 2**31 - 1
_ARRAY_BITS = 21  # of the cells that DuckDB groups by index
_HASHED_PAIR_COST = 5  # of a new group in a hash table, as against counting one pair in an array
_HASHED_PER_ROUND = 40_000_000
_FOUND_PER_BATCH = 1_000_000
_MOST_MASKS = 8
_WORTH_A_HEAD = 200_000  # roots in the baskets; with fewer, planning its steps takes longer than they save
_WORTH_A_MASK = 2.5  # of its roots in a typical root's basket; with fewer, listing the pairs is quicker
_WORTH_THE_FIRST_MASK = 5  # which has every start numbered


@dataclass(frozen=True)
class Rounds:
    """How pairs are counted: in `count` rounds, each over a share of the parents. The default hashes."""

    count: int = 1
    width: int | None = None  # of an array's row for each parent; if partners are more, they share cells


def choose_rounds(parents: int, partners: int, start_count: float, pairs: float, least_n: int) -> Rounds:
    """The cheapest way to count the baskets' `pairs`, each of a parent and one of so many `partners`."""

    def in_array(width: int) -> Rounds:
        return Rounds(max(1, math.ceil(parents / _array_side(width))), width)

    def cost(rounds: Rounds) -> float:
        """Each round clears and reads an array, and picks its parents."""
        bits = (parents // rounds.count + 3).bit_length() + ((rounds.width or 0) + 2).bit_length()
        return float(pairs + rounds.count * (2 * 2**bits + 2 * start_count))

    # Under half full by chance, as the commonest partners are counted apart, a bucket seldom passes.
    least_width = max(2 * pairs / least_n / max(parents, 1), _array_side(parents + 1))
    exact, sifted = in_array(partners), in_array(2 ** math.ceil(math.log2(least_width + 3)) - 3)
    costs = {
        exact: cost(exact),
        sifted: cost(sifted) + pairs / 3 + 2 * 2**_ARRAY_BITS + 8 * start_count,
        Rounds(max(1, math.ceil(pairs / _HASHED_PER_ROUND))): (
            2 * pairs + _HASHED_PAIR_COST * min(pairs, parents * partners / 2)
        ),
    }
    return min(costs, key=costs.__getitem__)


def _array_side(other_side: int) -> int:
    """A key takes whole bits, and needs room for NULL."""
    return int(2 ** max(_ARRAY_BITS - (other_side + 2).bit_length(), 3) - 3)


def choose_masks(start_count: float, shared: list[float], stride: int, *, needs_bitmaps: bool) -> int:
    """How many masks the head has. `shared` is how many of each one's roots a typical root's basket holds."""
    shared = (
        shared if needs_bitmaps else [roots / 3 for roots in shared]
    )  # as pairs are then listed only once
    masks = next((index for index, roots in enumerate(shared) if roots < _WORTH_A_MASK), len(shared))
    if start_count < _WORTH_A_HEAD or not masks or shared[0] < _WORTH_THE_FIRST_MASK:
        return 0
    whole = math.ceil(stride / WORD_BITS)
    return whole if whole <= min(masks + 2, len(shared)) else masks  # which spares the steps for the rest


class Pairs:
    """The baskets as lists of roots. A start is a root in a basket, as the parent of its pairs there."""

    def __init__(self, task: Task, roots: Table, widest_class: int, *, may_have_head: bool = False) -> None:
        self.roots = roots
        self.stride = widest_class
        self.masks = 0  # how many the head has
        self.transposed: Table | None = None  # the head's bitmaps
        self._task = task
        self._work = task.work
        self._has_arrays = task.work.abilities.groups_in_arrays
        self._most_masks = _MOST_MASKS if may_have_head and self._has_arrays and not task.wanted_pairs else 0
        self._by_group = task.by_group
        self._by_class = task.pruning.class_feature is not None
        self._baskets: Table
        self._rest: Table  # the same, with the codes that are left for the rounds
        self._last_parent = 0
        self._starts: Table | None = None  # if pruning spares only some, or the head has numbered them

    @property
    def has_rest(self) -> bool:
        """Whether any root is past the head."""
        return self.stride > self._head or not self.masks

    def counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """id, parent, sibling, n for the frequent pairs of the roots `extended`, in batches of parents."""
        work, task = self._work, self._task
        least_n, self._baskets = task.least_n(thresholds), work.table(self._listed(self.roots))
        parents = None if extended is self.roots else work.table(TABLES.stacked(relations=[extended]))
        if task.pruning.start_tests:
            self._starts = self._viable_starts(parents or self.roots)
        rounds = self._plan(parents, least_n)
        starts, after, of_commonest = self._starts, self._head, None
        if self.masks:
            of_commonest = self._count_head(parents, least_n)
        elif rounds.width and rounds.width < self.stride:
            # The commonest partners would fill the buckets that they share, so they get cells of their own.
            after = min(_array_side(self._last_parent + 1), rounds.width)
            of_commonest = self._count_commonest(parents, least_n, after)
        if not self.has_rest:
            yield PAIRS.numbered(
                tables=[], of_commonest=of_commonest, rounds=1, done=[0], by_group=self._by_group
            )
            return
        self._rest = work.table(STARTS.past(baskets=self._baskets, after=after)) if after else self._baskets
        batch: dict[int, Table] = {}
        for index in range(rounds.count):
            batch[index] = self._count_round(starts, parents, least_n, after, rounds, index)
            if (
                index == rounds.count - 1
                or sum(each.rows or 0 for each in batch.values()) >= _FOUND_PER_BATCH
            ):
                yield PAIRS.numbered(
                    tables=list(batch.values()),
                    of_commonest=of_commonest,
                    rounds=rounds.count,
                    done=list(batch),
                    by_group=self._by_group,
                )
                work.release(*batch.values())
                batch = {}

    def needed(self, candidates: Candidates) -> Table:
        return self._work.table(PAIRS.needed(nodes=candidates.needed, roots=self.roots, stride=self.stride))

    @contextmanager
    def numbered_starts(self, needed: Table) -> Iterator[Relation]:
        """The starts, with tids, of the pairs `needed` that aren't the head's, each with their partners."""
        work, by_class, starts = self._work, self._by_class, self._starts
        parents = STARTS.ids(pairs=needed, column="parent", after=self._head)
        if self.masks:
            yield STARTS.with_partners(
                baskets=self._rest, starts=starts, parents=parents, by_class=by_class, has_tids=True
            )
            return
        partners = STARTS.among(roots=self.roots, ids=STARTS.ids(pairs=needed, column="sibling"))
        baskets = work.table(self._listed(partners))
        partnered = STARTS.with_partners(
            baskets=self._baskets, starts=starts, parents=parents, by_class=by_class
        )
        starts = work.table(
            STARTS.numbered_starts(
                partnered=partnered, rows=self._task.occurrences.rows, masks=0, by_group=self._by_group
            )
        )
        yield STARTS.with_partners(
            baskets=baskets, starts=starts, parents=None, by_class=by_class, has_tids=True
        )
        work.release(baskets, starts)

    def masked_starts(self, needed: Table) -> tuple[Relation, Relation]:
        """The starts with their first mask; and those with a `needed` partner past it, with such codes."""
        starts, by_class = self._starts, self._by_class
        masked = HEAD.masked(baskets=self._baskets, masks=1)
        rest = HEAD.masked(baskets=self._baskets, masks=1, after=WORD_BITS)
        parents = STARTS.ids(pairs=needed, column="parent", after=WORD_BITS)
        return (
            STARTS.with_partners(baskets=masked, starts=starts, parents=None, by_class=by_class),
            STARTS.with_partners(baskets=rest, starts=starts, parents=parents, by_class=by_class),
        )

    @property
    def _head(self) -> int:
        return self.masks * WORD_BITS

    def _listed(self, roots: Relation) -> Sql:
        occurrences = self._task.occurrences
        if self._has_arrays and isinstance(occurrences, Gathered) and self.roots.rows == self.stride:
            return STARTS.recoded_baskets(lists=occurrences.lists, roots=roots, stride=self.stride)
        return STARTS.baskets(occurrences=occurrences, roots=roots, stride=self.stride)

    def _viable_starts(self, extended: Table) -> Table:
        task, pruning = self._task, self._task.pruning
        starts = STARTS.starts(
            occurrences=task.occurrences,
            roots=self.roots,
            extended=extended,
            features=pruning.features,
            tails=pruning.tails,
        )
        viable = task.passing("baskets of an item", starts, pruning.start_tests)
        return self._work.table(STARTS.bare_starts(starts=viable))

    def _plan(self, parents: Table | None, least_n: int | Sql) -> Rounds:
        """Chooses the head's size, and how to count the rest."""
        work = self._work
        volume = work.advice(
            STARTS.volume(
                baskets=self._baskets, roots=self.roots, parents=parents or self.roots, masks=self._most_masks
            )
        )
        if not volume or isinstance(least_n, Sql):
            return Rounds()
        [(start_count, squares, longest, last_parent, starts, occurrences, *by_mask)] = volume
        self._last_parent = last_parent
        if longest > MAX_BASKET_LENGTH:
            raise DataError(
                f"One basket holds {longest:,.0f} frequent items, and the limit is {MAX_BASKET_LENGTH:,}. "
                "Check the GROUP BY key, leave that basket out with WHERE, or raise the threshold."
            )
        if self._task.wanted_pairs or not start_count:
            return Rounds()
        started = (self._starts.rows or 0) / start_count if self._starts else starts / occurrences
        shared = [squares / start_count * each / occurrences for each in by_mask]
        task = self._task
        is_shallow = task.max_size == 2 or task.quota or task.pruning.pattern_tests
        self.masks = choose_masks(start_count * started, shared, self.stride, needs_bitmaps=not is_shallow)
        pairs = squares / 2 * min(1, 2 * started) * (1 - sum(by_mask[: self.masks]) / occurrences) ** 2
        if self._has_arrays:
            return choose_rounds(last_parent, max(self.stride - self._head, 1), start_count, pairs, least_n)
        return Rounds(max(1, math.ceil(pairs / _HASHED_PER_ROUND / work.engine.batch_scale)))

    def _count_head(self, parents: Table | None, least_n: int | Sql) -> Table:
        work, masks = self._work, self.masks
        masked = HEAD.masked(baskets=self._baskets, masks=masks)
        partnered = STARTS.with_partners(
            baskets=masked, starts=self._starts, parents=parents, by_class=self._by_class
        )
        self._starts = work.table(
            STARTS.numbered_starts(partnered=partnered, rows=None, masks=masks, by_group=self._by_group)
        )
        self.transposed = work.table(HEAD.transposed(starts=self._starts, masks=masks))
        return work.table(
            HEAD.counts(
                transposed=self.transposed,
                roots=self.roots,
                masks=masks,
                least_n=least_n,
                by_group=self._by_group,
            ),
            numbered=True,
        )

    def _count_commonest(self, parents: Table | None, least_n: int | Sql, codes: int) -> Table:
        baskets = STARTS.shared_out(baskets=self._baskets)
        partnered = STARTS.with_partners(
            baskets=baskets, starts=self._starts, parents=parents, by_class=self._by_class, up_to=codes
        )
        cells = PAIRS.in_array(
            partnered=partnered,
            parents=self._last_parent,
            width=codes,
            least_n=least_n,
            rounds=1,
            round=0,
            by_group=self._by_group,
        )
        return self._work.table(
            PAIRS.of_cells(cells=cells, roots=self.roots, after=0, width=codes, by_group=self._by_group),
            numbered=True,
        )

    def _count_round(
        self,
        starts: Table | None,
        parents: Table | None,
        least_n: int | Sql,
        after: int,
        rounds: Rounds,
        index: int,
    ) -> Table:
        work, roots, stride, width = self._work, self.roots, self.stride, rounds.width
        baskets = STARTS.shared_out(baskets=self._rest)
        partnered = STARTS.with_partners(
            baskets=baskets, starts=starts, parents=parents, by_class=self._by_class
        )
        if pairs := self._task.wanted_pairs:
            wanted = work.table(PAIRS.wanted(pairs=pairs, roots=roots, stride=stride))
            return work.table(
                PAIRS.among_wanted(partnered=partnered, wanted=wanted, stride=stride), numbered=True
            )
        if not width:
            counts = PAIRS.hashed(
                partnered=partnered,
                baskets=self._baskets,
                stride=stride,
                least_n=least_n,
                rounds=rounds.count,
                round=index,
                by_group=self._by_group,
            )
            return work.table(counts, numbered=True)
        is_exact = width >= stride - after
        cells = PAIRS.in_array(
            partnered=partnered,
            parents=self._last_parent,
            width=width,
            least_n=least_n,
            rounds=rounds.count,
            round=index,
            by_group=self._by_group and is_exact,
        )
        if is_exact:
            return work.table(
                PAIRS.of_cells(cells=cells, roots=roots, after=after, width=width, by_group=self._by_group),
                numbered=True,
            )
        full = work.table(cells)
        partnered = STARTS.with_partners(
            baskets=baskets,
            starts=starts,
            parents=STARTS.ids(pairs=full, column="parent"),
            by_class=self._by_class,
        )
        return work.table(
            PAIRS.sifted(
                partnered=partnered,
                cells=full,
                stride=stride,
                width=width,
                least_n=least_n,
                by_group=self._by_group,
            ),
            numbered=True,
        )
