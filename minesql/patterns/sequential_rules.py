"""MINE SEQUENTIAL RULES: each frequent sequence's last element, given the others."""

from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.measures import SEQUENTIAL_MEASURES, SEQUENTIAL_REFUSALS, TERMS
from minesql.patterns.sequences import (
    BASKETS,
    SEQUENCES,
    STEPS,
    clock_of,
    counted_sequences,
    focus_of,
    steps_coding,
)
from minesql.planner.binding import Vocabulary
from minesql.search.sequences.candidates import GROWTH
from minesql.search.sequences.recount import recount
from minesql.search.sequences.strategies import STRATEGIES, find_sequences


def find(job: Job) -> Patterns:
    work, clock, focus = job.work, clock_of(job), focus_of(job)
    found = work.table(GROWTH.keyed(patterns=find_sequences(job.task, clock, focus)))
    splits = work.table(
        STEPS.splits(found=found, coding=steps_coding(job), max_consequent=job.statement.max_consequent or 1)
    )
    # The search has counted both sides, unless a condition let it skip parts of results.
    is_counted = job.plan.pruning.is_hereditary and not focus.anchor
    return as_patterns(job, splits, found if is_counted else side_counts(job, clock, splits))


def count(job: Job, given: Table) -> Patterns:
    splits = job.work.table(STEPS.splits(found=counted_sequences(job, given), coding=steps_coding(job)))
    return as_patterns(job, splits, side_counts(job, clock_of(job), splits))


def side_counts(job: Job, clock: Clock, splits: Table) -> Relation:
    """steps, n for the antecedents and the consequents of `splits`."""
    sides = job.work.table(STEPS.sides(splits=splits))
    counts = recount(job.task, clock, sides)
    return STEPS.side_counts(sides=sides, counts=counts)


def as_patterns(job: Job, splits: Table, counts: Relation) -> Patterns:
    work, steps = job.work, steps_coding(job)
    return Patterns(
        STEPS.rules(splits=splits, counts=counts, coding=steps),
        dict.fromkeys(("antecedent", "consequent", "elements"), steps)
        | {"items": work.macros("codings/lists")},
        side="CASE WHEN place <= antecedent_size THEN 'antecedent' ELSE 'consequent' END",
    )


_DEFAULTS = ("antecedent", "consequent", "n", "n_antecedent", "n_total", "support", "confidence")
_COLUMNS = frozenset(
    (*_DEFAULTS, *SEQUENTIAL_MEASURES, "n_consequent", "elements", "items", "size", "length")
)

SEQUENTIAL_RULES = PatternKind(
    Vocabulary(_DEFAULTS, _COLUMNS, TERMS | SEQUENTIAL_MEASURES, refused=SEQUENTIAL_REFUSALS, has_sides=True),
    find,
    count,
    STRATEGIES,
    defining_lists=("antecedent", "consequent"),
    clauses={**SEQUENCES.clauses, "MAX CONSEQUENT": None},
    extras=(BASKETS,),
)
