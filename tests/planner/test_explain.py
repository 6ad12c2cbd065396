"""What EXPLAIN prints as certain is the SQL that then runs."""

import random
import re

import pytest
from support import records, table

SALES = "OF item FROM t GROUP BY basket"
VISITS = "OF item FROM t GROUP BY basket % 9 SEQUENCE BY basket"
STATEMENTS = [
    f"MINE ITEMSETS {SALES} HAVING n >= 3 AND size <= 3",
    f"MINE ITEMSETS {SALES} HAVING n >= 3 AND size <= 3 AND SUM(price) >= 9 OPTIONS (strategy = 'words')",
    f"MINE CLOSED ITEMSETS {SALES} HAVING n >= 3 AND size <= 3",
    f"MINE ITEMSETS {SALES} HAVING size <= 3 LIMIT 5",
    "MINE ITEMSETS OF MIN_APRIORI(item, price) FROM t GROUP BY basket HAVING support >= 0.1 AND size <= 2",
    f"MINE RULES {SALES} HAVING n >= 3 AND size <= 3 AND 'a' IN consequent RETURNING *, p_value",
    f"MINE NEGATIVE PATTERNS {SALES} HAVING side_n >= 8 AND lift <= 0.9 AND size <= 2",
    f"MINE DEVIATIONS {SALES} TARGET SUM(price) HAVING n >= 8 AND size <= 2",
    f"MINE SEQUENCES {VISITS} MAX GAP 9 HAVING n >= 7 AND size <= 3",
    f"MINE SEQUENTIAL RULES {VISITS} HAVING n >= 9 AND size <= 3",
]


@pytest.fixture
def shop(db):
    chance = random.Random(1)
    rows = [
        (basket, item, "abcdefg".index(item))
        for basket in range(60)
        for item in chance.sample("abcdefg", chance.randint(1, 5))
    ]
    db.register("t", table(rows, basket=int, item=str, price=int))
    return db


def anonymous(sql):
    """Without the token that keeps one statement's tables from another's."""
    return re.sub(r"minesql_[0-9a-f]{6}_", "minesql_", sql)


@pytest.mark.parametrize("statement", STATEMENTS)
def test_certain_steps_run_as_printed(shop, statement):
    plan = shop.sql(f"EXPLAIN {statement}")
    lines = [line for line in records(plan) if line["section"] == "step"]
    certain = [step for line, step in zip(lines, plan.steps, strict=True) if line["class"] == "certain"]
    assert any(step.rows is None for step in certain), "EXPLAIN ran them all"
    assert all(step.sql in plan.explanation for step in certain)
    ran = shop.sql(statement).steps[: len(certain)]
    assert [(s.name, anonymous(s.sql)) for s in certain] == [(s.name, anonymous(s.sql)) for s in ran]
    assert "The steps below are provisional" in plan.explanation


def test_provisional_steps_are_those_of_the_search_that_would_run(shop):
    assert "counts.n = a.n AS is_perfect" in shop.sql(f"EXPLAIN {STATEMENTS[0]}").explanation


def test_without_a_bound_three_sizes_are_shown(shop):
    names = [step.name for step in shop.sql(f"EXPLAIN MINE ITEMSETS {SALES} HAVING n >= 3").steps]
    assert any("(size 3)" in name for name in names)
    assert not any("(size 4)" in name for name in names)


def test_the_search_is_only_planned_unless_analyzed(shop):
    planned = shop.sql(f"EXPLAIN {STATEMENTS[0]}")
    assert {step.rows for step in planned.steps if "(size" in step.name} == {None}
    ran = shop.sql(f"EXPLAIN ANALYZE {STATEMENTS[0]}")
    assert all(step.sql in ran.explanation and step.seconds > 0 for step in ran.steps)
    assert records(ran)[-1]["rows"] == len(shop.sql(STATEMENTS[0]))
