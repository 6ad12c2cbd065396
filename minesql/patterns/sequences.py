"""MINE SEQUENCES."""

from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock, read_clock
from minesql.patterns.given import GIVEN
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import SUPPORT
from minesql.planner.binding import Vocabulary
from minesql.search.sequences.candidates import GROWTH, Focus
from minesql.search.sequences.recount import recount, supporting_sequences
from minesql.search.sequences.strategies import STRATEGIES, find_sequences

STEPS = SqlFile("patterns/sequences")


def find(job: Job) -> Patterns:
    found = find_sequences(job.task, clock_of(job), focus_of(job), job.condensation)
    return as_patterns(job, found)


def count(job: Job, given: Table) -> Patterns:
    return as_patterns(job, counted_sequences(job, given))


def counted_sequences(job: Job, given: Table) -> Relation:
    counts = recount(job.task, clock_of(job), given)
    return GIVEN.sequences(given=given, counts=counts, coding=steps_coding(job))


def as_patterns(job: Job, found: Relation) -> Patterns:
    """`found` has part, steps, size, length and n."""
    steps = steps_coding(job)
    relation = STEPS.patterns(found=found, coding=steps)
    return Patterns(relation, {"elements": steps, "items": job.work.macros("codings/lists")})


def clock_of(job: Job) -> Clock:
    assert job.statement.timing is not None
    return read_clock(job.statement.timing, job.corpus.source, job.work)


def steps_coding(job: Job) -> Any:
    return job.work.macros("codings/steps")


def focus_of(job: Job) -> Focus:
    work, anchor, tests = job.work, job.plan.positions.anchor, job.plan.positions.tests
    if not anchor:
        return Focus(tests=tests)
    items = GROWTH.anchors(items=job.corpus.items, label=work.translate(anchor.label))
    return Focus(items, anchor.is_last, tests)


def _baskets(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    supporting = supporting_sequences(job.task, clock_of(job), STEPS.step_lists(patterns=keyed))
    return SETS.baskets(patterns=keyed, supporting=supporting, baskets=job.corpus.source.baskets)


BASKETS = Extra(("baskets",), _baskets)
_DEFAULTS = ("elements", "size", "length", "n", "n_total", "support")

SEQUENCES = PatternKind(
    Vocabulary(_DEFAULTS, frozenset((*_DEFAULTS, "items")), SUPPORT),
    find,
    count,
    STRATEGIES,
    defining_lists=("elements",),
    clauses={"GROUP BY": "whose events they are", "SEQUENCE BY": "when they happened"},
    extras=(BASKETS,),
    finds_all_that_it_counts=True,
)
