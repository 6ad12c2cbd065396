"""A large result is sorted as numbers, and gets its lists and measures afterwards."""

import random
from itertools import combinations

import pytest
from support import table

from minesql.patterns import selection


def test_the_order_holds_across_threads_and_row_groups(db):
    db.sql("SET threads = 4")
    labels = [f"item {number:02}" for number in range(19)]
    db.register("t", table([(0, label) for label in labels], key=int, item=str))
    result = db.sql("MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 1 RETURNING items")
    assert result.steps[-1].name == "patterns/selection.finished"
    expected = [list(items) for size in range(1, 20) for items in combinations(labels, size)]
    assert result.arrow()["items"].to_pylist() == expected


@pytest.mark.parametrize("item_count", [1, 8, 9, 56, 63, 64])
@pytest.mark.parametrize(
    "statement",
    [
        "MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 1 ORDER BY items DESC",
        "MINE RULES OF item FROM t GROUP BY key HAVING n >= 1 RETURNING *, items AS labels",
        "MINE RULES OF item FROM t PARTITION BY key % 2 AS odd GROUP BY key HAVING n >= 1 "
        "RETURNING odd, n AS n_total, p_value, lift, baskets, pattern_id",
        "MINE SEQUENCES OF item FROM t GROUP BY key SEQUENCE BY item % 3 HAVING n >= 1",
    ],
)
def test_finishing_last_changes_nothing(db, monkeypatch, item_count, statement):
    chance = random.Random(item_count)
    rows = [
        (key, item) for key in range(item_count) for item in (key, *chance.choices(range(item_count), k=3))
    ]
    db.register("t", table(rows, key=int, item=int))
    expected = db.sql(statement).arrow()
    monkeypatch.setattr(selection, "_LARGE_SEARCH", 0)
    result = db.sql(statement)
    assert result.steps[-1].name == "patterns/selection.finished"
    assert result.arrow() == expected


def test_an_output_may_give_several_columns(db, monkeypatch):
    monkeypatch.setattr(selection, "_LARGE_SEARCH", 0)
    db.register("t", table([(1, 7), (2, 7)], key=int, item=int))
    result = db.sql(
        "MINE ITEMSETS OF item FROM t GROUP BY key HAVING n > 1 RETURNING items, unnest({'a': n, 'b': size})"
    )
    assert result.fetchall() == [([7], 2, 1)]
