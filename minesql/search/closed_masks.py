"""Closed and maximal itemsets of few items, on conditional databases. See queries/search/closed_masks.sql."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.search.closed_tree import ClosedTree, Level, Progress, Share
from minesql.search.masks import MASKS
from minesql.search.task import WORD_BITS

CLOSED_MASKS = SqlFile("search/closed_masks")
MAXIMAL = SqlFile("search/closed_maximal")
_WORTH_MEASURING = 1_000_000  # rows that a level might pass over, or store
_BLOCK = 8  # sets, or smaller blocks, in a block


class MaskSearch(ClosedTree):
    @cached_property
    def _words(self) -> int:
        return math.ceil(self._widest_class / WORD_BITS)

    @cached_property
    def _bits(self) -> Table:
        return self._work.table(
            CLOSED_MASKS.bits(roots=self._roots, thresholds=self._task.thresholds, pruning=self._task.pruning)
        )

    def _first_levels(self) -> Iterator[tuple[Level, Progress]]:
        work, bits = self._work, self._bits
        data = work.table(MASKS.of_classes(occurrences=self._task.occurrences, roots=bits, words=self._words))
        empty = Level(bits, bits, data, depth=0)
        nodes, sets = self._closures(
            empty, work.table(CLOSED_MASKS.first_candidates(bits=bits), numbered=True)
        )
        self._task.budget.spend(sets.rows)
        if level := self._project(empty, nodes, sets):
            yield level, Progress()

    def _extend(self, level: Level, share: Share) -> tuple[Table, Table]:
        work, words = self._work, self._words
        candidates = CLOSED_MASKS.candidates(sets=level.sets, nodes=level.nodes, share=share, words=words)
        nodes, sets = self._closures(level, work.table(candidates, numbered=True))
        if self._is_maximal:
            self._found.append(
                work.table(MAXIMAL.leaves(sets=level.sets, children=nodes, share=share, words=words))
            )
        return nodes, sets

    def _closures(self, level: Level, candidates: Table) -> tuple[Table, Table]:
        task, work, words = self._task, self._work, self._words
        children = CLOSED_MASKS.children(
            data=level.data,
            candidates=candidates,
            sets=level.sets if level.depth else None,
            nodes=level.nodes,
            size=level.depth + 1,
            pruning=task.pruning,
            words=words,
        )
        # Here a set is shown not to be maximal by finding its superset, even one that fails these tests.
        tests = () if self._is_maximal else task.pruning.pattern_tests
        nodes = work.table(
            CLOSED_MASKS.nodes(children=task.passing("candidates", children, tests), words=words)
        )
        work.release(candidates)
        sets = CLOSED_MASKS.sets(
            nodes=nodes,
            hopeful=self._hopeful(CLOSED_MASKS.reach(nodes=nodes, bits=self._bits, words=words)),
            max_size=None if self._is_maximal else task.max_size,
            pruning=task.pruning,
            words=words,
        )
        return nodes, work.table(sets)

    def _project(self, level: Level, nodes: Table, sets: Table) -> Level | None:
        work, words, depth = self._work, self._words, level.depth + 1
        data = None
        # One more item shows whether a set of the greatest size can grow.
        if not sets.is_empty and depth < work.depth(self._task.max_size) + self._is_maximal:
            data = work.table(CLOSED_MASKS.projected(data=level.data, sets=sets, words=words))
        if not data or data.is_empty:
            self._found.append(sets)
            return None
        if self._is_maximal:
            sets = work.table(
                MAXIMAL.looked_ahead(sets=sets, data=data, pruning=self._task.pruning, words=words)
            )
        else:
            self._found.append(sets)
        most = (data.rows or 0) * self._widest_class
        load = (
            work.advice(CLOSED_MASKS.load(sets=sets, data=data, words=words))
            if most > _WORTH_MEASURING
            else []
        )
        return Level(nodes, sets, data, depth, *(load[0] if load else (most, most)))

    def _result(self) -> Relation:
        work, words = self._work, self._words
        columns = ", ".join(["part", "n", *(f"c{word}" for word in range(words))])
        sets: Relation = TABLES.stacked(relations=self._found, columns=columns)
        if self._is_maximal:
            ordered = work.table(MAXIMAL.ordered(leaves=sets, words=words))
            heights = int(math.log(max(ordered.rows or 1, 1), _BLOCK))
            blocks = work.table(MAXIMAL.blocks(ordered=ordered, heights=heights, block=_BLOCK, words=words))
            sets = work.table(
                MAXIMAL.unsubsumed(
                    ordered=ordered,
                    blocks=blocks,
                    heights=heights,
                    max_size=self._task.max_size,
                    words=words,
                )
            )
        return work.table(CLOSED_MASKS.decoded(sets=sets, bits=self._bits, coding=self._coding, words=words))
