"""Step counts show that timing clauses and conditions act during the search."""

from random import Random

import pytest
from support import events, step_rows, table

import minesql

MINE = "MINE SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment"


def rows_of(result, step):
    return sum(
        step_rows(result, f"search/sequences/{'subsequences' if 'pruned' in step else 'growth'}.{step}")
    )


@pytest.fixture
def site(db):
    random = Random(1)
    rows = [
        (visitor, moment, item, "abcdef".index(item))
        for visitor in range(40)
        for moment, item in enumerate(random.choices("abcdef", [1, 2, 2, 2, 2, 1], k=10))
    ]
    db.register("visits", table(rows, visitor=int, moment=int, item=str, price=int))
    return db


def test_gsp_merges_five_candidates_and_prunes_four(db):
    db.register("visits", events("1 2 3", "1 25", "1 5 3", "2 3 4", "25 3", "3 4 5", "5 34"))
    result = db.sql(f"{MINE} HAVING n >= 1 OPTIONS (strategy = 'gsp')")
    assert rows_of(result, "frequent (size 3)") == 7
    assert rows_of(result, "candidates (size 4)") == 5
    assert rows_of(result, "pruned (size 4)") == 1


def test_gsp_prunes_by_contiguous_subsequences_only_under_a_max_gap(db):
    """Of the five candidates, <1 2 3 4> and <2 3 4 5> lack only subsequences that skip an element."""
    db.register("visits", events("1 2 3", "1 25", "1 5 3", "2 3 4", "25 3", "3 4 5", "5 34"))
    result = db.sql(f"{MINE} MAX GAP 1 HAVING n >= 1 OPTIONS (strategy = 'gsp')")
    assert rows_of(result, "pruned (size 4)") == 3


@pytest.mark.parametrize("timing", ["MAX GAP 2", "MAX SPAN 3", "MIN GAP 2"])
def test_timing_narrows_the_search_unless_it_is_postfiltered(site, timing):
    during, after = (
        site.sql(f"{MINE} {timing} HAVING n >= 5 OPTIONS (strategy = '{strategy}')")
        for strategy in ("auto", "postfilter")
    )
    assert during.fetchall() == after.fetchall() != []
    assert rows_of(during, "frequent") == len([row for row in during.fetchall() if row[1] > 1])
    assert rows_of(after, "frequent") > 2 * rows_of(during, "frequent")


@pytest.mark.parametrize(
    "condition",
    [
        "'a' IN elements[1]",
        "'f' IN elements[-1]",
        "list_contains(elements[-1], 'f')",
        "elements[-1] = ['f']",
        "[['a'], ['f']] = elements",
        "'a' IN items",
        "length <= 2",
        "len(elements) < 3",
        "SUM(price) <= 5",
        "MAX(price) <= 2",
        "SUM(price) >= 13 AND size <= 3",
    ],
)
def test_a_condition_narrows_the_search(site, condition):
    pushed, unpushed = (
        site.sql(f"{MINE} HAVING n >= 4 AND {condition} OPTIONS (pushdown = {pushdown})")
        for pushdown in ("true", "false")
    )
    assert pushed.fetchall() == unpushed.fetchall() != []
    assert rows_of(pushed, "candidates") < 0.8 * rows_of(unpushed, "candidates")


@pytest.mark.parametrize(
    ("condition", "action"),
    [("'a' IN elements[1]", "starts"), ("'f' IN elements[-1]", "backwards"), ("length <= 2", "2 elements")],
)
def test_explain_says_how_a_position_is_used(site, condition, action):
    lines = site.sql(f"EXPLAIN {MINE} HAVING n >= 4 AND {condition}").fetchall()
    assert any(name == condition and action in detail for _, name, _, detail, *_ in lines)


@pytest.mark.parametrize("condition", ["consequent = [['f']]", "consequent[1] = ['f']"])
def test_a_spelled_consequent_is_pushed_as_its_item_is(site, condition):
    rules = f"{MINE.replace('SEQUENCES', 'SEQUENTIAL RULES')} HAVING n >= 4 AND"
    spelled, named = site.sql(f"{rules} {condition}"), site.sql(f"{rules} 'f' IN consequent[1]")
    assert spelled.fetchall() == named.fetchall() != []
    assert rows_of(spelled, "candidates") == rows_of(named, "candidates")


@pytest.mark.parametrize(
    "condition", ["NOT elements[1] = ['a']", "elements[1] <> ['a']", "elements[2:] = [['f']]"]
)
def test_other_comparisons_of_elements_lose_nothing(site, condition):
    pushed, unpushed = (
        site.sql(f"{MINE} HAVING n >= 8 AND {condition} OPTIONS (pushdown = {pushdown})").fetchall()
        for pushdown in ("true", "false")
    )
    assert pushed == unpushed != []


def test_an_explosion_is_refused_before_its_level_is_built(db):
    rows = [(visitor, moment, moment) for visitor in (1, 2) for moment in range(400)]
    db.register("visits", table(rows, visitor=int, moment=int, item=int))
    with pytest.raises(minesql.TooManyPatternsError, match="size <= 3"):
        db.sql(f"{MINE} HAVING n >= 2 OPTIONS (max_patterns = 100000)")


def test_one_very_long_sequence_costs_a_row_for_each_match(db):
    rows = [(0, moment, "ab"[moment % 2]) for moment in range(20_000)] + [
        (1, 0, "a"),
        (1, 1, "b"),
        (1, 2, "a"),
    ]
    db.register("visits", table(rows, visitor=int, moment=int, item=str))
    result = db.sql(f"{MINE} MAX GAP 5000 HAVING n >= 2")
    assert len(result.fetchall()) == 6
    assert max(step.rows for step in result.steps) <= 3 * len(rows)
