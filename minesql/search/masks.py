"""Counts on conditional databases, as FP-growth does. It suits few items in long baskets.

A prefix's database has a row for each distinct mask of the items that may extend it, weighted by how many
baskets give that mask. Equal baskets merge, as paths in an FP-tree do.
"""

import math
from collections.abc import Iterator

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import Candidates, Kernel
from minesql.search.pairs import Pairs
from minesql.search.task import WORD_BITS, Task

MASKS = SqlFile("search/masks")


class Masks(Kernel):
    needs_ordinals = True

    def __init__(self, task: Task, pairs: Pairs, widest_class: int | None) -> None:
        """Given the most roots in a class, masks are over the roots. If not, over each root's partners."""
        self._task = task
        self._work = task.work
        self._pairs = pairs
        self._starts_from_roots = widest_class is not None
        self._words = _words_for(widest_class or 1)

    def root_data(self) -> Table | None:
        if not self._starts_from_roots:
            return None
        members = MASKS.root_members(occurrences=self._task.occurrences, roots=self._pairs.roots)
        return self._work.table(MASKS.databases(members=members, words=self._words))

    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        return self._pairs.counts(extended, thresholds)

    def pair_data(self, candidates: Candidates) -> Table:
        work = self._work
        self._words = _words_for(work.estimate(MASKS.widest_class(nodes=candidates.nodes), default=1))
        with self._pairs.needed_by(candidates) as (needed, baskets, starts, by_class, stride):
            members = MASKS.pair_members(
                needed=needed, baskets=baskets, starts=starts, by_class=by_class, stride=stride
            )
            databases = work.table(MASKS.databases(members=members, words=self._words))
        data = self.project(databases, candidates)
        work.release(databases)
        return data

    def project(self, data: Table, candidates: Candidates) -> Table:
        return self._work.table(MASKS.projected(data=data, candidates=candidates, words=self._words))

    def count(self, data: Table, candidates: Candidates) -> Relation:
        return MASKS.counts(data=data, candidates=candidates, words=self._words)


def _words_for(items: int) -> int:
    return max(1, math.ceil(items / WORD_BITS))
