"""Counts on conditional databases, as FP-growth does. It suits few items in long baskets.

A prefix's database has a row for each distinct mask of the items that may extend it, weighted by how many
baskets give that mask. Equal baskets merge, as paths in an FP-tree do.
"""

import math
from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import Kernel, PairCounts
from minesql.search.pairs import Pairs
from minesql.search.task import WORD_BITS, Task


class Masks(Kernel):
    needs_slots = True

    def __init__(self, task: Task, widest_class: int | None) -> None:
        """Given the most roots in a class, masks are over the roots. If not, over each root's partners."""
        super().__init__(task)
        self._starts_from_roots = widest_class is not None
        self._words = _words_for(widest_class or 1)

    def root_data(self, roots: Table) -> Table | None:
        if not self._starts_from_roots:
            return None
        members = self.work.subquery(
            "search/masks/root_members", occurrences=self.task.occurrences, roots=roots
        )
        return self.work.table("search/masks/databases", members=members, words=self._words)

    def pair_counts(self, pairs: Pairs, thresholds: Table) -> Iterator[PairCounts]:
        for instances in pairs.batches(thresholds):
            yield PairCounts(self.work.subquery("search/masks/pair_counts", instances=instances), instances)

    def pair_data(self, counted: PairCounts, nodes: Table) -> Table:
        [(widest,)] = self.work.fetch("search/itemsets/widest_class", nodes=nodes) or [(1,)]
        self._words = _words_for(widest)
        members = self.work.subquery("search/masks/pair_members", instances=counted.data, nodes=nodes)
        return self.work.table("search/masks/databases", members=members, words=self._words)

    def project(self, data: Table, nodes: Table, size: int, candidates: Table) -> Table:
        return self.work.table(
            "search/masks/project", data=data, nodes=nodes, candidates=candidates, words=self._words
        )

    def count(self, data: Table, candidates: Table) -> Relation:
        return self.work.subquery("search/masks/count", data=data, candidates=candidates, words=self._words)


def _words_for(items: int) -> int:
    return max(1, math.ceil(items / WORD_BITS))
