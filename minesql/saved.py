"""Results stored as tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesql.engines.base import Engine
from minesql.engines.templates import quote_name
from minesql.engines.workspace import Table

if TYPE_CHECKING:
    from minesql.mining import Mined


def save_result(engine: Engine, rows: Table, name: str, mined: Mined | None, *, replace: bool) -> None:
    table = ".".join(quote_name(part, engine.dialect) for part in name.split("."))
    engine.run(f"CREATE {'OR REPLACE ' if replace else ''}TABLE {table} AS SELECT * FROM {rows}")
