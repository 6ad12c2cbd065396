"""Closed and maximal itemsets of many items, on bitmaps. See queries/search/closed_bitmaps.sql."""

from __future__ import annotations

from collections.abc import Iterator

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.search.closed_tree import ClosedTree, Level, Progress, Share
from minesql.search.pairs import Pairs

CLOSED_BITMAPS = SqlFile("search/closed_bitmaps")
BITS = SqlFile("search/closed_bits")
TWINS = SqlFile("search/closed_twins")
_BITS_PER_SHARE = 2_000_000  # in the first bitmaps
_MOST_PAIRS = 10_000_000  # that may be stored without counting as patterns
_WORTH_MEASURING = 1_000  # rows of bitmaps
_WORTH_SEEKING_TWINS = 30  # siblings that the typical row of bitmaps meets
_FREQUENT_SHARE = 0.25  # of the pairs of words, until a first share tells
_WORTH_COMPARING = 0.02  # the share of the nodes that may be twins


class BitmapSearch(ClosedTree):
    def _first_levels(self) -> Iterator[tuple[Level, Progress]]:
        task, work = self._task, self._work
        work.stage = "depth 1"
        roots = CLOSED_BITMAPS.roots(roots=self._roots, thresholds=task.thresholds, pruning=task.pruning)
        first = self._excluding(work.table(roots))
        twins = self._twins_among(first, TWINS.of_roots(occurrences=task.occurrences, roots=self._roots))
        extended = TWINS.others(nodes=self._roots, twins=twins) if twins else self._roots
        counts = CLOSED_BITMAPS.first_counts(pairs=self._pairs(extended), extended=extended)
        nodes, sets = self._closures(first, None, counts, depth=1)
        task.budget.spend(sets.rows)
        if growing := self._growing(nodes, sets, depth=1):
            yield from self._shares_of_roots(nodes, sets, growing)

    def _shares_of_roots(
        self, nodes: Table, sets: Table, growing: Relation
    ) -> Iterator[tuple[Level, Progress]]:
        work, occurrences = self._work, self._task.occurrences
        bits = work.estimate(BITS.bit_count(nodes=nodes, growing=growing), default=1)
        if not bits:
            return
        baskets = work.table(BITS.baskets(occurrences=occurrences, nodes=nodes))
        share, fraction = Share(0, 0), _BITS_PER_SHARE * work.engine.batch_scale / bits
        while share.stop < share.whole:
            # Of many shares the first is small, so that a refusal comes soon.
            share = share.next(fraction / 4 if fraction < 0.1 and not share.stop else fraction)
            work.stage = f"depth 2, {share.start / share.whole:.0%} of the items done"
            own = nodes if share.is_whole else work.table(BITS.of_share(nodes=nodes, share=share))
            needed = work.table(BITS.needed(nodes=own, growing=growing))
            data = work.table(
                BITS.of_pairs(occurrences=occurrences, baskets=baskets, roots=self._roots, needed=needed)
            )
            work.release(needed)
            peers = (share.whole - share.start) / (share.stop - share.start)
            yield self._level(own, sets, data, depth=1), Progress(peers)

    def _pairs(self, extended: Relation) -> Relation:
        """parent, sibling, n for the frequent pairs of roots, in one order."""
        task, work, roots = self._task, self._work, self._roots
        found: list[Table] = []
        for counts in Pairs(task, roots, self._widest_class, may_have_head=True).counts(
            extended, task.thresholds
        ):
            found.append(work.table(TABLES.stacked(relations=[counts], columns="parent, sibling, n")))
            if (count := sum(pairs.rows or 0 for pairs in found)) > _MOST_PAIRS:
                task.budget.check(count)
        return TABLES.stacked(relations=found)

    def _level(self, nodes: Table, sets: Table, data: Table, depth: int) -> Level:
        rows = data.rows or 0
        is_large = rows > _WORTH_MEASURING
        passed = self._work.estimate(BITS.load(data=data), default=0) if is_large else rows * rows
        has_many = is_large and passed >= _WORTH_SEEKING_TWINS * rows
        twins = self._twins_among(nodes, data) if has_many else None
        return Level(nodes, sets, data, depth, passed, passed * _FREQUENT_SHARE, twins)

    def _twins_among(self, nodes: Table, data: Relation) -> Table | None:
        """The nodes that have the same baskets as an earlier sibling, if there are enough to matter."""
        if self._task.conflicts or not nodes.rows:
            return None
        suspects = self._work.table(TWINS.suspects(nodes=nodes, data=data))
        if (suspects.rows or 0) <= _WORTH_COMPARING * nodes.rows:
            return None
        return self._work.table(TWINS.twins(suspects=suspects, data=data))

    def _extend(self, level: Level, share: Share) -> tuple[Table, Table]:
        least_n = self._task.least_n(self._task.thresholds)
        counts = BITS.counts(data=level.data, twins=level.twins, share=share, least_n=least_n)
        return self._closures(level.nodes, level.sets, counts, level.depth + 1)

    def _closures(self, nodes: Table, parents: Table | None, counts: Sql, depth: int) -> tuple[Table, Table]:
        task, work, pruning = self._task, self._work, self._task.pruning
        counted = CLOSED_BITMAPS.counted(
            counts=counts, nodes=nodes, conflicts=task.conflicts, size=depth + 1, pruning=pruning
        )
        children = self._excluding(work.table(counted))
        if task.conflicts:
            children = work.table(
                CLOSED_BITMAPS.among_conflicts(children=children, conflicts=task.conflicts, pruning=pruning)
            )
        sets = CLOSED_BITMAPS.sets(
            nodes=nodes, parents=parents, children=children, max_size=task.max_size, coding=self._coding
        )
        return children, work.table(sets)

    def _excluding(self, nodes: Table) -> Table:
        """The nodes, of which those that fail a condition are excluded."""
        task = self._task
        if not task.pruning.pattern_tests:
            return nodes
        viable = task.passing("candidates", CLOSED_BITMAPS.in_tails(nodes=nodes), task.pruning.pattern_tests)
        excluding = self._work.table(
            CLOSED_BITMAPS.excluding(nodes=nodes, viable=viable, pruning=task.pruning)
        )
        self._work.release(nodes)
        return excluding

    def _growing(self, nodes: Table, sets: Table, depth: int) -> Relation | None:
        """Records the sets, and gives the ids of those that are worth extending."""
        self._found.append(sets)
        if sets.is_empty or depth >= self._work.depth(self._task.max_size):
            return None
        hopeful = self._hopeful(CLOSED_BITMAPS.reach(sets=sets, nodes=nodes, coding=self._coding))
        growing = CLOSED_BITMAPS.growing(sets=sets, hopeful=hopeful, max_size=self._task.max_size)
        return self._work.table(growing) if hopeful else growing

    def _project(self, level: Level, nodes: Table, sets: Table) -> Level | None:
        work = self._work
        if not (growing := self._growing(nodes, sets, level.depth + 1)):
            return None
        needed = work.table(BITS.needed(nodes=nodes, growing=growing))
        if needed.is_empty:
            return None
        data = work.table(BITS.projected(data=level.data, needed=needed, packs=level.depth == 1))
        work.release(needed)
        return self._level(nodes, sets, data, level.depth + 1)

    def _result(self) -> Relation:
        found = TABLES.stacked(relations=self._found)
        return CLOSED_BITMAPS.result(sets=found, is_maximal=self._is_maximal, coding=self._coding)
