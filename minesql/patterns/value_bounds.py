"""Bounds a search by value: by a threshold in HAVING, or by one that a top-k finds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from minesql.errors import TooManyPatternsError
from minesql.items.values import Values
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.selection import Selection
from minesql.patterns.twins import Twins, without
from minesql.patterns.values import (
    BASKET,
    SHARE,
    TOTAL,
    VALUE_COLUMNS,
    VALUE_NAMES,
    is_searchable_by_value,
    values_of,
)
from minesql.patterns.writer import Writer
from minesql.planner.binding import Condition, Query
from minesql.planner.bounds import Floor, Floors, TopK, least_count
from minesql.planner.expressions import number, pattern_column
from minesql.planner.pushdown import Class, Verdict
from minesql.search.task import Budget
from minesql.search.utility import value_floor

_SMALLEST_TRIAL = 200_000  # patterns that a pass may hold before it counts as too large
_GROWTH_PER_PASS = 10
_STEP = 0.5  # each threshold is this share of the last, or less while the passes hardly grow
_LONGEST_STEP = 1e-3
_NARROWEST_FALL = 1.02


@dataclass(frozen=True)
class ValueBound:
    column: str  # total_value or basket_value
    floor: Floor | Floors | None  # None where only a top-k bounds it
    conditions: frozenset[str] = frozenset()  # those that give the floor


def value_bound(
    query: Query, kind: PatternKind, values: Values | None, top: TopK | None
) -> ValueBound | None:
    """What the conditions, or else a top-k, ask of a pattern's value."""
    if not values or not is_searchable_by_value(kind) or "q_value" in query.names:
        return None
    leading = TOTAL if values.has_total else BASKET

    def floor_on(column: str, conditions: tuple[Condition, ...]) -> Floor | Floors | None:
        share = SHARE if column == leading else f"no share of {column}"
        floor = least_count(conditions, query.partition_keys, (column, share))
        return floor if floor and _is_positive(floor) else None

    ranked = {TOTAL: TOTAL, BASKET: BASKET, SHARE: leading}.get(top.measure if top else "")
    for column in (ranked or leading, leading, BASKET):
        if floor := floor_on(column, query.conditions):
            texts = frozenset(each.text for each in query.conditions if floor_on(column, (each,)))
            return ValueBound(column, floor, texts)
    return ValueBound(ranked, None) if ranked else None


def bounded_by_value(job: Job, bound: ValueBound) -> Job:
    """The job, with a floor on the value of each partition's patterns."""
    work, values = job.work, values_of(job)
    min_values = work.table(
        VALUE_COLUMNS.min_values(
            parts=job.corpus.source.parts,
            thresholds=job.task.thresholds,
            floor=bound.floor,
            totals=values.totals if any(floor.is_share for floor in _leaves(bound.floor)) else None,
            unit=values.unit,
            write=Writer(work, {}),
        )
    )
    action = "drops the items, and cuts the branches, whose baskets can't add up to it"
    if job.statement.timing or job.condensation:
        action = "sets the least count: that of the richest baskets which add up to it"
    verdicts = tuple(
        Verdict(said.condition, Class.THRESHOLD, action) if said.condition in bound.conditions else said
        for said in job.plan.verdicts
    )
    floor = value_floor(job.task, values, bound.column, min_values)
    return replace(job, plan=replace(job.plan, verdicts=verdicts), value_floor=floor)


def can_steer(job: Job, top: TopK) -> bool:
    """A top-k by one value can't steer a search that is bounded by the other."""
    if top.measure not in VALUE_NAMES:
        return True
    if not job.value_floor:
        return False
    leading = TOTAL if values_of(job).has_total else BASKET
    return job.value_floor.column == (leading if top.measure == SHARE else top.measure)


def select_most_valuable(job: Job, kind: PatternKind, top: TopK) -> Selection:
    """Where no pattern is worth more than its parts, it goes a size at a time, so as not to list a tie."""
    if not _falls_with_size(job, kind, top):
        return _select_by_passes(job, kind, top)
    work, task, size = job.work, job.task, 1
    while task.max_size is None or size < task.max_size:
        earlier = work.tables()
        selection = _select_by_passes(replace(job, task=replace(task, max_size=size)), kind, top)
        found = selection.qualifying(pattern_column(BASKET))
        if not work.estimate(VALUE_COLUMNS.contenders(patterns=found, size=size, count=top.count), default=0):
            return selection
        work.drop(*work.tables() - earlier)
        size += 1
    return _select_by_passes(job, kind, top)


def _falls_with_size(job: Job, kind: PatternKind, top: TopK) -> bool:
    """Whether each pattern that qualifies comes before those that grow from it."""
    floor = job.value_floor
    if not (floor and floor.column == BASKET and top.measure == BASKET and top.ties_by_size):
        return False
    is_plain = kind.finds_all_that_it_counts and job.plan.only_bounds and not job.condensation
    return is_plain and job.work.estimate(VALUE_COLUMNS.losses(baskets=floor.baskets), default=1) == 0


def _select_by_passes(job: Job, kind: PatternKind, top: TopK) -> Selection:
    """Passes with a falling threshold, until enough patterns qualify.

    The work can grow a thousandfold as the threshold halves, so a pass is given up once it is far larger than
    the one before, and the next goes only half as far.
    """
    work, task, floor = job.work, job.task, job.value_floor
    assert floor is not None
    totals = values_of(job).totals if top.measure == SHARE else None
    tries = work.table(
        VALUE_COLUMNS.first_tries(
            min_values=floor.min_values,
            weights=floor.weights,
            count=max(top.count, 1),
            totals=totals,
            unit=floor.unit,
        )
    )
    trial = max(_SMALLEST_TRIAL + (task.occurrences.rows or 0) // 5, _GROWTH_PER_PASS * top.count)
    step, held, is_last_resort, twins = _STEP, 0, False, Twins(job, kind, top)
    while True:
        budget = Budget(task.budget.limit if is_last_resort else min(trial, task.budget.limit))
        tried = replace(floor, min_values=tries, is_trial=not is_last_resort)
        trying = replace(job, task=replace(task, budget=budget), value_floor=tried)
        earlier, selection = work.tables(), None
        try:
            selection = Selection(trying, kind, kind.find(trying))
            qualifying = selection.qualifying(pattern_column(floor.column))
        except TooManyPatternsError:
            if is_last_resort:
                raise
            work.stage, selection, following = "", None, VALUE_COLUMNS.higher_tries(tries=tries)
            if surplus := twins.surplus():
                task = without(task, surplus)
                continue
        else:
            step = max(step**2, _LONGEST_STEP) if budget.spent < 1.5 * held or not budget.spent else _STEP
            held = budget.spent
            following = VALUE_COLUMNS.next_tries(
                tries=tries,
                qualifying=qualifying,
                column=floor.column,
                count=top.count,
                step=f"{step:e}",
                forgets=is_last_resort or _GROWTH_PER_PASS * held > 2 * trial,
            )
            trial = max(trial, _GROWTH_PER_PASS * held)
        spent = work.tables() - earlier
        tries = work.table(following)
        fall = work.estimate(VALUE_COLUMNS.longest_fall(tries=tries), default=None)
        if selection and fall is None:
            return selection
        work.drop(*spent)
        is_last_resort = (fall or 0) < _NARROWEST_FALL


def _is_positive(floor: Floor | Floors) -> bool:
    """Whether it may be above 0. Only the database can tell of a subquery."""
    if isinstance(floor, Floors):
        return (any if floor.all_hold else all)(map(_is_positive, floor.parts))
    bound = number(floor.value)
    return bound is None or bound > 0


def _leaves(floor: Floor | Floors | None) -> Iterator[Floor]:
    if isinstance(floor, Floors):
        for part in floor.parts:
            yield from _leaves(part)
    elif floor:
        yield floor
