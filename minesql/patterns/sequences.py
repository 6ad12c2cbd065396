"""MINE SEQUENCES."""

from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.errors import TooManyPatternsError
from minesql.items.times import Clock, read_clock
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import SUPPORT
from minesql.planner.binding import Vocabulary
from minesql.search.sequences.candidates import GROWTH, Focus
from minesql.search.sequences.guard import GUARD, OvergrownError
from minesql.search.sequences.recount import supporting_sequences
from minesql.search.sequences.strategies import STRATEGIES, find_sequences

STEPS = SqlFile("patterns/sequences")


def find(job: Job) -> Patterns:
    return as_patterns(job, search(job, clock_of(job), focus_of(job)))


def search(job: Job, clock: Clock, focus: Focus) -> Relation:
    try:
        return find_sequences(job.task, clock, focus, job.condensation)
    except OvergrownError as refusal:
        raise TooManyPatternsError(f"{refusal}\n{_cause(job, refusal.patterns)}") from None


def _cause(job: Job, patterns: Table) -> str:
    work, corpus, keys = job.work, job.corpus, job.statement.partition_by
    crowded = work.table(GUARD.crowded_items(patterns=patterns))
    [(label, *values)] = work.need(
        GUARD.commonest_item(
            crowded=crowded, items=corpus.items, parts=corpus.source.parts, key_count=len(keys)
        )
    )
    longest = work.need(
        GUARD.longest_sequences(
            crowded=crowded, occurrences=corpus.occurrences, baskets=corpus.source.baskets
        )
    )
    partition = " and ".join(f"{key.name} = {value}" for key, value in zip(keys, values, strict=True))
    return (
        (f"The partition with the most patterns is {partition}. " if keys else "")
        + f"The commonest item in them is {label}. The sequences with the most events of their items are "
        + ", ".join(f"{key} ({events:,} events)" for key, events in longest)
        + ". Leaving such sequences out, or a MAX GAP, would give fewer."
    )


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
    STRATEGIES,
    defining_lists=("elements",),
    clauses={"GROUP BY": "whose events they are", "SEQUENCE BY": "when they happened"},
    extras=(BASKETS,),
    finds_all_that_it_counts=True,
)
