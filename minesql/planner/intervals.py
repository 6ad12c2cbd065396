"""SQL for the least and greatest value that a term can take as a pattern grows.

All pushdown rests on this one idea. A pattern holds some items and may still gain any of a tail of others.
If even the least left side is above the greatest right side, no such pattern can pass. A bound is NULL when
the term is NULL for them all, and that passes nothing either.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from minesql.planner.terms import Aggregate, Comparison, Constant, Formula, Junction, Operation, Own, Term

UNBOUNDED = 1e100  # far above any usable feature, and finite so that no engine overflows
LARGEST_FEATURE = 1e30
# The search adds up in another order than the final check does, and in doubles where that may use floats.
_ROUNDING = 1e-5


@dataclass(frozen=True)
class Spread:
    """Facts about one numeric feature, over all the items."""

    least: float
    greatest: float
    has_nulls: bool
    is_whole: bool


Facts = Mapping[str, Spread]  # a feature that isn't a finite number is missing
Summary = Callable[[str, str], str]  # SQL for (sum | min | max | count | distinct | gain | loss, feature)


@dataclass(frozen=True)
class Scope:
    """SQL for what is known of the items held, and of those that may be added."""

    held: Summary
    tail: Summary
    size: str
    most_n: str
    room: str | None  # how many more items the size bound allows


def can_hold(formula: Formula, scope: Scope, facts: Facts) -> str:
    """SQL that is true whenever some pattern within the scope could pass."""
    if isinstance(formula, Junction):
        return (
            "(" + f" {formula.operator} ".join(can_hold(part, scope, facts) for part in formula.parts) + ")"
        )
    if not isinstance(formula, Comparison):
        return "TRUE"
    low, high = _bound(formula.left, False, scope), _bound(formula.right, True, scope)
    if _is_exact(formula.left, facts) and _is_exact(formula.right, facts):
        return f"{low} {'<' if formula.strict else '<='} {high}"
    margin = _ROUNDING * (_magnitude(formula.left, facts) + _magnitude(formula.right, facts))
    return f"{low} <= {high} + {real(margin)}"


def real(value: float) -> str:
    """A literal that every engine reads as a double, or a small integer."""
    text = str(int(value)) if value == int(value) and abs(value) < 1000 else f"{value:.17e}"
    return f"({text})" if value < 0 else text


def extent(term: Term, facts: Facts) -> tuple[float, float] | None:
    """The least and greatest value over all patterns, or None if `can_hold` can't bound the term."""
    match term:
        case Constant(value):
            return (value, value) if abs(value) <= LARGEST_FEATURE else None
        case Own():
            return 1, UNBOUNDED
        case Aggregate(function, feature) if feature in facts:
            least, greatest = facts[feature].least, facts[feature].greatest
            if function == "sum":
                return least if least >= 0 else -UNBOUNDED, greatest if greatest <= 0 else UNBOUNDED
            return (0, UNBOUNDED) if function in ("count", "distinct") else (least, greatest)
        case Operation(operator, left, right):
            first, second = extent(left, facts), extent(right, facts)
            if not first or not second:
                return None
            if operator in "+-":
                other = second if operator == "+" else (-second[1], -second[0])
                return first[0] + other[0], first[1] + other[1]
            is_scaled = isinstance(right, Constant) or (operator == "*" and isinstance(left, Constant))
            is_ratio = operator == "/" and first[0] >= 0 and second[0] > 0
            if not (is_scaled or is_ratio) or (operator == "/" and second[0] == 0):
                return None
            ends = [a * b if operator == "*" else a / b for a in first for b in second]
            return (min(ends), max(ends)) if max(map(abs, ends)) < UNBOUNDED**2 else None
    return None


def trend(term: Term, facts: Facts) -> set[int]:
    """The ways that a term can move when its pattern gains an item: +1, -1, both or neither."""
    match term:
        case Own(name):
            return {"n": {-1}, "size": {1}}.get(name, set())
        case Aggregate("sum", feature):
            return {
                sign
                for sign, end in ((1, facts[feature].greatest), (-1, facts[feature].least))
                if sign * end > 0
            }
        case Aggregate(function):
            return {"min": {-1}, "avg": {1, -1}}.get(function, {1})
        case Operation(_, left, right):
            first, second = _directions(term)
            return {first * way for way in trend(left, facts)} | {second * way for way in trend(right, facts)}
    return set()


def _directions(operation: Operation) -> tuple[int, int]:
    """Whether the result rises (+1) or falls (-1) with each operand."""
    operator, left, right = operation.operator, operation.left, operation.right
    if operator in "+-":
        return 1, 1 if operator == "+" else -1
    if isinstance(right, Constant):
        return -1 if right.value < 0 else 1, 1
    if operator == "*" and isinstance(left, Constant):
        return 1, -1 if left.value < 0 else 1
    return 1, -1


def _bound(term: Term, upper: bool, scope: Scope) -> str:
    match term:
        case Constant(value):
            return real(value)
        case Own("n"):
            return scope.most_n if upper else "1"
        case Own("size"):
            return f"({scope.size} + {_capped(scope.tail('count', '*'), scope)})" if upper else scope.size
        case Own(name):
            return name
        case Aggregate(function, feature):
            return _aggregate_bound(function, feature, upper, scope)
        case Operation(operator, left, right):
            first, second = _directions(term)
            sides = _bound(left, upper == (first > 0), scope), _bound(right, upper == (second > 0), scope)
            if operator == "/":  # a divisor is a constant or positive, though the empty set's sum is 0
                divisor = sides[1] if isinstance(right, Constant) else f"greatest({sides[1]}, 1e-100)"
                return f"(1e0 * {sides[0]} / {divisor})"
            return f"(1e0 * {sides[0]} {operator} {sides[1]})"


def _aggregate_bound(function: str, feature: str, upper: bool, scope: Scope) -> str:
    widen, extreme = ("greatest", "max") if upper else ("least", "min")
    if function in ("count", "distinct"):
        held = scope.held(function, feature)
        return f"({held} + {_capped(scope.tail('count', feature), scope)})" if upper else held
    if function == "sum":
        change = scope.tail("gain" if upper else "loss", feature)
        if scope.room:
            best = f"{scope.room} * {widen}({scope.tail(extreme, feature)}, 0)"
            change = f"{'least' if upper else 'greatest'}({change}, {best})"
        return f"({scope.held('sum', feature)} + {change})"
    if function == "avg":
        mean = f"1e0 * {scope.held('sum', feature)} / nullif({scope.held('count', feature)}, 0)"
        return f"{widen}({mean}, {scope.tail(extreme, feature)})"
    # A MAX can't fall, but it is NULL until the first item that has a value.
    combine = widen if function == extreme else "coalesce"
    return f"{combine}({scope.held(function, feature)}, {scope.tail(extreme, feature)})"


def _capped(count: str, scope: Scope) -> str:
    return f"least({count}, {scope.room})" if scope.room else count


def _is_exact(term: Term, facts: Facts) -> bool:
    """Whether doubles hold the term without rounding."""
    match term:
        case Aggregate(function, feature):
            return function != "avg" and facts[feature].is_whole and _magnitude(term, facts) < 1e4
        case Operation(operator, left, right):
            return operator in "+-" and _is_exact(left, facts) and _is_exact(right, facts)
        case Constant(value):
            return value == int(value) and abs(value) < 1e7
    return True


def _magnitude(term: Term, facts: Facts) -> float:
    """The size of the numbers that were rounded on the way to the term."""
    match term:
        case Constant(value):
            return abs(value)
        case Aggregate(_, feature):
            return max(abs(facts[feature].least), abs(facts[feature].greatest))
        case Operation(operator, left, right):
            first, second = _magnitude(left, facts), _magnitude(right, facts)
            if operator == "/":
                return first / abs((extent(right, facts) or (1, 1))[0])
            return first + second if operator in "+-" else max(first, 1) * max(second, 1)
    return 0
