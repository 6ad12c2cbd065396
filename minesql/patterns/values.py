"""The columns that VALUE gives to patterns of any kind."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.values import Values
from minesql.language.statement import Kind, Statement
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.supporting import supporting
from minesql.planner.binding import Query
from minesql.planner.expressions import pattern_column
from minesql.search.utility import implied_thresholds, search

VALUE_COLUMNS = SqlFile("patterns/values")
TOTAL, BASKET, SHARE = "total_value", "basket_value", "value_share"
_SIDES = {"antecedent_value": "antecedent", "consequent_value": "consequent"}
VALUE_NAMES = (TOTAL, BASKET, SHARE, *_SIDES)


def with_values(kind: PatternKind, name: Kind, statement: Statement, values: Values | None) -> PatternKind:
    """The kind, with the columns of VALUE. Until the `values` are read, it offers all that they may give."""
    vocabulary = kind.vocabulary
    if not statement.value:
        needing = {
            each: f"{each} needs a VALUE clause, as in VALUE price * quantity." for each in VALUE_NAMES
        }
        return replace(kind, vocabulary=replace(vocabulary, refused={**needing, **vocabulary.refused}))
    has_total = values is None or values.has_total
    leading = TOTAL if has_total else BASKET
    sides = tuple(_SIDES) if vocabulary.has_sides else ()
    totals = (Extra((TOTAL, *sides), _total_values),) if has_total else ()
    reason = (
        "a sequence can match its rows in several ways"
        if statement.timing
        else "one row can give two items of a pattern"
    )
    refused = {
        each: f"There is no {each} here, since {reason}. Use basket_value, the value of the whole baskets."
        for each in (() if has_total else (TOTAL, *sides))
    }
    defaults = (*vocabulary.defaults, leading, SHARE, *([] if values else [BASKET]))
    measures = (leading, SHARE, BASKET) if is_searchable_by_value(kind) else ()
    return replace(
        kind,
        vocabulary=replace(vocabulary, defaults=defaults, refused={**vocabulary.refused, **refused}),
        find=partial(_find, name, kind.find),
        top_k_measures=(*measures, *kind.top_k_measures),
        extras=(
            *totals,
            Extra((BASKET,), _basket_values),
            Extra((SHARE,), partial(_shares, leading), needs=(leading,)),
            *kind.extras,
        ),
    )


def with_value_order(query: Query, statement: Statement, values: Values | None) -> Query:
    if query.order or not statement.value:
        return query
    column = pattern_column(BASKET if values and not values.has_total else TOTAL)
    return replace(query, order=(exp.Ordered(this=column, desc=True, nulls_first=False),))


def is_searchable_by_value(kind: PatternKind) -> bool:
    """Whether its threshold is on the baskets that hold a pattern, so that their value can stand in."""
    return kind.counted[0] == "n" and not kind.rescale


def value_shares(
    job: Job, patterns: Patterns, keyed: Table, *, is_whole: bool = False, by_side: bool = False
) -> Relation:
    """pattern, basket, value: the terms, in units, of each pattern's total_value in each of its baskets.

    They are those of basket_value where there is no total_value, or if `is_whole`. `by_side` adds item_side.
    """
    values, baskets = values_of(job), supporting(job, patterns, keyed)
    if is_whole or values.lines is None:
        return VALUE_COLUMNS.basket_shares(supporting=baskets, baskets=values.baskets)
    return VALUE_COLUMNS.line_shares(
        patterns=keyed,
        members=patterns.codings["items"].members("items_coded"),
        side=patterns.side if by_side else None,
        supporting=baskets,
        lines=values.lines,
        are_numbered=values.numbers_lines,
    )


def values_of(job: Job) -> Values:
    assert job.corpus.values is not None
    return job.corpus.values


def _find(name: Kind, find: Callable[[Job], Patterns], job: Job) -> Patterns:
    floor = job.value_floor
    if floor and (name.is_sequential or job.condensation):
        task = replace(job.task, thresholds=implied_thresholds(job.task, floor))
        return find(replace(job, task=task, value_floor=None))
    if floor and name == Kind.ITEMSETS:
        sets = search(job.task, floor)
        relation = VALUE_COLUMNS.patterns(sets=sets.relation, column=floor.column, unit=floor.unit)
        return Patterns(relation, {"items": sets.coding}, supplied=frozenset([floor.column]))
    return find(job)


def _total_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    values = values_of(job)
    columns = {name: _SIDES.get(name) if values.lines else None for name in names}
    shares = value_shares(job, patterns, keyed, by_side=any(columns.values()))
    return VALUE_COLUMNS.sums(patterns=keyed, shares=shares, columns=columns, unit=values.unit)


def _basket_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    shares = value_shares(job, patterns, keyed, is_whole=True)
    return VALUE_COLUMNS.sums(patterns=keyed, shares=shares, columns={BASKET: None}, unit=values_of(job).unit)


def _shares(column: str, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    values = values_of(job)
    return VALUE_COLUMNS.value_shares(patterns=keyed, column=column, totals=values.totals, unit=values.unit)
