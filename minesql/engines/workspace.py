"""The one place where a statement's steps run: each has a name, is timed, and leaves nothing behind."""

from __future__ import annotations

import math
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from minesql.engines.base import Column, Engine, Row
from minesql.engines.registry import dialect_named
from minesql.engines.templates import Macros, Sql, SqlFile

TABLES = SqlFile("tables")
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
    depends_on: str | None = None  # of a planned step: the earlier one whose rows may change it, or skip it


class Table:
    """A temp table. Macros write it as its name."""

    def __init__(self, name: str, rows: int | None) -> None:
        self.name = name
        self._rows = rows

    def __str__(self) -> str:
        return self.name

    @property
    def rows(self) -> int | None:
        """Unknown if the table is only planned."""
        return self._rows

    @property
    def is_empty(self) -> bool:
        return self.rows == 0


class Unstored(Table):
    """A query whose rows can't change, so that it stands in for a table of them."""

    def __init__(self, query: Sql, rows: int | None) -> None:
        super().__init__(query.name, rows)
        self._query = query

    def __str__(self) -> str:
        return str(self._query)


Relation = Table | Sql | str  # whatever can follow FROM and take an alias


class Workspace:
    """The temp tables, steps and notices of one statement. Leaving it drops the tables that weren't kept.

    A `Forecast` stands in for it under EXPLAIN, and a `Script` in compile. Those run no step, so each
    question to the database says what it is: a `check`, `advice` or an `estimate`, or a `need`.
    """

    def __init__(
        self, engine: Engine, on_step: Callable[[str], None] | None = None, dialect: str | None = None
    ) -> None:
        self.engine = engine
        self.dialect = dialect or engine.dialect
        self.abilities = dialect_named(self.dialect)
        self.steps: list[Step] = []
        self.notices: list[str] = []
        self.stage = ""  # said after each step's name, such as "size 3"
        self.sql: Any = self.macros("expressions")
        self._on_step = on_step
        self._token = uuid.uuid4().hex[:6]
        self._tables: dict[str, Table] = {}

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *failure: object) -> None:
        self.engine.drop(*self._tables)
        self._tables.clear()

    @property
    def survey(self) -> Workspace:
        """Where to run the few quick steps that choose a strategy. EXPLAIN runs those too."""
        return self

    def table(self, query: Sql, *, numbered: bool = False) -> Table:
        """Runs a step into a temp table. A `numbered` one has a `rowid` for each row."""
        return self.store(query.name, self.render(query), numbered=numbered)

    def store(self, step: str, query: str, *, numbered: bool = False) -> Table:
        """Runs SQL that no macro wrote into a temp table."""
        name = self._table_name(step)
        self._tables[name] = Table(name, None)  # before it exists, in case of Ctrl-C
        title, started = self._begin(step), time.perf_counter()
        rows = self.engine.materialize(name, query, numbered=numbered)
        self.steps.append(Step(title, query, rows, time.perf_counter() - started, name))
        self._tables[name] = Table(name, rows)
        return self._tables[name]

    def copy(self, step: str, query: str) -> Table:
        """Stores a query that reads the user's tables."""
        return self.store(step, self.render(TABLES.copied(query=query, columns=lambda: self.describe(query))))

    def steady_rows(self, table: str) -> int | None:
        """The rows of a large table of the user's, if nothing can change it while the statement runs."""
        return self.engine.steady_rows(table)

    def check(self, faults: Sql, *, fault: str) -> list[Row]:
        """The rows that show the data to be unfit. A compiled script fails on any, and says `fault`."""
        return self._fetch(faults)

    def advice(self, query: Sql) -> list[Row]:
        """Rows that give a notice, or choose among ways to the same result. None come if nothing runs."""
        return self._fetch(query)

    def estimate(self, query: Sql, *, default: object) -> Any:
        """Advice that is one value."""
        rows = self.advice(query)
        return rows[0][0] if rows else default

    def need(self, query: Sql) -> list[Row]:
        """Rows without which the plan can't go on. EXPLAIN stops here, and compile refuses."""
        self.require_data(f"This can't be compiled: its plan depends on the data, at the step {query.name}.")
        return self._fetch(query)

    def require_data(self, refusal: str) -> None:
        """Says that what follows can't be planned without running it. compile gives the `refusal`."""

    def depth(self, max_size: int | None) -> float:
        """The greatest size of pattern to take steps for."""
        return math.inf if max_size is None else max_size

    def render(self, query: Sql) -> str:
        return query.text(self.dialect)

    def macros(self, file: str, /, **bound: object) -> Any:
        return Macros(self.dialect, file, **bound)

    def columns(self, relation: Relation) -> list[Column]:
        return self.describe(self.render(TABLES.stacked(relations=[relation])))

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
        return self.abilities.translate(expression)

    def _fetch(self, query: Sql) -> list[Row]:
        text = self.render(query)
        title, started = self._begin(query.name), time.perf_counter()
        rows = self.engine.fetch(text)
        self.steps.append(Step(title, text, len(rows), time.perf_counter() - started))
        return rows

    def _table_name(self, step: str) -> str:
        return f"{TABLE_PREFIX}{self._token}_{len(self.steps)}_{step.replace('/', '.').rpartition('.')[2]}"

    def _begin(self, step: str) -> str:
        title = f"{step} ({self.stage})" if self.stage else step
        if self._on_step:
            self._on_step(title)
        return title
