"""MINE DEVIATIONS: a number inside each frequent pattern, against the rest of the baskets.

Each pattern gets a histogram of the target. It is counted on bits, and all the baskets of a word share one
value, so the work falls with the number of distinct values. Every statistic follows from the histograms.
"""

from __future__ import annotations

import math
from typing import Any

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.patterns.itemsets import BASKETS
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import SUPPORT, share_high, share_low
from minesql.patterns.significance import Q_VALUE, fisher_p_values
from minesql.planner.binding import Vocabulary
from minesql.planner.expressions import number
from minesql.search.recount import SUPPORTING, longest_set
from minesql.search.strategies import STRATEGIES, find_itemsets

_BANDS = 16  # of targets; a median is sought in one of them
_PLANNED_BASKETS = 100_000
_WORTH_MERGING = 20  # baskets per distinct target
# The trapezoid rule for Student's tail, in x where u = exp(sinh(x)): each node's u squared, and its weight.
_STUDENT_NODES = [
    (math.exp(2 * math.sinh(x)), math.cosh(x) * math.exp(math.sinh(x)) / (4 * math.pi))
    for x in (k / 8 for k in range(-30, 31))
]


def find(job: Job) -> Patterns:
    _target_type(job)  # refused before the search, not after it
    sets = find_itemsets(job.task)
    return as_patterns(job, sets.relation, sets.coding)


def as_patterns(job: Job, sets: Relation, coding: Any) -> Patterns:
    """`sets` has part, items, size and n."""
    relation = job.work.subquery("patterns/deviations/patterns", sets=sets)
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


def _statistics(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, delta = job.work, _delta(job)
    is_test = _target_type(job).family == Family.BOOLEAN
    placed = work.table(
        "patterns/deviations/placed",
        baskets=job.corpus.source.baskets,
        occurrences=job.task.occurrences,
        items=job.corpus.items,
        is_test=is_test,
    )
    band_width = (placed.rows or _PLANNED_BASKETS) // _BANDS + 1
    values = work.table("patterns/deviations/values", placed=placed, band_width=band_width)
    for (value,) in work.fetch("patterns/deviations/unmeasurable", values=values):
        raise DataError(
            f"TARGET is {value} for some baskets. Make it NULL there, or leave them out in WHERE."
        )
    histograms = _histograms(
        job, patterns, keyed, placed, merges=(values.rows or 0) * _WORTH_MERGING <= (placed.rows or 0)
    )
    whole = work.table(
        "patterns/deviations/moments", histograms=work.subquery("patterns/deviations/whole", values=values)
    )
    inside = work.subquery("patterns/deviations/inside", histograms=histograms, values=values)
    compared = work.table(
        "patterns/deviations/compared",
        patterns=keyed,
        inside=work.subquery("patterns/deviations/moments", histograms=inside),
        whole=whole,
    )
    rests = work.subquery(
        "patterns/deviations/rests", compared=compared, histograms=histograms, values=values
    )
    statistics = work.table(
        "patterns/deviations/statistics",
        compared=compared,
        rests=work.subquery("patterns/deviations/moments", histograms=rests),
    )
    return _tested(work, statistics, values, delta)


def _tested(work: Workspace, statistics: Table, values: Table, delta: float) -> Table:
    tables = work.table("patterns/deviations/tables", statistics=statistics, values=values)
    scores = work.table("patterns/deviations/scores", statistics=statistics, tables=tables, delta=delta)
    welch, pooled = (
        work.table("patterns/deviations/t_test", scores=scores, test=test, nodes=_STUDENT_NODES)
        for test in ("welch", "pooled")
    )
    return work.table(
        "patterns/deviations/tested",
        statistics=statistics,
        scores=scores,
        exact=fisher_p_values(work, tables, "both"),
        welch=welch,
        pooled=pooled,
        delta=delta,
        share_low=share_low,
        share_high=share_high,
    )


def _histograms(job: Job, patterns: Patterns, keyed: Table, placed: Table, *, merges: bool) -> Relation:
    """pattern, value, n. Patterns that begin alike, rarest item first, share the bits of that beginning."""
    work, task = job.work, job.task
    listed = work.subquery("patterns/listed_items", patterns=keyed, coding=patterns.codings["items"])
    members = SUPPORTING.members(sets=listed, items=job.corpus.items)
    paths = work.table("patterns/deviations/paths", members=members)
    nodes = work.table("patterns/deviations/nodes", paths=paths)
    words = work.table("patterns/deviations/words", occurrences=task.occurrences, placed=placed)
    longest = longest_set(task, paths)
    levels: list[Table] = []
    bits: Table | None = None
    for size in range(1, longest + 1):
        shorter = bits
        bits = work.table("patterns/deviations/bits", nodes=nodes, words=words, shorter=shorter, size=size)
        levels.append(work.table("patterns/deviations/counts", bits=bits, merges=merges))
        work.drop(shorter)
    return work.subquery("patterns/deviations/histograms", levels=levels, nodes=nodes)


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
    STRATEGIES,
    tie_breakers=("antecedent",),
    extras=(Extra((*_STATISTICS, *_ON_REQUEST), _statistics, gives_all=True), Q_VALUE, BASKETS),
    finds_all_that_it_counts=True,
)
