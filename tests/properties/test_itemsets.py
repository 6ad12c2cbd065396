"""Frequent itemsets agree with brute force, under every strategy."""

import pytest
from clauses import ITEMSET_STRATEGIES, options, thresholds
from generators import shops, wide_shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import Baskets, itemsets
from oracle.results import ITEMSETS, Selection
from support import table


@st.composite
def frequent_jobs(draw, strategy):
    shop = draw(shops())
    sizes = st.builds(
        sql.compare, st.just("size"), st.sampled_from(["<=", "<", "=", ">="]), st.integers(2, 4)
    )
    selection = Selection(ITEMSETS, [draw(thresholds()), *draw(st.lists(sizes, max_size=1))])
    return mining_job(shop.tables, shop.source, selection, itemsets(shop.data), draw(options([strategy])))


@st.composite
def wide_jobs(draw, strategy):
    shop = draw(wide_shops())
    selection = Selection(ITEMSETS, [sql.compare("n", ">=", draw(st.integers(2, 4)))])
    return mining_job(shop.tables, shop.source, selection, itemsets(shop.data), draw(options([strategy])))


@st.composite
def where_jobs(draw):
    shop = draw(shops())
    rows = [
        tuple(row.values()) for row in shop.tables["sales"].select(["basket", "item", "price"]).to_pylist()
    ]
    floor = draw(st.integers(-2, 2))
    contents = {}
    for key, item, price in rows:
        if key is not None and price is not None and price >= floor:
            contents.setdefault(key, set()).add(item)
    source = f"OF item FROM sales WHERE price >= {floor} GROUP BY basket"
    return mining_job(
        shop.tables, source, Selection(ITEMSETS, [draw(thresholds())]), itemsets(Baskets(contents))
    )


@st.composite
def composite_key_jobs(draw):
    shop = draw(shops())
    rows = [
        (*divmod(key, 3), item) for key, items in shop.contents.items() for item in sorted(items) or [None]
    ]
    tables = {"sales": table(rows, till=int, receipt=int, item=shop.tables["sales"]["item"].type)}
    source = "OF item FROM sales GROUP BY till, receipt"
    return mining_job(tables, source, Selection(ITEMSETS, [draw(thresholds())]), itemsets(shop.data))


@st.composite
def audit_jobs(draw):
    shop = draw(shops())
    selection = Selection(ITEMSETS, [draw(thresholds())], extras=[sql.column("baskets")])
    return mining_job(
        shop.tables, shop.source, selection, itemsets(shop.data), draw(options(ITEMSET_STRATEGIES))
    )


@pytest.mark.parametrize("strategy", ITEMSET_STRATEGIES)
def test_frequent_itemsets(warehouse, strategy):
    check_jobs(frequent_jobs(strategy), warehouse)


@pytest.mark.parametrize("strategy", ITEMSET_STRATEGIES)
def test_more_items_and_baskets_than_a_word_has_bits(warehouse, strategy):
    check_jobs(wide_jobs(strategy), warehouse)


def test_where_picks_rows_and_decides_n_total(warehouse):
    check_jobs(where_jobs(), warehouse)


def test_composite_basket_keys(warehouse):
    check_jobs(composite_key_jobs(), warehouse)


def test_baskets_column_lists_the_holders(warehouse):
    check_jobs(audit_jobs(), warehouse)
