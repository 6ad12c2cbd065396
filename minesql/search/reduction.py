"""Drops the items and baskets that can be in no result, before any search."""

from dataclasses import replace

from minesql.engines.templates import Sql
from minesql.engines.workspace import Relation, Table
from minesql.items.corpus import Gathered
from minesql.search.task import PRUNING, Task

_MOST_ROUNDS = 3
_WORTH_ANOTHER_ROUND = 0.8  # the share of rows left, below which dropping items may free more baskets


def reduce(task: Task) -> Task:
    """The task on less data. Counts in it stay exact for every pattern that passes the conditions."""
    pruning, reduced = task.pruning, replace(task, work=task.work.survey)
    if not (pruning.item_tests or pruning.basket_tests):
        return task
    reduced = replace(reduced, items=_viable_items(reduced, task.items))
    for _ in range(_MOST_ROUNDS if pruning.basket_tests else 0):
        before, reduced = _stored(reduced).rows, _without_hopeless_baskets(reduced)
        is_much_less = before and (_stored(reduced).rows or 0) <= before * _WORTH_ANOTHER_ROUND
        if not (is_much_less and pruning.start_tests):
            break
    return replace(reduced, work=task.work)


def recounted_items(task: Task) -> Sql:
    return PRUNING.recounted_items(
        occurrences=task.occurrences, items=task.items, features=task.pruning.features, is_timed=task.is_timed
    )


def _without_hopeless_baskets(task: Task) -> Task:
    summaries = PRUNING.basket_summaries(
        occurrences=task.occurrences, items=task.items, thresholds=task.thresholds, tails=task.pruning.tails
    )
    baskets = task.passing("baskets", summaries, task.pruning.basket_tests)
    kept = task.work.table(PRUNING.kept_baskets(rows=_stored(task), baskets=baskets))
    task = replace(task, occurrences=Gathered(kept) if isinstance(task.occurrences, Gathered) else kept)
    return replace(task, items=_viable_items(task, recounted_items(task)))


def _stored(task: Task) -> Table:
    return task.occurrences.lists if isinstance(task.occurrences, Gathered) else task.occurrences


def _viable_items(task: Task, items: Relation) -> Table:
    viable = task.passing("items", task.frequent(items), task.pruning.item_tests)
    return task.work.table(PRUNING.viable_items(items=viable, features=task.pruning.features))
