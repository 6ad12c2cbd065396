"""DuckDB's dialect, in which expressions over patterns are written."""

from __future__ import annotations

import os
from typing import Any

import duckdb
from sqlglot import exp

from minesql.engines.base import Engine
from minesql.engines.dialect import Dialect
from minesql.engines.duckdb.engine import DuckDBEngine


class DuckDB(Dialect):
    name = "duckdb"
    reads_files = True
    ignores_case = True
    opens_read_only = True
    groups_in_arrays = True
    computes_columns_once = True
    keeps_row_order = True

    def recognizes(self, database: object) -> bool:
        return isinstance(database, str | os.PathLike | duckdb.DuckDBPyConnection | None)

    def connect(self, database: Any, *, read_only: bool) -> Engine:
        if isinstance(database, duckdb.DuckDBPyConnection):
            return DuckDBEngine(database, owned=False)
        return DuckDBEngine.open(os.fspath(database or ":memory:"), read_only=read_only)

    def translate(self, expression: exp.Expr | str) -> str:
        return expression if isinstance(expression, str) else expression.sql(self.name, comments=False)
