import pytest
from support import baskets, table

FIFTY, HUNDRED = list(range(1, 51)), list(range(1, 101))


def mine(warehouse, word):
    statement = f"MINE {word} ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 1 RETURNING items, n"
    return warehouse.sql(statement).fetchall()


@pytest.mark.parametrize(
    ("word", "expected"), [("CLOSED", [(FIFTY, 2), (HUNDRED, 1)]), ("MAXIMAL", [(HUNDRED, 1)])]
)
def test_the_frequent_sets_are_never_listed(warehouse, word, expected):
    """There are 2^100 - 1 of them."""
    rows = [(1, item) for item in FIFTY] + [(2, item) for item in HUNDRED]
    warehouse.load("sales", table(rows, basket=int, item=int))
    assert mine(warehouse, word) == expected


def test_an_item_in_every_basket_is_closed(warehouse):
    warehouse.load("sales", baskets("ab a ac"))
    assert mine(warehouse, "CLOSED") == [(["a"], 3), (["a", "b"], 1), (["a", "c"], 1)]
