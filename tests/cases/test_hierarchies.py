import pytest
from support import baskets, records, table
from textbook import MILK_BASKETS, MILK_EDGES

SOURCE = "OF item UNDER taxonomy(child, parent) FROM sales GROUP BY basket"


@pytest.mark.parametrize(("tolerance", "explained"), [(0.1, True), (0.01, False)])
def test_a_rule_that_its_ancestor_predicts(warehouse, tolerance, explained):
    warehouse.load("sales", baskets(MILK_BASKETS))
    warehouse.load("taxonomy", table(MILK_EDGES, child=str, parent=str))
    result = warehouse.sql(
        f"MINE RULES {SOURCE} HAVING support >= 0.02 AND 'w' IN consequent"
        f" RETURNING *, explained_by_ancestor({tolerance}) AS explained"
    )
    found = {r["antecedent"][0]: (r["support"], r["confidence"], r["explained"]) for r in records(result)}
    assert (found["m"], found["t"]) == ((0.08, 0.7, False), (0.02, 0.72, explained))


def test_a_basket_counts_once_for_an_ancestor(warehouse):
    warehouse.load("sales", baskets("ab c a"))
    warehouse.load("taxonomy", table([("a", "G"), ("b", "G")], child=str, parent=str))
    rows = warehouse.sql(f"MINE ITEMSETS {SOURCE} HAVING n >= 1 RETURNING items, n").fetchall()
    assert rows == [(["G"], 2), (["a"], 2), (["b"], 1), (["c"], 1), (["a", "b"], 1)]


def test_a_basket_counts_once_in_a_rollup(warehouse):
    rows = [(1, "G", "a"), (1, "G", "b"), (2, "H", "c"), (3, "G", "a")]
    warehouse.load("sales", table(rows, basket=int, category=str, item=str))
    statement = (
        "MINE ITEMSETS OF ROLLUP(category, item) FROM sales GROUP BY basket HAVING n >= 2 RETURNING items, n"
    )
    assert warehouse.sql(statement).fetchall() == [(["G"], 2), (["G > a"], 2)]
