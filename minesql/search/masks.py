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
        return self._work.table(
            MASKS.of_classes(
                occurrences=self._task.occurrences,
                roots=self._pairs.roots,
                words=self._words,
                by_group=self._task.by_group,
            )
        )

    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        return self._pairs.counts(extended, thresholds)

    def pair_data(self, candidates: Candidates) -> Table:
        work = self._work
        self._words = _words_for(work.estimate(MASKS.widest_class(nodes=candidates.nodes), default=1))
        needed = self._pairs.needed(candidates)
        masked, rest = self._pairs.masked_starts(needed)
        databases = work.table(
            MASKS.of_parents(
                masked=masked,
                rest=rest,
                needed=needed,
                stride=self._pairs.stride,
                words=self._words,
                by_group=self._task.by_group,
            )
        )
        data = self.project(databases, candidates)
        work.release(databases)
        return data

    def project(self, data: Table, candidates: Candidates) -> Table:
        return self._work.table(MASKS.projected(data=data, candidates=candidates, words=self._words))

    def count(self, data: Table, candidates: Candidates) -> Relation:
        return MASKS.counts(data=data, candidates=candidates, words=self._words, by_group=self._task.by_group)


def _words_for(items: int) -> int:
    return max(1, math.ceil(items / WORD_BITS))
