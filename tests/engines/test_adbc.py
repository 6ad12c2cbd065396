"""The recipe in docs/warehouses.md for a warehouse that has no engine."""

import sqlite3
from contextlib import closing
from importlib.util import find_spec

from support import unavailable

import minesql

BASKETS = 100_000
# Each name has 300 characters, so the rows are about twice the memory limit.
SALES = f"""
CREATE VIEW sales AS
WITH RECURSIVE lines (line) AS (SELECT 0 UNION ALL SELECT line + 1 FROM lines LIMIT {4 * BASKETS})
SELECT line / 4 AS basket, printf('%300d', line % 8) AS product FROM lines
"""


def test_more_rows_than_fit_in_memory_are_streamed_and_mined(tmp_path):
    if not find_spec("adbc_driver_sqlite"):
        unavailable("adbc-driver-sqlite isn't installed")
    import adbc_driver_sqlite.dbapi as adbc

    with closing(sqlite3.connect(tmp_path / "warehouse.db")) as setup:
        setup.execute(SALES)
    with (
        adbc.connect(str(tmp_path / "warehouse.db")) as warehouse,
        warehouse.cursor() as cursor,
        minesql.connect(tmp_path / "scratch.duckdb") as db,
    ):
        db.sql("SET memory_limit = '64MB'; SET threads = 1")
        cursor.execute("SELECT basket, product FROM sales")
        db.register("stream", cursor.fetch_record_batch())
        db.sql("CREATE TABLE lines AS FROM stream")
        pairs = db.sql(
            "MINE ITEMSETS OF product FROM lines GROUP BY basket HAVING n >= 9 AND size = 2 RETURNING n"
        )
        assert pairs.fetchall() == [(BASKETS // 2,)] * 12
