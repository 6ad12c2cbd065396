"""The one place where a statement's steps run: each has a name, is timed, and leaves nothing behind."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from minesql.engines import templates, translation
from minesql.engines.base import Column, Engine, Row

TABLE_PREFIX = "minesql_"
_WORTH_DROPPING = 100_000


@dataclass(frozen=True)
class Step:
    """One SQL statement that ran. A step that was only planned has no rows and no time."""

    name: str
    sql: str
    rows: int | None = None
    seconds: float | None = None
    table: str | None = None  # the temp table that it filled


@dataclass(frozen=True)
class Table:
    """A temp table. Templates write it as its name."""

    name: str
    rows: int | None  # unknown in a dry run

    def __str__(self) -> str:
        return self.name

    @property
    def is_empty(self) -> bool:
        return self.rows == 0


Relation = Table | str  # whatever can follow FROM and take an alias


class Workspace:
    """The temp tables, steps and notices of one statement. Leaving it drops the tables that weren't kept."""

    def __init__(
        self, engine: Engine, on_step: Callable[[str], None] | None = None, dialect: str | None = None
    ) -> None:
        self.engine = engine
        self.dialect = dialect or engine.dialect
        self.steps: list[Step] = []
        self.notices: list[str] = []
        self.stage = ""  # said after each step's name, such as "size 3"
        self.sql = templates.macros(self.dialect, f"engines/{self.dialect}")
        self.dry = False  # plan steps without running them; code that fetches must do without
        self._on_step = on_step
        self._token = uuid.uuid4().hex[:6]
        self._tables: dict[str, Table] = {}

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *failure: object) -> None:
        self.engine.drop(*self._tables)
        self._tables.clear()

    def render(self, template: str, /, **values: object) -> str:
        return templates.render(self.dialect, template, **values)

    def macros(self, template: str, /, **values: object) -> Any:
        return templates.macros(self.dialect, template, **values)

    def subquery(self, template: str, /, **values: object) -> str:
        """A template as a relation that is computed wherever it is used."""
        return f"(\n{self.render(template, **values)}\n)"

    def table(self, template: str, /, **values: object) -> Table:
        """Runs a template into a temp table."""
        return self.store(template, self.render(template, **values))

    def numbered_table(self, template: str, /, **values: object) -> Table:
        """The same, with a `rowid` for each row."""
        return self.store(template, self.render(template, **values), numbered=True)

    def store(self, step: str, query: str, *, numbered: bool = False) -> Table:
        name = f"{TABLE_PREFIX}{self._token}_{len(self.steps)}_{step.rpartition('/')[2]}"
        if self.dry:
            self.steps.append(Step(self._begin(step), query, table=name))
            return Table(name, None)
        self._tables[name] = Table(name, None)  # before it exists, in case of Ctrl-C
        title, started = self._begin(step), time.perf_counter()
        rows = self.engine.materialize(name, query, numbered=numbered)
        self.steps.append(Step(title, query, rows, time.perf_counter() - started, name))
        return Table(name, rows)

    def copy(self, step: str, query: str) -> Table:
        """Stores a query that reads the user's tables."""
        if self.dialect == "postgres":
            query = self.render("engines/postgres_copy", query=query, columns=self.describe(query))
        return self.store(step, query)

    def fetch(self, template: str, /, **values: object) -> list[Row]:
        """The rows of a template that gives a few counts or statistics. A dry run gives none."""
        if self.dry:
            return []
        query = self.render(template, **values)
        title, started = self._begin(template), time.perf_counter()
        rows = self.engine.fetch(query)
        self.steps.append(Step(title, query, len(rows), time.perf_counter() - started))
        return rows

    def columns(self, relation: Relation) -> list[Column]:
        return self.describe(f"SELECT * FROM {relation} AS described")

    def describe(self, query: str) -> list[Column]:
        return self.engine.describe(query)

    def column_names(self, query: str) -> set[str]:
        return {column.name.lower() for column in self.describe(query)}

    def tables(self) -> set[Table]:
        return set(self._tables.values())

    def drop(self, *relations: Relation | None) -> None:
        """Frees tables before the statement ends."""
        tables = [table for table in relations if isinstance(table, Table)]
        self.engine.drop(*(table.name for table in tables if self._tables.pop(table.name, None)))

    def release(self, *tables: Table | None) -> None:
        """Drops the large ones among them. Small tables aren't worth a statement of their own."""
        self.drop(*(table for table in tables if table and (table.rows or 0) > _WORTH_DROPPING))

    def keep(self, table: Table) -> Table:
        """Hands a table to the caller, who must drop it."""
        del self._tables[table.name]
        return table

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def translate(self, expression: exp.Expr | str) -> str:
        """An expression over patterns, which is in DuckDB's dialect, in the engine's."""
        if isinstance(expression, str):
            if self.dialect == "duckdb":
                return expression
            expression = exp.maybe_parse(expression, dialect="duckdb")
        if self.dialect == "duckdb":
            return expression.sql(self.dialect, comments=False)
        return translation.translate(expression, self.dialect)

    def _begin(self, step: str) -> str:
        title = f"{step} ({self.stage})" if self.stage else step
        if self._on_step:
            self._on_step(title)
        return title
