"""What a statement does with the columns of its files, as far as their names tell."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from minesql.language.fragment import Fragment
from minesql.language.item_forms import (
    Bins,
    Expression,
    Flags,
    ItemForm,
    MinApriori,
    Star,
    Under,
    inputs,
    parse_expression,
)
from minesql.language.statement import Kind, Mine, Statement

_PICKS_COLUMNS = frozenset(("COLUMNS", "NATURAL", "UNPIVOT", "UNION"))


@dataclass(frozen=True)
class Usage:
    """Names are in lower case. The default is plain SQL's, which may read any column."""

    named: frozenset[str] = frozenset()  # anywhere but after EXCLUDE
    exact: frozenset[str] = frozenset()  # items and keys
    has_star: bool = False
    outside_star: frozenset[str] = frozenset()
    reads_all: bool = True
    time: str | None = None  # the column that orders events, if it is used bare
    flags_each_row: bool = False  # so a row of empty cells may be a basket with nothing in it

    def names(self, column: str) -> bool:
        return column.lower() in self.named

    def mentions(self, column: str) -> bool:
        return self.names(column) or column.lower() in self.outside_star

    def orders_by(self, column: str) -> bool:
        return column.lower() == (self.time or "").lower()

    def reads(self, column: str) -> bool:
        return self.reads_all or self.names(column) or self.is_exact(column)

    def is_exact(self, column: str) -> bool:
        """Whether values that are written differently must stay different."""
        return column.lower() in self.exact or (self.has_star and column.lower() not in self.outside_star)


def usage_in(statement: Statement) -> Usage:
    target, timing = statement.target, statement.timing
    time = parse_expression(_fragment(timing.time)) if timing else None
    forms = list(statement.items)
    measured = [time] if time else []
    if target and (target.delta or statement.action == Mine(Kind.DEVIATIONS)):
        measured += inputs(target.form)
    elif target:
        forms.append(target.form)
    measured += [form.of for form in forms if isinstance(form, Bins)]
    measured += [form.amount for form in forms if isinstance(form, MinApriori)]
    given = [*statement.partition_by, *statement.group_by, *(one for form in forms for one in inputs(form))]
    given += [end for form in forms if isinstance(form, Under) for end in (form.child, form.parent)]
    stars = [star for form in forms for star in _stars(form)]
    excluded = Counter(name.lower() for star in stars for name in star.excluded)

    sources = _fragment("\n".join((*statement.with_clauses, statement.source)))
    whole = _fragment("\n".join((*statement.with_clauses, statement.text)))
    bare = {name for expression in given for name in _bare_columns(_fragment(expression.sql))}
    return Usage(
        flags_each_row=not statement.group_by and any(isinstance(form, Flags) for form in forms),
        named=frozenset(Counter(_names(whole)) - excluded),
        exact=frozenset(_with_former_names(bare, sources) - _all_names(measured)),
        has_star=bool(stars),
        outside_star=frozenset(_all_names(given + measured) | set(excluded)),
        reads_all=any(token.word in _PICKS_COLUMNS for token in whole.tokens),
        time=time.column if time else None,
    )


def _fragment(sql: str) -> Fragment:
    return Fragment.of(sql, "duckdb")


def _stars(form: ItemForm) -> list[Star]:
    return [part for part in (form.columns if isinstance(form, Flags) else [form]) if isinstance(part, Star)]


def _names(fragment: Fragment) -> list[str]:
    """Every word that could be a column, which a table's name before a dot and a function's are not."""
    return [
        token.value.lower()
        for index, token in enumerate(fragment.tokens)
        if token.is_name and fragment.word(index + 1) not in (".", "(")
    ]


def _all_names(expressions: list[Expression]) -> set[str]:
    return {name for expression in expressions for name in _names(_fragment(expression.sql))}


def _bare_columns(expression: Fragment) -> list[str]:
    """The columns of an expression that takes their values as they are: one column, or a list of them."""
    is_bare = all(token.is_name or token.word in ".,[]()" for token in expression.tokens)
    is_joined = any(
        left.is_name and (right.is_name or right.word in ("(", "["))
        for left, right in zip(expression.tokens, expression.tokens[1:], strict=False)
    )
    return _names(expression) if is_bare and not is_joined else []


def _with_former_names(names: set[str], sources: Fragment) -> set[str]:
    """Follows `code AS item` back from item to code."""
    tokens = sources.tokens
    names = set(names)
    for index in reversed(range(2, len(tokens) - 1)):
        starts_entry = sources.word(index - 2) in ("SELECT", "DISTINCT", ",", ".")
        if starts_entry and tokens[index].word == "AS" and tokens[index + 1].value.lower() in names:
            names.add(tokens[index - 1].value.lower())
    return names
