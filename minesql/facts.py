"""Asks the data what the planner needs to know, and what the analyst should."""

from __future__ import annotations

import math
from decimal import ROUND_FLOOR, Context

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import StatementError, suggestion
from minesql.items.corpus import Corpus
from minesql.patterns.kind import PatternKind
from minesql.planner.binding import Query
from minesql.planner.expressions import LISTS, bare, is_nested, name_of
from minesql.planner.intervals import LARGEST_FEATURE, Facts, Spread
from minesql.planner.terms import Features

PLANNER = SqlFile("planner")
_LEAST_SUGGESTED_SUPPORT = 0.001
_MOST_CHECKED_LITERALS = 50


def gather_facts(work: Workspace, items: Relation, features: Features) -> tuple[Table | None, Facts]:
    """The items with their numeric features, if there are any, and how each of those is spread."""
    if not features.by_name:
        return None, {}
    raw = PLANNER.features(features=features.by_name, items=items, write=work.translate, as_doubles=False)
    numbers = {column.name for column in work.columns(raw) if column.type.family.is_number}
    numeric = {name: feature for name, feature in features.by_name.items() if name in numbers}
    if not numeric:
        return None, {}
    featured = work.table(
        PLANNER.features(features=numeric, items=items, write=work.translate, as_doubles=True)
    )
    spreads = work.advice(PLANNER.spreads(items=featured, features=numeric))
    return featured, {
        name: Spread(float(least), float(greatest), has_nulls=nulls > 0, is_whole=not fractional)
        for name, least, greatest, nulls, infinite, fractional in spreads
        if least is not None and not infinite and max(-least, greatest) < LARGEST_FEATURE
    }


def unbounded_search(
    work: Workspace, corpus: Corpus, kind: PatternKind, query: Query, *, is_diverse: bool
) -> StatementError:
    count, share = kind.counted
    advice = f"HAVING {count} >= ... or HAVING {share} >= ..."
    baskets = corpus.source.basket_count or 0
    suggested = work.advice(PLANNER.suggested_count(items=corpus.items, baskets=baskets)) if baskets else []
    for (suited,) in suggested:
        least = max(suited, math.ceil(baskets * _LEAST_SUGGESTED_SUPPORT), min(2, baskets))
        rounded_down = Context(prec=2, rounding=ROUND_FLOOR).divide(least, baskets)  # so that `least` passes
        as_share = f"{share} >= {rounded_down}"
        advice = f"HAVING {count} >= {least}, which on these {baskets:,} baskets is {as_share}"
    if kind.rescale:
        advice = f"HAVING {share} >= 0.5 AND size >= 2"
    if "q_value" in query.names:
        return StatementError(f"q_value needs a threshold, which says what was tested. Try {advice}.")
    if is_diverse:
        return StatementError(
            f"DIVERSE needs a threshold, as it may skip any number of patterns. Try {advice}."
        )
    measures = kind.top_k_measures
    if corpus.source.groups and not kind.vocabulary.has_sides:
        measures = ("abs(difference)",)
    top = "".join(f" Or take the top ones: ORDER BY {name} DESC LIMIT 100." for name in measures[:1])
    return StatementError(
        f"Nothing bounds this search, and there is no default threshold. Try {advice}.{top}"
    )


def notice_oddities(work: Workspace, corpus: Corpus, query: Query) -> None:
    """Says when an aggregate skips NULLs, or a literal names no item."""
    if names := list(query.attributes):
        for counts in work.advice(PLANNER.missing_values(items=corpus.items, names=names)):
            for name, count in zip(names, counts, strict=True):
                if count:
                    column = query.attributes[name].sql("duckdb")
                    work.notice(f"{column} is NULL for {count:,} of the items, and aggregates skip those.")
    for literal in _item_literals(query)[:_MOST_CHECKED_LITERALS]:
        for (is_known,) in work.advice(PLANNER.is_known(catalog=corpus.catalog, literal=literal)):
            if not is_known:
                nearest = work.advice(PLANNER.nearest_labels(catalog=corpus.catalog, literal=literal))
                hint = suggestion(literal, [label for (label,) in nearest])
                work.notice(f"No item is called {literal}.{hint}")


def _item_literals(query: Query) -> list[str]:
    """The literals that are compared with a list of items, or with item_label."""
    found: list[exp.Expr] = []
    for tree in query.expressions:
        for test in tree.find_all(
            exp.In, exp.ArrayContains, exp.Contains, exp.EQ, exp.NEQ, exp.ArrayContainsAll, exp.ArrayOverlaps
        ):
            operands = [bare(operand) for operand in test.iter_expressions()]
            if any(map(_is_about_items, operands)):
                found += [
                    value
                    for operand in operands
                    for value in (operand.expressions if isinstance(operand, exp.Array) else [operand])
                ]
    return list(dict.fromkeys(value.name for value in found if isinstance(value, exp.Literal)))


def _is_about_items(operand: exp.Expr) -> bool:
    is_text_search, depth = isinstance(operand.parent, exp.Contains), 0
    while isinstance(operand, exp.Bracket):
        operand, depth = operand.this, depth + 1
    if name_of(operand) in LISTS:
        return not is_text_search or depth <= is_nested(operand)
    return operand == exp.column("item_label") and not is_text_search
