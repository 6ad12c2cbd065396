"""Recognises PostgreSQL and Spark, and imports their drivers only then."""

from __future__ import annotations

import re
import sys
from importlib.util import find_spec
from typing import Any

from minesql.engines.base import Engine
from minesql.errors import Error


def open_warehouse(database: Any, *, read_only: bool) -> Engine | None:
    """The engine for a postgresql:// URL, a psycopg connection or a SparkSession, and None for all else."""
    url = re.match(r"([a-z]+)(\+\w+)?://", database) if isinstance(database, str) else None
    is_postgres_url = url is not None and url[1] in ("postgres", "postgresql")
    is_session = any(_is_a(database, f"pyspark.sql{api}.session", "SparkSession") for api in ("", ".connect"))
    if not (is_postgres_url or is_session or _is_a(database, "psycopg", "Connection")):
        if _is_a(database, "psycopg2.extensions", "connection"):
            raise Error("minesql needs psycopg 3, and this is a psycopg2 connection. Pass its URL instead.")
        return None
    if read_only:
        raise Error("read_only is for DuckDB files. In a warehouse, use a role with only SELECT and TEMP.")
    if is_session:
        from minesql.engines.spark import SparkEngine

        return SparkEngine(database)
    if not find_spec("psycopg"):
        raise Error('PostgreSQL needs minesql\'s `postgres` extra: pip install ".[postgres]"')
    from minesql.engines.postgres import PostgresEngine

    if url:
        return PostgresEngine.open("postgresql://" + database[url.end() :])
    return PostgresEngine(database, owned=False)


def _is_a(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
