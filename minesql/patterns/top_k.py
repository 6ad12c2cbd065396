"""An exact top-k with no threshold to guess.

A pass finds all the patterns above some threshold, and is final once k of them qualify. Until then the
threshold comes down, and by smaller steps wherever a pass turns out far larger than the one before.
Where every pattern found qualifies, the search also raises the threshold as it goes.
"""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.errors import TooManyPatternsError
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.selection import Selection
from minesql.planner.bounds import TopK
from minesql.planner.expressions import pattern_column
from minesql.search.task import Budget, Quota

TOP_K = SqlFile("patterns/top_k")
_FIRST_STEP = 0.25  # each threshold is this share of the last
_LATER_STEP = 0.5
_FEW_PATTERNS = 200
_SMALLEST_TRIAL = 200_000  # patterns that a pass may hold before it counts as too large
_GROWTH_PER_PASS = 20


def select_top(job: Job, kind: PatternKind, top: TopK) -> Selection:
    work, task = job.work, job.task
    raises = kind.finds_all_that_it_counts and job.plan.only_bounds and not job.condensation
    quota = Quota(top.count, top.ties_by_size) if raises and top.count else None
    # One row per partition: its floor, the lowest threshold mined so far, and the one to try.
    progress = work.table(
        TOP_K.first_thresholds(
            thresholds=task.thresholds, items=task.items, count=top.count, step=_FIRST_STEP
        )
    )
    step, held, is_last_resort = _FIRST_STEP, 0, False
    while True:
        trial = max(_SMALLEST_TRIAL, _GROWTH_PER_PASS * max(held, top.count))
        budget = Budget(task.budget.limit if is_last_resort else min(trial, task.budget.limit))
        trying = replace(job, task=replace(task, thresholds=progress, budget=budget, quota=quota))
        earlier, qualifying = work.tables(), None
        try:
            selection = Selection(trying, kind, kind.find(trying))
            qualifying, held = selection.qualifying(), budget.spent
            step = max(step, _LATER_STEP) if held > _FEW_PATTERNS else step
        except TooManyPatternsError:
            if is_last_resort:
                raise
            work.stage, step = "", step**0.5
        measure = qualifying and selection.write(pattern_column(top.measure))
        spent = work.tables() - earlier
        progress = work.table(
            TOP_K.next_thresholds(
                progress=progress,
                qualifying=qualifying,
                measure=measure,
                is_leverage=top.measure == "leverage",
                count=top.count,
                step=step,
            )
        )
        longest_fall = work.estimate(TOP_K.longest_fall(progress=progress), default=None)
        if qualifying and longest_fall is None:
            return selection
        work.drop(*spent)
        is_last_resort = (longest_fall or 0) <= 1
