"""PostgreSQL 14 or later, on a connection of its own or the caller's."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from minesql.engines import templates
from minesql.engines.base import Column, Engine, Row, Rows, Type, distinct_names
from minesql.engines.postgres.types import as_batch, read_type
from minesql.errors import EngineError

if TYPE_CHECKING:
    import pyarrow

_OLDEST_VERSION = 14
_TRANSACTION_CONTROL = re.compile(
    r"(ABORT|BEGIN|COMMIT|END|RELEASE|ROLLBACK|SAVEPOINT|START|(PREPARE|SET)\s+TRANSACTION)\b", re.IGNORECASE
)
# A step runs once, so JIT and close statistics cost more than they save. Doubles keep all their digits.
_SETTINGS = {"jit": "off", "extra_float_digits": "1", "default_statistics_target": "20"}
# Temp tables have no indexes, so one low estimate would make a nested loop quadratic.
_TUNED_SETTINGS = _SETTINGS | {"enable_nestloop": "off", "enable_mergejoin": "off"}


class PostgresEngine(Engine):
    dialect = "postgres"

    def __init__(self, connection: psycopg.Connection[Any], *, owned: bool) -> None:
        self.connection = connection
        self._owned = owned
        self._lock = threading.RLock()
        self._is_running = False
        self._settings = _SETTINGS
        self._types: dict[tuple[int, int], Type] = {}
        self._undropped: list[str] = []
        self._dropped_in_transaction: set[str] = set()  # which a rollback would bring back
        with self._translating():
            version = connection.info.server_version // 10_000
        if version < _OLDEST_VERSION:
            self.close()
            raise EngineError(f"minesql needs PostgreSQL {_OLDEST_VERSION} or later, and this is {version}.")

    @classmethod
    def open(cls, url: str) -> PostgresEngine:
        # Errors are raised outside the handlers, because libpq's may quote any part of a malformed URL.
        options = None
        with suppress(psycopg.Error, UnicodeError):
            options = conninfo_to_dict(url)
        if options is None or "@" in "".join(str(options.get(key)) for key in ("host", "port", "dbname")):
            raise EngineError(
                "The PostgreSQL URL is malformed. Write postgresql://user:password@host:port/database, with "
                "characters such as @, / and % percent-encoded."
            )
        try:
            return cls(psycopg.connect(url, autocommit=True, client_encoding="utf8"), owned=True)
        except psycopg.Error as failure:
            reason = str(failure)
        if password := options.get("password"):
            reason = reason.replace(str(password), "***")
        raise EngineError(f"Can't connect to PostgreSQL: {reason}")

    def run(self, sql: str) -> Rows:
        with self._cursor() as cursor:
            is_guarded = self._in_transaction() and not _TRANSACTION_CONTROL.match(sql)
            was_idle = self._status == TransactionStatus.IDLE
            try:
                with self.connection.transaction() if is_guarded else nullcontext():
                    self._execute(cursor, sql)
            except BaseException:
                if was_idle and self._status == TransactionStatus.INERROR:
                    self.connection.rollback()
                raise
            if cursor.description is None:
                return Rows([], [])
            return Rows([column.name for column in cursor.description], cursor.fetchall())

    def fetch(self, query: str) -> list[Row]:
        with self._step() as cursor:
            return self._execute(cursor, query).fetchall()

    def describe(self, query: str) -> list[Column]:
        with self._step() as cursor:
            described = self._execute(cursor, _query("empty", query=query)).pgresult
            assert described is not None
            names = [column.name for column in cursor.description or ()]
            keys = [(described.ftype(index), described.fmod(index)) for index in range(len(names))]
            for oid, modifier in set(keys) - self._types.keys():
                lookup = _query("type", oid=oid, modifier=modifier)
                self._types[oid, modifier] = read_type(self._execute(cursor, lookup).fetchall())
        return [Column(name, self._types[key]) for name, key in zip(names, keys, strict=True)]

    def materialize(self, name: str, query: str, *, numbered: bool = False) -> int:
        create = templates.Macros(self.dialect, "script").create
        try:
            with self._step() as cursor:
                return self._execute(cursor, create(name, query, numbered)).rowcount
        except EngineError as failure:
            if not isinstance(failure.__cause__, psycopg.errors.DuplicateColumn):
                raise
        names = distinct_names([column.name for column in self.describe(query)])
        with self._step() as cursor:
            return self._execute(cursor, create(name, _query("renamed", query=query, names=names))).rowcount

    def drop(self, *names: str) -> None:
        self._undropped += names
        if self._lock.acquire(blocking=False):
            try:
                if not self._is_running:
                    self._drop_pending()
            finally:
                self._lock.release()

    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        # A query for each batch, so that no cursor or transaction stays open between them.
        columns = self.describe(f"SELECT * FROM {table}")
        last, schema = "(0,0)", None
        while True:
            found = self.fetch(_query("batch", table=table, last=last, rows=rows))
            if found or schema is None:
                batch = as_batch(columns, found, schema)
                schema = batch.schema
                yield batch
            if len(found) < rows:
                return
            last = found[-1][-1]

    def close(self) -> None:
        self.drop()
        if self._owned:
            self.connection.close()

    @contextmanager
    def statement(self) -> Iterator[None]:
        with self._lock:
            with self._translating():
                quoting = self.connection.info.parameter_status("standard_conforming_strings")
            if quoting == "off":
                raise EngineError(
                    "minesql quotes text as the standard does. SET standard_conforming_strings = on."
                )
            try:
                yield
            finally:
                self.drop()

    @contextmanager
    def tuned(self) -> Iterator[None]:
        before, self._settings = self._settings, _TUNED_SETTINGS
        try:
            yield
        finally:
            self._settings = before

    @contextmanager
    def atomic(self) -> Iterator[None]:
        with self._translating():
            if self._status == TransactionStatus.IDLE and not self.connection.autocommit:
                self.run("SELECT")  # opens the transaction that the caller expects to commit
            with self.connection.transaction():
                yield

    def table_comment(self, table: str) -> str | None:
        [(comment,)] = self.fetch(_query("comment", table=table))
        return None if comment is None else str(comment)

    def created_name(self, table: str, *, temporary: bool) -> str:
        if len(templates.name_parts(table, self.dialect)) > 1:
            return table
        [(schema,)] = [("pg_temp",)] if temporary else self.fetch(_query("schema"))
        return f"{schema}.{table}" if schema else table

    def create_table(self, table: str, query: str, *, replace: bool) -> None:
        if replace:
            self.run(f"DROP TABLE IF EXISTS {table}")
        super().create_table(table, query, replace=False)

    @property
    def _status(self) -> int:
        return self.connection.pgconn.transaction_status

    def _in_transaction(self) -> bool:
        return self._status == TransactionStatus.INTRANS

    @contextmanager
    def _step(self) -> Iterator[psycopg.Cursor[Row]]:
        """A transaction of its own, or a savepoint in the caller's. Settings last no longer than it does."""
        with self._cursor() as cursor:
            if self._status == TransactionStatus.INERROR:
                raise EngineError("The connection's transaction has failed. Roll it back first.")
            before: dict[str, str] = {}
            if self._in_transaction():
                [values] = self._execute(cursor, _query("settings", names=self._settings)).fetchall()
                before = dict(zip(self._settings, values, strict=True))
            with self.connection.transaction():
                self._execute(cursor, _set_locally(self._settings))
                yield cursor
                if before:
                    self._execute(cursor, _set_locally(before))

    @contextmanager
    def _cursor(self) -> Iterator[psycopg.Cursor[Row]]:
        with self._lock, self._translating():
            self._is_running = True
            try:
                with psycopg.Cursor(self.connection, row_factory=tuple_row) as cursor:
                    yield cursor
            finally:
                self._is_running = False

    def _execute(self, cursor: psycopg.Cursor[Row], sql: str) -> psycopg.Cursor[Row]:
        """On Ctrl-C, psycopg cancels the server's query."""
        return cursor.execute(sql.encode(self.connection.info.encoding), prepare=False)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.ReadOnlySqlTransaction as failure:
            advice = (
                "minesql keeps its work in temp tables, which a read-only transaction or standby can't make."
            )
            raise EngineError(f"{failure}\n\n{advice}") from failure
        except (psycopg.Error, UnicodeEncodeError) as failure:
            raise EngineError(str(failure)) from failure

    def _drop_pending(self) -> None:
        # The lock is held while the caller's own query runs, and a finalizer may be interrupting just that.
        if self.connection.lock.locked():
            return
        names, self._undropped = self._undropped, []
        if self._status == TransactionStatus.IDLE:
            names += self._dropped_in_transaction
            self._dropped_in_transaction.clear()
        else:
            self._dropped_in_transaction.update(names)
        if names:
            try:
                with self._step() as cursor:
                    self._execute(
                        cursor, "DROP TABLE IF EXISTS " + ", ".join(f"pg_temp.{name}" for name in names)
                    )
            except EngineError:  # closed, or in a failed transaction: the next statement tries again
                self._undropped += names


def _query(name: str, /, **values: object) -> str:
    return templates.render("postgres", f"engines/postgres_{name}", **values)


def _set_locally(settings: dict[str, str]) -> str:
    return "; ".join(f"SET LOCAL {name} = '{value}'" for name, value in settings.items())
