"""Puts a condition in a form that is easy to reason about: AND and OR over a few kinds of atom.

Every rewrite holds in SQL's three-valued logic, in the one sense that matters: if the condition is true,
so is its form.
"""

from __future__ import annotations

from dataclasses import dataclass

from sqlglot import exp

from minesql.planner.expressions import bare, has_more_arguments, is_fixed, is_nested, membership, name_of

SIDES = ("antecedent", "consequent")


@dataclass(frozen=True)
class All:
    parts: tuple[Form, ...]


@dataclass(frozen=True)
class Either:
    parts: tuple[Form, ...]


@dataclass(frozen=True)
class AtMost:
    """left <= right, or left < right."""

    left: exp.Expr
    right: exp.Expr
    strict: bool = False


@dataclass(frozen=True)
class Some:
    """An item, on the given side if any, makes `test` true."""

    test: exp.Expr
    side: str | None = None


@dataclass(frozen=True)
class Every:
    """No item, on the given side if any, makes `test` false, and one makes it true."""

    test: exp.Expr
    side: str | None = None


@dataclass(frozen=True)
class Unknown:
    reason: str


Form = All | Either | AtMost | Some | Every | Unknown

_OPPOSITE: dict[type[exp.Expr], type[exp.Expr]] = {
    exp.LT: exp.GTE,
    exp.LTE: exp.GT,
    exp.GT: exp.LTE,
    exp.GTE: exp.LT,
    exp.EQ: exp.NEQ,
    exp.NEQ: exp.EQ,
}
_MOST_ALTERNATIVES = 50


def normal_form(condition: exp.Expr, negated: bool = False) -> Form:
    node = bare(condition)
    if isinstance(node, exp.Not):
        return normal_form(node.this, not negated)
    if isinstance(node, exp.And | exp.Or):
        return _joined(isinstance(node, exp.And), list(node.flatten(unnest=False)), negated)
    if isinstance(node, exp.Between) and not node.args.get("symmetric"):
        low, high = (
            _compare(exp.GTE, node.this, node.args["low"]),
            _compare(exp.LTE, node.this, node.args["high"]),
        )
        return _joined(True, [low, high], negated)
    if isinstance(node, exp.In) and 0 < len(node.expressions) <= _MOST_ALTERNATIVES:
        return _joined(False, [_compare(exp.EQ, node.this, value) for value in node.expressions], negated)
    if not negated and (spelled := spelled_items(node)):
        return All(tuple(Some(exp.column("item_label").isin(label)) for label, _ in spelled))
    if type(node) in _OPPOSITE and not _is_quantified(node.expression):
        return _comparison(_OPPOSITE[type(node)] if negated else type(node), node.this, node.expression)
    atom = _membership(node) or _quantifier(node)
    if isinstance(atom, Some | Every) and negated:
        return (Every if isinstance(atom, Some) else Some)(exp.not_(atom.test), atom.side)
    return atom if atom and not negated else Unknown("no rule of the planner covers it")


def spelled_items(node: exp.Expr) -> list[tuple[exp.Expr, exp.Expr]]:
    """The labels in a sequence's elements that a condition spells out, each with the list that must hold it.

    `consequent = [['a']]` and `consequent[1] = ['a']` both give 'a' with `consequent[1]`.
    """
    if not isinstance(node, exp.EQ):
        return []
    listed, value = bare(node.this), bare(node.expression)
    if isinstance(listed, exp.Array):
        listed, value = value, listed
    if not isinstance(value, exp.Array):
        return []
    if isinstance(listed, exp.Bracket) and is_nested(listed.this):
        return [(label, listed) for label in value.expressions if isinstance(label, exp.Literal)]
    spelled = []
    for position, element in enumerate(value.expressions if is_nested(listed) else [], 1):
        indexed = exp.condition(f"listed[{position}]", dialect="duckdb")
        indexed.set("this", listed.copy())
        spelled += spelled_items(indexed.eq(element))
    return spelled


def top_level(form: Form) -> list[Form]:
    """The forms that must all hold."""
    return [atom for part in form.parts for atom in top_level(part)] if isinstance(form, All) else [form]


def split_filter(aggregate: exp.Expr) -> tuple[exp.Expr, exp.Expr | None]:
    if isinstance(aggregate, exp.Filter):
        return aggregate.this, aggregate.expression.this
    return aggregate, None


def where(condition: exp.Expr | None, value: exp.Expr) -> exp.Expr:
    return exp.case().when(condition, value) if condition else value


def mentions_side(expression: exp.Expr) -> bool:
    return any(column.name == "item_side" for column in expression.find_all(exp.Column))


def _is_quantified(operand: exp.Expr) -> bool:
    """Whether it is the ANY (...) or ALL (...) of a comparison, which is no value by itself."""
    is_call = isinstance(operand, exp.Anonymous) and operand.name.upper() in ("ALL", "SOME")
    return is_call or isinstance(operand, exp.Any | exp.All)


def _compare(operator: type[exp.Expr], left: exp.Expr, right: exp.Expr) -> exp.Expr:
    return operator(this=exp.paren(left), expression=exp.paren(right))


def _joined(is_and: bool, parts: list[exp.Expr], negated: bool) -> Form:
    return (All if is_and != negated else Either)(tuple(normal_form(part, negated) for part in parts))


def _comparison(operator: type[exp.Expr], left: exp.Expr, right: exp.Expr) -> Form:
    left, right = bare(left), bare(right)
    if operator is exp.EQ:
        fixed = _fixed_list(left, right) or _fixed_list(right, left)
        return fixed or All((_at_most(left, right, False), _at_most(right, left, False)))
    if operator is exp.NEQ:
        return Either((_at_most(left, right, True), _at_most(right, left, True)))
    if operator in (exp.GT, exp.GTE):
        left, right = right, left
    return _at_most(left, right, operator in (exp.LT, exp.GT))


def _at_most(left: exp.Expr, right: exp.Expr, strict: bool) -> Form:
    """MAX(x) <= c says that every x is, whatever the type of x; and so on for MIN and the other way round."""
    for aggregate, bound, operator in (
        (left, right, exp.LT if strict else exp.LTE),
        (right, left, exp.GT if strict else exp.GTE),
    ):
        function, condition = split_filter(aggregate)
        is_extreme = isinstance(function, exp.Min | exp.Max) and not has_more_arguments(function)
        if is_extreme and is_fixed(bound) and _is_plain(function.this):
            is_for_all = isinstance(function, exp.Max) == (aggregate is left)
            return _quantified(is_for_all, _compare(operator, function.this, bound), condition)
    return AtMost(left, right, strict)


def _is_plain(argument: exp.Expr) -> bool:
    return not isinstance(argument, exp.Distinct | exp.Order)


def _quantifier(node: exp.Expr) -> Form | None:
    function, condition = split_filter(node)
    if isinstance(function, exp.LogicalAnd | exp.LogicalOr) and _is_plain(function.this):
        return _quantified(
            isinstance(function, exp.LogicalAnd), exp.cast(function.this, "boolean"), condition
        )
    return None


def _quantified(is_for_all: bool, test: exp.Expr, condition: exp.Expr | None) -> Form:
    side = condition and next((side for side in SIDES if bare(condition) == _side_is(side)), None)
    test = test if side else where(condition, test)
    if mentions_side(test):
        return Unknown("it depends on how the items are split into sides")
    return (Every if is_for_all else Some)(test, side or None)


def _side_is(side: str) -> exp.Expr:
    return exp.column("item_side").eq(side)


def _membership(node: exp.Expr) -> Form | None:
    if operands := membership(node):
        values, listed = [operands[0]], operands[1]
    elif isinstance(node, exp.EQ) and isinstance(node.expression, exp.Any):
        values, listed = [node.this], node.expression.this
    elif isinstance(node, exp.ArrayContainsAll | exp.ArrayOverlaps) and isinstance(
        node.expression, exp.Array
    ):
        values, listed = node.expression.expressions, node.this
    else:
        return None
    if not values or not all(is_fixed(value) and not value.find(exp.Null) for value in values):
        return None
    atoms = tuple(_holds(listed, [value]) for value in values)
    if len(atoms) == 1 or None in atoms:
        return atoms[0]
    return (Either if isinstance(node, exp.ArrayOverlaps) else All)(tuple(filter(None, atoms)))


def _holds(listed: exp.Expr, values: list[exp.Expr]) -> Form | None:
    if any(value.find(exp.Array) for value in values):
        return None  # a whole element of a sequence, not an item
    test = exp.column("item_label").isin(*values)
    listed = bare(listed)
    if (name := name_of(listed)) in ("items", *SIDES):
        return Some(test, None if name == "items" else name)
    if isinstance(listed, exp.Bracket) and is_nested(listed.this):
        return All((Some(test),))  # in one element, so somewhere; as an All it is never negated
    return None


def _fixed_list(listed: exp.Expr, values: exp.Expr) -> Form | None:
    """`consequent = ['a', 'b']`: each is there, and nothing else is."""
    members = values.expressions if isinstance(values, exp.Array) else []
    is_flat = all(isinstance(bare(member), exp.Literal) for member in members)
    if not members or not is_flat or not isinstance(whole := _holds(listed, members), Some):
        return None
    each = [Some(exp.column("item_label").isin(member), whole.side) for member in members]
    return All((Every(whole.test, whole.side), *each))
