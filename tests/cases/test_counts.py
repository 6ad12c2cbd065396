"""Counts and thresholds are exact, whatever the rows look like."""

import pytest
from support import assert_same_rows, baskets, records, table

import minesql

ITEMSETS = "MINE ITEMSETS OF item FROM sales GROUP BY basket"
RULES = "MINE RULES OF item FROM sales GROUP BY basket"


def counts(result):
    return [("".join(row["items"]), row["n"]) for row in records(result)]


def sides(result):
    return [("".join(row["antecedent"]), "".join(row["consequent"])) for row in records(result)]


@pytest.mark.parametrize(("bound", "params"), [("0.07", None), ("7e-2", None), ("$least", {"least": 0.07})])
def test_support_is_not_rounded(warehouse, bound, params):
    warehouse.load("sales", baskets("ab*7 c*93"))
    result = warehouse.sql(f"{ITEMSETS} HAVING support >= {bound}", params)
    assert counts(result) == [("c", 93), ("a", 7), ("b", 7), ("ab", 7)]


@pytest.mark.parametrize("n", [14, 28, 29, 55, 56, 57, 58])
def test_shares_that_floating_point_gets_wrong(warehouse, n):
    """For each of these, n / 100 * 100 is not n."""
    warehouse.load("sales", baskets(f"abc ab*{n - 1} d*{100 - n}"))
    statement = f"{ITEMSETS} HAVING size = 2 AND support"
    assert counts(warehouse.sql(f"{statement} >= $share", {"share": n / 100})) == [("ab", n)]
    assert counts(warehouse.sql(f"{statement} > $share", {"share": n / 100})) == []


@pytest.mark.parametrize("n_others", [1, 2, 4, 6, 95])
@pytest.mark.parametrize(("bound", "params"), [("0.8", None), ("$least", {"least": 0.8})])
def test_confidence_is_not_rounded(warehouse, n_others, bound, params):
    warehouse.load("sales", baskets(f"ab*4 a c*{n_others}"))
    result = warehouse.sql(f"{RULES} HAVING n >= 1 AND confidence >= {bound}", params)
    assert sides(result) == [("a", "b"), ("b", "a")]


def test_a_count_given_as_a_share_is_refused(warehouse):
    warehouse.load("sales", baskets("ab*20"))
    with pytest.raises(minesql.StatementError, match="n >= 10"):
        warehouse.sql(f"{ITEMSETS} HAVING support >= 10")


@pytest.mark.parametrize("bound", ["support >= 0", "n >= 0"])
def test_a_threshold_of_zero_never_invents_a_pattern(warehouse, bound):
    warehouse.load("sales", baskets("x y"))
    try:
        result = warehouse.sql(f"{ITEMSETS} HAVING {bound}")
    except minesql.StatementError as error:
        assert "support" in str(error) or "n >=" in str(error)
    else:
        assert counts(result) == [("x", 1), ("y", 1)]


def test_a_search_without_a_bound_is_refused_with_a_suggestion(warehouse):
    warehouse.load("sales", baskets("ab*3 c"))
    with pytest.raises(minesql.StatementError, match=r"(support|n) >= \d"):
        warehouse.sql(ITEMSETS)


def test_repeated_lines_count_once(warehouse):
    warehouse.load("sales", table([(1, "a"), (1, "b"), (1, "b"), (2, "a")], basket=int, item=str))
    assert counts(warehouse.sql(f"{ITEMSETS} HAVING n >= 1")) == [("a", 2), ("b", 1), ("ab", 1)]
    a_to_b, _ = records(warehouse.sql(f"{RULES} HAVING n >= 1"))
    assert (a_to_b["antecedent"], a_to_b["confidence"]) == (["a"], 0.5)


def test_an_item_in_every_basket_is_kept(warehouse):
    warehouse.load("sales", baskets("ab a ac"))
    result = warehouse.sql(f"{ITEMSETS} HAVING n >= 1")
    assert counts(result) == [("a", 3), ("b", 1), ("c", 1), ("ab", 1), ("ac", 1)]


def test_null_is_no_item_but_its_basket_counts(warehouse):
    warehouse.load("sales", table([(1, "a"), (1, None), (2, None), (3, "a")], basket=int, item=str))
    assert_same_rows(warehouse.sql(f"{ITEMSETS} HAVING n >= 1").fetchall(), [(["a"], 1, 2, 3, 2 / 3)])


def test_rows_without_a_basket_are_left_out_with_a_notice(warehouse):
    warehouse.load("sales", table([(1, "a"), *[(None, "a")] * 7], basket=int, item=str))
    result = warehouse.sql(f"{ITEMSETS} HAVING n >= 1")
    assert_same_rows(result.fetchall(), [(["a"], 1, 1, 1, 1.0)])
    assert any("7" in notice for notice in result.notices)


@pytest.mark.parametrize(("clause", "n_rules"), [("", 9), ("MAX CONSEQUENT 2", 12)])
def test_long_consequents(warehouse, clause, n_rules):
    warehouse.load("sales", baskets("abc abc"))
    found = sides(warehouse.sql(f"{RULES} {clause} HAVING n >= 1"))
    assert len(found) == len(set(found)) == n_rules


@pytest.mark.parametrize("pushdown", ["true", "false"])
@pytest.mark.parametrize("condition", ["'b' IN consequent", "consequent = ['b']"])
def test_a_condition_changes_no_count(warehouse, condition, pushdown):
    warehouse.load("sales", baskets("ab ab a c"))
    result = warehouse.sql(f"{RULES} HAVING n >= 1 AND {condition} OPTIONS (pushdown = {pushdown})")
    assert_same_rows(result.fetchall(), [(["a"], ["b"], 2, 3, 2, 4, 0.5, 2 / 3, 4 / 3)])
