"""Counts on vertical data: each itemset's baskets as bits. It suits many items in short baskets.

Baskets are numbered afresh for each first item, so that the bits are dense however rare the item is.
"""

from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import Kernel, PairCounts
from minesql.search.pairs import Pairs
from minesql.search.task import Task


class Words(Kernel):
    def __init__(self, task: Task, words: int) -> None:
        """`words` is how many BIGINTs of bits share a row."""
        super().__init__(task)
        self._words = words

    def pair_counts(self, pairs: Pairs, thresholds: Table) -> Iterator[PairCounts]:
        for instances in pairs.batches(thresholds, self._words):
            data = self.work.table("search/words/pairs", instances=instances, words=self._words)
            counts = self.work.subquery(
                "search/words/pair_counts", data=data, stride=pairs.stride, words=self._words
            )
            yield PairCounts(counts, data)

    def pair_data(self, counted: PairCounts, nodes: Table) -> Table:
        assert isinstance(counted.data, Table)
        return counted.data

    def project(self, data: Table, nodes: Table, size: int, candidates: Table) -> Table:
        if size == 2:  # pairs were counted from their own bits
            return data
        return self.work.table(
            "search/words/project", data=data, nodes=nodes, candidates=candidates, words=self._words
        )

    def count(self, data: Table, candidates: Table) -> Relation:
        return self.work.subquery("search/words/count", data=data, candidates=candidates, words=self._words)
