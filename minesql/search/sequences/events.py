"""Lays sequences out as slots, in which the timing clauses are plain ranges."""

from dataclasses import dataclass
from typing import NamedTuple

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.search.sequences import JOINS
from minesql.search.task import Task

EVENTS = SqlFile("search/sequences/events")


class Shape(NamedTuple):
    """Statistics for the choice of a matcher."""

    slots: int
    longest: int  # slots in one sequence
    reach: int  # the most slots that a max gap crosses
    pairs: float  # at most this many pairs of items in one sequence


@dataclass(frozen=True)
class Events:
    table: Table  # sequence, slot, item, earliest and, as the clock needs, latest, deadline and finish
    sequences: Table  # sequence, basket, part
    extents: Table
    clock: Clock
    stride: int  # above every item, so that a number and an item make one key
    shape: Shape | None  # unknown if the events are only planned

    @property
    def has_ties(self) -> bool:
        """Whether an element may hold several items."""
        return self.shape is None or self.shape.slots != self.table.rows


def lay_out(
    task: Task,
    occurrences: Table,
    items: Relation,
    clock: Clock,
    *,
    least_events: int,
    backwards: bool = False,
) -> Events:
    """The events of `items` (item, part), in the sequences that have enough of them.

    `task.items` must be all the items, as they were numbered.
    """
    work = task.work
    sequences = work.table(EVENTS.sequences(least_events=least_events, occurrences=occurrences, items=items))
    events = work.table(
        EVENTS.events(
            sequences=sequences, clock=clock, backwards=backwards, occurrences=occurrences, items=items
        )
    )
    if clock.width:
        narrow, events = events, work.table(EVENTS.widened(events=events, clock=clock))
        work.drop(narrow)
    stride = JOINS if task.items.rows is None else task.items.rows + 1
    extents = work.table(EVENTS.extents(events=events, clock=clock))
    shape = None
    for slots, longest, reach, pairs in work.advice(EVENTS.shape(extents=extents, items=stride)):
        shape = Shape(int(slots), longest, reach, pairs)
    return Events(events, sequences, extents, clock, stride, shape)
