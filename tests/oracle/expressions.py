"""SQL expressions over a pattern, each with its meaning in Python. None is NULL, as in SQL's logic."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, repr=False)
class Expression:
    sql: str
    value: Callable  # of a pattern or, inside an aggregate, of one of its members

    def __repr__(self):
        return self.sql


OPERATORS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
    "-": operator.sub,
}
FLIPPED = {">=": "<=", "<=": ">=", ">": "<", "<": ">", "=": "=", "<>": "<>"}

# Each takes the values that aren't NULL.
AGGREGATES = {
    "SUM": sum,
    "MIN": min,
    "MAX": max,
    "AVG": lambda values: Fraction(sum(values), len(values)),
    "BOOL_OR": any,
    "BOOL_AND": all,
    "COUNT": len,
}


def column(name):
    return Expression(name, lambda row: row[name])


def literal(value):
    """Text, an integer, or a float that stands for the decimal it prints as."""
    if isinstance(value, str):
        return Expression("'" + value.replace("'", "''") + "'", lambda _: value)
    return Expression(str(value), lambda _: Fraction(str(value)))


def _strict(sql, function, *arguments):
    def value(row):
        values = [argument.value(row) for argument in arguments]
        return None if None in values else function(*values)

    return Expression(sql, value)


def binary(left, symbol, right):
    return _strict(f"{left} {symbol} {right}", OPERATORS[symbol], left, right)


def compare(name, symbol, constant):
    return binary(column(name), symbol, literal(constant))


def between(subject, low, high):
    return _strict(f"{subject} BETWEEN {low} AND {high}", lambda x, a, b: a <= x <= b, subject, low, high)


def one_of(subject, choices):
    sql = f"{subject} IN ({', '.join(choice.sql for choice in choices)})"
    return _strict(sql, lambda x, *values: x in values, subject, *choices)


def holds(item, item_list):
    return _strict(f"{literal(item)} IN {item_list}", lambda items: item in items, item_list)


def length(item_list):
    return _strict(f"len({item_list})", len, item_list)


def element(position):
    """Counted from 1, or from the end when negative. Past either end it is NULL."""

    def value(row):
        elements = row["elements"]
        return elements[position - (position > 0)] if abs(position) <= len(elements) else None

    return Expression(f"elements[{position}]", value)


def is_null(subject):
    return Expression(f"{subject} IS NULL", lambda row: subject.value(row) is None)


def negation(condition):
    return _strict(f"NOT ({condition})", operator.not_, condition)


def connective(left, word, right):
    decisive = {"AND": False, "OR": True}[word]

    def value(row):
        values = [left.value(row), right.value(row)]
        return decisive if decisive in values else None if None in values else not decisive

    return Expression(f"({left} {word} {right})", value)


def case(condition, then, otherwise):
    sql = f"CASE WHEN {condition} THEN {then} ELSE {otherwise} END"
    return Expression(sql, lambda row: (then if condition.value(row) else otherwise).value(row))


def aggregate(name, argument, side=None, distinct=False):
    def value(row):
        values = [argument.value(member) for member in row["members"] if side in (None, member["item_side"])]
        values = [each for each in (set(values) if distinct else values) if each is not None]
        return AGGREGATES[name](values) if values or name == "COUNT" else None

    only_side = f" FILTER (WHERE item_side = '{side}')" if side else ""
    return Expression(f"{name}({'DISTINCT ' * distinct}{argument}){only_side}", value)


def explained_by_ancestor(tolerance):
    def value(row):
        error = row["ancestor_error"]
        return error is not None and error <= Fraction(str(tolerance))

    return Expression(f"explained_by_ancestor({tolerance})", value)
