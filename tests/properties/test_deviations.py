"""Deviations compare the target inside each frequent pattern with the rest."""

from functools import partial

import pytest
from clauses import ITEMSET_STRATEGIES, item_conditions, options, thresholds
from generators import AGE_BINS, shops, surveys
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.amounts import deviations
from oracle.comparisons import improvement
from oracle.measures import add_q_values
from oracle.patterns import Pattern
from oracle.results import DEVIATIONS, Selection, passing


def with_improvement(patterns, data, targets):
    return [
        Pattern(each, improvement=partial(improvement, each["items"], data, targets)) for each in patterns
    ]


def deviation_job(draw, tables, source, patterns, choosing):
    family = passing(patterns, *choosing)
    add_q_values(family)
    for pattern in family:  # Student's tail has fewer digits than the other columns
        for name in ("p_value", "q_value"):
            pattern[name] = None if pattern[name] is None else pytest.approx(pattern[name], rel=1e-5)
    hiding = [
        sql.compare("z", ">", 0.613),
        sql.compare("difference", ">", 0.013),
        sql.compare("n_rest", ">", 1),
    ]
    extras = draw(st.sampled_from([[], [sql.column("improvement")]]))
    selection = Selection(DEVIATIONS, choosing + draw(st.lists(st.sampled_from(hiding), max_size=1)), extras)
    return mining_job(tables, source, selection, family, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def row_jobs(draw, offset):
    survey, delta = draw(surveys()), draw(st.sampled_from([0, 2, 10]))
    data = survey.data("browser", "country", "age", given="hours")
    targets = {key: survey.people[key]["hours"] + offset for key in data.contents}
    target = f"hours + {offset}" if offset else "hours"
    source = f"OF * EXCLUDE (person), {AGE_BINS} FROM people TARGET {target}" + f" DELTA {delta}" * bool(
        delta
    )
    patterns = with_improvement(deviations(data, targets, delta), data, targets)
    return deviation_job(draw, survey.tables, source, patterns, [draw(thresholds())])


@st.composite
def group_jobs(draw):
    shop = draw(shops(max_items=5))
    targets = dict.fromkeys(shop.contents, 0)
    for row in shop.tables["sales"].to_pylist():
        if row["basket"] is not None:
            targets[row["basket"]] += row["price"] or 0
    patterns = with_improvement(deviations(shop.data, targets), shop.data, targets)
    choosing = [draw(thresholds()), *draw(st.lists(item_conditions(shop.catalog, patterns), max_size=1))]
    source = f"{shop.source} TARGET SUM(COALESCE(price, 0))"
    return deviation_job(draw, shop.tables, source, patterns, choosing)


@pytest.mark.parametrize("offset", [0, 10**9], ids=["small", "large_and_close"])
def test_one_basket_a_row(warehouse, offset):
    check_jobs(row_jobs(offset), warehouse)


def test_the_group_is_the_unit_of_the_test(warehouse):
    check_jobs(group_jobs(), warehouse)
