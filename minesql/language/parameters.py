"""Writes `$name` parameters into a statement as literals, so that they work in every clause."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real
from os import PathLike
from uuid import UUID

from sqlglot import exp

from minesql.errors import StatementError, suggestion
from minesql.language.fragment import Fragment, Token
from minesql.language.secrets import with_secrets_marked


def bind_parameters(script: Fragment, values: Mapping[str, object]) -> Fragment:
    """The script with its values, of which `shown` has only the names."""
    text, copied = "", 0
    spans: list[tuple[int, int, str]] = []  # where each value stands in `text`, and its name
    for index, (sign, name) in enumerate(zip(script.tokens, script.tokens[1:], strict=False)):
        if sign.word != "$" or sign.end != name.start or not name.word.isidentifier():
            continue
        if name.value not in values:
            hint = suggestion(name.value, map(str, values)) or " Pass one in params, or with --param."
            raise script[index:].error(f"The parameter ${name.value} has no value.{hint}")
        written = literal(values[name.value]).sql(script.dialect)
        # Bare, a negative number could follow a minus sign and start a comment.
        written = f"({written})" if written[0] == "-" else written
        text += script.script[copied : sign.start] + written
        spans.append((len(text) - len(written), len(text), f"${name.value}"))
        copied = name.end
    if spans:
        bound = Fragment.of(text + script.script[copied:], script.dialect)
        script = replace(bound, tokens=tuple(_named(token, spans) for token in bound.tokens))
    return with_secrets_marked(script)


def _named(token: Token, spans: list[tuple[int, int, str]]) -> Token:
    """The token, with the name of the parameter that it is part of."""
    before = bisect_right(spans, token.end - 1, key=lambda span: span[0])
    is_value = before and token.start < spans[before - 1][1]
    return token._replace(stand_in=spans[before - 1][2]) if is_value else token


def literal(value: object) -> exp.Expr:
    match value:
        case datetime() if value != value:  # pandas' NaT
            return exp.null()
        case None | bool() | bytes() | datetime() | date() | time():
            return exp.convert(value)
        case str() | PathLike():
            if "\0" in str(value):
                raise StatementError("A parameter holds a NUL character, which SQL text can't carry.")
            return exp.Literal.string(str(value))
        case Integral():
            return exp.Literal.number(int(value))
        case Real() | Decimal():
            if not math.isfinite(value):
                return exp.cast(exp.Literal.string(str(value)), "double")
            digits = str(value) if "/" not in str(value) else repr(float(value))
            return exp.Literal.number(digits)
        case timedelta():
            count = value // timedelta(microseconds=1)
            return exp.Interval(this=exp.Literal.string(count), unit=exp.var("MICROSECOND"))
        case UUID():
            return exp.cast(exp.Literal.string(value), "uuid")
        case list() | tuple():
            return exp.Array(expressions=[literal(member) for member in value])
        case set() | frozenset():  # sorted as item lists are
            return literal(
                sorted(value, key=lambda member: (isinstance(member, str), member is None, member))
            )
    unit = str(getattr(value, "dtype", ""))
    if unit.endswith("64[ns]") and hasattr(value, "astype"):  # NumPy would give such times as integers
        value = value.astype(unit.replace("[ns]", "[us]"))
    if hasattr(value, "tolist"):  # NumPy and pandas
        return literal(value.tolist())
    raise StatementError(
        f"A parameter can't be a {type(value).__name__}. Pass a number, text, date, time, interval or list."
    )
