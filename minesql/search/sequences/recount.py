"""Finds given sequences in the data, whatever their counts.

Patterns come as a table of (pattern, steps), where `pattern` is any unique key. They are matched together, an
item at a time, and those that start alike share that work.
"""

from collections.abc import Iterator

from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.search.sequences import JOINS
from minesql.search.sequences.events import Events, lay_out
from minesql.search.sequences.kernels import EndsKernel, Kernel, choose_kernel
from minesql.search.task import Task
from minesql.search.tree import PLANNED_SIZES


def holders(task: Task, clock: Clock, patterns: Relation) -> Relation:
    """pattern, basket for each sequence that holds a pattern under the clock."""
    work, walk = task.work, _Walk(task, clock, patterns)
    kernel = EndsKernel(work, walk.events)
    found = [
        work.table(
            "search/sequences/recount/holders",
            paths=paths,
            holders=kernel.holders(ends, finished) if ends else None,
            events=walk.events,
        )
        for paths, ends, finished in walk.sizes(kernel)
    ]
    return work.subquery("search/sequences/gathered", tables=found)


def recount(task: Task, clock: Clock, patterns: Relation) -> Relation:
    """pattern, n for every pattern, with 0 for those that occur nowhere."""
    work, walk = task.work, _Walk(task, clock, patterns)
    kernel = choose_kernel(work, walk.events, from_pairs=False)
    found = [
        work.table(
            "search/sequences/recount/counts",
            paths=paths,
            counts=kernel.counts(ends, finished) if ends else None,
            events=walk.events,
        )
        for paths, ends, finished in walk.sizes(kernel)
    ]
    return work.subquery("search/sequences/gathered", tables=found)


class _Walk:
    def __init__(self, task: Task, clock: Clock, patterns: Relation) -> None:
        self._task = task
        self._steps = task.work.table("search/sequences/recount/steps", patterns=patterns, JOINS=JOINS)
        items = task.work.subquery("search/sequences/recount/items", steps=self._steps, items=task.items)
        self.events: Events = lay_out(task, task.occurrences, items, clock, least_events=1)

    def sizes(self, kernel: Kernel) -> Iterator[tuple[Table, Table | None, str]]:
        """For each size: the prefixes, the ends of those one shorter, and the prefixes that are whole."""
        work = self._task.work
        planned = [(self._task.max_size or PLANNED_SIZES,)]
        [(longest,)] = work.fetch("search/sequences/recount/longest", steps=self._steps) or planned
        paths, ends = None, None
        for size in range(1, longest + 1):
            work.stage = f"recount, size {size}"
            shorter = paths
            paths = work.table(
                "search/sequences/recount/paths", steps=self._steps, shorter=shorter, size=size
            )
            yield paths, ends, work.subquery("search/sequences/recount/prefixes", paths=paths, whole=True)
            if size < longest:
                growing = work.subquery("search/sequences/recount/prefixes", paths=paths, whole=False)
                earlier, ends = ends, kernel.ends(ends, growing) if ends else kernel.singles
                work.drop(shorter, None if earlier is kernel.singles else earlier)
        work.stage = ""
