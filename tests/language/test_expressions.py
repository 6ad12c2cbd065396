"""Unusual but legal SQL over patterns means what it would in a SELECT."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from support import baskets

SETS = "MINE ITEMSETS OF item FROM t GROUP BY basket"


@pytest.fixture
def shop(db):
    db.register("t", baskets("ab*3 ac b"))
    db.sql("CREATE TABLE offers AS SELECT 'b' AS sku, 2 AS wanted, 4 AS n")
    return db


def spelt(result):
    return " ".join("".join(row[0]) for row in result)


@pytest.mark.parametrize("pushdown", ["true", "false"])
@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("EXISTS (FROM offers WHERE list_contains(items, sku))", "b ab"),
        ("EXISTS (FROM offers WHERE wanted = size)", "ab ac"),
        ("EXISTS (FROM scoped WHERE liked IN items)", "c ac"),
        ("n >= (SELECT n FROM offers)", "a b"),
        ("n >= (SELECT max(n) FROM (VALUES (3)) AS own(n))", "a b ab"),
        ("BOOL_OR(EXISTS (FROM offers WHERE sku = item))", "b ab"),
        ("BOOL_OR(EXISTS (FROM offers WHERE offers.sku = t.item))", "b ab"),
        ("BOOL_OR(item IN (SELECT col0 FROM (VALUES ('c'))))", "c ac"),
        ("BOOL_OR(item_n IN (SELECT value::INT FROM json_each(to_json([item_level]))))", "c ac"),
        ("'c' = ANY(items)", "c ac"),
        ("MIN(item_n) = ANY([1, 2])", "c ac"),
        ("MIN(item_n) <> ALL([1, 2])", "a b ab"),
        ("n >= ALL (SELECT unnest([2, 4]))", "a b"),
        ("MAX(item_n, 2) = [4, 1]", "ac"),
        ("[upper(x) FOR x IN items] = ['A', 'C']", "ac"),
        ("items[1].upper() = 'B'", "b"),
        ("MAX(item.upper()) = 'B'", "b ab"),
    ],
)
def test_conditions(shop, condition, expected, pushdown):
    statement = f"{SETS} HAVING n >= 1 AND {condition} OPTIONS (pushdown = {pushdown})"
    assert spelt(shop.sql(f"WITH scoped AS (SELECT 'c' AS liked) {statement}")) == expected


def test_a_search_within_one_label_is_no_search_for_an_item(db):
    db.sql("CREATE TABLE t AS SELECT ['oat milk', 'tea'] AS bought")
    result = db.sql("MINE RULES OF bought FROM t HAVING n >= 1 AND contains(consequent[1], 'milk')")
    assert [row[:2] for row in result] == [(["tea"], ["oat milk"])]
    assert result.notices == []


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ('RETURNING items, -n AS n ORDER BY "n" DESC', "c ac ab a b"),
        ("RETURNING items, 1 AS one ORDER BY one, n DESC", "a b ab c ac"),
        ("RETURNING items, n ORDER BY ALL DESC", "c b ac ab a"),
    ],
)
def test_order(shop, clauses, expected):
    assert spelt(shop.sql(f"{SETS} HAVING n >= 1 {clauses}")) == expected


def test_a_top_k_may_name_the_partition_keys_first(shop):
    top = "MINE ITEMSETS OF item FROM t PARTITION BY basket > 3 AS late GROUP BY basket ORDER BY {} LIMIT 2"
    assert shop.sql(top.format("late, n DESC")).fetchall() == shop.sql(top.format("n DESC")).fetchall()


@pytest.mark.parametrize("measure", ["n", "support"])
def test_a_null_threshold_searches_nothing(shop, measure):
    statement = f"{SETS} HAVING {measure} >= $least OPTIONS (max_patterns = 1)"
    assert shop.sql(statement, params={"least": None}).fetchall() == []


def test_explaining_the_sql_around_a_statement_does_not_mine(shop):
    result = shop.sql(f"EXPLAIN CREATE TABLE found AS {SETS} HAVING n >= 1 OPTIONS (max_patterns = 3)")
    assert result.fetchall()[0][:2] == ("condition", "n >= 1")


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (np.datetime64("2026-03-01T12:00", "ns"), datetime(2026, 3, 1, 12)),
        (pd.NaT, None),
        (set("dcba"), ["a", "b", "c", "d"]),
    ],
)
def test_parameters_keep_their_meaning(db, given, meant):
    assert db.sql("SELECT $given", params={"given": given}).fetchall() == [(meant,)]


def test_where_nulls_sort_is_nothing_to_a_top_k(shop):
    assert spelt(shop.sql(f"{SETS} ORDER BY n DESC NULLS FIRST LIMIT 2")) == "a b"


@pytest.mark.parametrize("share", ["n / n_total", "n::DOUBLE / (n_total)", "1.0 * n / n_total"])
def test_a_share_written_out_bounds_the_search_as_support_does(shop, share):
    assert spelt(shop.sql(f"{SETS} HAVING {share} >= 0.6")) == "a b ab"
    assert spelt(shop.sql(f"{SETS} HAVING {share} > 0.6")) == "a b"
    assert spelt(shop.sql(f"{SETS} ORDER BY {share} DESC LIMIT 3")) == "a b ab"
