"""Decides where each condition acts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from minesql.planner.binding import Condition, Query
from minesql.planner.bounds import (
    GROUP_COUNTS,
    Floor,
    Floors,
    greatest_size,
    least_count,
    least_value,
    measures_size,
)
from minesql.planner.expressions import is_fixed, name_of, names, number
from minesql.planner.intervals import Facts, extent
from minesql.planner.logic import AtMost, Every, Form, Some, normal_form, top_level
from minesql.planner.positions import Positions, plan_positions
from minesql.planner.pruning import Pruning
from minesql.planner.pushdown import Abilities, Class, Pushdown, Verdict, simplify
from minesql.planner.terms import Features, formula, term

# The names that may define which patterns are tested, when q_value corrects for their number.
_FAMILY_NAMES = frozenset(
    "n support side_n side_support size length items antecedent consequent elements".split()
)


@dataclass(frozen=True)
class Rules:
    """How rules are made from a set, where they are."""

    max_consequent: int
    min_confidence: float | None = None
    consequent_tests: tuple[exp.Expr, ...] = ()  # over an item; one that makes any false is in no consequent


@dataclass(frozen=True)
class Plan:
    pruning: Pruning
    max_size: int | None
    rules: Rules | None
    verdicts: tuple[Verdict, ...]
    only_bounds: bool  # every pattern that the search finds passes HAVING
    positions: Positions


@dataclass(frozen=True)
class Policy:
    """What a kind of pattern, its strategy and the options let the planner do."""

    counted: tuple[str, str]  # the columns whose floor bounds the search
    max_consequent: int | None  # for rules between flat lists
    refusal: str | None  # why no condition may prune
    abilities: Abilities
    bounds_by_groups: bool = True  # a threshold on one group's count is one on n too, not only a filter


def defines_family(condition: Condition, query: Query) -> bool:
    return names(condition.tree) <= _FAMILY_NAMES or is_per_partition(condition, query)


def is_per_partition(condition: Condition, query: Query) -> bool:
    return is_fixed(condition.tree, frozenset(("n_total", *query.partition_keys)))


class Planner:
    """Names the features that it needs facts about when it is made, and plans once it has them."""

    def __init__(self, query: Query, policy: Policy) -> None:
        self._query = query
        self._policy = policy
        self._is_corrected = "q_value" in query.names
        self._usable = [c for c in query.conditions if not self._is_corrected or defines_family(c, query)]
        self.max_size = greatest_size(self._usable, policy.max_consequent)
        self.features = Features()
        self._forms = [(c, form) for c in self._usable for form in top_level(normal_form(c.tree))]
        self._formulas = {
            id(form): formula(form, self.features, policy.max_consequent)
            for _, form in self._forms
            if not self._bounding(form)
        }

    def floor(self, facts: Facts) -> Floor | Floors | None:
        def lowest(expression: exp.Expr) -> float | None:
            found = term(expression, self.features)
            ends = found and extent(found, facts)
            return ends[0] * (1 - 1e-6) if ends and ends[0] >= 0 else None

        # What a bound on a group implies for n is blind to the outcome, so it may choose what is tested.
        bounding = [
            c
            for c in self._query.conditions
            if (self._policy.bounds_by_groups if names(c.tree) & GROUP_COUNTS.keys() else c in self._usable)
        ]
        return least_count(bounding, self._query.partition_keys, self._policy.counted, lowest)

    def plan(self, facts: Facts, sql: Any) -> Plan:
        policy = self._policy
        pushdown = Pushdown(facts, self.max_size, policy.abilities, sql)
        rules = Rules(policy.max_consequent) if policy.max_consequent else None
        verdicts = {id(condition): list[Verdict]() for condition in self._query.conditions}
        only_bounds = True
        for condition, form in self._forms:
            verdict = self._bounding(form, condition.text)
            if is_per_partition(condition, self._query):
                verdict = Verdict(condition.text, Class.PARTITION, "skips partitions before they are mined")
            only_bounds &= verdict is not None
            if not verdict and policy.refusal and not condition.is_structural:
                verdict = Verdict(condition.text, Class.RESIDUAL, f"checked at the end: {policy.refusal}")
            if not verdict:
                verdict = pushdown.push(condition.text, simplify(self._formulas[id(form)], facts))
                if rules and (narrowed := _narrow_rules(rules, form, condition)):
                    rules, action = narrowed
                    action += "" if verdict.kind == Class.RESIDUAL else f"; {verdict.action}"
                    verdict = Verdict(condition.text, Class.RULE_SIDE, action)
            verdicts[id(condition)].append(verdict)
        is_positional = policy.abilities.items_repeat and not policy.refusal
        positions = plan_positions(self._usable if is_positional else (), policy.abilities)
        for condition in self._usable:
            verdicts[id(condition)][:0] = [
                found for found in positions.verdicts if found.condition == condition.text
            ]
        said = [
            verdict
            for condition in self._query.conditions
            for verdict in _summary(condition, verdicts[id(condition)])
        ]
        return Plan(pushdown.pruning(), self.max_size, rules, tuple(said), only_bounds, positions)

    def _bounding(self, form: Form, text: str = "") -> Verdict | None:
        """The verdict on a plain threshold or size bound, which needs no test of its own."""
        if not isinstance(form, AtMost):
            return None
        per_partition = frozenset(("n_total", *self._query.partition_keys))
        if name_of(form.right) in self._policy.counted and is_fixed(form.left, per_partition):
            return Verdict(text, Class.THRESHOLD, "drops rare items, and extends only frequent patterns")
        if measures_size(form.left) and number(form.right) is not None:
            return Verdict(text, Class.ANTI_MONOTONE, f"stops the search at size {self.max_size}")
        return None


def _narrow_rules(rules: Rules, form: Form, condition: Condition) -> tuple[Rules, str] | None:
    if isinstance(form, AtMost) and name_of(form.right) == "confidence" and number(form.left) is not None:
        least = max(least_value([condition], "confidence") or 0, rules.min_confidence or 0)
        return replace(
            rules, min_confidence=least
        ), "drops weak rules as they are made, and their longer consequents"
    if isinstance(form, Every) and form.side == "consequent":
        test = form.test
    elif isinstance(form, Some) and form.side == "consequent" and rules.max_consequent == 1:
        test = exp.func("coalesce", form.test, exp.false())
    else:
        return None
    return replace(
        rules, consequent_tests=(*rules.consequent_tests, test)
    ), "makes rules for these consequents only"


def _summary(condition: Condition, verdicts: list[Verdict]) -> list[Verdict]:
    """The distinct verdicts on a condition's parts. Those that act are all that matters, if any does."""
    if not verdicts:
        reason = "q_value must count the patterns that it would remove"
        return [Verdict(condition.text, Class.RESIDUAL, f"checked at the end: {reason}")]
    acting = [verdict for verdict in verdicts if verdict.kind != Class.RESIDUAL]
    return list(dict.fromkeys(acting or verdicts[:1]))
