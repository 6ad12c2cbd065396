"""DuckDB, on a connection of its own or the caller's."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from minesql.engines.base import Column, Engine, Row, Rows
from minesql.engines.duckdb.types import read_type
from minesql.engines.duckdb.worker import Worker
from minesql.engines.templates import SqlFile, name_parts, quote_name
from minesql.errors import EngineError

if TYPE_CHECKING:
    import pyarrow

T = TypeVar("T")
SESSION = SqlFile("engines/duckdb/session")

_ORDER_SETTINGS: dict[str, object] = {"preserve_insertion_order": True}
_NEEDED_SETTINGS: dict[str, object] = {"integer_division": False}
_FASTER_SETTINGS: dict[str, object] = {
    "perfect_ht_threshold": 21,  # groups on up to 21 bits of integer keys then need no hashing
    "preserve_insertion_order": False,  # or one thread would store all the branches of a UNION ALL
}
_WORTH_NOT_COPYING = 100_000  # rows
_ABORTED = (
    "\n\nYOUR OPEN TRANSACTION IS ABORTED. DuckDB has discarded the changes made since BEGIN, and COMMIT "
    "would not save them. Run ROLLBACK, then make them again."
)


class DuckDBEngine(Engine):
    dialect = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool) -> None:
        super().__init__(id(connection))
        self.connection = connection
        self._owned = owned
        self._worker = Worker(connection.interrupt)

    @classmethod
    def open(cls, path: str, *, read_only: bool) -> DuckDBEngine:
        try:
            connection = duckdb.connect(path, read_only=read_only)
        except duckdb.Error as failure:
            raise EngineError(f"Can't open {path}: {failure}") from None
        connection.execute("SET enable_progress_bar = false")
        engine = cls(connection, owned=True)
        if Path(path).is_file() and not engine.files():  # DuckDB reads it by its own rules, and saves nothing
            engine.close()
            raise EngineError(
                f"{path} is a data file, not a database. Name it in the statement: FROM '{path}'."
            )
        return engine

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
        # DuckDB runs a PIVOT as several statements, and then gives no count.
        counted = self.fetch(f"CREATE TEMP TABLE {name} AS\n{query}") or self.fetch(
            f"SELECT count(*) FROM {name}"
        )
        return int(counted[0][0])

    def fetch_table(self, table: str) -> list[Row]:
        with self.in_order():
            return super().fetch_table(table)

    def arrow(self, table: str) -> pyarrow.Table:
        with self.in_order():
            return self._arrow(f"FROM {table}")

    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        import pyarrow

        # A query for each batch, since any other statement would silently end a streamed one.
        names = [column.name for column in self.describe(f"FROM {table}")]
        [(total,)] = self.fetch(f"SELECT count(*) FROM {table}")
        for skipped in range(0, max(total, 1), rows):
            with self.in_order():
                [(least,)] = self.fetch(
                    SESSION.first_rowid(table=table, width=len(names)).text(self.dialect)
                ) or [(0,)]
                batch = SESSION.batch(
                    table=table, width=len(names), first=least + skipped, rows=min(rows, total)
                )
                chunk = self._arrow(batch.text(self.dialect))
            chunk = chunk.rename_columns(names)
            yield from chunk.to_batches() or [pyarrow.RecordBatch.from_pylist([], schema=chunk.schema)]

    def files(self) -> list[str]:
        paths = self.fetch("SELECT path FROM duckdb_databases() WHERE path IS NOT NULL")
        return [path + ending for (path,) in paths for ending in ("", ".wal")]

    def definitions(self) -> list[Row]:
        return self.fetch(SESSION.definitions().text(self.dialect))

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
    def mining(self) -> Iterator[list[str]]:
        # minesql finds its own columns by their names, which are in lower case.
        [(case,)] = self.fetch("SELECT current_setting('preserve_identifier_case')")
        with (
            self._settings({"preserve_identifier_case": "preserve_case"})
            if case == "uppercase"
            else nullcontext()
        ):
            yield []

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
        rows = self.fetch(SESSION.comment(parts=name_parts(table, self.dialect)).text(self.dialect))
        return rows[0][0] if rows else None

    def steady_rows(self, table: str) -> int | None:
        parts = name_parts(table, self.dialect)
        found = self.fetch(SESSION.large_table(parts=parts, least=_WORTH_NOT_COPYING).text(self.dialect))
        if len(found) != 1 or self.fetch(SESSION.views_called(name=parts[-1]).text(self.dialect)):
            return None
        [(rows, is_steady, is_in_memory)] = found
        return int(rows) if is_steady or (is_in_memory and self._owned) else None

    def created_name(self, table: str, *, temporary: bool) -> str:
        *qualifiers, name = name_parts(table, self.dialect)
        [(database, schema)] = self.run("SELECT current_database(), current_schema()").rows
        if temporary:
            qualifiers = ["temp", "main"]
        elif [part.lower() for part in qualifiers] in ([], ["main"]):  # temp tables are in a `main` too
            qualifiers = [database, *(qualifiers or [schema])]
        return ".".join(quote_name(part, self.dialect) for part in (*qualifiers, name))

    def in_transaction(self) -> bool:
        # Unlike txid_current(), this works when the current catalog isn't DuckDB's own.
        query = "SELECT current_transaction_id()"
        return self.fetch(query) == self.fetch(query)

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
        if names and self._tidy(lambda: self.connection.sql(script)):
            del self._undropped[: len(names)]  # or else the next statement tries again

    def _tidy(self, function: Callable[[], object]) -> bool:
        """Runs in spite of Ctrl-C. It can't on a closed connection, or in an aborted transaction."""
        try:
            self._call(function, tidies=True)
        except EngineError:
            return False
        return True

    def _call(self, function: Callable[..., T], *arguments: Any, tidies: bool = False) -> T:
        with self._busy():
            try:
                return self._worker.call(lambda: function(*arguments), tidies=tidies)
            except duckdb.Error as failure:
                raise EngineError(_explained(failure)) from failure


def _explained(failure: duckdb.Error) -> str:
    if isinstance(failure, duckdb.OutOfMemoryException):
        return f"{failure}\n\nGive DuckDB more room, or raise the threshold on n or support."
    return str(failure)
