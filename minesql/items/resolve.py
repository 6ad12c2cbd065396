"""Settles which forms give a statement's items: expands `*`, and checks that the forms go together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from minesql.engines.templates import quote_name, spell_name
from minesql.engines.workspace import Workspace
from minesql.errors import StatementError, suggestion
from minesql.items.source import SOURCE
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Expression, Flags, ItemForm, MinApriori, Rollup, Star, inputs
from minesql.language.statement import Kind, Statement


@dataclass(frozen=True)
class Forms:
    items: tuple[ItemForm, ...]  # none is or holds a Star
    target: ItemForm | None  # that of rules, which gives items too
    starred: frozenset[str]  # the attributes that a bare * brought in

    @property
    def every(self) -> tuple[ItemForm, ...]:
        return (*self.items, self.target) if self.target else self.items

    @property
    def plain(self) -> Expression | None:
        """The one expression whose values are the items, if they are nothing more."""
        form = self.items[0]
        if len(self.every) > 1 or self.starred:
            return None
        return form.item if isinstance(form, MinApriori) else form if isinstance(form, Expression) else None


def resolve_forms(statement: Statement, work: Workspace, kind: Kind | None) -> Forms:
    target = statement.target.form if statement.target else None
    if isinstance(target, Star) or (isinstance(target, Flags) and inputs(target) != list(target.columns)):
        raise StatementError("TARGET can't hold *. Name the column to predict.")
    written = [*statement.items, *([target] if target else [])]
    if any(isinstance(form, MinApriori) for form in written) and (len(written) > 1 or kind != Kind.ITEMSETS):
        raise StatementError("MIN_APRIORI goes with ITEMSETS only, and with no other items.")

    def expand(star: Star) -> list[Expression]:
        return _columns(star, statement, work, _named(statement, written, work.dialect))

    items: list[ItemForm] = []
    starred: list[Expression] = []
    for form in statement.items:
        if isinstance(form, Star):
            starred += expand(form)
        elif isinstance(form, Flags):
            flags = [expand(column) if isinstance(column, Star) else [column] for column in form.columns]
            items.append(Flags(tuple(column for some in flags for column in some)))
        elif not _is_same(form, target):
            items.append(form)
    items += starred
    if not any(map(inputs, items)):
        raise StatementError("No column is left to give items: * and OF leave out the keys and the TARGET.")
    names = frozenset(column.name for column in starred)
    forms = Forms(tuple(items), None if kind == Kind.DEVIATIONS else target, names)
    _check_names(forms)
    return forms


def _is_same(form: ItemForm, target: ItemForm | None) -> bool:
    if isinstance(form, Expression) and isinstance(target, Expression) and form.column:
        return form.sql.lower() == target.sql.lower()
    return form == target


def _named(statement: Statement, forms: list[ItemForm], dialect: str) -> set[str]:
    """The columns, in lower case, that have a role: in an item form, a key, the time or the target."""
    expressions = [*statement.partition_by, *statement.group_by]
    expressions += [expression for form in forms for expression in inputs(form)]
    expressions += [Expression(statement.timing.time)] if statement.timing else []
    expressions += filter(None, (statement.value, statement.compare))
    return {name.lower() for expression in expressions for name in column_names(expression, dialect)}


def column_names(expression: Expression, dialect: str) -> Iterator[str]:
    fragment = Fragment.of(expression.sql, dialect)
    if len(fragment) == 1:
        yield fragment.tokens[0].value
    else:
        columns = fragment.parse(dialect).find_all(exp.Column)
        yield from (column.name for column in columns if not column.find_ancestor(exp.Query))


def _columns(star: Star, statement: Statement, work: Workspace, named: set[str]) -> list[Expression]:
    prefix = f"{star.table}." if star.table else ""
    query = work.render(SOURCE.star(prefix=prefix, source=statement.source))
    names = [column.name for column in work.describe(statement.in_scope(query))]
    counts = Counter(name.lower() for name in names)
    for name in star.excluded:
        if name.lower() not in counts:
            raise StatementError(f"* has no column {name} to exclude.{suggestion(name, names)}")
    left_out = named | {name.lower() for name in star.excluded}
    kept = [name for name in names if name.lower() not in left_out]
    for name in kept:
        if counts[name.lower()] > 1:
            column = spell_name(name, work.dialect)
            raise StatementError(
                f"* finds two columns called {name}. Write * EXCLUDE ({column}), or join with USING."
            )
    return [Expression(prefix + quote_name(name, work.dialect), column=name) for name in kept]


def _check_names(forms: Forms) -> None:
    """Labels begin with the attribute's name, so two attributes can't share one."""
    names = [
        (isinstance(form, Flags), expression.name)
        for form in forms.every
        if not isinstance(form, Rollup | MinApriori)
        for expression in inputs(form)
    ]
    for (_, name), count in Counter(names).items():
        if count > 1:
            raise StatementError(f"Two attributes are called {name}. Remove one, or rename it with AS.")
