"""The columns that follow a sequence step by step: its funnel, its median times and a rule's follow rate."""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.items.durations import check_measurable, require_measurable
from minesql.items.times import moment_column
from minesql.language.statement import Kind, Statement
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.sequences import STEPS, clock_of
from minesql.search.matches import MATCHES, match
from minesql.search.sequences.recount import recount

FUNNELS = SqlFile("patterns/funnels")
_MEDIANS = ("median_gaps", "median_span")
_FOLLOWS = ("occasions", "followed", "follow_rate", "follow_lift")


def with_funnels(kind: PatternKind, name: Kind) -> PatternKind:
    """A sequential kind with these columns."""
    is_rule = name == Kind.SEQUENTIAL_RULES
    timed = Extra(_MEDIANS + _FOLLOWS * is_rule, _timed, shares_steps=True)
    refused = {} if is_rule else {each: f"{each} goes with SEQUENTIAL RULES." for each in _FOLLOWS}
    vocabulary = replace(kind.vocabulary, refused={**kind.vocabulary.refused, **refused})
    return replace(kind, vocabulary=vocabulary, extras=(*kind.extras, Extra(("funnel",), _funnel), timed))


def under_timing(kind: PatternKind, statement: Statement) -> PatternKind:
    """The kind without the columns that ELEMENT WIDTH leaves no meaning."""
    if not (statement.timing and statement.timing.element_width):
        return kind
    refused = {
        name: f"{name} doesn't go with ELEMENT WIDTH, under which an element has no one time. To merge close "
        "events, round the time, as in SEQUENCE BY date_trunc('day', sold_at)."
        for name in _MEDIANS + _FOLLOWS
    }
    vocabulary = replace(kind.vocabulary, refused={**refused, **kind.vocabulary.refused})
    extras = tuple(extra for extra in kind.extras if extra.lookup is not _timed)
    return replace(kind, vocabulary=vocabulary, extras=extras)


def _funnel(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, task = job.work, job.task
    prefixes = work.table(MATCHES.prefixes(patterns=STEPS.step_lists(patterns=keyed)))
    # Where the search dropped sequences, only the patterns that pass all of HAVING have their true counts.
    counted = None if task.pruning.basket_tests else keyed
    known = work.table(FUNNELS.known_counts(prefixes=prefixes, items=job.corpus.items, counted=counted))
    others = work.table(FUNNELS.uncounted(prefixes=prefixes, known=known))
    counts = [known] if others.is_empty else [known, recount(task, clock_of(job), others)]
    return FUNNELS.funnels(prefixes=prefixes, counts=TABLES.stacked(relations=counts, columns="pattern, n"))


def _timed(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, source, timing, clock = job.work, job.corpus.source, job.statement.timing, clock_of(job)
    assert timing is not None
    moment = moment_column(timing)
    of = source.types[moment]
    median = next((name for name in names if name in _MEDIANS), None)
    has_follows = any(name in _FOLLOWS for name in names)
    if median:
        require_measurable(median, timing.time, of)
        check_measurable(work, source.snapshot, moment, of, "SEQUENCE BY", timing.time)
    is_measured = median or timing.min_gap or timing.max_gap or timing.max_span
    slots = work.table(
        MATCHES.slots(rows=source.rows, clock=clock, moment=moment, type=of if is_measured else None)
    )
    prefixes = work.table(MATCHES.prefixes(patterns=STEPS.step_lists(patterns=keyed)))
    events = work.table(
        MATCHES.events(prefixes=prefixes, occurrences=job.task.occurrences, slots=slots, clock=clock)
    )
    baselines = None
    if has_follows:
        baselines = work.table(
            FUNNELS.baselines(rules=keyed, prefixes=prefixes, events=events, slots=slots, clock=clock)
        )
    work.release(slots)

    medians, follows = [], []
    for length, ends, occasions in match(job.task, clock, prefixes, events, 1 + has_follows):
        if median:
            medians.append(work.table(FUNNELS.medians(ends=ends, prefixes=prefixes, length=length, type=of)))
        if has_follows and occasions:
            counts = FUNNELS.follows(
                occasions=occasions, ends=ends, prefixes=prefixes, length=length, clock=clock
            )
            follows.append(work.table(counts))
    work.release(events)
    return FUNNELS.measures(
        patterns=keyed,
        medians=TABLES.stacked(relations=medians) if medians else None,
        follows=TABLES.stacked(relations=follows) if follows else None,
        baselines=baselines,
    )
