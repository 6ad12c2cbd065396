"""Every release must read version 1. Add to these tests, and never change their comments."""

import json

import pytest
from support import table

import minesql

ITEMS = "OF LUMP(city, 0.3), BINS(age, 2) FROM people"
VERSION_1 = """{
    "minesql": 1,
    "kind": "ITEMSETS",
    "statement": "MINE ITEMSETS OF LUMP(city, 0.3), BINS(age, 2) FROM people PARTITION BY shop HAVING n >= 1",
    "partition_keys": ["shop"],
    "fitted": {
        "kept values of city": [
            {"partition": ["1"], "values": ["Oslo"]}, {"partition": [null], "values": ["Rome"]}
        ],
        "cut points of age": [{"partition": ["1"], "values": ["40"]}, {"partition": [null], "values": ["30"]}]
    }
}"""


def people(*rows, age=int):
    return table(rows, shop=int, city=str, age=age)


@pytest.fixture
def town(warehouse):
    """The people from whom VERSION_1 was mined."""
    ones = [(1, "Oslo", 20), (1, "Oslo", 21), (1, "Oslo", 40), (1, "Rome", 41)]
    warehouse.load("people", people(*ones, (None, "Rome", 20), (None, "Rome", 30)))
    return warehouse


def test_version_1_is_written(town):
    expected = json.loads(VERSION_1)
    town.save("saved", expected["statement"])
    assert json.loads(town.db.engine.table_comment("saved")) == expected


def test_version_1_is_read(warehouse):
    rows = [(1, ["age=(-inf,40)", "city=Oslo"]), (1, ["city=other"]), (None, ["age=[30,inf)", "city=Rome"])]
    warehouse.load("written", table(rows, shop=int, items=list[str]))
    warehouse.save("saved", "SELECT * FROM written")
    warehouse.db.engine.set_table_comment("saved", VERSION_1)
    warehouse.load("people", people((1, "Oslo", 39), (1, "Bern", 9), (1, "Bern", 8), (None, "Rome", 30)))
    result = warehouse.sql(f"EVALUATE saved {ITEMS} PARTITION BY shop RETURNING shop, items, n")
    assert result.fetchall() == [(*rows[1], 2), (*rows[0], 1), (*rows[2], 1)]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ('{"minesql": 2, "shape": "unknown"}', "version 2.*Upgrade minesql"),
        ('{"minesql": 1, "kind": "POEMS"}', "can't be read"),
        ('{"minesql": 1, "kind": "ITEMSETS", "fitted": {"cut points of age": [35]}}', "can't be read"),
        ("Our best patterns", "never fitted again"),
    ],
)
def test_other_comments(town, comment, message):
    town.save("saved", f"MINE ITEMSETS {ITEMS} HAVING n >= 1")
    town.db.engine.set_table_comment("saved", comment)
    with pytest.raises(minesql.Error, match=message):
        town.sql(f"EVALUATE saved {ITEMS}")


@pytest.mark.parametrize("clause", ["", "PARTITION BY city", "PARTITION BY shop, city"])
def test_values_fitted_by_partition_stay_there(town, clause):
    town.save("saved", f"MINE ITEMSETS {ITEMS} PARTITION BY shop HAVING n >= 1")
    with pytest.raises(minesql.Error, match="Write PARTITION BY shop"):
        town.sql(f"EVALUATE saved {ITEMS} {clause}")


def test_an_evaluation_hands_the_fitted_values_on(town):
    mining = f"MINE ITEMSETS {ITEMS} HAVING n >= 1"
    town.save("saved", mining)
    town.save("again", f"EVALUATE saved {ITEMS} WHERE age < 30 PARTITION BY shop")
    assert town.sql(f"EVALUATE again {ITEMS}").fetchall() == town.sql(mining).fetchall()


def test_cut_points_outlast_a_change_of_type(town):
    """A frame's integers become floats as soon as one is missing."""
    town.save("saved", "MINE ITEMSETS OF BINS(age, 2) FROM people HAVING n >= 1")
    town.load("people", people((1, "Oslo", 20.5), (1, "Oslo", 50.0), (1, "Oslo", None), age=float))
    assert town.sql("EVALUATE saved OF BINS(age, 2) FROM people RETURNING n").fetchall() == [(1,), (1,)]


def test_a_target_that_is_gone_keeps_its_rules(town):
    clauses = "OF city FROM people {} TARGET BINS(age, 2)"
    town.save("saved", f"MINE RULES {clauses.format('')} HAVING n >= 1")
    result = town.sql(f"EVALUATE saved {clauses.format('WHERE age < 30')} RETURNING n, n_consequent")
    assert result.fetchall() == [(2, 3), (1, 3), (0, 0), (0, 0)]


def test_recommend_bins_as_the_rules_were_binned(town):
    town.save("saved", "MINE RULES OF BINS(age, 2) FROM people TARGET city HAVING n >= 2")
    town.load("people", people((1, None, 1), (2, None, 2), (3, None, 99)))
    result = town.sql("RECOMMEND 1 USING saved OF BINS(age, 2) FROM people GROUP BY shop RETURNING item")
    assert result.fetchall() == [("city=Oslo",), ("city=Oslo",), ("city=Rome",)]
