"""Conditions that are legal SQL, or nearly, but can't mean what their writer meant."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlglot import exp

from minesql.errors import EngineError, StatementError, suggestion
from minesql.language.statement import Statement
from minesql.planner.binding import Query
from minesql.planner.expressions import LISTS, bare, is_nested, membership, name_of, number
from minesql.planner.logic import SIDES, AtMost, normal_form, top_level

# How DuckDB, PostgreSQL and Spark say that a function, an operator or a cast doesn't take what it was given.
_MISMATCH = re.compile(
    r"Binder Error: (No function matches|Cannot (compare|mix))|Conversion Error|Catalog Error: \w+ Function"
    r"|(function .*|operator) does not exist|invalid input syntax"
    r"|\[(DATATYPE_MISMATCH|CAST_INVALID_INPUT|UNRESOLVED_ROUTINE)"
)
_GENERATED_SQL = re.compile(r"\s*(Candidate functions:|LINE \d+:|SQLSTATE:)")
_MISSING_COLUMN = re.compile(
    r'column "(?P<name>[^"]+)" (not found|does not exist)|with name `(?P<spark>[^`]+)` cannot be resolved'
)
_ATTRIBUTE = re.compile(r"(?<!')\ba\d+\b")


class RejectedExpressionError(StatementError, EngineError):
    """Also an EngineError, since DuckDB's failure aborts an open transaction and that must be reported."""


def check_comparisons(query: Query) -> None:
    """Refuses a list where an item belongs, and a side that doesn't exist."""
    for test, left, right in _comparisons(query):
        if isinstance(test, exp.In) and isinstance(left, exp.Literal) and (name := _list_name(right)):
            raise StatementError(f"{name} is a list already. Drop the parentheses: {_search(left, right)}.")
        _check_list(test, left, right)
        is_side = left == exp.column("item_side") and isinstance(test, exp.EQ | exp.NEQ | exp.In)
        if is_side and right.is_string and right.name not in SIDES:
            raise StatementError(f"item_side is 'antecedent' or 'consequent', never {right.sql()}.")
    for tree in query.expressions:
        for label, listed in filter(None, map(membership, tree.dfs())):
            if isinstance(label, exp.Literal) and is_nested(listed):  # it would be right for plain rules
                name = name_of(listed)
                raise StatementError(
                    f"{name} is a list of elements, and each element is a list of items. Write {label.sql()} "
                    f"IN {name}[1] for its first element, or {label.sql()} IN flatten({name}) for any."
                )


def futile_conditions(query: Query, statement: Statement, max_consequent: int | None) -> Iterator[str]:
    """Notices on what no pattern can match. `max_consequent` is given for a search for rules."""
    for _, left, right in _comparisons(query):
        is_element = isinstance(left, exp.Bracket) and is_nested(left.this)
        if (is_element or (_list_name(left) and not statement.timing)) and isinstance(right, exp.Array):
            members = right.expressions
            if all(isinstance(member, exp.Literal) for member in members):
                ordered = sorted(members, key=lambda member: (member.is_string, member.to_py()))
                if ordered != members:
                    written = ", ".join(member.sql("duckdb") for member in ordered)
                    yield f"Item lists are sorted, so none equals {right.sql('duckdb')}. Write [{written}]."
    for condition in query.conditions if max_consequent else ():
        for form in top_level(normal_form(condition.tree)):
            if isinstance(form, AtMost) and _is_consequent_length(form.right):
                least = int(number(form.left) or 0) + form.strict
                if max_consequent and least > max_consequent:
                    yield (
                        f"No rule passes {condition.text}, since MAX CONSEQUENT is {max_consequent}. "
                        f"Write MAX CONSEQUENT {least} before HAVING."
                    )


@contextmanager
def reading_rows(pattern_names: Collection[str] = ()) -> Iterator[None]:
    """Explains a column that the source lacks, as the engine points at SQL that the user never wrote."""
    try:
        yield
    except EngineError as failure:
        text = str(failure)
        if keyword := re.search(r"(?s)syntax error.*LINE \d+: +(\w+) AS [ckp]\d", text):
            said = f'{keyword[1]} is a keyword of SQL. For a column of that name, write "{keyword[1]}".'
        elif not (missing := _MISSING_COLUMN.search(text)):
            raise
        elif (name := missing["name"] or missing["spark"]).lower() in pattern_names:
            said = (
                f"The source has no column {name}. The patterns' {name} can stand in HAVING, "
                "RETURNING and ORDER BY, outside any aggregate."
            )
        else:
            offered = re.findall(r'["`]([^"`]+)["`]', _GENERATED_SQL.split(text[missing.end() :])[0])
            near = suggestion(name, [column.rpartition(".")[2] for column in offered])
            said = f"The source has no column {name}.{near}"
        raise RejectedExpressionError(said) from failure


@contextmanager
def computing_expressions(query: Query) -> Iterator[None]:
    """Explains a type mistake by the user's columns, as the engine points at SQL that they never wrote."""
    try:
        yield
    except EngineError as failure:
        if not _MISMATCH.match(str(failure)):
            raise
        columns = {name: attribute.sql("duckdb") for name, attribute in query.attributes.items()}
        reason = _GENERATED_SQL.split(str(failure))[0]
        reason = _ATTRIBUTE.sub(lambda name: columns.get(name[0], name[0]), reason)
        blamed = {columns[name] for name in _ATTRIBUTE.findall(str(failure)) if name in columns}
        where = f" on {' or '.join(sorted(blamed))}" if blamed else ""
        raise RejectedExpressionError(
            f"An expression{where} in HAVING, RETURNING or ORDER BY can't be computed. {reason}"
        ) from failure.__cause__


def _comparisons(query: Query) -> Iterator[tuple[exp.Expr, exp.Expr, exp.Expr]]:
    """Each test for equality or likeness, with its operands both ways round."""
    for tree in query.expressions:
        for test in tree.find_all(exp.EQ, exp.NEQ, exp.In, exp.Like, exp.ILike):
            for other in test.expressions if isinstance(test, exp.In) else [test.expression]:
                yield test, bare(test.this), bare(other)
                yield test, bare(other), bare(test.this)


def _check_list(test: exp.Expr, listed: exp.Expr, value: exp.Expr) -> None:
    if not (name := _list_name(listed)):
        return
    if isinstance(test, exp.Like | exp.ILike):
        raise StatementError(
            f"{name} is a list. Test its items, as in BOOL_OR(item_label {test.key.upper()} {value.sql()})."
        )
    if isinstance(value, exp.Literal) and not value.name.startswith("["):  # text can spell a list
        raise StatementError(f"{name} is a list. To ask if it holds an item, write {_search(value, listed)}.")
    is_flat = isinstance(value, exp.Array) and any(isinstance(v, exp.Literal) for v in value.expressions)
    if is_flat and is_nested(listed):
        raise StatementError(
            f"{name} is a list of elements, and each element is a list of items. "
            f"For one element, write [{value.sql('duckdb')}]."
        )


def _search(value: exp.Expr, listed: exp.Expr) -> str:
    name = name_of(listed)
    return f"{value.sql()} IN {f'flatten({name})' if is_nested(listed) else name}"


def _list_name(expression: exp.Expr) -> str | None:
    return name if (name := name_of(expression)) in LISTS else None


def _is_consequent_length(expression: exp.Expr) -> bool:
    return isinstance(expression, exp.Length | exp.ArraySize) and name_of(expression.this) == "consequent"
