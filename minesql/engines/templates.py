"""The SQL files in queries/, as modules of functions.

Each step is a macro. `SqlFile("search/tree").candidates(nodes=...)` calls one, and gives `Sql` that any
dialect can render. A macro in queries/engines/<dialect>/<file> takes the place of its namesake in
queries/<file>.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined, TemplateNotFound
from sqlglot import exp, tokenize

_RENDERING: ContextVar[str] = ContextVar("dialect")


@dataclass(frozen=True, eq=False)
class Sql:
    """A call of a macro. Given to another macro, it is written in brackets, as a subquery."""

    file: str
    macro: str
    arguments: Mapping[str, object] = field(repr=False)
    rows = None  # which only a stored table knows

    @property
    def name(self) -> str:
        return f"{self.file}.{self.macro}"

    def text(self, dialect: str) -> str:
        return str(getattr(Macros(dialect, self.file), self.macro)(**self.arguments)).strip()

    def __str__(self) -> str:
        return f"(\n{self.text(_RENDERING.get())}\n)"


class SqlFile:
    """queries/`path`.sql. Arguments are written as they are: macros quote users' text with name or text."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __getattr__(self, macro: str) -> Callable[..., Sql]:
        def call(**arguments: object) -> Sql:
            # It is rendered later, by when the caller may have added to a list.
            frozen = {
                name: value.copy() if isinstance(value, list) else value for name, value in arguments.items()
            }
            return Sql(self._path, macro, frozen)

        return call


class Macros:
    """A file of fragments, which give text at once. `bound` arguments go to all the macros that take them."""

    def __init__(self, dialect: str, file: str, /, **bound: object) -> None:
        self._dialect = dialect
        self._exports = _exports(dialect, file)
        self._bound = bound

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._exports:
            raise AttributeError(name)
        found = self._exports[name]
        if callable(found):
            bound = {key: value for key, value in self._bound.items() if key in found.arguments}
            found = partial(self._call, found, **bound)
        setattr(self, name, found)
        return found

    def _call(self, macro: Callable[..., str], /, *values: object, **named: object) -> str:
        outer = _RENDERING.set(self._dialect)
        try:
            return macro(*values, **named)
        finally:
            _RENDERING.reset(outer)


def quote_name(name: str, dialect: str) -> str:
    return exp.to_identifier(name, quoted=True).sql(dialect)


def spell_name(name: str, dialect: str) -> str:
    """A name as a person would type it: in quotes only if it needs them."""
    is_plain = exp.to_identifier(name).sql("duckdb") == name.lower()  # which quotes reserved words too
    return name if is_plain else quote_name(name, dialect)


def name_parts(table: str, dialect: str) -> list[str]:
    """The parts of a table's name as SQL writes it, without their quotes."""
    return [token.text for token in tokenize(table, dialect)[::2]]


def quote_text(text: str, dialect: str) -> str:
    return exp.Literal.string(text).sql(dialect)


@cache
def environment(dialect: str) -> Environment:
    jinja = Environment(
        loader=PackageLoader("minesql_queries", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # Compiling the files takes longer than a small statement. Without a temporary folder, it is done anew.
    with suppress(OSError, RuntimeError):
        jinja.bytecode_cache = FileSystemBytecodeCache(pattern=f"minesql-{dialect}-%s.cache")
    jinja.filters["name"] = partial(quote_name, dialect=dialect)
    jinja.filters["text"] = partial(quote_text, dialect=dialect)
    jinja.globals["sql"] = _Expressions(dialect)
    return jinja


class _Expressions:
    """`sql` in a macro. It looks names up late, as queries/expressions.sql uses it too."""

    def __init__(self, dialect: str) -> None:
        self._dialect = dialect

    def __getattr__(self, name: str) -> Any:
        try:
            return _exports(self._dialect, "expressions")[name]
        except KeyError:
            raise AttributeError(name) from None


@cache
def _exports(dialect: str, file: str) -> dict[str, Any]:
    exports = dict(vars(environment(dialect).get_template(f"{file}.sql").module))
    with suppress(TemplateNotFound):
        exports |= vars(environment(dialect).get_template(f"engines/{dialect}/{file}.sql").module)
    return exports
