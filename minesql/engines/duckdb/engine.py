"""DuckDB, on a connection of its own or the caller's."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

import duckdb

from minesql.engines.base import Column, Engine, Row, Rows
from minesql.engines.duckdb.types import read_type
from minesql.engines.duckdb.worker import Worker
from minesql.engines.templates import name_parts, quote_name, render
from minesql.errors import EngineError

if TYPE_CHECKING:
    import pyarrow

T = TypeVar("T")

_ORDER_SETTINGS: dict[str, object] = {"preserve_insertion_order": True}
_NEEDED_SETTINGS: dict[str, object] = {"integer_division": False}
_FASTER_SETTINGS: dict[str, object] = {
    "perfect_ht_threshold": 21,  # groups on up to 21 bits of integer keys then need no hashing
    "preserve_insertion_order": False,  # or one thread would store all the branches of a UNION ALL
}
_ABORTED = (
    "\n\nYOUR OPEN TRANSACTION IS ABORTED. DuckDB has discarded the changes made since BEGIN, and COMMIT "
    "would not save them. Run ROLLBACK, then make them again."
)

# One for each connection, since threads may each wrap the same one.
_LOCKS: WeakKeyDictionary[duckdb.DuckDBPyConnection, threading.RLock] = WeakKeyDictionary()


class DuckDBEngine(Engine):
    dialect = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool) -> None:
        self.connection = connection
        self._owned = owned
        self._worker = Worker(connection.interrupt)
        self._lock = _LOCKS.setdefault(connection, threading.RLock())
        self._is_running = False
        self._undropped: list[str] = []

    @classmethod
    def open(cls, path: str, *, read_only: bool) -> DuckDBEngine:
        try:
            connection = duckdb.connect(path, read_only=read_only)
        except duckdb.Error as failure:
            raise EngineError(f"Can't open {path}: {failure}") from None
        connection.execute("SET enable_progress_bar = false")
        return cls(connection, owned=True)

    def run(self, sql: str) -> Rows:
        def fetch() -> Rows:
            cursor = self.connection.execute(sql)
            return Rows([column[0] for column in cursor.description or ()], cursor.fetchall())

        return self._call(fetch)

    def describe(self, query: str) -> list[Column]:
        relation = self._call(self.connection.sql, query)
        return [
            Column(name, read_type(of)) for name, of in zip(relation.columns, relation.types, strict=True)
        ]

    def materialize(self, name: str, query: str, *, numbered: bool = False) -> int:
        return int(self.run(f"CREATE TEMP TABLE {name} AS\n{query}").rows[0][0])

    def drop(self, *names: str) -> None:
        self._undropped += names
        if self._undropped and self._lock.acquire(blocking=False):
            try:
                if not self._is_running:
                    self._drop_pending()
            finally:
                self._lock.release()

    def fetch_table(self, table: str) -> list[Row]:
        with self.in_order():
            return super().fetch_table(table)

    def arrow(self, table: str) -> pyarrow.Table:
        return self._arrow(f"FROM {table}")

    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        import pyarrow

        # A query for each batch, since any other statement would silently end a streamed one.
        [(first, last)] = self.run(f"SELECT min(rowid), max(rowid) FROM {table}").rows
        for start in range(first or 0, (last or 0) + 1, rows):
            chunk = self._arrow(f"FROM {table} WHERE rowid >= {start} AND rowid < {start + rows}")
            yield from chunk.to_batches() or [pyarrow.RecordBatch.from_pylist([], schema=chunk.schema)]

    def register(self, name: str, frame: object) -> None:
        self._call(self.connection.register, name, frame)

    def close(self) -> None:
        with self._lock:
            self.drop()
            self._worker.stop()
            if self._owned:
                self.connection.close()

    @contextmanager
    def statement(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (EngineError, KeyboardInterrupt) as failure:
                if not self._transaction_is_aborted():
                    raise
                if isinstance(failure, KeyboardInterrupt):
                    failure.add_note(_ABORTED.strip())
                    raise
                raise EngineError(f"{failure}{_ABORTED}") from failure.__cause__
            finally:
                self.drop()

    @contextmanager
    def tuned(self) -> Iterator[None]:
        # Nothing can be set back once a transaction is aborted, so inside one only what is needed changes.
        [(is_locked,)] = self.run("SELECT current_setting('lock_configuration')").rows
        with self._settings(
            _NEEDED_SETTINGS | ({} if is_locked or self.in_transaction() else _FASTER_SETTINGS)
        ):
            yield

    def in_order(self) -> AbstractContextManager[None]:
        return self._settings(_ORDER_SETTINGS)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        if self.in_transaction():
            yield
            return
        try:
            self.run("BEGIN")
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(EngineError):  # a failed COMMIT has rolled back already
                self.run("ROLLBACK")
            raise

    def table_comment(self, table: str) -> str | None:
        rows = self.run(
            render(self.dialect, "saved/duckdb_comment", parts=name_parts(table, self.dialect))
        ).rows
        return rows[0][0] if rows else None

    def created_name(self, table: str, *, temporary: bool) -> str:
        *qualifiers, name = name_parts(table, self.dialect)
        [(database, schema)] = self.run("SELECT current_database(), current_schema()").rows
        if temporary:
            qualifiers = ["temp", "main"]
        elif [part.lower() for part in qualifiers] in ([], ["main"]):  # temp tables are in a `main` too
            qualifiers = [database, *(qualifiers or [schema])]
        return ".".join(quote_name(part, self.dialect) for part in (*qualifiers, name))

    def in_transaction(self) -> bool:
        return self.run("SELECT txid_current()").rows == self.run("SELECT txid_current()").rows

    @contextmanager
    def _settings(self, wanted: dict[str, object]) -> Iterator[None]:
        with self._lock:
            [current] = self.run("SELECT " + ", ".join(f"current_setting('{name}')" for name in wanted)).rows
            changed = {name: was for name, was in zip(wanted, current, strict=True) if was != wanted[name]}
            try:
                for name in changed:
                    self.run(f"SET SESSION {name} = {wanted[name]}")
                yield
            finally:
                if changed:
                    self._tidy(lambda: self._restore(changed))

    def _restore(self, settings: dict[str, object]) -> None:
        """A session's own value would hide the database's from then on, so it is set only if needed."""
        for name, was in settings.items():
            shown = self.connection.execute(
                f"RESET SESSION {name}; SELECT current_setting('{name}')"
            ).fetchall()
            if shown != [(was,)]:
                self.connection.execute(f"SET SESSION {name} = {was}")

    def _arrow(self, query: str) -> pyarrow.Table:
        with self.in_order():
            return self._call(lambda: self.connection.sql(query).to_arrow_table())

    def _transaction_is_aborted(self) -> bool:
        try:
            self.run("SELECT 1")
        except EngineError as failure:
            return "transaction is aborted" in str(failure)
        return False

    def _drop_pending(self) -> None:
        names = list(self._undropped)
        script = "; ".join(f"DROP TABLE IF EXISTS temp.main.{name}" for name in names)
        if self._tidy(lambda: self.connection.sql(script)):
            del self._undropped[: len(names)]  # or else the next statement tries again

    def _tidy(self, function: Callable[[], object]) -> bool:
        """Runs in spite of Ctrl-C. It can't on a closed connection, or in an aborted transaction."""
        try:
            self._call(function, tidies=True)
        except EngineError:
            return False
        return True

    def _call(self, function: Callable[..., T], *arguments: Any, tidies: bool = False) -> T:
        with self._lock:
            try:
                self._is_running = True
                return self._worker.call(lambda: function(*arguments), tidies=tidies)
            except duckdb.Error as failure:
                raise EngineError(_explained(failure)) from failure
            finally:
                self._is_running = False


def _explained(failure: duckdb.Error) -> str:
    if isinstance(failure, duckdb.OutOfMemoryException):
        return f"{failure}\n\nGive DuckDB more room, or raise the threshold on n or support."
    return str(failure)
