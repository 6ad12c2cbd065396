"""ORDER BY and LIMIT give exactly the first rows of the whole answer, with or without a threshold."""

import pytest
from clauses import (
    ITEMSET_STRATEGIES,
    columns,
    item_aggregates,
    item_conditions,
    options,
    rule_conditions,
    thresholds,
)
from generators import shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import itemsets
from oracle.results import ITEMSETS, RULES, Selection
from oracle.rules import rules

limits = st.integers(1, 15)


@st.composite
def top_k_jobs(draw, kind, key):
    shop = draw(shops(max_items=5))
    mine, conditions = (rules, rule_conditions) if kind is RULES else (itemsets, item_conditions)
    patterns = mine(shop.data)
    having = draw(st.lists(conditions(shop.catalog, patterns), max_size=1))
    selection = Selection(kind, having, order_by=[(sql.column(key), "DESC")], limit=draw(limits))
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@st.composite
def ordered_jobs(draw, kind):
    shop = draw(shops(max_items=5))
    keys = columns("n", "size", *(["confidence", "lift", "leverage"] if kind is RULES else []))
    order_by = st.lists(st.tuples(keys | item_aggregates(), st.sampled_from(["DESC", "ASC"])), max_size=2)
    selection = Selection(kind, [draw(thresholds())], order_by=draw(order_by), limit=draw(st.none() | limits))
    patterns = rules(shop.data) if kind is RULES else itemsets(shop.data)
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@pytest.mark.parametrize("key", ["n", "support"])
def test_top_itemsets_need_no_threshold(warehouse, key):
    check_jobs(top_k_jobs(ITEMSETS, key), warehouse)


@pytest.mark.parametrize("key", ["n", "leverage"])
def test_top_rules_need_no_threshold(warehouse, key):
    check_jobs(top_k_jobs(RULES, key), warehouse)


@pytest.mark.parametrize("kind", [ITEMSETS, RULES], ids=["itemsets", "rules"])
def test_any_order_above_a_threshold(warehouse, kind):
    check_jobs(ordered_jobs(kind), warehouse)
