"""Finds given sequences in the data, whatever their counts.

Patterns come as a table of (pattern, steps), where `pattern` is any unique key. They are matched together, an
item at a time, and those that start alike share that work.
"""

from collections.abc import Iterator

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.items.times import Clock
from minesql.search.sequences.events import Events, lay_out
from minesql.search.sequences.matchers import Ends, Matcher, choose_matcher
from minesql.search.task import Task

RECOUNT = SqlFile("search/sequences/recount")


def supporting_sequences(task: Task, clock: Clock, patterns: Relation) -> Relation:
    """pattern, basket for each sequence that holds a pattern under the clock."""
    work, walk = task.work, _Walk(task, clock, patterns)
    matcher = Ends(work, walk.events)
    found = [
        work.table(
            RECOUNT.supporting(
                paths=paths,
                supporting=matcher.supporting(ends, finished) if ends else None,
                events=walk.events,
            )
        )
        for paths, ends, finished in walk.sizes(matcher)
    ]
    return TABLES.stacked(relations=found)


def recount(task: Task, clock: Clock, patterns: Relation) -> Relation:
    """pattern, n for every pattern, with 0 for those that occur nowhere."""
    work, walk = task.work, _Walk(task, clock, patterns)
    matcher = choose_matcher(work, walk.events)
    found = [
        work.table(
            RECOUNT.counts(
                paths=paths, counts=matcher.counts(ends, finished) if ends else None, events=walk.events
            )
        )
        for paths, ends, finished in walk.sizes(matcher)
    ]
    return TABLES.stacked(relations=found)


class _Walk:
    def __init__(self, task: Task, clock: Clock, patterns: Relation) -> None:
        self._task = task
        self._steps = task.work.table(RECOUNT.steps(patterns=patterns))
        items = RECOUNT.items(steps=self._steps, items=task.items)
        self.events: Events = lay_out(task, task.occurrences, items, clock, least_events=1)

    def sizes(self, matcher: Matcher) -> Iterator[tuple[Table, Table | None, Relation]]:
        """For each size: the prefixes, the ends of those one shorter, and the prefixes that are whole."""
        work = self._task.work
        longest = work.estimate(RECOUNT.longest(steps=self._steps), default=work.depth(self._task.max_size))
        paths, ends = None, None
        for size in range(1, longest + 1):
            work.stage = f"recount, size {size}"
            shorter = paths
            paths = work.table(RECOUNT.paths(steps=self._steps, shorter=shorter, size=size))
            yield paths, ends, RECOUNT.prefixes(paths=paths, whole=True)
            if size < longest:
                growing = RECOUNT.prefixes(paths=paths, whole=False)
                earlier, ends = ends, matcher.ends(ends, growing) if ends else matcher.singles
                work.drop(shorter, None if earlier is matcher.singles else earlier)
        work.stage = ""
