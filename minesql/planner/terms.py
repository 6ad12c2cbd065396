"""Conditions as comparisons between arithmetic terms over a few running aggregates."""

from __future__ import annotations

from dataclasses import dataclass

from sqlglot import exp

from minesql.planner.bounds import measures_size
from minesql.planner.expressions import bare, has_more_arguments, is_aggregate, name_of, number
from minesql.planner.logic import All, AtMost, Either, Every, Form, Some, mentions_side, split_filter, where


@dataclass(frozen=True)
class Constant:
    value: float


@dataclass(frozen=True)
class Own:
    """A number of the pattern's own: n, n_total or size."""

    name: str


@dataclass(frozen=True)
class Aggregate:
    function: str  # sum, min, max, avg, count or distinct
    feature: str


@dataclass(frozen=True)
class Operation:
    operator: str  # +, -, * or /
    left: Term
    right: Term


Term = Constant | Own | Aggregate | Operation


@dataclass(frozen=True)
class Comparison:
    """left <= right, or left < right."""

    left: Term
    right: Term
    strict: bool = False
    quantifier: str | None = None  # "every", "some", or "one" that is named, if it stands for one


@dataclass(frozen=True)
class Junction:
    operator: str  # AND or OR
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Opaque:
    """Might be true of any pattern, for all that the planner can tell."""

    reason: str


Formula = Comparison | Junction | Opaque


@dataclass(frozen=True)
class Feature:
    """A number that each item has, or NULL."""

    expression: exp.Expr
    is_ranked: bool = False  # values of any type, replaced by their ranks


class Features:
    """The features that terms use, named f0, f1, ..."""

    def __init__(self) -> None:
        self.by_name: dict[str, Feature] = {}

    def add(self, expression: exp.Expr, *, is_ranked: bool = False) -> str:
        feature = Feature(expression, is_ranked)
        name = next(
            (name for name, known in self.by_name.items() if known == feature), f"f{len(self.by_name)}"
        )
        self.by_name[name] = feature
        return name

    def indicator(self, test: exp.Expr) -> str:
        """1 where `test` is true, 0 where it is false."""
        return self.add(exp.cast(exp.paren(test), "int"))


_FUNCTIONS: dict[type[exp.Expr], str] = {exp.Sum: "sum", exp.Min: "min", exp.Max: "max", exp.Avg: "avg"}
_OPERATORS: dict[type[exp.Expr], str] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}


def formula(form: Form, features: Features, max_consequent: int | None) -> Formula:
    """What `form` implies for a pattern's items taken together, whichever side they are on."""
    match form:
        case All(parts) | Either(parts):
            operator = "AND" if isinstance(form, All) else "OR"
            return Junction(operator, tuple(formula(part, features, max_consequent) for part in parts))
        case Every(test, None):
            return Comparison(Constant(1), Aggregate("min", features.indicator(test)), quantifier="every")
        case Every(test, "antecedent") if max_consequent:
            exceptions = Aggregate("count", features.add(where(exp.not_(test), exp.convert(1))))
            return Comparison(exceptions, Constant(max_consequent))
        case Some(test) | Every(test):
            is_named = (
                isinstance(test, exp.In) and test.this.name == "item_label" and len(test.expressions) == 1
            )
            greatest = Aggregate("max", features.indicator(test))
            return Comparison(Constant(1), greatest, quantifier="one" if is_named else "some")
        case AtMost(left, right, strict):
            low, high = term(left, features), term(right, features)
            if low and high:
                return Comparison(low, high, strict)
            return Opaque("its value for longer patterns can't be bounded")
        case _:
            return Opaque(form.reason)


def term(expression: exp.Expr, features: Features) -> Term | None:
    node = bare(expression)
    if (value := number(node)) is not None:
        return Constant(value)
    if measures_size(node):
        return Own("size")
    if (name := name_of(node)) in ("n", "n_total"):
        return Own(name)
    if name == "support":
        return Operation("/", Own("n"), Own("n_total"))
    if isinstance(node, exp.Cast) and node.to.is_type("double"):
        return term(node.this, features)
    if isinstance(node, exp.Nullif):  # where it is NULL, no comparison holds
        return term(node.this, features)
    if isinstance(node, exp.Neg):
        inner = term(node.this, features)
        return inner and Operation("-", Constant(0), inner)
    if type(node) in _OPERATORS:
        left, right = term(node.this, features), term(node.expression, features)
        return left and right and Operation(_OPERATORS[type(node)], left, right)
    return _aggregate(node, features) if is_aggregate(node) and not mentions_side(node) else None


def _aggregate(node: exp.Expr, features: Features) -> Aggregate | None:
    function, condition = split_filter(node)
    argument = function.this
    if has_more_arguments(function) or isinstance(argument, exp.Order) or node.find(exp.Rand, exp.Uuid):
        return None
    if isinstance(argument, exp.Distinct):
        if not isinstance(function, exp.Count) or len(argument.expressions) > 1:
            return None
        return Aggregate("distinct", features.add(where(condition, argument.expressions[0]), is_ranked=True))
    if isinstance(function, exp.Count):
        present = where(exp.not_(exp.paren(argument).is_(exp.null())), exp.convert(1))
        return Aggregate("count", features.add(where(condition, present)))
    if isinstance(function, exp.CountIf):
        return Aggregate("count", features.add(where(condition, where(argument, exp.convert(1)))))
    if type(function) in _FUNCTIONS:
        return Aggregate(_FUNCTIONS[type(function)], features.add(where(condition, argument)))
    return None


def leaves(of: Formula | Term) -> list[Own | Aggregate]:
    match of:
        case Junction(_, parts):
            return [leaf for part in parts for leaf in leaves(part)]
        case Comparison(left, right) | Operation(_, left, right):
            return leaves(left) + leaves(right)
        case Own() | Aggregate():
            return [of]
        case _:
            return []
