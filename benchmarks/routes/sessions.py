"""What a route starts from. Opening a session is not timed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb


@contextmanager
def database(path: Path, memory_limit: str | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    config = {"temp_directory": "spill"} | ({"memory_limit": memory_limit} if memory_limit else {})
    with duckdb.connect(path, read_only=True, config={**config}) as db:
        db.execute("SET enable_progress_bar = false")
        db.sql("SELECT count(*), max(hash(COLUMNS(*))) FROM records").fetchall()  # loads the table
        yield db
