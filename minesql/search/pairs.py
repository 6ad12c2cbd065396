"""Counts pairs straight from the baskets, since most pairs of many items never occur."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.errors import DataError
from minesql.items.corpus import Gathered
from minesql.search.kernel import Candidates
from minesql.search.pair_costs import HASHED_PER_ROUND, Rounds, array_side, choose_rounds, suits_head
from minesql.search.task import WORD_BITS, Task

STARTS = SqlFile("search/starts")
PAIRS = SqlFile("search/pairs")
HEAD = SqlFile("search/head")

MAX_BASKET_LENGTH = 50_000  # its pairs alone are over a billion
MOST_ROOTS = 2**31 - 1
_FOUND_PER_BATCH = 1_000_000


class Pairs:
    """The baskets as lists of roots. A start is a root in a basket, as the parent of its pairs there."""

    def __init__(self, task: Task, roots: Table, widest_class: int, *, may_have_head: bool = False) -> None:
        self.roots = roots
        self.stride = widest_class
        self.transposed: Table | None = None  # the head's bitmaps
        self._task = task
        self._work = task.work
        self._has_arrays = task.work.abilities.groups_in_arrays
        self._may_have_head = may_have_head and self._has_arrays
        self._by_group = task.by_group
        self._baskets: Table
        self._rest: Table  # the same, with the codes that are left for the rounds
        self._least_n: int | Sql
        self._last_parent = 0
        self._parents: Table | None = None  # if pruning spares only some
        self._starts: Table | None = None  # the same
        self._numbered: Table | None = None  # the starts, as the head has numbered them

    @property
    def has_rest(self) -> bool:
        """Whether any pair is left to be listed."""
        return self.stride > WORD_BITS or not self.transposed

    def counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """id, parent, sibling, n for the frequent pairs of the roots `extended`, in batches of parents."""
        work, task = self._work, self._task
        self._least_n, self._baskets = task.least_n(thresholds), work.table(self._listed(self.roots))
        if extended is not self.roots:
            self._parents = work.table(TABLES.stacked(relations=[extended]))
        if task.pruning.start_tests:
            self._starts = self._viable_starts()
        has_head, rounds = self._plan()
        after, of_commonest = 0, None
        if has_head:
            after, of_commonest = WORD_BITS, self._count_head()
        elif rounds.width and rounds.width < self.stride:
            # The commonest partners would fill the buckets that they share, so they get cells of their own.
            after = min(array_side(self._last_parent + 1), rounds.width)
            of_commonest = self._count_exactly(self._shared_out(self._baskets, up_to=after), Rounds(1, after))
        if not self.has_rest:
            yield self._gathered({}, of_commonest, Rounds())
            return
        self._rest = work.table(STARTS.past(baskets=self._baskets, after=after)) if after else self._baskets
        batch: dict[int, Table] = {}
        for index in range(rounds.count):
            batch[index] = self._count_round(after, rounds, index)
            found = sum(pairs.rows or 0 for pairs in batch.values())
            if index == rounds.count - 1 or found >= _FOUND_PER_BATCH:
                yield self._gathered(batch, of_commonest, rounds)
                work.release(*batch.values())
                batch = {}

    def needed(self, candidates: Candidates) -> Table:
        return self._work.table(PAIRS.needed(nodes=candidates.needed, roots=self.roots, stride=self.stride))

    @contextmanager
    def numbered_starts(self, needed: Table) -> Iterator[Relation]:
        """The starts, with tids, of the pairs `needed` that aren't the head's, each with their partners."""
        work = self._work
        parents = STARTS.ids(pairs=needed, column="parent", after=WORD_BITS if self._numbered else 0)
        if self._numbered:
            yield self._partnered(self._rest, parents, numbered=self._numbered)
            return
        partners = STARTS.among(roots=self.roots, ids=STARTS.ids(pairs=needed, column="sibling"))
        baskets = work.table(self._listed(partners))
        starts = self._number(self._partnered(STARTS.shared_out(baskets=self._baskets), parents))
        yield self._partnered(baskets, None, numbered=starts)
        work.release(baskets, starts)

    def masked_starts(self, needed: Table) -> tuple[Relation, Relation]:
        """The starts with the head's mask; and those with a `needed` partner past it, with such codes."""
        parents = STARTS.ids(pairs=needed, column="parent", after=WORD_BITS)
        return (
            self._partnered(HEAD.masked(baskets=self._baskets), None),
            self._partnered(HEAD.masked(baskets=self._baskets, after=WORD_BITS), parents),
        )

    def _listed(self, roots: Relation) -> Sql:
        occurrences = self._task.occurrences
        if self._has_arrays and isinstance(occurrences, Gathered) and self.roots.rows == self.stride:
            return STARTS.recoded_baskets(lists=occurrences.lists, roots=roots, stride=self.stride)
        return STARTS.baskets(occurrences=occurrences, roots=roots, stride=self.stride)

    def _partnered(
        self,
        baskets: Relation,
        parents: Relation | None,
        *,
        numbered: Table | None = None,
        up_to: int | None = None,
    ) -> Sql:
        return STARTS.with_partners(
            baskets=baskets,
            starts=numbered or self._starts,
            parents=parents,
            by_class=self._task.pruning.class_feature is not None,
            has_tids=numbered is not None,
            up_to=up_to,
        )

    def _shared_out(self, baskets: Table, up_to: int | None = None) -> Sql:
        return self._partnered(STARTS.shared_out(baskets=baskets), self._parents, up_to=up_to)

    def _number(self, partnered: Relation, *, has_masks: bool = False) -> Table:
        rows = self._task.occurrences.rows
        return self._work.table(
            STARTS.numbered_starts(
                partnered=partnered, rows=rows, has_masks=has_masks, by_group=self._by_group
            )
        )

    def _viable_starts(self) -> Table:
        task, pruning = self._task, self._task.pruning
        starts = STARTS.starts(
            occurrences=task.occurrences,
            roots=self.roots,
            extended=self._parents or self.roots,
            features=pruning.features,
            tails=pruning.tails,
        )
        viable = task.passing("baskets of an item", starts, pruning.start_tests)
        return self._work.table(STARTS.bare_starts(starts=viable))

    def _plan(self) -> tuple[bool, Rounds]:
        """Whether to have a head, and how to count the rest."""
        task, work = self._task, self._work
        volume = work.advice(
            STARTS.volume(baskets=self._baskets, roots=self.roots, parents=self._parents or self.roots)
        )
        if not volume or isinstance(self._least_n, Sql):
            return False, Rounds()
        [(start_count, squares, longest, self._last_parent, of_parents, occurrences, of_head)] = volume
        if longest > MAX_BASKET_LENGTH:
            raise DataError(
                f"One basket holds {longest:,.0f} frequent items, and the limit is {MAX_BASKET_LENGTH:,}. "
                "Check the GROUP BY key, leave that basket out with WHERE, or raise the threshold."
            )
        if task.wanted_pairs or not start_count:
            return False, Rounds()
        started = (self._starts.rows or 0) / start_count if self._starts else of_parents / occurrences
        pairs = squares / 2 * min(1, 2 * started)
        if not self._has_arrays:
            return False, Rounds(max(1, math.ceil(pairs / HASHED_PER_ROUND / work.engine.batch_scale)))
        head_share, partners = of_head / occurrences, self.stride
        is_shallow = task.max_size == 2 or task.quota or task.pruning.pattern_tests
        has_head = self._may_have_head and suits_head(
            start_count * started, squares / start_count * head_share, needs_bitmaps=not is_shallow
        )
        if has_head:
            pairs, partners = pairs * (1 - head_share) ** 2, max(partners - WORD_BITS, 1)
        return has_head, choose_rounds(self._last_parent, partners, start_count, pairs, self._least_n)

    def _count_head(self) -> Table:
        masked = self._partnered(HEAD.masked(baskets=self._baskets), self._parents)
        self._numbered = self._number(masked, has_masks=True)
        self.transposed = self._work.table(HEAD.transposed(starts=self._numbered))
        counts = HEAD.counts(
            transposed=self.transposed, roots=self.roots, least_n=self._least_n, by_group=self._by_group
        )
        return self._work.table(counts, numbered=True)

    def _count_round(self, after: int, rounds: Rounds, index: int) -> Table:
        work, stride, partnered = self._work, self.stride, self._shared_out(self._rest)
        if pairs := self._task.wanted_pairs:
            wanted = work.table(PAIRS.wanted(pairs=pairs, roots=self.roots, stride=stride))
            counts = PAIRS.among_wanted(partnered=partnered, wanted=wanted, stride=stride)
        elif not rounds.width:
            counts = PAIRS.hashed(
                partnered=partnered,
                baskets=self._baskets,
                stride=stride,
                least_n=self._least_n,
                rounds=rounds.count,
                round=index,
                by_group=self._by_group,
            )
        elif rounds.width >= stride - after:
            return self._count_exactly(partnered, rounds, index, after)
        else:
            full = work.table(self._cells(partnered, rounds, index, by_group=False))
            parents = STARTS.ids(pairs=full, column="parent")
            counts = PAIRS.sifted(
                partnered=self._partnered(STARTS.shared_out(baskets=self._rest), parents),
                cells=full,
                stride=stride,
                width=rounds.width,
                least_n=self._least_n,
                by_group=self._by_group,
            )
        return work.table(counts, numbered=True)

    def _count_exactly(self, partnered: Relation, rounds: Rounds, index: int = 0, after: int = 0) -> Table:
        cells = self._cells(partnered, rounds, index, by_group=self._by_group)
        counts = PAIRS.of_cells(
            cells=cells, roots=self.roots, after=after, width=rounds.width, by_group=self._by_group
        )
        return self._work.table(counts, numbered=True)

    def _cells(self, partnered: Relation, rounds: Rounds, index: int, *, by_group: bool) -> Sql:
        return PAIRS.in_array(
            partnered=partnered,
            parents=self._last_parent,
            width=rounds.width,
            least_n=self._least_n,
            rounds=rounds.count,
            round=index,
            by_group=by_group,
        )

    def _gathered(self, batch: dict[int, Table], of_commonest: Table | None, rounds: Rounds) -> Sql:
        return PAIRS.numbered(
            tables=list(batch.values()),
            of_commonest=of_commonest,
            rounds=rounds.count,
            done=list(batch),
            by_group=self._by_group,
        )
