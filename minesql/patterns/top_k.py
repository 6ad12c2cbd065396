"""An exact top-k with no threshold to guess.

A pass finds the first patterns in the order of n and then size: those above a threshold, up to a quota. It
is final once k of them qualify. Until then the threshold comes down and the quota grows, by smaller steps
wherever a pass turns out far larger than the one before.
"""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation
from minesql.errors import TooManyPatternsError
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.refusal import name_cause
from minesql.patterns.selection import Selection
from minesql.patterns.twins import Twins, without
from minesql.planner.bounds import TopK, least_value
from minesql.planner.expressions import pattern_column
from minesql.search.task import Budget, Quota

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
    twins = Twins(job, kind, top)
    while True:
        trial = max(_SMALLEST_TRIAL, _GROWTH_PER_PASS * max(held, top.count))
        may_retry = twins.may_help or not is_last_resort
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
            if surplus := twins.surplus():
                task = without(task, surplus)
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
        if held > _FIRST_QUOTA and (surplus := twins.surplus()):
            task = without(task, surplus)


def _selected(job: Job, kind: PatternKind) -> Selection:
    selection = Selection(job, kind, kind.find(job))
    selection.qualifying()
    return selection
