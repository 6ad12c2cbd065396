"""The one list of engines."""

from __future__ import annotations

from minesql.engines.base import Engine
from minesql.engines.dialect import Dialect
from minesql.engines.duckdb.dialect import DuckDB
from minesql.engines.postgres.dialect import Postgres
from minesql.engines.spark.dialect import Spark
from minesql.errors import Error, suggestion

# DuckDB is asked last, as it takes any text for a file's name.
_DIALECTS = {dialect.name: dialect for dialect in (Postgres(), Spark(), DuckDB())}
DIALECTS = tuple(sorted(_DIALECTS))


def dialect_named(name: str) -> Dialect:
    if name not in _DIALECTS:
        raise Error(f"The dialects are {', '.join(DIALECTS)}.{suggestion(name, DIALECTS)}")
    return _DIALECTS[name]


def open_engine(database: object, *, read_only: bool) -> Engine:
    dialect = next((each for each in _DIALECTS.values() if each.recognizes(database)), None)
    if dialect is None:
        raise Error(f"Can't connect to a {type(database).__name__}. To mine a frame, register() it.")
    if read_only and not dialect.opens_read_only:
        raise Error("read_only is for DuckDB files. In a warehouse, use a role with only SELECT and TEMP.")
    return dialect.connect(database, read_only=read_only)
