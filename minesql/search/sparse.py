"""Counts sparse baskets with the kernel that suits their frequent pairs, once those are known."""

from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.search.bitmaps import Bitmaps
from minesql.search.kernel import TREE, Candidates, Kernel
from minesql.search.masks import Masks
from minesql.search.pairs import Pairs
from minesql.search.task import Task

# Masks win where a root has many baskets, and each holds few of its few partners: most of them then merge.
_MOST_SIBLINGS = 40
_MOST_HELD = 3.5
_LEAST_N = 300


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
            merges = not pairs.transposed and any(
                siblings <= _MOST_SIBLINGS and held <= _MOST_HELD and n >= _LEAST_N
                for siblings, held, n in task.work.advice(
                    TREE.typical_class(nodes=candidates.nodes, roots=pairs.roots)
                )
            )
            self._chosen = Masks(task, pairs, None) if merges else Bitmaps(task, pairs)
            if merges and task.choices:
                task.choices[-1] = task.choices[-1].replace("words", "fpgrowth", 1)
        return self._chosen.pair_data(candidates)

    def project(self, data: Table, candidates: Candidates) -> Table:
        return self._chosen.project(data, candidates)

    def count(self, data: Table, candidates: Candidates) -> Relation:
        return self._chosen.count(data, candidates)
