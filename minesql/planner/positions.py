"""Conditions on a sequence's elements, which aggregates over its items can't express."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from minesql.planner.binding import Condition
from minesql.planner.expressions import bare, is_fixed, membership, name_of, number
from minesql.planner.logic import AtMost, normal_form, spelled_items, top_level
from minesql.planner.pruning import Test
from minesql.planner.pushdown import Abilities, Class, Verdict

_FIRST_ELEMENTS = ("elements[1]", "antecedent[1]")
_LAST_ELEMENTS = ("elements[-1]", "consequent[1]", "consequent[-1]")
_UNCOUNTED_ELEMENTS = {"elements": 0, "antecedent": 1}  # by len() of each list


@dataclass(frozen=True)
class Anchor:
    """An item that the first element must hold, or the last."""

    label: exp.Expr
    is_last: bool


@dataclass(frozen=True)
class Positions:
    anchor: Anchor | None = None
    tests: tuple[Test, ...] = ()  # over `length`; hereditary
    verdicts: tuple[Verdict, ...] = ()


def plan_positions(conditions: Sequence[Condition], abilities: Abilities) -> Positions:
    anchor, tests, verdicts = None, [], []
    for condition in conditions:
        if abilities.cuts_branches and not anchor and (anchor := _anchor(condition)):
            action = (
                "searches backwards from that item" if anchor.is_last else "starts the search at that item"
            )
            verdicts.append(Verdict(condition.text, Class.SUCCINCT, action))
        for most in _length_bounds(condition):
            tests.append(Test(condition.text, f"length <= {most:.0f}"))
            action = f"prunes candidates of more than {most:.0f} elements"
            verdicts.append(Verdict(condition.text, Class.ANTI_MONOTONE, action))
    return Positions(anchor, tuple(tests), tuple(verdicts))


def _anchor(condition: Condition) -> Anchor | None:
    node = bare(condition.tree)
    for label, element in [operands] if (operands := membership(node)) else spelled_items(node):
        written = element.sql("duckdb", comments=False)
        if written in _FIRST_ELEMENTS + _LAST_ELEMENTS and is_fixed(label) and not label.find(exp.Query):
            return Anchor(label, written in _LAST_ELEMENTS)
    return None


def _length_bounds(condition: Condition) -> Iterator[float]:
    for form in top_level(normal_form(condition.tree)):
        if isinstance(form, AtMost) and (bound := number(form.right)) is not None:
            most = bound - 1 if form.strict and bound % 1 == 0 else bound // 1
            left = bare(form.left)
            if name_of(left) == "length":
                yield most
            elif isinstance(left, exp.Length | exp.ArraySize) and name_of(left.this) in _UNCOUNTED_ELEMENTS:
                yield most + _UNCOUNTED_ELEMENTS[left.this.name]
