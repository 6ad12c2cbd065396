"""Keeps a top-k out of a huge tie, by leaving out most of any items that are in just the same baskets."""

import math
from dataclasses import replace

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Table
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.measures import RULE_MEASURES
from minesql.planner.bounds import GROUP_COUNTS, TopK, measures_size
from minesql.planner.expressions import aggregates, names, number
from minesql.planner.logic import AtMost, normal_form, top_level
from minesql.search.task import Task

TOP_K = SqlFile("patterns/top_k")
# The columns that only a pattern's baskets decide.
_OF_BASKETS = frozenset(("n", "n_total", "support", "basket_value", "difference", *GROUP_COUNTS))


class Twins:
    """Looked for once at most, when a pass of a top-k turns out large."""

    def __init__(self, job: Job, kind: PatternKind, top: TopK) -> None:
        self._task = job.task
        self._kept = _twins_that_matter(job, kind, top)

    @property
    def may_help(self) -> bool:
        return bool(self._kept)

    def surplus(self) -> Table | None:
        """The items that can't be in the top k, if there are any and this is the first call."""
        task, kept, self._kept = self._task, self._kept, None
        if not kept:
            return None
        found = task.work.table(
            TOP_K.surplus_twins(items=task.items, occurrences=task.occurrences, kept=kept)
        )
        return None if found.is_empty else found


def without(task: Task, surplus: Table) -> Task:
    items = TOP_K.without(items=task.items, surplus=surplus, features=task.pruning.features)
    return replace(task, items=task.work.table(items))


def _twins_that_matter(job: Job, kind: PatternKind, top: TopK) -> int | None:
    """How many of any items with equal baskets can be in the top k, if only baskets and size decide it.

    A twin can take another's place, or leave it, without changing a count. So k patterns come before any
    that holds a later twin: they are smaller, or their items sort first.
    """
    task, query = job.task, job.query
    if job.condensation or kind.rescale or task.is_timed or task.conflicts:
        return None
    counts = {*_OF_BASKETS, *query.partition_keys}
    if kind.has_flat_sides:
        counts |= {"n_antecedent", "n_consequent", *RULE_MEASURES}
    least_size = 2
    others: list[exp.Expr] = list(query.order)
    for condition in query.conditions:
        for form in top_level(normal_form(condition.tree)):
            if isinstance(form, AtMost) and measures_size(form.left) and number(form.right) is not None:
                continue
            bound = number(form.left) if isinstance(form, AtMost) and measures_size(form.right) else None
            if bound is None:
                others.append(condition.tree)
            else:
                least_size = max(least_size, math.floor(bound) + 1)
    reads_items = any(aggregates(tree) or names(tree) - counts for tree in others)
    return None if reads_items else top.count + least_size - 1
