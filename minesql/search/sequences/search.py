"""One step of the search: from the frequent sequences of one size to those of the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.search.sequences.candidates import GROWTH, Generator, Level
from minesql.search.sequences.events import Events
from minesql.search.sequences.matchers import Matcher
from minesql.search.task import Budget

BACKSCAN = SqlFile("search/sequences/backscan")
# A level is worked in batches of parents that give about this much, which bounds memory and lets
# max_patterns stop an explosion before the level is built.
_BATCH_CANDIDATES = 2_000_000
_BATCH_MATCHES = 50_000_000


class Workload(NamedTuple):
    """Bounds on what it takes to extend a level. Zeros stand for a level too small to ask about."""

    candidates: float = 0
    matches: float = 0  # of the parents
    tries: float = 0  # of a candidate in a sequence that holds its parent


class Extended(NamedTuple):
    kept: Relation  # the level's patterns that may be results
    following: Level | None


class Search:
    def __init__(self, generator: Generator, events: Events, matcher: Matcher, pairs: Table) -> None:
        self.generator = generator
        self.task = generator.task
        self.events = events
        self.pairs = pairs
        self._work = generator.task.work
        self._matcher = matcher

    def workload(self, level: Level) -> Workload:
        parents, items = level.parents.rows or 0, self.generator.items.rows or 0
        most_candidates = parents * min(level.extensions.rows or 0, 2 * items)
        most_matches = parents * (self.task.basket_count or 0)
        if most_candidates <= _BATCH_CANDIDATES and most_matches <= self._room:
            return Workload()
        return Workload(*map(float, self._work.need(GROWTH.workload(level=level))[0]))

    def extend(self, level: Level, workload: Workload, budget: Budget | None) -> Extended:
        work, matcher = self._work, self._matcher
        ends: list[Table] = []

        def ends_of_parents(candidates: Table) -> Table:
            if level.size == 1:
                return matcher.singles
            extended = GROWTH.extended(level=level, candidates=candidates, by_rarest=matcher.by_rarest)
            ends.append(matcher.ends(level.shorter_ends or matcher.singles, extended))
            return ends[-1]

        longer = self._longer(level, workload, budget, ends_of_parents)
        return Extended(level.patterns, level.followed_by(longer, _gathered(work, ends)) if longer else None)

    def _longer(
        self,
        level: Level,
        workload: Workload,
        budget: Budget | None,
        ends_of_parents: Callable[[Table], Table],
    ) -> Table | None:
        work, matcher, stage = self._work, self._matcher, self._work.stage
        frequent: list[Table] = []
        batches = int(max(workload.candidates // _BATCH_CANDIDATES, workload.matches // self._room)) + 1
        batches, numbered = min(batches, level.parents.rows or 1), 0
        for batch in range(batches):
            work.stage = f"{stage}, batch {batch + 1} of {batches}" if batches > 1 else stage
            parents = GROWTH.batch(level=level, batches=batches, batch=batch)
            candidates = self.generator.after(level, parents, numbered, matcher.most_skips)
            numbered += candidates.rows or 0
            if self.generator.is_gsp(level):
                candidates = self.generator.pruned(candidates, level)
            if candidates.is_empty:
                continue
            counts: Relation
            if level.size == 1 and matcher.counts_pairs_exactly:
                counts = GROWTH.pair_counts(candidates=candidates, level=level)
            else:
                counts = matcher.counts(ends_of_parents(candidates), candidates)
            frequent.append(work.table(GROWTH.frequent(counts=counts, candidates=candidates, level=level)))
            if budget:
                budget.spend(frequent[-1].rows)
            work.release(candidates)
        work.stage = stage
        longer = _gathered(work, frequent)
        return None if longer is None or longer.is_empty else longer

    @property
    def _room(self) -> int:
        return _BATCH_MATCHES * self._work.engine.batch_scale


class ClosedSearch(Search):
    """Extends only the patterns that a closed one may start with. Its matcher is `Ends`."""

    def extend(self, level: Level, workload: Workload, budget: Budget | None) -> Extended:
        work, matcher, events = self._work, self._matcher, self.events
        ends = matcher.singles
        if level.size > 1:
            ends = matcher.ends(level.shorter_ends or ends, level.parents)
        # An item that conflicts with an element can't be added to it, however often they coincide.
        fills_elements = events.has_ties and not self.task.conflicts
        patterns = level.parents
        matches = work.table(
            BACKSCAN.first_matches(
                patterns=patterns,
                ends=ends,
                shorter=level.shorter_matches,
                events=events,
                fills_elements=fills_elements,
            )
        )
        insertions = BACKSCAN.insertions(
            patterns=patterns, matches=matches, events=events, fills_elements=fills_elements
        )
        skipping = BACKSCAN.skipping(patterns=patterns, ends=ends, events=events) if fills_elements else None
        parents = work.table(
            BACKSCAN.prefixes(patterns=patterns, ends=ends, insertions=insertions, skipping=skipping)
        )
        level = replace(level, parents=parents, shorter_matches=matches)
        longer = self._longer(level, self.workload(level), budget, lambda _: ends)
        same_count = self.generator.focus.same_count
        kept = BACKSCAN.unextended(prefixes=parents, longer=longer, same_count=same_count)
        return Extended(kept, level.followed_by(longer, ends if level.size > 1 else None) if longer else None)


def _gathered(work: Workspace, tables: list[Table]) -> Table | None:
    if len(tables) <= 1:
        return tables[0] if tables else None
    whole = work.table(TABLES.stacked(relations=tables))
    work.release(*tables)
    return whole
