"""Pushing a condition into the search never changes which itemsets or rules meet it."""

import pytest
from clauses import (
    ITEMSET_STRATEGIES,
    columns,
    comparisons,
    in_department,
    in_price_range,
    item_aggregates,
    item_conditions,
    item_tests,
    item_thresholds,
    options,
    rule_conditions,
    thresholds,
    trees,
)
from generators import shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle.itemsets import itemsets
from oracle.results import ITEMSETS, RULES, Selection, passing
from oracle.rules import rules


@st.composite
def conjunction_jobs(draw, strategy):
    shop, threshold = draw(shops()), draw(thresholds())
    patterns = passing(itemsets(shop.data), threshold)
    terms = draw(st.lists(item_conditions(shop.catalog, patterns), min_size=1, max_size=2))
    selection = Selection(ITEMSETS, draw(st.permutations([threshold, *terms])))
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options([strategy])))


@st.composite
def tree_jobs(draw):
    shop, threshold = draw(shops()), draw(thresholds())
    patterns = passing(itemsets(shop.data), threshold)
    leaves = item_conditions(shop.catalog, patterns) | comparisons(columns("n", "size"), patterns)
    selection = Selection(ITEMSETS, [threshold, draw(trees(leaves))])
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def rule_jobs(draw, shape):
    shop, threshold, most = draw(shops(max_items=5)), draw(thresholds()), draw(st.integers(1, 3))
    patterns = passing(rules(shop.data, most), threshold)
    terms = draw(st.lists(shape(rule_conditions(shop.catalog, patterns)), min_size=1, max_size=2))
    source = f"{shop.source} MAX CONSEQUENT {most}"
    selection = Selection(RULES, [threshold, *terms])
    return mining_job(shop.tables, source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def item_threshold_jobs(draw, kind, mine):
    shop = draw(shops(max_items=5))
    selection = Selection(kind, [draw(item_thresholds(in_department | in_price_range))])
    return mining_job(shop.tables, shop.source, selection, mine(shop.data), draw(options(ITEMSET_STRATEGIES)))


@st.composite
def returning_jobs(draw, kind, mine):
    shop, two_sided = draw(shops(max_items=5)), kind is RULES
    extras = draw(st.lists(item_aggregates(two_sided) | item_tests(two_sided), min_size=1, max_size=3))
    selection = Selection(kind, [draw(thresholds())], extras)
    return mining_job(shop.tables, shop.source, selection, mine(shop.data))


both_kinds = pytest.mark.parametrize(
    ("kind", "mine"), [(ITEMSETS, itemsets), (RULES, rules)], ids=["itemsets", "rules"]
)


@pytest.mark.parametrize("strategy", ITEMSET_STRATEGIES)
def test_itemset_conditions(warehouse, strategy):
    check_jobs(conjunction_jobs(strategy), warehouse)


def test_itemset_condition_trees(warehouse):
    check_jobs(tree_jobs(), warehouse)


def test_rule_conditions(warehouse):
    check_jobs(rule_jobs(lambda leaves: leaves), warehouse)


def test_rule_condition_trees(warehouse):
    check_jobs(rule_jobs(trees), warehouse)


@both_kinds
def test_a_threshold_for_each_group_of_items(warehouse, kind, mine):
    check_jobs(item_threshold_jobs(kind, mine), warehouse)


@both_kinds
def test_aggregates_in_returning(warehouse, kind, mine):
    check_jobs(returning_jobs(kind, mine), warehouse)
