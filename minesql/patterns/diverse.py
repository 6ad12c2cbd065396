"""DIVERSE: the first patterns that are no near-copies of better ones.

The database measures overlaps. Python sees which of a few patterns overlap which, and goes down that list.
"""

from __future__ import annotations

from collections import defaultdict

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Job, Patterns
from minesql.patterns.supporting import supporting
from minesql.planner.logic import mentions_side
from minesql.search.recount import supporting_words

DIVERSE = SqlFile("patterns/diverse")
_FIRST_STRETCH = 25  # ranks for each pattern that is wanted
_GROWTH = 2  # from one stretch to the next
_LONGEST_STRETCH = 200_000
_FRONT = range(32, 200)  # how many patterns of a partition are compared with each other at once


def diverse(job: Job, patterns: Patterns, ranked: Table, *, counts_baskets: bool) -> Relation:
    """The rows of `ranked` that are kept. It has the key `pattern`, and each one's `result_rank`."""
    job.work.require_data("DIVERSE can't be compiled: the patterns that it keeps decide its steps.")
    return _Walk(job, patterns, ranked, counts_baskets).kept()


class _Walk:
    def __init__(self, job: Job, patterns: Patterns, ranked: Table, counts_baskets: bool) -> None:
        assert job.statement.diverse is not None and job.query.limit is not None
        self._job = job
        self._work = job.work
        self._patterns = patterns
        self._ranked = ranked
        self._limit = job.query.limit
        self._share = job.work.sql.double(f"'{job.statement.diverse.overlap!r}'")
        self._by = job.query.diverse_by
        self._has_counts = counts_baskets and self._by is None
        self._keys: dict[int, set[int]] = defaultdict(set)  # of those kept, by partition

    def kept(self) -> Relation:
        work, first, length = self._work, 1, _FIRST_STRETCH * self._limit
        while True:
            kept = work.table(self._kept_of(self._ranked))
            [(depth,)] = work.need(DIVERSE.depth(ranked=self._ranked, kept=kept, limit=self._limit))
            if first > depth or not length:
                return kept
            earlier = work.tables()
            stretch = work.table(
                DIVERSE.stretch(
                    ranked=self._ranked,
                    kept=kept,
                    limit=self._limit,
                    first=first,
                    last=first + length - 1,
                    share=self._share if self._has_counts else None,
                    coding=None if self._job.statement.timing else self._patterns.codings["items"],
                )
            )
            if stretch.rows != kept.rows:
                self._go_down(stretch)
            work.release(*(work.tables() - earlier))
            first, length = first + length, min(length * _GROWTH, _LONGEST_STRETCH)

    def _go_down(self, stretch: Table) -> None:
        work, words = self._work, self._words(stretch)
        candidates = sized = work.table(DIVERSE.sized(stretch=stretch, words=words))
        decided: Relation = self._kept_of(sized)
        count = min(max(2 * self._limit, _FRONT.start), _FRONT.stop)
        while True:
            overlaps = self._overlaps(candidates, self._kept_of(decided), words)
            candidates = work.table(
                DIVERSE.undecided(
                    candidates=candidates,
                    decided=decided,
                    overlaps=overlaps,
                    kept=self._kept_of(sized),
                    limit=self._limit,
                )
            )
            if candidates.is_empty:
                return
            decided = front = work.table(DIVERSE.front(candidates=candidates, count=count))
            rivals = work.need(DIVERSE.rivals(front=front, overlaps=self._overlaps(front, front, words)))
            for part, pattern, others in rivals:
                if len(self._keys[part]) < self._limit and self._keys[part].isdisjoint(others or ()):
                    self._keys[part].add(pattern)
            if not self._job.query.partition_keys and len(self._keys[part]) == self._limit:
                return

    def _kept_of(self, patterns: Relation) -> Sql:
        keys = sorted(key for some in self._keys.values() for key in some)
        return DIVERSE.chosen(ranked=patterns, keys=keys)

    def _overlaps(self, later: Relation, earlier: Relation, words: Table) -> Relation:
        return DIVERSE.overlaps(
            later=later, earlier=earlier, words=words, share=self._share, of_smaller=self._by is not None
        )

    def _words(self, stretch: Table) -> Table:
        """pattern, word, bits."""
        job, work, coding = self._job, self._work, self._patterns.codings["items"]
        if self._by is not None:
            values = DIVERSE.item_values(
                patterns=stretch,
                members=coding.members("items_coded"),
                side=self._patterns.side if mentions_side(self._by) else None,
                items=job.corpus.items,
                expression=work.translate(self._by),
            )
            return work.table(DIVERSE.words(members=work.table(values), column="member_value"))
        if job.statement.timing:
            held = work.table(TABLES.stacked(relations=[supporting(job, self._patterns, stretch)]))
            return work.table(DIVERSE.words(members=held, column="basket"))
        return supporting_words(job.task, SETS.item_lists(patterns=stretch, coding=coding))[0]
