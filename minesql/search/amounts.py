"""Min-Apriori: a set's support is the sum, over baskets, of the least share that its items have there.

That support is anti-monotone, as a count is. Written as a whole number of parts in WHOLE it can stand in for
`n`, so thresholds, pruning and top-k work as they do on counts.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.itemsets import choose_coding
from minesql.search.kernel import TREE, Candidates, Kernel
from minesql.search.lookahead import check_single_baskets
from minesql.search.pairs import MOST_ROOTS
from minesql.search.recount import RECOUNT
from minesql.search.reduction import reduce
from minesql.search.task import Sets, Task
from minesql.search.tree import Growth, Tree

AMOUNTS = SqlFile("search/amounts")
WHOLE = 10**12
_UNSEEN = 0.8  # how much of the threshold a pair may still collect in the baskets that the first pass skips
_PAIRS_PER_BATCH = 40_000_000


def search(task: Task) -> Sets:
    """The frequent sets. The task's occurrences have a `share`, and its counts are out of WHOLE."""
    work, coding = task.work, choose_coding(task)
    # Tests on baskets would have the items recounted as baskets.
    task = reduce(replace(task, pruning=replace(task.pruning, basket_tests=(), start_tests=())))
    frequent = task.frequent(task.items)
    check_single_baskets(task, WHOLE)
    roots = work.table(TREE.roots(items=frequent, pruning=task.pruning, coding=coding))
    tree = Tree(task, Amounts(task, roots), Growth(coding), roots)
    tree.grow()
    nodes = TREE.all_nodes(levels=tree.levels)
    return Sets(AMOUNTS.sets(nodes=nodes, coding=coding), coding)


def supports(task: Task, sets: Relation) -> Table:
    """items, n for each distinct sorted list `items` of `sets`; n is out of WHOLE, and may be 0."""
    wanted = task.work.table(RECOUNT.wanted(sets=sets), numbered=True)
    return task.work.table(AMOUNTS.supports(wanted=wanted, shares=task.occurrences, whole=WHOLE))


class Amounts(Kernel):
    """Its data has a row for each node and basket that holds it, with the least share of its items."""

    pair_load = math.inf  # n counts no rows here, and the pairs come in small enough batches

    def __init__(self, task: Task, roots: Table) -> None:
        self._task = task
        self._work = task.work
        self._roots = roots
        self._stride = roots.rows + 1 if roots.rows else MOST_ROOTS
        self._shares: Table | None = None  # by root, once the pairs are counted

    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """Most pairs come from long baskets, so a first pass leaves out each item's longest ones."""
        work = self._work
        self._shares = shares = work.table(
            AMOUNTS.ranked(
                shares=self._task.occurrences, roots=self._roots, thresholds=thresholds, whole=WHOLE
            )
        )
        heads = work.table(AMOUNTS.heads(shares=shares, unseen=_UNSEEN))
        volume = work.estimate(AMOUNTS.volume(heads=heads), default=0)
        batches = max(1, math.ceil(volume / _PAIRS_PER_BATCH))
        for batch in range(batches):
            promising = work.table(
                AMOUNTS.promising(
                    heads=heads,
                    shares=shares,
                    unseen=_UNSEEN,
                    batch=batch,
                    batches=batches,
                    stride=self._stride,
                )
            )
            data = work.table(AMOUNTS.pairs(pairs=promising, shares=shares))
            yield AMOUNTS.pair_counts(data=data, stride=self._stride, whole=WHOLE)
            work.release(promising, data)

    def pair_data(self, candidates: Candidates) -> Table:
        work = self._work
        return work.table(AMOUNTS.pairs(pairs=candidates.needed, shares=self._shares))

    def project(self, data: Table, candidates: Candidates) -> Table:
        return self._work.table(AMOUNTS.projected(data=data, needed=candidates.needed))

    def count(self, data: Table, candidates: Candidates) -> Relation:
        return AMOUNTS.counts(data=data, candidates=candidates, whole=WHOLE)
