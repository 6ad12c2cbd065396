"""Drops the items and baskets that can be in no result, before any search."""

from dataclasses import replace

from minesql.engines.workspace import Table
from minesql.search.task import Task

_MOST_ROUNDS = 3
_WORTH_ANOTHER_ROUND = 0.8  # the share of rows left, below which dropping items may free more baskets


def reduce(task: Task) -> Task:
    """The task on less data. Counts in it stay exact for every pattern that passes the conditions."""
    work, pruning = task.work, task.pruning
    if not (pruning.item_tests or pruning.basket_tests):
        return task
    task = replace(task, items=_viable_items(task, task.items))
    for _ in range(_MOST_ROUNDS if pruning.basket_tests else 0):
        before = task.occurrences.rows
        summaries = work.subquery("search/basket_summaries", task=task, pruning=pruning)
        baskets = task.passing("baskets", summaries, pruning.basket_tests)
        task = replace(task, occurrences=work.table("search/kept_occurrences", task=task, baskets=baskets))
        task = replace(task, items=_viable_items(task, work.subquery("search/recounted_items", task=task)))
        if (
            not before
            or (task.occurrences.rows or 0) > before * _WORTH_ANOTHER_ROUND
            or not pruning.anchor_tests
        ):
            break
    return task


def _viable_items(task: Task, items: Table | str) -> Table:
    frequent = task.work.subquery("search/frequent_items", items=items, thresholds=task.thresholds)
    viable = task.passing("items", frequent, task.pruning.item_tests)
    return task.work.table("search/viable_items", items=viable, features=task.pruning.features)
