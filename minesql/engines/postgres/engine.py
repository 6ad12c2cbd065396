"""PostgreSQL 14 or later, on a connection of its own or the caller's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg.adapt import Transformer
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format, TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types import TypeInfo
from psycopg.types.array import register_array

from minesql.engines import templates
from minesql.engines.base import Column, Engine, Row, Rows, distinct_names
from minesql.engines.postgres.parking import SESSION, Parked, park
from minesql.engines.postgres.types import Batcher, read_type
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
# The only styles of output that psycopg reads in full. The order of day and month in input stays as it is.
_READING_SETTINGS = {"DateStyle": "ISO", "IntervalStyle": "postgres"}
_PAGE_ROWS = 100_000


class PostgresEngine(Engine):
    dialect = "postgres"

    def __init__(self, connection: psycopg.Connection[Any], *, owned: bool) -> None:
        super().__init__(id(connection))
        self.connection = connection
        self._owned = owned
        self._settings = _SETTINGS
        self._types: dict[tuple[int, int], list[Row]] = {}  # by oid and modifier
        self._parked: dict[str, Parked] = {}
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
            self.expose(sql)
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
            return Rows([column.name for column in cursor.description], self._rows(cursor))

    def fetch(self, query: str) -> list[Row]:
        with self._step(_READING_SETTINGS, reads=query) as cursor:
            return self._rows(self._execute(cursor, query))

    def describe(self, query: str) -> list[Column]:
        with self._step(reads=query) as cursor:
            described = self._execute(cursor, SESSION.empty(query=query).text(self.dialect)).pgresult
            assert described is not None
            return [
                Column(column.name, read_type(self._type(described.ftype(at), described.fmod(at))))
                for at, column in enumerate(cursor.description or ())
            ]

    def materialize(self, name: str, query: str, *, numbered: bool = False) -> int:
        create = templates.Macros(self.dialect, "script").create
        self.expose(query)
        try:
            with self._step() as cursor:
                return self._execute(cursor, create(name, query, numbered)).rowcount
        except EngineError as failure:
            if not isinstance(failure.__cause__, psycopg.errors.DuplicateColumn):
                raise
        names = distinct_names([column.name for column in self.describe(query)])
        renamed = SESSION.renamed(query=query, names=names).text(self.dialect)
        with self._step() as cursor:
            return self._execute(cursor, create(name, renamed)).rowcount

    def expose(self, sql: str) -> None:
        if parked := self._parked_in(sql):
            with self._step(_READING_SETTINGS) as cursor:
                for table in parked:
                    table.restore(cursor)

    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        size = max(rows, _PAGE_ROWS // rows * rows)
        pages = self._pages(table, size)
        first = next(pages)
        columns = self.describe(f"SELECT * FROM {table}")
        as_batch = Batcher(columns, [first] if len(first) < size else self._pages(table, size))
        for page in chain([first], filter(None, pages)):
            batch = as_batch(page)
            yield from (batch.slice(start, rows) for start in range(0, max(len(page), 1), rows))

    def close(self) -> None:
        super().close()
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
    def mining(self) -> Iterator[list[str]]:
        """In the caller's transaction this is a savepoint, which is rolled back to free its locks."""
        kept: list[str] = []
        if not self._in_transaction():
            yield kept
            return
        footprint = SESSION.footprint().text(self.dialect)
        before, dropped = self.fetch(footprint), set(self._dropped_in_transaction)
        try:
            with self._translating(), self.connection.transaction():
                yield kept
                if self.fetch(footprint) == before:  # or else someone's changes would be undone too
                    with self._step(_READING_SETTINGS) as cursor:
                        parked = {name: copy for name in kept if (copy := park(cursor, name))}
                    if len(parked) == len(kept):
                        self._parked |= parked
                        raise psycopg.Rollback
        finally:
            self._undropped += self._dropped_in_transaction - dropped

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
        [(comment,)] = self.fetch(SESSION.comment(table=table).text(self.dialect))
        return None if comment is None else str(comment)

    def created_name(self, table: str, *, temporary: bool) -> str:
        if len(templates.name_parts(table, self.dialect)) > 1:
            return table
        [(schema,)] = [("pg_temp",)] if temporary else self.fetch(SESSION.schema().text(self.dialect))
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

    def _pages(self, table: str, rows: int) -> Iterator[list[Row]]:
        """A query for each, so that no cursor or transaction stays open between them."""
        last = "(0,0)"
        while True:
            yield (found := self.fetch(SESSION.batch(table=table, last=last, rows=rows).text(self.dialect)))
            if len(found) < rows:
                return
            last = found[-1][-1]

    def _rows(self, cursor: psycopg.Cursor[Row]) -> list[Row]:
        """psycopg would give an array of a type that it doesn't know, such as an enum, as one text."""
        result = cursor.pgresult
        assert result is not None
        for oid in map(result.ftype, range(result.nfields)):
            if not cursor.adapters.get_loader(oid, Format.TEXT):
                for array, (_, name, _, element, delimiter) in pairwise(self._type(oid, -1)):
                    register_array(TypeInfo(name, element, array[3], delimiter=delimiter), cursor)
        reader = Transformer(cursor)
        reader.set_pgresult(result)
        return reader.load_rows(0, result.ntuples, tuple)

    def _type(self, oid: int, modifier: int) -> list[Row]:
        if (oid, modifier) not in self._types:
            with self._step() as cursor:
                lookup = SESSION.type(oid=oid, modifier=modifier).text(self.dialect)
                self._types[oid, modifier] = self._execute(cursor, lookup).fetchall()
        return self._types[oid, modifier]

    def _parked_in(self, sql: str) -> list[Parked]:
        return [parked for table, parked in list(self._parked.items()) if table in sql]

    @contextmanager
    def _step(self, more: Mapping[str, str] = {}, *, reads: str = "") -> Iterator[psycopg.Cursor[Row]]:
        """A transaction of its own, or a savepoint in the caller's. Settings last no longer than it does.

        So do the parked tables in the query that it `reads`.
        """
        with self._cursor() as cursor:
            if self._status == TransactionStatus.INERROR:
                raise EngineError("The connection's transaction has failed. Roll it back first.")
            settings, parked = {**self._settings, **more}, self._parked_in(reads)
            before: dict[str, str] = {}
            if self._in_transaction():
                [values] = self._execute(
                    cursor, SESSION.settings(names=settings).text(self.dialect)
                ).fetchall()
                before = dict(zip(settings, values, strict=True))
            with self.connection.transaction(force_rollback=bool(parked)):
                self._execute(cursor, _set_locally(settings))
                for table in parked:
                    table.restore(cursor)
                yield cursor
                if before:
                    self._execute(cursor, _set_locally(before))

    @contextmanager
    def _cursor(self) -> Iterator[psycopg.Cursor[Row]]:
        with (
            self._busy(),
            self._translating(),
            psycopg.Cursor(self.connection, row_factory=tuple_row) as cursor,
        ):
            yield cursor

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
        except (
            psycopg.Error,
            UnicodeEncodeError,
            NotImplementedError,
        ) as failure:  # the last, of a DateStyle
            raise EngineError(str(failure)) from failure

    def _drop_pending(self) -> None:
        # The lock is held while the caller's own query runs, and a finalizer may be interrupting just that.
        if self.connection.lock.locked():
            return
        names, self._undropped = self._undropped, []
        for name in names:
            self._parked.pop(name, None)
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


def _set_locally(settings: dict[str, str]) -> str:
    return "; ".join(f"SET LOCAL {name} = '{value}'" for name, value in settings.items())
