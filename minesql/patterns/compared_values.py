"""VALUE with COMPARE: a pattern's value in each group, and the itemsets whose value moved most."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.selection import Selection
from minesql.patterns.value_bounds import select_most_valuable
from minesql.patterns.values import TOTAL, value_shares, values_of
from minesql.planner.bounds import TopK
from minesql.search.utility import ValueFloor, implied_thresholds, search, value_floor

COMPARED_VALUES = SqlFile("patterns/compared_values")
_RANK = "value_rank"


@dataclass(frozen=True)
class ValueTopK(TopK):
    """A top-k by the greatest of value_difference times each of the `signs`."""

    signs: tuple[int, ...]


def _group_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    values, baskets = values_of(job), job.corpus.groups.baskets
    return COMPARED_VALUES.columns(
        patterns=keyed,
        of_patterns=COMPARED_VALUES.sums(
            values=value_shares(job, patterns, keyed), key="pattern", baskets=baskets
        ),
        of_partitions=COMPARED_VALUES.sums(values=values.rows, key="part", baskets=baskets),
        unit=values.unit,
    )


GROUP_VALUES = Extra(
    ("value_test", "value_control", "value_difference", "unexpected_difference"),
    _group_values,
    gives_all=True,
)


def select_most_moved(job: Job, kind: PatternKind, top: ValueTopK) -> Selection:
    """With the control group's rows negated, value_difference is a total_value. So its top-k serves."""
    work, values, baskets = job.work, values_of(job), job.corpus.groups.baskets
    unbounded = work.table(COMPARED_VALUES.no_floors(parts=job.corpus.source.parts))
    floors = []
    for sign in top.signs:
        rows = COMPARED_VALUES.signed(values=values.rows, key="part", baskets=baskets, sign=sign)
        lines = values.lines and COMPARED_VALUES.signed(
            values=values.lines, key="item", baskets=baskets, sign=sign
        )
        floors.append(value_floor(job.task, replace(values, rows=rows, lines=lines), TOTAL, unbounded))
    weights = work.table(TABLES.stacked(relations=[floor.weights for floor in floors]))
    rank = Extra((_RANK,), partial(_ranks, top.signs), needs=("value_difference",))
    ranked = replace(kind, find=partial(_find, kind, floors), extras=(*kind.extras, rank))
    either = replace(floors[0], column=_RANK, weights=weights)
    return select_most_valuable(replace(job, value_floor=either), ranked, top)


def _find(kind: PatternKind, floors: list[ValueFloor], job: Job) -> Patterns:
    """The itemsets that reach the job's floor in any of the directions."""
    work, task, tried = job.work, job.task, job.value_floor
    assert tried is not None
    floors = [replace(floor, min_values=tried.min_values, is_trial=tried.is_trial) for floor in floors]
    if job.condensation:
        least = COMPARED_VALUES.least_thresholds(
            thresholds=[implied_thresholds(task, each) for each in floors]
        )
        return kind.find(replace(job, task=replace(task, thresholds=work.table(least)), value_floor=None))
    found = [search(task, floor) for floor in floors]
    sets = COMPARED_VALUES.united(found=[each.relation for each in found])
    return Patterns(SETS.patterns(sets=sets), {"items": found[0].coding})


def _ranks(signs: tuple[int, ...], job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    return COMPARED_VALUES.ranks(patterns=keyed, signs=signs)
