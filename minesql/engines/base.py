"""What minesql needs from a database."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from minesql.engines.templates import quote_text
from minesql.errors import EngineError, Error

if TYPE_CHECKING:
    import pyarrow

Row = tuple[Any, ...]


class Family(Enum):
    """The distinctions between types that mining depends on."""

    BOOLEAN = auto()
    INTEGER = auto()  # fits a BIGINT
    DECIMAL = auto()
    FLOAT = auto()
    TEXT = auto()
    ENUM = auto()
    DATE = auto()
    TIME = auto()
    TIMESTAMP = auto()
    TIMESTAMP_TZ = auto()
    LIST = auto()
    OTHER = auto()
    UNKNOWN = auto()  # when compiling without a database

    @property
    def is_temporal(self) -> bool:
        return self in (Family.DATE, Family.TIME, Family.TIMESTAMP, Family.TIMESTAMP_TZ)

    @property
    def is_number(self) -> bool:
        return self in (Family.INTEGER, Family.DECIMAL, Family.FLOAT)


class Type(NamedTuple):
    sql: str
    family: Family
    element: Type | None = None  # of a list


class Column(NamedTuple):
    name: str
    type: Type


class Rows(NamedTuple):
    """The few rows that a command returns."""

    columns: list[str]
    rows: list[Row]


def distinct_names(names: list[str]) -> list[str]:
    """Column names that a table can have: a repeated one is numbered, as in n, n_1."""
    found: dict[str, str] = {}
    for name in names:
        tried = (f"{name}_{number}" if number else name for number in itertools.count())
        chosen = next(each for each in tried if each.lower() not in found)
        found[chosen.lower()] = chosen
    return list(found.values())


class Engine(ABC):
    """Runs SQL. Every failure of the database is raised as an `EngineError`."""

    dialect: str  # sqlglot's name for it, and that of its macros in queries/engines/
    batch_scale = 1  # how many times one machine's work a step may hold, before it is split into batches

    @abstractmethod
    def run(self, sql: str) -> Rows:
        """Runs any statement and returns all its rows."""

    @abstractmethod
    def describe(self, query: str) -> list[Column]:
        """The columns that a query would give, without running it."""

    @abstractmethod
    def materialize(self, name: str, query: str, *, numbered: bool = False) -> int:
        """Stores a query's rows, in their order, as a temp table and returns how many there are.

        A numbered table also has `rowid`, a unique BIGINT of at least 0, which `*` may or may not include.
        """

    @abstractmethod
    def drop(self, *names: str) -> None:
        """Drops temp tables that `materialize` made, if they exist. A finalizer may call it at any moment."""

    @abstractmethod
    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        """The rows of a temp table in order, as at least one batch."""

    @abstractmethod
    def close(self) -> None:
        """Lets go of the database, and closes it only if minesql opened it."""

    def fetch(self, query: str) -> list[Row]:
        """The rows of one of minesql's own queries, which opens no transaction."""
        return self.run(query).rows

    def fetch_table(self, table: str) -> list[Row]:
        return self.fetch(f"SELECT * FROM {table}")

    def spark_frame(self, table: str) -> Any:
        raise Error("Only a result that was mined on Spark is a Spark DataFrame. Use df() or arrow().")

    def arrow(self, table: str) -> pyarrow.Table:
        import pyarrow

        return pyarrow.Table.from_batches(list(self.batches(table, 1_000_000)))

    def statement(self) -> AbstractContextManager[None]:
        """Surrounds all the steps of one of the user's statements."""
        return nullcontext()

    def tuned(self) -> AbstractContextManager[None]:
        """Surrounds the steps that run minesql's own SQL only, and so may change settings for a while."""
        return nullcontext()

    def in_order(self) -> AbstractContextManager[None]:
        """Surrounds steps that read a temp table and must keep its order."""
        return nullcontext()

    def atomic(self) -> AbstractContextManager[None]:
        """Surrounds changes to the user's tables that must all happen, or none."""
        return nullcontext()

    # From here on, a `table` is one of the user's, named in SQL: it may be qualified and quoted.

    def table_comment(self, table: str) -> str | None:
        """The comment of the table that FROM would read, or None if it has none or is no table."""
        raise Error(f"Saved patterns can't be read on {self.dialect}.")

    def set_table_comment(self, table: str, comment: str) -> None:
        self.run(f"COMMENT ON TABLE {table} IS {quote_text(comment, self.dialect)}")

    def created_name(self, table: str, *, temporary: bool) -> str:
        """A name for what CREATE TABLE `table` makes, which no other table of that name can hide."""
        return table

    def has_table(self, table: str) -> bool:
        """Must leave an open transaction usable."""
        try:
            self.describe(f"SELECT * FROM {table}")
        except EngineError:
            return False
        return True

    def create_table(self, table: str, query: str, *, replace: bool) -> None:
        self.run(f"CREATE {'OR REPLACE ' if replace else ''}TABLE {table} AS {query}")

    def register(self, name: str, frame: object) -> None:
        raise Error(f"Data frames can't be registered on {self.dialect}. Load the rows into a table first.")
