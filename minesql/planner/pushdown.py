"""Classifies each condition, and turns those that can prune into tests for the search."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from minesql.planner.intervals import UNBOUNDED, Facts, Scope, can_hold, extent, real, trend
from minesql.planner.pruning import Pruning, State, Test
from minesql.planner.terms import Aggregate, Comparison, Constant, Formula, Junction, Opaque, Own, leaves


class Class(StrEnum):
    THRESHOLD = "threshold"
    PARTITION = "partition"
    SUCCINCT = "succinct"
    DATA_SUCCINCT = "data-succinct"
    ANTI_MONOTONE = "anti-monotone"
    MONOTONE = "monotone, data anti-monotone"
    CONVERTIBLE = "convertible"
    MIXED = "mixed"
    RULE_SIDE = "rule side"
    RESIDUAL = "not pushed"


@dataclass(frozen=True)
class Verdict:
    """What EXPLAIN says of a condition."""

    condition: str
    kind: Class
    action: str


@dataclass(frozen=True)
class Abilities:
    """What the chosen search allows."""

    cuts_branches: bool = True  # false where a result's parts must all be counted
    knows_counts: bool = True  # false where counts are those of a slice of the baskets
    items_repeat: bool = False
    joins_sides: bool = False  # a result is two frequent sets, which may never meet
    prunes_closed: bool = False  # it can prune and yet judge a set by its supersets, even those that fail
    is_condensed: bool = False  # it is asked to


_ACTIONS = {
    Class.SUCCINCT: "drops items before the search",
    Class.DATA_SUCCINCT: "drops baskets without such an item, and branches that can't gain one",
    Class.ANTI_MONOTONE: "drops items, pairs, and longer candidates before they are counted",
    Class.MONOTONE: "drops baskets, and cuts branches, that can't reach the bound",
    Class.CONVERTIBLE: "orders the items, then cuts prefixes and drops baskets that can't pass",
    Class.MIXED: "prunes candidates, cuts branches and drops baskets that can't pass",
}


def simplify(formula: Formula, facts: Facts) -> Formula:
    """The formula without the parts that can't prune this data."""
    if isinstance(formula, Junction):
        parts = [simplify(part, facts) for part in formula.parts]
        opaque = [part for part in parts if isinstance(part, Opaque)]
        kept = tuple(part for part in parts if not isinstance(part, Opaque))
        if opaque and (formula.operator == "OR" or not kept):
            return opaque[0]
        return Junction(formula.operator, kept) if len(kept) > 1 else kept[0]
    if isinstance(formula, Comparison):
        low, high = extent(formula.left, facts), extent(formula.right, facts)
        if not low or not high:
            return Opaque("it isn't plain arithmetic on finite numbers")
        if low[1] < high[0] or (low[1] == high[0] and not formula.strict):
            return Opaque("no item of this data could make it false")
    return formula


def classify(formula: Formula, facts: Facts) -> Class:
    if isinstance(formula, Opaque):
        return Class.RESIDUAL
    if isinstance(formula, Junction):
        kinds = {classify(part, facts) for part in formula.parts}
        if kinds <= {Class.SUCCINCT, Class.ANTI_MONOTONE}:
            return Class.ANTI_MONOTONE
        return Class.MONOTONE if kinds <= {Class.DATA_SUCCINCT, Class.MONOTONE} else Class.MIXED
    if formula.quantifier:
        return Class.SUCCINCT if formula.quantifier == "every" else Class.DATA_SUCCINCT
    gap = trend(formula.left, facts) | {-way for way in trend(formula.right, facts)}
    if len(gap) < 2:
        return Class.MONOTONE if gap == {-1} else Class.ANTI_MONOTONE
    return Class.CONVERTIBLE if _helpful_first(formula) else Class.MIXED


class Pushdown:
    """Gathers the tests of one formula after another."""

    def __init__(self, facts: Facts, max_size: int | None, abilities: Abilities, sql: Any) -> None:
        self._facts = facts
        self._max_size = max_size
        self._abilities = abilities
        self._sql = sql  # the engine's macros
        self._states: dict[str, State] = {}
        self._unions: dict[str, State] = {}
        self._tails: dict[str, str] = {}
        self._tests: dict[str, list[Test]] = {}
        self._features: dict[str, None] = {}
        self._required: list[Test] = []
        self._is_named = False  # whether the last of those is one item
        self._order: list[str] = []
        self._class_feature: str | None = None

    def pruning(self) -> Pruning:
        tests: Mapping[str, Any] = {f"{place}_tests": tuple(tests) for place, tests in self._tests.items()}
        order = tuple(dict.fromkeys(self._order))
        if self._is_named and len(self._tests["branch"]) == 1 and not self._abilities.items_repeat:
            # The item is in every basket left. As the root of all sets, it would make their bitmaps sparse.
            tests, order = {**tests, "branch_tests": ()}, ()
        return Pruning(
            tuple(self._features),
            self._states,
            self._tails,
            unions=self._unions,
            required=tuple(self._required),
            order=order,
            class_feature=self._class_feature,
            **tests,
        )

    def push(self, condition: str, formula: Formula) -> Verdict:
        """Takes a simplified formula that isn't an AND."""
        kind = classify(formula, self._facts)
        if isinstance(formula, Opaque):
            return Verdict(condition, kind, f"checked at the end: {formula.reason}")
        if self._abilities.joins_sides and Own("n") in leaves(formula):
            return Verdict(condition, Class.RESIDUAL, "checked at the end: the sides are counted first")
        is_hereditary = kind in (Class.SUCCINCT, Class.ANTI_MONOTONE)
        used = [leaf.feature for leaf in leaves(formula) if isinstance(leaf, Aggregate)]
        if not used and kind == Class.MONOTONE:
            reason = "short and common patterns are the way to the others"
            return Verdict(condition, Class.RESIDUAL, f"checked at the end: {reason}")
        self._features |= dict.fromkeys(used)
        if self._abilities.is_condensed:
            return self._push_condensed(condition, formula, kind)
        places = ["item"]
        if kind not in (Class.SUCCINCT, Class.DATA_SUCCINCT, Class.MONOTONE):
            places.append("pattern")
        action = _ACTIONS[kind]
        if not is_hereditary and self._abilities.cuts_branches:
            places += self._cutting_places(condition, formula, kind)
        elif not is_hereditary:
            action = "drops only what is in no result, as this search needs every part of a result counted"
        if self._abilities.joins_sides and kind != Class.SUCCINCT:
            places.append("pair")
            action = f"{action}; " * is_hereditary + "drops pairs of sides before they are counted"
        if class_feature := _shared_feature(formula, self._facts):
            self._class_feature, action = (
                self._class_feature or class_feature,
                "mines the items of each value on their own",
            )
        for place in places:
            test = Test(condition, can_hold(formula, self._scope(place), self._facts))
            self._tests.setdefault(place, []).append(test)
        return Verdict(condition, kind, action)

    def _cutting_places(self, condition: str, formula: Formula, kind: Class) -> list[str]:
        if not isinstance(formula, Comparison) or kind not in (Class.DATA_SUCCINCT, Class.CONVERTIBLE):
            return ["branch", "basket", "start"]
        if kind == Class.DATA_SUCCINCT and isinstance(formula.right, Aggregate):
            self._required.append(Test(condition, f"{formula.right.feature} = 1"))
            self._is_named = formula.quantifier == "one"
        self._order += _helpful_first(formula)
        return ["branch", "basket"]

    def _scope(self, place: str) -> Scope:
        if place == "pair":
            return Scope(self._of_both_sides, self._unseen_values, "size", "n_total", None)
        in_basket = place in ("basket", "start")
        held = {"item": _one_item, "start": _one_item, "basket": _no_items}.get(place, self._carried)
        size = {"item": "1", "start": "1", "basket": "0"}.get(place, "size")
        most_n = "n" if self._abilities.knows_counts and not in_basket else "n_total"
        room = f"({self._max_size} - {size})" if self._max_size else None
        scope = Scope(held, self._any_items, size, most_n, room)
        if in_basket:
            return replace(scope, tail=self._listed_items)
        if place == "branch":
            return replace(
                scope, tail=self._repeatable_items if self._abilities.items_repeat else self._listed_items
            )
        return scope

    def _push_condensed(self, condition: str, formula: Formula, kind: Class) -> Verdict:
        """No item is dropped, as any may show that a set isn't closed. A branch is tested as a basket is."""
        actions = {}
        if kind not in (Class.DATA_SUCCINCT, Class.MONOTONE):
            actions["pattern"] = "adds no item that would fail it"
        if kind not in (Class.SUCCINCT, Class.ANTI_MONOTONE):
            actions["basket"] = "drops baskets, and cuts branches, that can't pass"
        if isinstance(formula, Comparison) and kind in (Class.DATA_SUCCINCT, Class.CONVERTIBLE):
            self._order += _helpful_first(formula)
        for place in actions:
            test = Test(condition, can_hold(formula, self._scope(place), self._facts))
            self._tests.setdefault(place, []).append(test)
        return Verdict(condition, kind, "; ".join(actions.values()))

    def _carried(self, function: str, feature: str) -> str:
        name, sql = f"{function}_{feature}", self._sql
        if function == "distinct":
            value = f"CAST(coalesce(%s{feature}, 0) AS INTEGER)"  # ranks start at 1, so 0 can stand for NULL
            grown = sql.concat(f"a.{name}", sql.list(value % "b."))
            step = f"CASE WHEN {sql.contains(f'a.{name}', value % 'b.')} THEN a.{name} ELSE {grown} END"
            self._states[name] = State(sql.list(value % ""), step)
            return f"({sql.length(name)} - CAST({sql.contains(name, 0)} AS INTEGER))"
        added = _one_item(function, f"b.{feature}")
        combine = {"min": "least", "max": "greatest"}.get(function)
        step = f"{combine}(a.{name}, {added})" if combine else f"a.{name} + {added}"
        self._states[name] = State(_one_item(function, feature), step)
        return name

    def _of_both_sides(self, function: str, feature: str) -> str:
        name = f"{function}_{feature}"
        if combine := {"min": "least", "max": "greatest"}.get(function):
            self._unions[name] = State(f"{function}({feature})", f"{combine}(a.{name}, b.{name})")
        elif function == "distinct":  # at least this many: sides whose ranges lie apart share no value
            low, high = self._of_both_sides("min", feature), self._of_both_sides("max", feature)
            apart = f"a.{high} < b.{low} OR b.{high} < a.{low}"
            fewest = f"CASE WHEN {apart} THEN a.{name} + b.{name} ELSE greatest(a.{name}, b.{name}) END"
            self._unions[name] = State(f"count(DISTINCT {feature})", fewest)
        else:
            self._unions[name] = State(f"sum({_one_item(function, feature)})", f"a.{name} + b.{name}")
        return name

    def _unseen_values(self, function: str, feature: str) -> str:
        """Two sides gain no item, but may have more distinct values than is certain."""
        distinct, name = f"distinct_{feature}", f"unseen_{feature}"
        if function != "count" or distinct not in self._unions:
            return _no_items(function, feature)
        self._unions[name] = State(self._unions[distinct].start, f"least(a.{name}, b.{name})")
        return name

    def _any_items(self, function: str, feature: str) -> str:
        if function == "count":
            return real(UNBOUNDED)
        spread = self._facts[feature]
        gain, loss = UNBOUNDED * (spread.greatest > 0), -UNBOUNDED * (spread.least < 0)
        return real({"min": spread.least, "max": spread.greatest, "gain": gain, "loss": loss}[function])

    def _listed_items(self, function: str, feature: str) -> str:
        name = f"tail_{function}_{feature.replace('*', 'all')}"
        calls = {"gain": f"sum(greatest({feature}, 0))", "loss": f"sum(least({feature}, 0))"}
        self._tails[name] = calls.get(function, f"{function}({feature})")
        return f"coalesce({name}, 0)" if function in calls else name

    def _repeatable_items(self, function: str, feature: str) -> str:
        listed = self._listed_items(function, feature)
        return listed if function in ("min", "max") else f"({real(UNBOUNDED)} * sign({listed}))"


def _one_item(function: str, feature: str) -> str:
    if function in ("count", "distinct"):
        return f"CAST({feature} IS NOT NULL AS INTEGER)"
    return f"coalesce({feature}, 0)" if function == "sum" else feature


def _no_items(function: str, feature: str) -> str:
    return "NULL" if function in ("min", "max") else "0"


def _helpful_first(comparison: Comparison) -> list[str]:
    """A sort key that puts the items that help a pattern pass before those that don't."""
    for own, other, below in (
        (comparison.left, comparison.right, True),
        (comparison.right, comparison.left, False),
    ):
        if not isinstance(own, Aggregate):
            continue
        if isinstance(other, Constant) and own.function in ("avg", "sum", "max"):
            pivot = real(0 if own.function == "sum" else other.value)
            return [f"CASE WHEN {own.feature} {'<=' if below else '>='} {pivot} THEN 0 ELSE 1 END ASC"]
        if own.function == "min" and below and Own("n") in leaves(other):
            return [f"{own.feature} ASC NULLS LAST"]
    return []


def _shared_feature(formula: Formula, facts: Facts) -> str | None:
    """The feature in COUNT(DISTINCT feature) <= 1."""
    match formula:
        case Comparison(Aggregate("distinct", feature), Constant(bound), strict):
            allows_one = bound <= 2 if strict else bound < 2
            return feature if allows_one and not facts[feature].has_nulls else None
    return None
