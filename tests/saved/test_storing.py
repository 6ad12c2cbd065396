"""save() and CREATE TABLE AS store the rows and the comment together, on the right table."""

import json

import pytest
from support import baskets

import minesql

ITEMSETS = "MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 1"
RULES = "MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1 AND 'a' IN items"


@pytest.fixture
def shop(db):
    db.register("sales", baskets("ab ab c"))
    return db


def kinds(db):
    """The kind in each table's comment, by database, schema and name."""
    tables = db.sql(
        "SELECT concat_ws('.', database_name, schema_name, table_name), comment FROM duckdb_tables() "
        "WHERE table_name NOT LIKE 'minesql%'"
    )
    return {name: comment and json.loads(comment)["kind"] for name, comment in tables}


def test_the_comment_that_is_written(warehouse):
    warehouse.load("sales", baskets("ab"))
    warehouse.save("saved", RULES)
    warehouse.sql(f"CREATE TABLE created AS {RULES}")
    for name in ("saved", "created"):
        comment = json.loads(warehouse.db.engine.table_comment(name))
        assert comment == {"minesql": 1, "kind": "RULES", "statement": RULES}


@pytest.mark.parametrize(
    ("creation", "table"),
    [
        ("CREATE TABLE t AS {}", "memory.main.t"),
        ("CREATE OR REPLACE TEMP TABLE t AS ({})", "temp.main.t"),
        ("CREATE TABLE IF NOT EXISTS reports.t AS WITH unused AS (SELECT 1) {}", "memory.reports.t"),
        ('CREATE TABLE memory.reports."it\'s ""a.b""" AS {}', 'memory.reports.it\'s "a.b"'),
    ],
)
def test_create_table(shop, creation, table):
    shop.sql(f"CREATE SCHEMA reports; {creation.format(RULES)}")
    assert kinds(shop) == {table: "RULES"}


def test_if_not_exists_leaves_the_old_comment_and_or_replace_does_not(shop):
    shop.sql(f"CREATE TABLE t AS {RULES}; CREATE TABLE IF NOT EXISTS t AS {ITEMSETS}")
    assert kinds(shop) == {"memory.main.t": "RULES"}
    shop.sql(f"CREATE OR REPLACE TABLE t AS {ITEMSETS}")
    assert kinds(shop) == {"memory.main.t": "ITEMSETS"}


def test_a_temp_table_of_the_same_name_keeps_its_own_comment(shop):
    shop.sql(f"CREATE TEMP TABLE t AS {RULES}; CREATE TABLE IF NOT EXISTS t AS {ITEMSETS}")
    assert kinds(shop) == {"temp.main.t": "RULES", "memory.main.t": "ITEMSETS"}
    found = [json.loads(shop.engine.table_comment(name))["kind"] for name in ("T", "memory.t", "temp.t")]
    assert found == ["RULES", "ITEMSETS", "RULES"]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("order", "main.order"),
        ("reports.t", "reports.t"),
        ('"a.b"', "main.a.b"),
        ("q3 rules; DROP TABLE x --'", "main.q3 rules; DROP TABLE x --'"),
    ],
)
def test_names(shop, name, table):
    shop.sql(f"CREATE SCHEMA reports; {RULES}").save(name)
    assert kinds(shop) == {f"memory.{table}": "RULES"}


def test_save_replaces_only_when_asked(shop):
    shop.sql(RULES).save("t")
    result = shop.sql(ITEMSETS)
    with pytest.raises(minesql.Error, match="replace=True"):
        result.save("t")
    assert kinds(shop) == {"memory.main.t": "RULES"}
    result.save("t", replace=True)
    assert shop.sql("FROM t").fetchall() == result.fetchall()


def test_an_interrupted_save_loses_nothing(shop, monkeypatch):
    rules = shop.sql(RULES)
    rules.save("t")

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(shop.engine, "set_table_comment", interrupt)
    with pytest.raises(KeyboardInterrupt):
        shop.sql(ITEMSETS).save("t", replace=True)
    with pytest.raises(KeyboardInterrupt):
        shop.sql(f"CREATE OR REPLACE TABLE t AS {ITEMSETS}")
    assert kinds(shop) == {"memory.main.t": "RULES"}
    assert shop.sql("FROM t").fetchall() == rules.fetchall()


def test_saving_is_part_of_an_open_transaction(shop):
    shop.sql(f"BEGIN; CREATE TABLE IF NOT EXISTS t AS {RULES}")
    shop.sql(RULES).save("u")
    assert kinds(shop) == {"memory.main.t": "RULES", "memory.main.u": "RULES"}
    shop.sql("ROLLBACK")
    assert kinds(shop) == {}
