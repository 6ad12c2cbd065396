"""PostgreSQL's dialect."""

from __future__ import annotations

import re
from importlib.util import find_spec
from typing import Any

from minesql.engines.base import Engine
from minesql.engines.dialect import Dialect, is_instance
from minesql.engines.postgres.translation import PostgresTranslator
from minesql.errors import Error

_SCHEME = re.compile(r"^postgres(ql)?(\+\w+)?://")  # SQLAlchemy's URLs name a driver after the plus


class Postgres(Dialect):
    name = "postgres"
    translator = PostgresTranslator

    def recognizes(self, database: object) -> bool:
        if isinstance(database, str):
            return bool(_SCHEME.match(database))
        return is_instance(database, "psycopg", "Connection") or _is_psycopg2(database)

    def connect(self, database: Any, *, read_only: bool) -> Engine:
        if _is_psycopg2(database):
            raise Error("minesql needs psycopg 3, and this is a psycopg2 connection. Pass its URL instead.")
        if not find_spec("psycopg"):
            raise Error('PostgreSQL needs minesql\'s `postgres` extra: pip install ".[postgres]"')
        from minesql.engines.postgres.engine import PostgresEngine

        if isinstance(database, str):
            return PostgresEngine.open(_SCHEME.sub("postgresql://", database))
        return PostgresEngine(database, owned=False)

    def fold(self, name: str) -> str:
        return name.lower()


def _is_psycopg2(database: object) -> bool:
    return is_instance(database, "psycopg2.extensions", "connection")
