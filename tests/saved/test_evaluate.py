"""EVALUATE on tables of every origin, with every clause."""

import pytest
from support import baskets, events, records, table

import minesql

SALES = "OF item FROM sales GROUP BY basket"
LATER = "OF item FROM later GROUP BY basket"


@pytest.fixture
def shop(warehouse):
    warehouse.load("sales", baskets("ab*3 bc"))
    warehouse.load("later", baskets("ab a*2 d"))
    warehouse.save("saved", f"MINE RULES {SALES} HAVING n >= 1 RETURNING *, pattern_id")
    return warehouse


def by_store(**shorthands):
    rows = [(store, *row.values()) for store, text in shorthands.items() for row in baskets(text).to_pylist()]
    return table(rows, store=str, basket=int, item=str)


def test_patterns_that_are_gone_stay_with_a_notice(shop):
    result = shop.sql(
        f"EVALUATE saved {LATER} RETURNING antecedent, consequent, n, n_antecedent, confidence, baskets"
    )
    assert result.fetchall() == [
        (["a"], ["b"], 1, 3, 1 / 3, [1]),
        (["b"], ["a"], 1, 1, 1.0, [1]),
        (["b"], ["c"], 0, 1, 0.0, []),
        (["c"], ["b"], 0, 0, None, []),
    ]
    assert result.notices == ["This data lacks 1 of the 3 items in saved, such as c."]


def test_two_periods_join_on_pattern_id(shop):
    compared = shop.sql(
        f"SELECT saved.n, now.n AS m FROM saved JOIN (EVALUATE saved {LATER} RETURNING pattern_id, n) AS now "
        "USING (pattern_id) ORDER BY 1"
    )
    assert compared.fetchall() == [(1, 0), (1, 0), (3, 1), (3, 1)]


def test_having_order_and_limit(shop):
    clauses = "HAVING MIN(item_n) < 3 AND 'b' IN antecedent RETURNING consequent ORDER BY n ASC LIMIT 1"
    assert shop.sql(f"EVALUATE saved {LATER} {clauses}").fetchall() == [(["c"],)]


def test_no_basket_at_all(shop):
    rows = records(shop.sql("EVALUATE saved OF item FROM later WHERE basket < 0 GROUP BY basket"))
    assert [(row["n"], row["n_total"], row["support"], row["lift"]) for row in rows] == [
        (0, 0, None, None)
    ] * 4


def test_no_pattern_at_all(shop):
    shop.save("nothing", f"MINE RULES {SALES} HAVING n >= 9")
    assert shop.sql(f"EVALUATE nothing {LATER}").fetchall() == []
    assert shop.sql(f"RECOMMEND 3 USING nothing {LATER}").fetchall() == []


def test_longer_consequents(shop):
    shop.load("sales", baskets("abc*2 ab"))
    mining = f"MINE RULES {SALES} MAX CONSEQUENT {{}} HAVING n >= 1"
    shop.save("saved", mining.format(2))
    assert shop.sql(f"EVALUATE saved {SALES}").fetchall() == shop.sql(mining.format(2)).fetchall()
    shorter = shop.sql(f"EVALUATE saved {SALES} MAX CONSEQUENT 1")
    assert shorter.fetchall() == shop.sql(mining.format(1)).fetchall()
    long_ones = shop.sql(f"EVALUATE saved {SALES} HAVING len(consequent) = 2")
    assert len(long_ones) == 3


def test_patterns_mined_by_store(warehouse):
    warehouse.load("sales", by_store(x="a*2 b", y="b*2", z="c*2"))
    mining = "MINE ITEMSETS OF item FROM sales PARTITION BY store GROUP BY basket HAVING n >= 2"
    warehouse.save("saved", mining)
    start = "EVALUATE saved OF item FROM sales WHERE store <> 'z'"
    own = warehouse.sql(f"{start} PARTITION BY store GROUP BY basket")
    assert own.fetchall() == warehouse.sql(mining).fetchall()[:2]
    assert "Left out 1 of the patterns in saved" in own.notices[-1]
    each = warehouse.sql(f"{start} PARTITION BY store AS shop GROUP BY basket RETURNING shop, n")
    assert each.fetchall() == [("x", 2), ("x", 1), ("x", 0), ("y", 2), ("y", 0), ("y", 0)]
    together = warehouse.sql(f"{start} GROUP BY store, basket RETURNING items, n")
    assert together.fetchall() == [(["b"], 3), (["a"], 2), (["c"], 0)]


def test_timing_is_the_new_statement_s(warehouse):
    warehouse.load("clicks", events("p@1 q@2", "p@1 q@9"))
    source = "OF item FROM clicks GROUP BY visitor SEQUENCE BY moment"
    warehouse.save("saved", f"MINE SEQUENTIAL RULES {source} HAVING n >= 2")
    result = warehouse.sql(f"EVALUATE saved {source} MAX GAP 3 RETURNING n, n_antecedent, baskets")
    assert result.fetchall() == [(1, 2, [1])]
    with pytest.raises(minesql.Error, match="SEQUENCE BY"):
        warehouse.sql("EVALUATE saved OF item FROM clicks GROUP BY visitor")


def test_a_later_process_reads_the_file(tmp_path):
    with minesql.connect(tmp_path / "shop.duckdb") as db:
        db.register("sales", baskets("ab*3 bc"))
        db.sql(f"CREATE TABLE saved AS MINE RULES {SALES} HAVING n >= 3")
    with minesql.connect(tmp_path / "shop.duckdb", read_only=True) as db:
        db.register("later", baskets("ab a"))
        assert db.sql(f"EVALUATE saved {LATER} RETURNING n_antecedent").fetchall() == [(2,), (1,)]


@pytest.mark.parametrize(
    ("given", "clauses", "expected"),
    [
        ("FROM (VALUES (['b', 'a', 'a']), (['a', 'b'])) AS t(items)", "RETURNING items, n", (["a", "b"], 1)),
        ("SELECT ['b'] AS Antecedent, ['a'] AS consequent", "RETURNING confidence", (1.0,)),
        ("SELECT [['b', 'a']] AS elements", "SEQUENCE BY 0 + 0 RETURNING elements, n", ([["a", "b"]], 1)),
    ],
)
def test_patterns_written_by_hand(db, given, clauses, expected):
    db.register("later", baskets("ab a"))
    db.sql(f"CREATE TABLE given AS MINE SEQUENTIAL RULES {LATER} SEQUENCE BY item HAVING n >= 1")
    assert db.sql(f"WITH given AS ({given}) EVALUATE given {LATER} {clauses}").fetchall() == [expected]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("SELECT 1 AS n", "no column items"),
        ("SELECT 'a' AS items", "need lists of items"),
        ("SELECT [1] AS items", "are INTEGER, but OF gives VARCHAR"),
        ("SELECT ['a', NULL] AS items", "a NULL item"),
        ("SELECT []::VARCHAR[] AS antecedent, ['a'] AS consequent", "an empty list"),
        ("SELECT ['a'] AS antecedent, ['a'] AS consequent", "on both sides"),
    ],
)
def test_tables_that_hold_no_patterns(db, given, message):
    db.register("later", baskets("ab"))
    with pytest.raises(minesql.Error, match=message):
        db.sql(f"CREATE TABLE given AS {given}; EVALUATE given {LATER}")


def test_max_patterns_counts_every_partition(shop):
    with pytest.raises(minesql.Error, match="max_patterns"):
        shop.sql("EVALUATE saved OF item FROM later PARTITION BY basket OPTIONS (max_patterns = 15)")


@pytest.mark.parametrize("explain", ["EXPLAIN", "EXPLAIN ANALYZE"])
@pytest.mark.parametrize("action", ["EVALUATE", "RECOMMEND 2 USING"])
def test_explain(shop, explain, action):
    assert (
        "items/label_lists.members" in shop.sql(f"{explain} {action} saved {LATER} HAVING n >= 1").explanation
    )


def test_items_saved_as_simultaneous_do_not_match_items_in_a_row(db):
    events = "OF item FROM (VALUES (1, 1, 'a'), (1, {}, 'b')) t (k, time, item) GROUP BY k SEQUENCE BY time"
    db.sql(f"CREATE TABLE together AS MINE SEQUENCES {events.format(1)} HAVING n >= 1 AND size = 2")
    assert db.sql(f"EVALUATE together {events.format(2)} RETURNING elements, n").fetchall() == [
        ([["a", "b"]], 0)
    ]
