"""Each class of condition is named by EXPLAIN, and makes the search do less for the same result."""

import random

import pytest
from support import records, step_rows, table

from minesql.items import encode
from minesql.search import sparse


@pytest.fixture
def shop(db):
    chance = random.Random(1)
    rows = [
        (basket, f"i{item:02}", item + 1, item - 7, f"d{item % 3}")
        for basket in range(120)
        for item in chance.sample(range(14), chance.randint(2, 10))
    ]
    db.register("t", table(rows, basket=int, item=str, price=int, margin=int, department=str))
    return db


def statement(kind, condition, options="pushdown = true"):
    return f"MINE {kind} OF item FROM t GROUP BY basket HAVING n >= 4 AND {condition} OPTIONS ({options})"


def rows_of(result, step):
    return sum(step_rows(result, step))


def verdict(shop, text):
    conditions = [line for line in records(shop.sql(text)) if line["section"] == "condition"]
    return conditions[1]


@pytest.mark.parametrize(
    ("condition", "kind"),
    [
        ("MAX(price) <= 5", "succinct"),
        ("5 >= MAX(price)", "succinct"),
        ("NOT BOOL_OR(department = 'd1')", "succinct"),
        ("'i03' NOT IN items", "succinct"),
        ("'i03' IN items", "data-succinct"),
        ("BOOL_OR(price = 2)", "data-succinct"),
        ("SUM(price) < 15", "anti-monotone"),
        ("NOT SUM(price) >= 15", "anti-monotone"),
        ("SUM(price) FILTER (WHERE department = 'd1') <= 4", "anti-monotone"),
        ("MAX(price) - MIN(price) <= 4", "anti-monotone"),
        ("COUNT(DISTINCT department) IN (0, 1)", "mixed"),
        ("COUNT(DISTINCT department) <= 2", "anti-monotone"),
        ("(SUM(price) < 12 OR MIN(price) >= 11)", "anti-monotone"),
        ("SUM(price) >= 50", "monotone, data anti-monotone"),
        ("MAX(price) - MIN(price) >= 13", "monotone, data anti-monotone"),
        ("SUM(price) BETWEEN 10 AND 14", "monotone, data anti-monotone"),
        ("AVG(price) >= 11", "convertible"),
        ("SUM(margin) <= -15", "convertible"),
        ("support >= MIN(CASE WHEN price = 1 THEN 0.01 ELSE 0.2 END)", "convertible"),
    ],
)
@pytest.mark.parametrize("strategy", ["words", "masks"])
def test_a_pushed_condition_searches_less(shop, condition, kind, strategy):
    pushed, plain = (
        shop.sql(statement("ITEMSETS", condition, f"pushdown = {on}, strategy = '{strategy}'"))
        for on in (True, False)
    )
    assert pushed.fetchall() == plain.fetchall() != []
    assert rows_of(pushed, "search/tree.candidates") < 0.8 * rows_of(plain, "search/tree.candidates")
    assert verdict(shop, f"EXPLAIN {statement('ITEMSETS', condition)}")["class"] == kind


def test_baskets_are_dropped_before_the_search_and_again_for_each_first_item(shop):
    text = statement("ITEMSETS", "SUM(price) >= 50", "strategy = 'words'")
    result = shop.sql(text)
    [every] = step_rows(result, "items/encode.occurrences_by_mask")
    kept = min(step_rows(result, "search/pruning.kept_baskets"))
    assert rows_of(result, "search/starts.bare_starts") < kept < every
    pruned = verdict(shop, f"EXPLAIN ANALYZE {text}")
    assert pruned["rows"] > 0
    assert all(what in pruned["detail"] for what in ("baskets,", "baskets of an item", "branches"))


@pytest.mark.parametrize(
    ("condition", "kind", "step"),
    [
        ("consequent = ['i03']", "rule side", "patterns/rules.confident_splits"),
        ("BOOL_OR(price = 4) FILTER(WHERE item_side = 'consequent')", "rule side", "patterns/rules.sets"),
        ("antecedent = ['i03', 'i04']", "anti-monotone", "patterns/rules.sets"),
        ("confidence >= 0.9", "rule side", "patterns/rules.confident_splits"),
    ],
)
def test_a_condition_on_a_side_narrows_the_rules(shop, condition, kind, step):
    pushed, plain = (
        statement("RULES", condition, f"pushdown = {on}").replace("HAVING", f"MAX CONSEQUENT {most} HAVING")
        for on in (True, False)
        for most in [2 if "confidence" in condition else 1]
    )
    assert shop.sql(pushed).fetchall() == shop.sql(plain).fetchall() != []
    assert rows_of(shop.sql(pushed), step) < 0.6 * rows_of(shop.sql(plain), step)
    assert verdict(shop, f"EXPLAIN {pushed}")["class"] == kind


def test_size_and_top_k_bound_the_search_without_pushdown(shop):
    sized = shop.sql(statement("ITEMSETS", "size <= 2", "pushdown = false"))
    assert rows_of(sized, "search/tree.nodes") == 91
    top = shop.sql("MINE ITEMSETS OF item FROM t GROUP BY basket LIMIT 20 OPTIONS (pushdown = false)")
    assert top.fetchall() == sized.fetchall()[:20]
    assert rows_of(top, "search/tree.nodes") <= 91


@pytest.mark.parametrize(
    ("kind", "condition", "options", "why"),
    [
        ("ITEMSETS", "MEDIAN(price) > 3", "pushdown = true", "can't be bounded"),
        ("ITEMSETS", "SUM(price) < 9", "pushdown = false", "pushdown is off"),
        ("CLOSED ITEMSETS", "SUM(price) < 9", "strategy = 'apriori'", "depends on longer ones"),
        ("ITEMSETS", "MIN(price) >= 0", "pushdown = true", "could make it false"),
    ],
)
def test_explain_says_why_a_condition_is_not_pushed(shop, kind, condition, options, why):
    line = verdict(shop, f"EXPLAIN {statement(kind, condition, options)}")
    assert (line["name"], line["class"]) == (condition, "not pushed")
    assert why in line["detail"]


def test_explain_names_the_strategy_that_would_run(shop):
    text = statement("ITEMSETS", "MAX(price) <= 5")
    planned, ran = (
        next(line["detail"] for line in records(shop.sql(f"{verb} {text}")) if line["section"] == "strategy")
        for verb in ("EXPLAIN", "EXPLAIN ANALYZE")
    )
    assert planned == ran
    assert planned.startswith("masks: up to 5 items")


@pytest.mark.parametrize(
    ("condition", "gathered"),
    [
        ("MAX(price) <= 2", "SELECT DISTINCT basket FROM t WHERE price <= 2"),
        ("'i03' IN items", "SELECT DISTINCT basket FROM t WHERE item = 'i03'"),
        ("'i03' IN items AND lift > 0", "SELECT DISTINCT basket FROM t"),
        ("MAX(item_n) <= 50", "SELECT DISTINCT basket FROM t"),
    ],
)
def test_conditions_act_before_baskets_are_gathered(shop, monkeypatch, condition, gathered):
    monkeypatch.setattr(encode, "_MASK_BITS", 0)
    pushed, plain = (shop.sql(statement("ITEMSETS", condition, f"pushdown = {on}")) for on in (True, False))
    assert pushed.fetchall() == plain.fetchall() != []
    assert rows_of(pushed, "items/encode.gathered") == len(shop.sql(gathered))


@pytest.mark.parametrize(("least_n", "kernel"), [(0, "masks.of_parents"), (1000, "bitmaps.of_pairs")])
def test_either_kernel_may_follow_sparse_pairs(db, monkeypatch, least_n, kernel):
    monkeypatch.setattr(sparse, "_LEAST_N", least_n)
    db.sql("CREATE TABLE t AS SELECT range // 3 AS basket, range % 300 AS item FROM range(1200)")
    db.sql("INSERT INTO t SELECT -1 - range, range FROM range(300)")  # so that no item is perfect
    result = db.sql("MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 4")
    assert len(result) == 100 * 7
    assert step_rows(result, f"search/{kernel}")
