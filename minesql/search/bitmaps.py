"""Counts on vertical data: each itemset's baskets as bits. It suits many items in short baskets.

Baskets are numbered afresh for each first item, so that the bits are dense however rare the item is.
"""

from collections.abc import Iterator

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.kernel import Candidates, Kernel
from minesql.search.pairs import HEAD, Pairs
from minesql.search.task import WORD_BITS, Task

BITMAPS = SqlFile("search/bitmaps")
COMPACTION = SqlFile("search/compaction")
_COMPACTION_COST = 3.5  # of a row, as against counting one candidate on it
_MANY_CANDIDATES = 20_000
_LEAST_GROWTH = 0.5  # of the candidates, from the size before; below it the tree is about to end
_MANY_ROWS = 200_000  # of bitmaps; with fewer, planning the steps takes longer than they save


class Bitmaps(Kernel):
    def __init__(self, task: Task, pairs: Pairs) -> None:
        self._work = task.work
        self._pairs = pairs
        self._by_group = task.by_group
        self._words = 0  # the BIGINTs of bits that share a row, chosen with the first pairs
        self._counted: dict[Table, Table] = {}  # the candidates that each table of bitmaps has counted

    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        return self._pairs.counts(extended, thresholds)

    def pair_data(self, candidates: Candidates) -> Table:
        work, pairs = self._work, self._pairs
        words = self._words = self._words or self._words_per_row(candidates.nodes)
        needed, of_head = pairs.needed(candidates), None
        if pairs.transposed:
            of_head = HEAD.bitmaps(transposed=pairs.transposed, needed=needed, words=words)
            if not pairs.has_rest:
                return work.table(of_head)
        with pairs.numbered_starts(needed) as partnered:
            return work.table(
                BITMAPS.of_pairs(
                    partnered=partnered, needed=needed, stride=pairs.stride, words=words, of_head=of_head
                )
            )

    def project(self, data: Table, candidates: Candidates) -> Table:
        work, needed, words = self._work, candidates.needed, self._words
        if not self._suits_compaction(data, candidates):
            return work.table(BITMAPS.of_nodes(data=data, needed=needed, words=words))
        moves = work.table(COMPACTION.moves(data=data, needed=needed, words=words))
        shared = BITMAPS.of_nodes(data=data, needed=needed, words=words, with_parent=True)
        compacted = work.table(COMPACTION.compacted(shared=shared, moves=moves, words=words))
        work.release(moves)
        return compacted

    def count(self, data: Table, candidates: Candidates) -> Relation:
        self._counted[data] = candidates.table
        return BITMAPS.counts(data=data, candidates=candidates, words=self._words, by_group=self._by_group)

    def _suits_compaction(self, data: Table, candidates: Candidates) -> bool:
        """Each row that it saves would have met all its node's candidates."""
        work = self._work
        if not work.abilities.computes_columns_once or self._by_group:  # a group's words must stay its own
            return False
        count = candidates.table.rows or 0
        if count < max(_MANY_CANDIDATES, _LEAST_GROWTH * (self._counted[data].rows or 0)):
            return False
        sizes = work.advice(COMPACTION.sizes(data=data, needed=candidates.needed, words=self._words))
        return any(
            rows >= _MANY_ROWS and (rows - fewer) * count / nodes >= _COMPACTION_COST * rows
            for nodes, rows, fewer in sizes
        )

    def _words_per_row(self, pairs: Table) -> int:
        baskets = self._work.estimate(BITMAPS.typical_root(nodes=pairs, roots=self._pairs.roots), default=0)
        words = baskets / WORD_BITS
        return 8 if words >= 24 else 4 if words >= 1.5 else 1
