"""Every measure equals its definition, is NULL where that is undefined, and meets thresholds exactly."""

import pytest
from clauses import (
    ITEMSET_STRATEGIES,
    columns,
    comparisons,
    item_conditions,
    memberships,
    options,
    thresholds,
)
from generators import shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import itemsets
from oracle.measures import MEASURES, add_q_values
from oracle.results import ITEMSETS, RULES, Selection, passing
from oracle.rules import rules, rules_tested

ON_REQUEST = [name for name in MEASURES if name not in ("confidence", "lift")]
IRRATIONAL = ["cosine", "phi", "j_measure", "mutual_information", "p_value"]
ITEMSET_MEASURES = ["all_confidence", "cross_support", "lift"]


@st.composite
def value_jobs(draw, names):
    shop, most = draw(shops(max_items=4)), draw(st.integers(1, 2))
    selection = Selection(RULES, [draw(thresholds())], [sql.column(name) for name in names])
    return mining_job(shop.tables, f"{shop.source} MAX CONSEQUENT {most}", selection, rules(shop.data, most))


@st.composite
def threshold_jobs(draw, names):
    shop, threshold = draw(shops(max_items=5)), draw(thresholds())
    patterns = passing(rules(shop.data), threshold)
    selection = Selection(RULES, [threshold, draw(comparisons(columns(*names), patterns))])
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def itemset_jobs(draw):
    shop, threshold = draw(shops()), draw(thresholds())
    patterns = passing(itemsets(shop.data), threshold)
    bound = draw(comparisons(columns(*ITEMSET_MEASURES), patterns))
    selection = Selection(ITEMSETS, [threshold, bound], [sql.column(name) for name in ITEMSET_MEASURES])
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def q_value_jobs(draw):
    """The threshold on the sides, and conditions on items, choose the family. All else only hides rows."""
    shop, threshold, most = draw(shops(max_items=5)), draw(thresholds()), draw(st.integers(1, 2))
    patterns = rules(shop.data, most)
    of_one_side = memberships(shop.catalog.attributes, columns("antecedent", "consequent"))
    choosing = draw(st.lists(item_conditions(shop.catalog, patterns, True) | of_one_side, max_size=2))
    family = passing(patterns, threshold, *choosing)
    add_q_values(family, len(passing(rules_tested(shop.data, threshold, most), *choosing)))
    hiding = draw(st.lists(comparisons(columns("confidence", "lift"), family), max_size=1))
    limit = draw(st.none() | st.integers(1, 10))
    selection = Selection(RULES, [threshold, *choosing, *hiding], [sql.column("q_value")], limit=limit)
    source = f"{shop.source} MAX CONSEQUENT {most}"
    return mining_job(shop.tables, source, selection, family, draw(options(ITEMSET_STRATEGIES)))


def test_rule_measures(warehouse):
    check_jobs(value_jobs(ON_REQUEST), warehouse)


def test_improvement(warehouse):
    check_jobs(value_jobs(["improvement"]), warehouse)


@pytest.mark.parametrize(
    "names",
    [[name for name in MEASURES if name not in IRRATIONAL], ["improvement"]],
    ids=["all", "improvement"],
)
def test_thresholds_on_measures_are_exact(warehouse, names):
    check_jobs(threshold_jobs(names), warehouse)


def test_itemset_measures(warehouse):
    check_jobs(itemset_jobs(), warehouse)


def test_q_values_are_adjusted_over_the_family(warehouse):
    check_jobs(q_value_jobs(), warehouse)
