"""What minesql needs from a database."""

from __future__ import annotations

import itertools
import threading
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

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


class _Session:
    """What all the engines that wrap one connection share, since threads may each wrap it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.is_busy = False  # in a call of the driver, which a finalizer may be interrupting


_SESSIONS: WeakValueDictionary[Hashable, _Session] = WeakValueDictionary()
_SESSIONS_LOCK = threading.Lock()


class Engine(ABC):
    """Runs SQL. Every failure of the database is raised as an `EngineError`."""

    dialect: str  # the name of its `Dialect`
    batch_scale = 1  # how many times one machine's work a step may hold, before it is split into batches

    def __init__(self, session: Hashable) -> None:
        """`session` identifies the connection."""
        with _SESSIONS_LOCK:
            self._session = _SESSIONS.setdefault(session, _Session())
        self._lock = self._session.lock
        self._undropped: list[str] = []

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
    def _drop_pending(self) -> None:
        """Drops the tables in `_undropped`, if they exist, and leaves there those that it can't drop yet."""

    @abstractmethod
    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        """The rows of a temp table in order, as at least one batch."""

    def drop(self, *names: str) -> None:
        """Drops temp tables that `materialize` made, now or soon. A finalizer may call it at any moment."""
        self._undropped += names
        if self._lock.acquire(blocking=False):
            try:
                if not self._session.is_busy:
                    self._drop_pending()
            finally:
                self._lock.release()

    def close(self) -> None:
        """Lets go of the database, and closes it only if minesql opened it."""
        with self._lock:
            self.drop()

    @contextmanager
    def _busy(self) -> Iterator[None]:
        """Surrounds each call of the driver."""
        with self._lock:
            was_busy = self._session.is_busy
            try:
                self._session.is_busy = True
                yield
            finally:
                self._session.is_busy = was_busy

    def fetch(self, query: str) -> list[Row]:
        """The rows of one of minesql's own queries, which opens no transaction."""
        return self.run(query).rows

    def fetch_table(self, table: str) -> list[Row]:
        return self.fetch(f"SELECT * FROM {table}")

    def expose(self, sql: str) -> None:  # noqa: B027
        """Sees to it that the results which `sql` names are tables in the database, for any SQL to read."""

    def spark_frame(self, table: str) -> Any:
        raise Error("Only a result that was mined on Spark is a Spark DataFrame. Use df() or arrow().")

    def arrow(self, table: str) -> pyarrow.Table:
        import pyarrow

        return pyarrow.Table.from_batches(list(self.batches(table, 1_000_000)))

    def statement(self) -> AbstractContextManager[None]:
        """Surrounds all the steps of one of the user's statements."""
        return nullcontext()

    def mining(self) -> AbstractContextManager[list[str]]:
        """Surrounds steps that change none of the user's tables.

        Of the temp tables made meanwhile, only those named in the list are sure to outlast it.
        """
        return nullcontext([])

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

    def steady_rows(self, table: str) -> int | None:
        return None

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

    def files(self) -> list[str]:
        """The paths of the open databases on this machine."""
        return []

    def definitions(self) -> list[Row]:
        """The name and SQL of each view or macro, where those can read this machine's files."""
        return []

    def register(self, name: str, frame: object) -> None:
        raise Error(f"Data frames can't be registered on {self.dialect}. Load the rows into a table first.")
