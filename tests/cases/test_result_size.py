"""A result is complete or refused: never cut off, and never built at any cost."""

import pytest
from support import assert_same_rows, table

import minesql

ITEMSETS = "MINE ITEMSETS OF item FROM sales GROUP BY basket"


def two_equal_baskets(n_items):
    return table([(basket, item) for basket in (1, 2) for item in range(n_items)], basket=int, item=int)


def test_there_is_no_hidden_cap(warehouse):
    warehouse.load("sales", two_equal_baskets(12))
    found = [tuple(row[0]) for row in warehouse.sql(f"{ITEMSETS} HAVING n >= 2").fetchall()]
    assert len(found) == len(set(found)) == 4095


@pytest.mark.parametrize("kind", ["ITEMSETS", "RULES"])
def test_an_explosion_is_refused_with_the_ways_out(warehouse, kind):
    warehouse.load("sales", two_equal_baskets(50))
    with pytest.raises(minesql.TooManyPatternsError) as refusal:
        warehouse.sql(f"MINE {kind} OF item FROM sales GROUP BY basket HAVING n >= 2")
    assert "size" in str(refusal.value)
    assert "max_patterns" in str(refusal.value)


def test_a_bound_on_size_stops_the_explosion(warehouse):
    warehouse.load("sales", two_equal_baskets(50))
    assert len(warehouse.sql(f"{ITEMSETS} HAVING n >= 2 AND size <= 2").fetchall()) == 1275


def test_max_patterns_refuses_and_never_cuts_off(warehouse):
    warehouse.load("sales", two_equal_baskets(5))
    assert len(warehouse.sql(f"{ITEMSETS} HAVING n >= 2 OPTIONS (max_patterns = 31)").fetchall()) == 31
    with pytest.raises(minesql.TooManyPatternsError):
        warehouse.sql(f"{ITEMSETS} HAVING n >= 2 OPTIONS (max_patterns = 30)")


def test_many_rare_items_need_little_memory(db):
    """A bit for every basket and item would be over a gigabyte."""
    db.sql("SET memory_limit = '200MB'")
    db.sql("SET max_temp_directory_size = '0MB'")
    db.sql("CREATE TABLE sales AS SELECT i basket, unnest(['hub', 'own ' || i]) item FROM range(100000) t(i)")
    assert_same_rows(db.sql(f"{ITEMSETS} HAVING n >= 2").fetchall(), [(["hub"], 1, 100_000, 100_000, 1.0)])
