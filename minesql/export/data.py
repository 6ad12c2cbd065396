"""Streams a result into CSV, JSON or Parquet. DuckDB writes the file, whichever engine holds the rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from minesql.engines.base import Engine
from minesql.engines.registry import open_engine
from minesql.engines.templates import SqlFile

if TYPE_CHECKING:
    import pyarrow

EXPORT = SqlFile("export")
# A field may be called HUGEINT too, and then its type follows.
_QUOTED_OR_HUGE = re.compile(r"""("[^"]*"|'[^']*')|\bU?HUGEINT\b(?! )""")


def write_table(engine: Engine, table: str, format: str, path: Path) -> None:
    columns, to = engine.describe(f"SELECT * FROM {table}"), str(path)
    if format == "parquet":
        casts = {name: exact for name, of in columns if (exact := _exact_in_parquet(of.sql)) != of.sql}
        copy = EXPORT.parquet(table=table, columns=columns, path=to, casts=casts)
    elif format in ("json", "jsonl"):
        copy = EXPORT.json(table=table, columns=columns, path=to, as_array=format == "json")
    else:
        copy = EXPORT.csv(table=table, columns=columns, path=to, delimiter="," if format == "csv" else "\t")
    with engine.in_order():
        engine.run(copy.text(engine.dialect))


def write_batches(batches: Iterator[pyarrow.RecordBatch], format: str, path: Path) -> None:
    import pyarrow

    first = next(batches)
    with closing(open_engine(None, read_only=False)) as engine:
        engine.register(
            "result", pyarrow.RecordBatchReader.from_batches(first.schema, chain([first], batches))
        )
        write_table(engine, "result", format, path)


def _exact_in_parquet(sql_type: str) -> str:
    """DuckDB would write a HUGEINT, which any SUM of integers is, as a double."""
    return _QUOTED_OR_HUGE.sub(lambda found: found[1] or "DECIMAL(38, 0)", sql_type)
