"""Negative patterns are all the disjoint pairs under a bound, those that never meet included."""

import pytest
from clauses import ITEMSET_STRATEGIES, item_conditions, options, thresholds
from generators import Shop, catalogs, keyed, seeds
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.results import NEGATIVE_PATTERNS, Selection, passing
from oracle.rules import disjoint_pairs

CEILINGS = {"lift": [1, 0.5, 0.75, 0.9], "kulczynski": [0.5, 0.1, 0.25, 0.4]}


@st.composite
def negative_jobs(draw, measure, n_conditions):
    catalog = draw(catalogs(4, 5))
    small_baskets = st.sets(st.sampled_from(list(catalog.attributes)), min_size=1, max_size=3)
    shop = Shop(draw(keyed(small_baskets, 6, 12)), catalog, draw(seeds))
    ceiling = sql.compare(
        measure, draw(st.sampled_from(["<", "<="])), draw(st.sampled_from(CEILINGS[measure]))
    )
    bounds = [draw(thresholds("side_n", "side_support")), ceiling]
    patterns = passing(disjoint_pairs(shop.data), *bounds)
    terms = [draw(item_conditions(catalog, patterns)) for _ in range(n_conditions)]
    selection = Selection(NEGATIVE_PATTERNS, bounds + terms)
    return mining_job(shop.tables, shop.source, selection, patterns, draw(options(ITEMSET_STRATEGIES)))


@pytest.mark.parametrize("measure", CEILINGS)
def test_negative_patterns(warehouse, measure):
    check_jobs(negative_jobs(measure, 0), warehouse)


def test_with_a_condition_on_items(warehouse):
    check_jobs(negative_jobs("lift", 1), warehouse)
