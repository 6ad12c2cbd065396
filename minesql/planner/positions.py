"""Conditions on a sequence's elements, which aggregates over its items can't express."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from minesql.planner.binding import Condition
from minesql.planner.expressions import bare, is_fixed, name_of, number
from minesql.planner.logic import AtMost, normal_form, top_level

_ENDS = {("elements", 1): False, ("antecedent", 1): False, ("elements", -1): True}
_ENDS |= {("consequent", 1): True, ("consequent", -1): True}
_OTHER_ELEMENTS = {"elements": 0, "antecedent": 1}


@dataclass(frozen=True)
class Anchor:
    """An item that the first element must hold, or the last."""

    condition: Condition
    label: exp.Expr
    is_last: bool


@dataclass(frozen=True)
class LengthBound:
    condition: Condition
    most: float


def find_anchor(conditions: Sequence[Condition]) -> Anchor | None:
    for condition in conditions:
        test = bare(condition.tree)
        if isinstance(test, exp.In) and test.args.get("field"):
            label, element = test.this, bare(test.args["field"])
        elif isinstance(test, exp.ArrayContains | exp.Contains):
            label, element = test.expression, bare(test.this)
        else:
            continue
        if isinstance(element, exp.Bracket) and is_fixed(label) and not label.find(exp.Query):
            is_last = _ENDS.get((name_of(element.this) or "", _position(element)))
            if is_last is not None:
                return Anchor(condition, label, is_last)
    return None


def find_length_bounds(conditions: Sequence[Condition]) -> list[LengthBound]:
    bounds = []
    for condition in conditions:
        for form in top_level(normal_form(condition.tree)):
            if not isinstance(form, AtMost) or (bound := number(form.right)) is None:
                continue
            left = bare(form.left)
            counted = name_of(left.this) if isinstance(left, exp.Length | exp.ArraySize) else None
            if name_of(left) == "length" or counted in _OTHER_ELEMENTS:
                most = bound - 1 if form.strict and bound % 1 == 0 else bound // 1
                bounds.append(LengthBound(condition, most + _OTHER_ELEMENTS.get(counted or "", 0)))
    return bounds


def _position(element: exp.Bracket) -> int:
    """The subscript as it was written, or 0 if it isn't a plain one. sqlglot's tree counts from 0."""
    written = element.sql("duckdb", comments=False)
    return {"[1]": 1, "[-1]": -1}.get(written[written.index("[") :], 0)
