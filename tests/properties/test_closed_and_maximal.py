"""Closed and maximal itemsets are judged against all supersets; other conditions then filter."""

import pytest
from clauses import ITEMSET_STRATEGIES, item_conditions, options, thresholds
from generators import shops, wide_shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import is_superset, itemsets
from oracle.patterns import closed, maximal
from oracle.results import ITEMSETS, Selection, passing

CONDENSE = {"CLOSED": closed, "MAXIMAL": maximal}
ANY_OPTIONS = options(ITEMSET_STRATEGIES)


@st.composite
def condensed_jobs(draw, word, shops, thresholds, n_conditions, options=ANY_OPTIONS, sizes=(None,)):
    shop, threshold = draw(shops), draw(thresholds)
    patterns = CONDENSE[word](passing(itemsets(shop.data), threshold), is_superset)
    terms = [draw(item_conditions(shop.catalog, patterns)) for _ in range(n_conditions)]
    if size := draw(st.sampled_from(sizes)):
        terms.append(sql.compare("size", "<=", size))
    selection = Selection(ITEMSETS, [threshold, *terms])
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options), word)


@st.composite
def top_closed_jobs(draw):
    shop = draw(shops())
    selection = Selection(ITEMSETS, order_by=[(sql.column("n"), "DESC")], limit=draw(st.integers(1, 10)))
    patterns = closed(itemsets(shop.data), is_superset)
    return mining_job(
        shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)), "CLOSED"
    )


@pytest.mark.parametrize("word", CONDENSE)
def test_with_a_threshold_alone(warehouse, word):
    check_jobs(condensed_jobs(word, shops(), thresholds(), 0), warehouse)


@pytest.mark.parametrize("word", CONDENSE)
def test_conditions_filter_afterwards(warehouse, word):
    check_jobs(condensed_jobs(word, shops(), thresholds(), 1), warehouse, share=0.5)


@pytest.mark.parametrize("strategy", ["masks", "words"])
@pytest.mark.parametrize("word", CONDENSE)
def test_conditions_prune_and_lose_nothing(warehouse, word, strategy):
    pruning = st.just(f"OPTIONS (strategy = '{strategy}')")
    check_jobs(
        condensed_jobs(word, shops(8), thresholds(), 1, pruning, (None, None, 2, 3)), warehouse, share=0.6
    )


@pytest.mark.parametrize("word", CONDENSE)
def test_more_items_and_baskets_than_a_word_has_bits(warehouse, word):
    check_jobs(condensed_jobs(word, wide_shops(), st.just(sql.compare("n", ">=", 3)), 0), warehouse)


def test_top_closed_itemsets(warehouse):
    check_jobs(top_closed_jobs(), warehouse)
