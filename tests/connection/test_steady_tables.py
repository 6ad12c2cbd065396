"""A source is copied once, unless nothing could change it between two reads."""

import duckdb
import pytest

import minesql
from minesql.engines.duckdb import engine

LINES = "SELECT range // 3 AS basket, range % 7 AS item FROM range(60)"
MINE = "MINE RULES OF {item} FROM {source} GROUP BY basket HAVING n >= 2 RETURNING *, baskets"


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(engine, "_WORTH_NOT_COPYING", 10)


def is_copied(db, item="item", source="sales"):
    result = db.sql(MINE.format(item=item, source=source))
    assert result.fetchall() == db.sql(MINE.format(item="item", source=f"({LINES})")).fetchall() != []
    return any(step.name == "items/source.snapshot" for step in result.steps)


def test_a_file_is_read_in_place_only_if_it_is_read_only(tmp_path):
    with minesql.connect(tmp_path / "shop.duckdb") as db:
        db.sql(f"CREATE TABLE sales AS {LINES}")
        assert is_copied(db)
    with minesql.connect(tmp_path / "shop.duckdb", read_only=True) as db:
        assert not is_copied(db)


def test_memory_is_read_in_place_only_if_no_cursor_can_reach_it():
    with minesql.connect() as db:
        db.sql(f"CREATE TABLE sales AS {LINES}")
        assert not is_copied(db)
    with duckdb.connect() as connection, minesql.connect(connection) as db:
        db.sql(f"CREATE TABLE sales AS {LINES}; CREATE TEMP TABLE own AS {LINES}")
        assert is_copied(db)
        assert not is_copied(db, source="own")


def test_expressions_and_views_are_computed_once():
    with minesql.connect() as db:
        db.sql(f"CREATE TABLE sales AS {LINES}")
        assert is_copied(db, item="item + 0")
        assert is_copied(db, source="sales WHERE random() < 2")
        db.sql(f"CREATE TEMP VIEW sales AS {LINES}")
        assert is_copied(db)
