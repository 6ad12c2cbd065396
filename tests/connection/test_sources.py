"""The same baskets give the same patterns, wherever they live and whatever their types."""

import datetime
import uuid
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import baskets

import minesql

MINE = "MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 2 RETURNING items, n"
ROWS = baskets("ab*2 ac b")
FOUND = [(["a"], 3), (["b"], 3), (["a", "b"], 2)]


@pytest.mark.parametrize(
    "frame",
    [
        lambda: ROWS,
        ROWS.to_reader,  # it can be read only once
        ROWS.to_pandas,
        lambda: ROWS.to_pandas().astype({"item": pd.CategoricalDtype(["c", "b", "a"])}),
        lambda: pl.from_arrow(ROWS),
        lambda: pl.from_arrow(ROWS).lazy(),
    ],
)
def test_frames(db, frame):
    db.register("t", frame())
    result = db.sql(MINE)
    assert result.fetchall() == FOUND
    assert result.df()["items"].tolist() == [tuple(items) for items, _ in FOUND]
    assert result.arrow().schema == pa.schema({"items": pa.list_(pa.string()), "n": pa.int64()})


def test_a_read_only_file(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.from_arrow(ROWS).create("t")
    before = path.read_bytes()
    with minesql.connect(path, read_only=True) as db:
        assert db.sql(MINE).fetchall() == FOUND
    assert path.read_bytes() == before


def test_a_callers_temp_tables_are_seen_and_their_connection_stays_open():
    connection = duckdb.connect()
    connection.register("given", ROWS)
    connection.execute("CREATE TEMP TABLE t AS FROM given")
    with minesql.connect(connection) as db:
        assert db.sql(MINE).fetchall() == FOUND
    assert connection.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("t",)]


@pytest.mark.parametrize(
    ("low", "high"),
    [
        (-(2**100), 2**100),
        (Decimal("9.50"), Decimal("10.25")),
        (False, True),
        (b"\x01", b"\xff"),
        (datetime.date(2025, 12, 31), datetime.date(2026, 1, 1)),
        (uuid.UUID(int=1), uuid.UUID(int=2)),
        ("Z", "a"),
    ],
    ids=repr,
)
def test_any_type_is_an_item_or_a_key(db, low, high):
    db.sql(
        "CREATE TABLE t AS FROM (VALUES ($l, $h), ($l, $l), ($h, $h)) v(basket, item)", {"l": low, "h": high}
    )
    result = db.sql("MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 1 RETURNING items, baskets")
    assert result.fetchall() == [([high], [low, high]), ([low], [low]), ([low, high], [low])]


def test_structs_lists_and_composite_keys(db):
    rows = "(1, 1, ['a', 'b', 'a']), (1, 2, ['b', NULL]), (2, 1, [])"
    db.sql(f"CREATE TABLE t AS FROM (VALUES {rows}) v(x, y, tags)")
    by_row = db.sql("MINE ITEMSETS OF tags FROM t HAVING n >= 2 RETURNING items, n_total, baskets")
    assert by_row.fetchall() == [(["b"], 3, [1, 2])]
    by_key = db.sql("MINE ITEMSETS OF tags FROM t GROUP BY x, y HAVING n >= 2 RETURNING n_total, baskets")
    assert by_key.fetchall() == [(3, [{"x": 1, "y": 1}, {"x": 1, "y": 2}])]
    structs = db.sql("MINE ITEMSETS OF {'y': y} FROM t GROUP BY x HAVING n >= 2 RETURNING items")
    assert structs.fetchall() == [([{"y": 1}],)]


def test_the_source_is_read_once(db):
    db.sql("CREATE SEQUENCE reads")
    source = "(SELECT range AS basket, nextval('reads') <= 4 AS item FROM range(4))"
    result = db.sql(f"MINE ITEMSETS OF item FROM {source} GROUP BY basket HAVING n >= 1 RETURNING items, n")
    assert result.fetchall() == [([True], 4)]
    assert db.sql("SELECT currval('reads')").fetchall() == [(4,)]


def test_batches_give_every_row_in_order_while_other_statements_run(db):
    db.register("t", baskets("abcdefgh*2"))
    result = db.sql(MINE)
    rows = []
    for batch in result.batches(100):
        rows += [tuple(row.values()) for row in batch.to_pylist()]
        db.sql("SELECT 1")
    assert len(rows) == 255
    assert rows == result.fetchall()


def test_a_frame_can_be_changed_and_holds_plain_numbers(db):
    frame = db.sql("SELECT 1 AS n, 0.3 AS price, sum(4) AS units, 2::HUGEINT << 100 AS huge").df()
    frame.loc[0, "n"] = 2
    assert frame.dtypes.astype(str).tolist() == ["int32", "float64", "int64", "object"]
    assert frame.iloc[0].tolist() == [2, 0.3, 4, 2**101]
