"""Finds where the matches of given sequences end. queries/search/matches.sql says how."""

from collections.abc import Iterator
from typing import NamedTuple

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.search.task import Task

MATCHES = SqlFile("search/matches")


class Matches(NamedTuple):
    """Those of the prefixes of one length."""

    length: int
    ends: Relation
    occasions: Relation | None  # the ends of their parents


def match(task: Task, clock: Clock, prefixes: Table, events: Table, least_length: int) -> Iterator[Matches]:
    """The matches of each length in turn. Each is dropped once the next is made."""
    work = task.work
    longest = work.estimate(MATCHES.longest(prefixes=prefixes), default=work.depth(task.max_size))
    ends: Relation = MATCHES.first_ends(prefixes=prefixes, events=events)
    yield Matches(1, ends, None)
    for length in range(2, max(longest, least_length) + 1):
        work.stage = f"element {length}"
        shorter = ends
        going_on = MATCHES.occasions(ends=ends, prefixes=prefixes, length=length - 1, clock=clock)
        occasions = going_on if clock.is_consecutive else work.table(going_on)  # stored, if it takes a sort
        ends = work.table(
            MATCHES.ends(occasions=occasions, prefixes=prefixes, events=events, length=length, clock=clock)
        )
        yield Matches(length, ends, occasions)
        work.drop(shorter, occasions)
    work.stage = ""
    work.drop(ends)
