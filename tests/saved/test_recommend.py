"""RECOMMEND's clauses, its order, and its waves."""

import random

import pytest
from support import baskets, table

import minesql
from minesql.saved import offers

CARTS = "OF item FROM carts GROUP BY basket"


@pytest.fixture
def shop(warehouse):
    warehouse.load("sales", baskets("ab*3 ac*2 b*9 ad"))
    warehouse.load("carts", baskets("a ab e"))
    warehouse.save("saved", "MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1")
    return warehouse


def test_default_columns(shop):
    result = shop.sql(f"RECOMMEND 1 USING saved {CARTS}")
    assert result.columns[:5] == ["basket", "rank", "item", "antecedent", "consequent"]
    assert result.columns[-2:] == ["confidence", "lift"]


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ("RETURNING basket, item", [(1, "b"), (1, "c"), (2, "c"), (2, "d")]),
        ("RETURNING basket, item ORDER BY lift DESC", [(1, "c"), (1, "d"), (2, "c"), (2, "d")]),
        ("RETURNING basket, item ORDER BY leverage", [(1, "b"), (1, "d"), (2, "d"), (2, "c")]),
        ("HAVING n >= 2 AND item <> 'b' RETURNING basket, rank, item", [(1, 1, "c"), (2, 1, "c")]),
        ("RETURNING item, 2 * n AS score ORDER BY score LIMIT 3", [("d", 2), ("c", 4), ("d", 2)]),
    ],
)
def test_clauses(shop, clauses, expected):
    assert shop.sql(f"RECOMMEND 2 USING saved {CARTS} {clauses}").fetchall() == expected


def test_each_store_has_its_own_rules(warehouse):
    sales = [("x", 1, "a"), ("x", 1, "b"), (None, 1, "a"), (None, 1, "c")]
    warehouse.load("sales", table(sales, store=str, basket=int, item=str))
    source = "OF item FROM sales {} PARTITION BY store GROUP BY basket"
    warehouse.save("saved", f"MINE RULES {source.format('')} HAVING n >= 1")
    only_a = source.format("WHERE item = 'a'")
    result = warehouse.sql(f"RECOMMEND 3 USING saved {only_a} LIMIT 1")
    assert [row[:4] for row in result] == [("x", 1, 1, "b"), (None, 1, 1, "c")]
    with pytest.raises(minesql.Error, match="Add PARTITION BY store"):
        warehouse.sql("RECOMMEND 3 USING saved OF item FROM sales GROUP BY basket")


def test_several_keys(shop):
    statement = "RECOMMEND 1 USING saved OF item FROM carts GROUP BY -basket AS back, basket"
    assert [row[:4] for row in shop.sql(statement)] == [(-2, 2, 1, "c"), (-1, 1, 1, "b")]


def test_waves_give_what_a_plain_join_does(db, monkeypatch):
    monkeypatch.setattr(offers, "_LEAST_FIRST_WAVE", 40)
    draw = random.Random(1)
    lines = [(key, item) for key in range(200) for item in draw.sample(range(12), draw.randint(1, 8))]
    db.register("carts", table(lines, basket=int, item=int))
    db.sql(f"CREATE TABLE saved AS MINE RULES {CARTS} MAX CONSEQUENT 2 HAVING n >= 12")
    result = db.sql(f"RECOMMEND 3 USING saved {CARTS} RETURNING basket, rank, item, antecedent, consequent")
    assert any("wave 4" in step.name for step in result.steps)
    order = "confidence DESC, len(antecedent) + len(consequent), antecedent, consequent, item"
    expected = db.sql(f"""
        SELECT basket, row_number() OVER (PARTITION BY basket ORDER BY {order}) AS rank,
            item, antecedent, consequent
        FROM (
            FROM (SELECT basket, list(item) AS held FROM carts GROUP BY basket)
            JOIN (SELECT *, unnest(consequent) AS item FROM saved) ON held @> antecedent AND item NOT IN held
            QUALIFY row_number() OVER (PARTITION BY basket, item ORDER BY {order}) = 1
        )
        QUALIFY rank <= 3 ORDER BY basket, rank
    """)
    assert result.fetchall() == expected.fetchall()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("saved OF item FROM carts", "needs GROUP BY"),
        (f"saved {CARTS} AS rank", "Rename the key"),
        (f"saved {CARTS} HAVING rank = 1", "can't use rank"),
        (f"saved {CARTS} HAVING SUM(price) < 3", "Save it with the rules"),
        (f"saved {CARTS} SEQUENCE BY item", "SEQUENCE BY"),
        (f"saved {CARTS} ORDER BY lfit", "lift"),
        (f"sets {CARTS}", "holds ITEMSETS"),
        (f"bare {CARTS}", "Rank with ORDER BY"),
    ],
)
def test_refusals(shop, statement, message):
    shop.save("sets", f"MINE ITEMSETS {CARTS} HAVING n >= 1")
    shop.save("bare", "SELECT antecedent, consequent FROM saved")
    with pytest.raises(minesql.Error, match=message):
        shop.sql(f"RECOMMEND 2 USING {statement}")


def test_a_long_antecedent(warehouse):
    warehouse.load(
        "given",
        table(
            [(list("abcdefghi"), ["z"], 1.0)], antecedent=list[str], consequent=list[str], confidence=float
        ),
    )
    warehouse.load("carts", baskets("abcdefghi abcdefgh bcdefghi abcdefghij"))
    assert warehouse.sql(f"RECOMMEND 1 USING given {CARTS} RETURNING basket").fetchall() == [(1,), (4,)]
