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
from generators import Shop, catalogs, keyed, seeds, shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import itemsets
from oracle.results import ITEMSETS, RULES, Selection
from oracle.rules import rules

from minesql.patterns import top_k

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


@st.composite
def tied_jobs(draw, kind):
    """Few baskets, so that counts tie and many items are twins."""
    catalog = draw(catalogs(5, 6))
    contents = st.sets(st.sampled_from(list(catalog.attributes)), min_size=3)
    shop = Shop(draw(keyed(contents, 1, 4)), catalog, draw(seeds))
    patterns = rules(shop.data) if kind is RULES else itemsets(shop.data)
    conditions = [sql.compare("size", symbol, size) for symbol, size in ((">=", 2), (">", 2), ("=", 3))]
    conditions += [sql.compare("confidence", "<", 1), sql.compare("lift", ">", 1)] * (kind is RULES)
    having = draw(st.lists(st.sampled_from(conditions) | item_conditions(catalog, patterns), max_size=2))
    order_by = [(draw(columns("n", *["leverage"] * (kind is RULES))), "DESC")]
    order_by += draw(st.lists(st.tuples(columns("size"), st.sampled_from(["ASC", "DESC"])), max_size=1))
    selection = Selection(kind, having, order_by=order_by, limit=draw(st.integers(1, 3)))
    return mining_job(shop.tables, shop.source, selection, patterns)


@pytest.mark.parametrize("trial", [10, 1000])
@pytest.mark.parametrize("kind", [ITEMSETS, RULES], ids=["itemsets", "rules"])
def test_small_quotas_and_trials_lose_no_tie(warehouse, monkeypatch, kind, trial):
    monkeypatch.setattr(top_k, "_FIRST_QUOTA", 1)
    monkeypatch.setattr(top_k, "_WIDENING", 3)
    monkeypatch.setattr(top_k, "_SMALLEST_TRIAL", trial)
    monkeypatch.setattr(top_k, "_GROWTH_PER_PASS", 2)
    check_jobs(tied_jobs(kind), warehouse, share=0.4)
