"""Counts sparse baskets with the kernel that suits their frequent pairs, once those are known."""

from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.search.bitmaps import Bitmaps
from minesql.search.kernel import TREE, Candidates, Kernel
from minesql.search.masks import Masks
from minesql.search.pairs import Pairs
from minesql.search.task import Task

_NARROW_CLASS = 40  # siblings; with so few, most of a root's baskets give the same few masks


class Sparse(Kernel):
    needs_ordinals = True

    def __init__(self, task: Task, pairs: Pairs) -> None:
        self._task = task
        self._pairs = pairs
        self._chosen: Kernel

    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        return self._pairs.counts(extended, thresholds)

    def pair_data(self, candidates: Candidates) -> Table:
        task, pairs = self._task, self._pairs
        if not hasattr(self, "_chosen"):
            siblings = task.work.estimate(TREE.typical_class(nodes=candidates.nodes), default=None)
            is_narrow = not pairs.masks and siblings is not None and siblings <= _NARROW_CLASS
            self._chosen = Masks(task, pairs, None) if is_narrow else Bitmaps(task, pairs)
        return self._chosen.pair_data(candidates)

    def project(self, data: Table, candidates: Candidates) -> Table:
        return self._chosen.project(data, candidates)

    def count(self, data: Table, candidates: Candidates) -> Relation:
        return self._chosen.count(data, candidates)
