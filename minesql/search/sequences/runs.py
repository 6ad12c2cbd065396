"""Finishes a deep, narrow search a run of equal items at a time."""

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.search.sequences.candidates import Level
from minesql.search.sequences.search import Search

RUNS = SqlFile("search/sequences/runs")
_SLOW_GROWTH = 1.1  # from one size to the next
_MUCH_LONGER = 4  # a sequence's length over the size reached
_FEW_MATCHES = 20_000


def suits_runs(search: Search, shorter: Level, level: Level) -> bool:
    task, clock, shape = search.task, search.events.clock, search.events.shape
    if clock.is_bounded or clock.min_gap or clock.width or search.generator.is_selective or task.quota:
        return False
    if not shape or shape.longest < _MUCH_LONGER * level.size:
        return False
    if (level.patterns.rows or 0) > _SLOW_GROWTH * (shorter.patterns.rows or 0):
        return False
    [(matches, most_joined)] = task.work.need(RUNS.extent(patterns=level.patterns))
    return bool(matches <= _FEW_MATCHES and not most_joined)


def grow_runs(search: Search, level: Level, last_size: float) -> list[Relation]:
    """part, steps, size, length, n for the frequent sequences that are longer than the level's."""
    task, work = search.task, search.task.work
    prefixes = work.table(RUNS.prefixes(patterns=level.patterns))
    events = work.table(RUNS.events(events=search.events.table, prefixes=prefixes))
    most = None if last_size == float("inf") else int(last_size)
    found: list[Relation] = []
    patterns: Table | None = None
    hits: Table | None = None
    while True:
        work.stage = f"run {len(found) + 1}"
        earlier, hits = hits, work.table(RUNS.hits(events=events, patterns=patterns, earlier=hits))
        counts = work.table(RUNS.counts(hits=hits, thresholds=task.thresholds, max_size=most))
        work.release(earlier)
        if counts.is_empty:
            return found
        task.budget.spend(work.need(RUNS.longer_count(counts=counts, size=level.size))[0][0])
        patterns = work.table(
            RUNS.patterns(counts=counts, parents=patterns, prefixes=prefixes, size=level.size)
        )
        found.append(RUNS.longer(patterns=patterns, size=level.size))
