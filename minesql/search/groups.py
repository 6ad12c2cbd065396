"""Prepares a task whose search counts a comparison's test group too."""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.items.corpus import Gathered
from minesql.search.task import Task

BY_GROUP = SqlFile("search/groups")
MOST_BASKETS = 10**9  # below the test group's first tid


def with_odd_test_baskets(task: Task) -> Task:
    if not task.groups:
        return task
    work, occurrences = task.work.survey, task.occurrences
    if isinstance(occurrences, Gathered):
        lists = BY_GROUP.renumbered(occurrences=occurrences.lists, column="items", baskets=task.groups)
        return replace(task, occurrences=Gathered(work.table(lists)))
    rows = BY_GROUP.renumbered(occurrences=occurrences, column="item", baskets=task.groups)
    return replace(task, occurrences=work.table(rows))
