"""Holds a small result in the client, so that the savepoint in which it was mined can be rolled back.

A transaction keeps its locks on every temp table that it made, even a dropped one, and the server's room for
locks is small and shared. Only a rollback frees them sooner.
"""

from __future__ import annotations

from typing import NamedTuple

import psycopg

from minesql.engines.base import Row
from minesql.engines.templates import SqlFile

SESSION = SqlFile("engines/postgres/session")
_MOST_BYTES = 8 << 20


class Parked(NamedTuple):
    table: str
    columns: str  # as CREATE TABLE lists them
    rows: bytes  # as COPY writes them

    def restore(self, cursor: psycopg.Cursor[Row]) -> None:
        """Makes the temp table again, unless it is there."""
        if cursor.execute(f"SELECT to_regclass('pg_temp.{self.table}')", prepare=False).fetchall() == [
            (None,)
        ]:
            cursor.execute(f"CREATE TEMP TABLE {self.table} ({self.columns})", prepare=False)
            with cursor.copy(f"COPY pg_temp.{self.table} FROM STDIN") as copy:
                copy.write(self.rows)
            cursor.execute(f"ANALYZE pg_temp.{self.table}", prepare=False)


def park(cursor: psycopg.Cursor[Row], table: str) -> Parked | None:
    """A copy of a temp table, unless it is large."""
    [(size, columns)] = cursor.execute(
        SESSION.outline(table=table).text("postgres"), prepare=False
    ).fetchall()
    if size > _MOST_BYTES:
        return None
    with cursor.copy(f"COPY pg_temp.{table} TO STDOUT") as copy:
        return Parked(table, columns, b"".join(map(bytes, copy)))
