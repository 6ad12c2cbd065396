"""An exact top-k with no threshold to guess.

A pass finds the first patterns in the order of n and then size: those above a threshold, up to a quota. It
is final once k of them qualify. Until then the threshold comes down and the quota grows, by smaller steps
wherever a pass turns out far larger than the one before.
"""

import math
from dataclasses import replace

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation
from minesql.errors import TooManyPatternsError
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.measures import RULE_MEASURES
from minesql.patterns.refusal import name_cause
from minesql.patterns.selection import Selection
from minesql.planner.bounds import TopK, least_value, measures_size
from minesql.planner.expressions import aggregates, names, number, pattern_column
from minesql.planner.logic import AtMost, normal_form, top_level
from minesql.search.task import Budget, Quota, Task

TOP_K = SqlFile("patterns/top_k")
_FIRST_STEP = 0.25  # each threshold is this share of the last
_LATER_STEP = 0.5
_FEW_PATTERNS = 200
_SMALLEST_TRIAL = 200_000  # patterns that a pass may hold before it counts as too large
_GROWTH_PER_PASS = 20
_FIRST_QUOTA = 10_000  # in all partitions, where not every pattern qualifies
_WIDENING = 8  # of a quota that was too small


def select_top(job: Job, kind: PatternKind, top: TopK) -> Selection:
    work, task = job.work, job.task
    all_qualify = kind.finds_all_that_it_counts and job.plan.only_bounds
    least_size = max(int(least_value(job.query.conditions, "size") or 1), 1 + kind.vocabulary.has_sides)
    wanted = top.count if all_qualify else max(2 * top.count, _FIRST_QUOTA // (task.thresholds.rows or 1))
    progress = work.table(
        TOP_K.first_thresholds(
            thresholds=task.thresholds, items=task.items, count=top.count, step=_FIRST_STEP, wanted=wanted
        )
    )
    step, held, is_last_resort = _FIRST_STEP, 0, False
    twins_kept = _twins_that_matter(job, kind, top)
    while True:
        trial = max(_SMALLEST_TRIAL, _GROWTH_PER_PASS * max(held, top.count))
        may_retry = twins_kept or not is_last_resort
        budget = Budget(min(trial, task.budget.limit) if may_retry else task.budget.limit)
        quota = None if job.condensation else Quota(progress, top.ties_by_size, least_size)
        trying = replace(job, task=replace(task, thresholds=progress, budget=budget, quota=quota))
        earlier, selection = work.tables(), None
        known: Relation = progress
        try:
            selection = _selected(trying, kind)
        except TooManyPatternsError as refusal:
            work.stage = ""
            if not may_retry:
                name_cause(refusal, trying, kind)
                raise
            work.drop(*work.tables() - earlier)
            if twins_kept:
                task, twins_kept = _without_twins(task, twins_kept), None
                if task is not job.task:
                    continue
            earlier, step = work.tables(), step**0.5
        else:
            held = budget.spent
            step = max(step**1.5, _LATER_STEP if held > _FEW_PATTERNS else _FIRST_STEP)
            known = TOP_K.outcome(
                progress=progress,
                qualifying=selection.qualifying(),
                cuts=quota.cuts if quota else [],
                measure=selection.write(pattern_column(top.measure)),
                top=top,
                widening=_WIDENING,
            )
        spent = work.tables() - earlier
        progress = work.table(TOP_K.next_thresholds(known=known, count=top.count, step=step))
        longest_fall = work.estimate(TOP_K.longest_fall(progress=progress), default=None)
        if selection and longest_fall is None:
            return selection
        work.drop(*spent)
        is_last_resort = (longest_fall or 0) <= 1
        if twins_kept and held > _FIRST_QUOTA:
            task, twins_kept = _without_twins(task, twins_kept), None


def _without_twins(task: Task, kept: int) -> Task:
    work = task.work
    surplus = work.table(TOP_K.surplus_twins(items=task.items, occurrences=task.occurrences, kept=kept))
    if surplus.is_empty:
        return task
    items = TOP_K.without(items=task.items, surplus=surplus, features=task.pruning.features)
    return replace(task, items=work.table(items))


def _selected(job: Job, kind: PatternKind) -> Selection:
    selection = Selection(job, kind, kind.find(job))
    selection.qualifying()
    return selection


def _twins_that_matter(job: Job, kind: PatternKind, top: TopK) -> int | None:
    """How many of any items with equal baskets can be in the top k, if only counts and size decide it.

    A twin can take another's place, or leave it, without changing a count. So k patterns come before any
    that holds a later twin: they are smaller, or their items sort first.
    """
    task, query = job.task, job.query
    if job.condensation or job.corpus.values or kind.rescale or task.is_timed or task.conflicts:
        return None
    counts = {"n", "n_total", "support", *query.partition_keys}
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
