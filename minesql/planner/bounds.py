"""What bounds a search whatever the options: the least count, the greatest size and a top-k."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlglot import exp

from minesql.errors import StatementError
from minesql.planner.binding import Condition, Query
from minesql.planner.expressions import bare, is_fixed, name_of, number
from minesql.planner.logic import SIDES, All, AtMost, Either, Form, normal_form, top_level

Lowest = Callable[[exp.Expr], float | None]  # the least value that an expression over items can take
GROUPS = ("test", "control")  # of a comparison
_SHARES: tuple[str, ...] = ("support", "side_support", "confidence")
_SHARES += tuple(f"{share}_{group}" for share in ("support", "confidence") for group in GROUPS)
GROUP_COUNTS = {f"{count}_{group}": group for count in ("n", "support") for group in GROUPS}


@dataclass(frozen=True)
class Floor:
    """`n` (or a share of n_total) must reach `value`, which is fixed within a partition."""

    value: exp.Expr
    is_share: bool
    strict: bool
    group: str | None = None  # the count is this group's, and so a floor under n too


@dataclass(frozen=True)
class Floors:
    """All of the floors hold, or at least one does."""

    all_hold: bool
    parts: tuple[Floor | Floors, ...]


@dataclass(frozen=True)
class TopK:
    count: int
    measure: str  # n, support or leverage
    ties_by_size: bool  # the smaller pattern comes first


def least_count(
    conditions: Sequence[Condition],
    keys: Sequence[str],
    counted: tuple[str, str] = ("n", "support"),
    lowest: Lowest = lambda _: None,
) -> Floor | Floors | None:
    """The least count that the conditions imply for the columns `counted`, a count and its share."""
    per_partition = frozenset(("n_total", *(f"n_total_{group}" for group in GROUPS), *keys))
    bounding = (*counted, *GROUP_COUNTS) if "n" in counted else counted

    def floor(form: Form) -> Floor | Floors | None:
        if isinstance(form, All | Either):
            parts = [floor(part) for part in form.parts]
            found = tuple(filter(None, parts))
            is_bounded = found and (isinstance(form, All) or len(found) == len(parts))
            return (Floors(isinstance(form, All), found) if found[1:] else found[0]) if is_bounded else None
        if not isinstance(form, AtMost) or (name := name_of(form.right) or "") not in bounding:
            return None
        group = GROUP_COUNTS.get(name)
        is_share = name.removesuffix(f"_{group}") == counted[1]
        if is_fixed(form.left, per_partition):
            return Floor(form.left, is_share, form.strict, group)
        value = lowest(form.left)
        return None if value is None else Floor(exp.convert(value), is_share, False, group)

    return floor(All(tuple(normal_form(condition.tree) for condition in conditions)))


def greatest_size(conditions: Sequence[Condition], max_consequent: int | None) -> int | None:
    """`max_consequent` is given for rules whose sides are flat lists."""

    def size(form: Form) -> float:
        if isinstance(form, All | Either):
            return (min if isinstance(form, All) else max)(map(size, form.parts), default=math.inf)
        if not isinstance(form, AtMost) or (bound := number(form.right)) is None:
            return math.inf
        most = math.ceil(bound) - 1 if form.strict else math.floor(bound)
        if measures_size(form.left):
            return most
        if max_consequent and isinstance(form.left, exp.Length) and name_of(form.left.this) == SIDES[0]:
            return most + max_consequent
        return math.inf

    most = size(All(tuple(normal_form(condition.tree) for condition in conditions)))
    return None if most == math.inf else max(int(most), 0)


def measures_size(expression: exp.Expr) -> bool:
    node = bare(expression)
    is_length = isinstance(node, exp.Length | exp.ArraySize) and name_of(node.this) == "items"
    return is_length or name_of(node) == "size"


def least_value(conditions: Sequence[Condition], name: str) -> float | None:
    """The greatest literal that the column `name` must reach."""
    bounds = [
        number(form.left)
        for condition in conditions
        for form in top_level(normal_form(condition.tree))
        if isinstance(form, AtMost) and name_of(form.right) == name
    ]
    return max((bound for bound in bounds if bound is not None), default=None)


def top_k(query: Query, measures: Sequence[str]) -> TopK | None:
    """`measures` are those that can bound this kind's search. The first, if any, is its default order."""
    if query.limit is None or not measures:
        return None
    if not query.order:
        return TopK(query.limit, measures[0], ties_by_size=True)
    # LIMIT acts within a partition, where its keys decide nothing.
    order = [entry for entry in query.order if name_of(entry.this) not in query.partition_keys] or query.order
    first = order[0]
    name = name_of(first.this)
    if name and name in measures and first.args.get("desc"):  # none of them is ever NULL
        by_size = all(measures_size(entry.this) and not entry.args.get("desc") for entry in order[1:2])
        return TopK(query.limit, name, by_size)
    return None


def check_units(conditions: Sequence[Condition]) -> None:
    """Refuses a count where a share belongs, and the reverse."""
    for name in _SHARES:
        if (bound := least_value(conditions, name)) is not None and bound > 1:
            count = (
                f", or {name.replace('support', 'n')} >= {bound:g} for a count" if "support" in name else ""
            )
            raise StatementError(
                f"{name} is a share between 0 and 1, so it can't reach {bound:g}. "
                f"Write {name} >= {bound / 100:g} for {bound:g}%{count}."
            )
    for suffix in ("", *(f"_{group}" for group in GROUPS)):
        bound = least_value(conditions, f"n{suffix}")
        if bound and 0 < bound < 1 and least_value(conditions, f"support{suffix}") is None:
            raise StatementError(
                f"n{suffix} is a number of baskets. For a share of them, write support{suffix} >= {bound:g}."
            )
