"""MINE DEVIATIONS: a number inside each frequent pattern, against the rest of the baskets."""

from __future__ import annotations

from functools import partial
from typing import Any

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.patterns.given import counted_sets
from minesql.patterns.itemsets import BASKETS, SETS, find_sets
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import SUPPORT, share_high, share_low
from minesql.patterns.significance import Q_VALUE, fisher_p_values, student_p_values
from minesql.patterns.subpatterns import mean_improvement
from minesql.planner.binding import Vocabulary
from minesql.planner.expressions import number
from minesql.search.recount import SUPPORTING, longest_set
from minesql.search.strategies import STRATEGIES

HISTOGRAMS = SqlFile("patterns/histograms")
MOMENTS = SqlFile("patterns/deviations")
TESTS = SqlFile("patterns/deviation_tests")
_BANDS = 16  # of targets; a median is sought in one of them
_PLANNED_BASKETS = 100_000
_WORTH_MERGING = 20  # baskets per distinct target


def find(job: Job) -> Patterns:
    _target_type(job)  # refused before the search, not after it
    sets = find_sets(job)
    return as_patterns(job, sets.relation, sets.coding)


def count(job: Job, given: Table) -> Patterns:
    return as_patterns(job, counted_sets(job, given), job.work.macros("codings/lists"))


def as_patterns(job: Job, sets: Relation, coding: Any) -> Patterns:
    """`sets` has part, items, size and n."""
    relation = MOMENTS.patterns(sets=sets)
    return Patterns(relation, {"items": coding, "antecedent": coding})


def _target_type(job: Job) -> Type:
    found = next(c.type for c in job.work.columns(job.corpus.source.baskets) if c.name == "target")
    if not (found.family.is_number or found.family == Family.BOOLEAN):
        raise StatementError(
            f"DEVIATIONS compare a number, and this TARGET is {found.sql}. Cast it, or write a test such as "
            "churned = 'yes' to compare shares. To predict its values, use MINE RULES."
        )
    return found


def _delta(job: Job) -> float:
    target = job.statement.target
    delta = number(target.delta) if target and target.delta else 0.0
    if delta is None or delta < 0:
        raise StatementError("DELTA is the least difference that matters: a number that is 0 or more.")
    return delta


def _distributions(job: Job, keyed: Table, coding: Any) -> tuple[Table, Relation, Table]:
    """The distinct targets, each pattern's histogram of them, and the moments of each partition."""
    work = job.work
    basket_bits = work.table(
        HISTOGRAMS.basket_bits(
            baskets=job.corpus.source.baskets,
            occurrences=job.task.occurrences,
            items=job.corpus.items,
            is_boolean=_target_type(job).family == Family.BOOLEAN,
        )
    )
    band_width = (basket_bits.rows or _PLANNED_BASKETS) // _BANDS + 1
    targets = work.table(HISTOGRAMS.distinct_targets(basket_bits=basket_bits, band_width=band_width))
    unmeasurable = HISTOGRAMS.unmeasurable(targets=targets)
    for (value,) in work.check(unmeasurable, fault="TARGET is NaN or infinite for some baskets"):
        raise DataError(
            f"TARGET is {value} for some baskets. Make it NULL there, or leave them out in WHERE."
        )
    merges = (targets.rows or 0) * _WORTH_MERGING <= (basket_bits.rows or 0)
    histograms = _histograms(job, coding, keyed, basket_bits, merges=merges)
    whole = work.table(MOMENTS.moments(histograms=MOMENTS.partition_histograms(targets=targets)))
    return targets, histograms, whole


def _statistics(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, delta = job.work, _delta(job)
    targets, histograms, whole = _distributions(job, keyed, patterns.codings["items"])
    inside = MOMENTS.moments(histograms=MOMENTS.segment_histograms(histograms=histograms, targets=targets))
    compared = work.table(MOMENTS.compared(patterns=keyed, inside=inside, whole=whole))
    rests = MOMENTS.rest_histograms(compared=compared, histograms=histograms, targets=targets)
    statistics = work.table(MOMENTS.statistics(compared=compared, rests=MOMENTS.moments(histograms=rests)))
    return _tested(work, statistics, targets, delta)


def _means(job: Job, sets: Table) -> tuple[Relation, Relation]:
    targets, histograms, whole = _distributions(job, sets, job.work.macros("codings/lists"))
    inside = MOMENTS.segment_histograms(histograms=histograms, targets=targets)
    overall = MOMENTS.partition_histograms(targets=targets)
    return (
        MOMENTS.centred_means(histograms=inside, samples=sets, key="pattern", whole=whole),
        MOMENTS.centred_means(histograms=overall, samples=job.corpus.source.parts, key="part", whole=whole),
    )


def _histograms(job: Job, coding: Any, keyed: Table, basket_bits: Table, *, merges: bool) -> Relation:
    """pattern, value, n."""
    work, task = job.work, job.task
    listed = SETS.item_lists(patterns=keyed, coding=coding)
    paths = work.table(HISTOGRAMS.paths(members=SUPPORTING.members(sets=listed, items=job.corpus.items)))
    nodes = work.table(HISTOGRAMS.prefix_tree(paths=paths))
    of_items = work.table(HISTOGRAMS.item_bitmaps(occurrences=task.occurrences, basket_bits=basket_bits))
    levels: list[Table] = []
    bitmaps: Table | None = None
    for size in range(1, longest_set(task, paths) + 1):
        shorter = bitmaps
        bitmaps = work.table(
            HISTOGRAMS.node_bitmaps(nodes=nodes, item_bitmaps=of_items, shorter=shorter, size=size)
        )
        levels.append(work.table(HISTOGRAMS.node_counts(bitmaps=bitmaps, merges=merges)))
        work.drop(shorter)
    return HISTOGRAMS.histograms(counts=TABLES.stacked(relations=levels), nodes=nodes)


def _tested(work: Workspace, statistics: Table, targets: Table, delta: float) -> Table:
    tables = work.table(TESTS.two_by_two(statistics=statistics, targets=targets))
    scores = work.table(TESTS.scores(statistics=statistics, tables=tables, delta=delta))
    tested = TESTS.tested(
        statistics=statistics,
        scores=scores,
        exact=fisher_p_values(work, tables, "both"),
        t_tests=student_p_values(work, TESTS.t_tests(scores=scores, delta=delta)),
        delta=delta,
        share_low=share_low,
        share_high=share_high,
    )
    return work.table(tested)


_STATISTICS = ("mean", "median", "stddev", "n_rest", "mean_rest", "stddev_rest", "difference", "z", "p_value")
_ON_REQUEST = ("standard_error", "difference_low", "difference_high")
_DEFAULTS = ("antecedent", "n", *_STATISTICS, "q_value")

DEVIATIONS = PatternKind(
    Vocabulary(
        _DEFAULTS,
        frozenset((*_DEFAULTS, "items", "size", "n_total", *SUPPORT)),
        SUPPORT,
        synonyms={"antecedent": "items"},  # so that conditions on it prune as they do for itemsets
    ),
    find,
    count,
    STRATEGIES,
    defining_lists=("antecedent",),
    clauses={"TARGET": "a number to compare", "DELTA": None},
    extras=(
        Extra((*_STATISTICS, *_ON_REQUEST), _statistics, gives_all=True),
        Q_VALUE,
        Extra(("improvement",), partial(mean_improvement, _means)),
        BASKETS,
    ),
    finds_all_that_it_counts=True,
)
