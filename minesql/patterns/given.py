"""Counts patterns that are given, as EVALUATE's are, for the kinds that share a way to do so."""

from collections.abc import Callable

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Job, Patterns
from minesql.patterns.sides import with_sides
from minesql.search.recount import recount
from minesql.search.task import Task

GIVEN = SqlFile("patterns/given")


def counted_sets(job: Job, given: Table, count: Callable[[Task, Table], Relation] = recount) -> Relation:
    """part, items, size, n."""
    return GIVEN.itemsets(given=given, counts=count(job.task, given))


def count_sides(job: Job, given: Table) -> Patterns:
    rules = GIVEN.rules(given=given, counts=recount(job.task, GIVEN.rule_sets(given=given)))
    return with_sides(job.work, rules, job.work.macros("codings/lists"))
