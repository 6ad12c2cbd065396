"""Rules agree with brute force, under every strategy."""

import pytest
from clauses import ITEMSET_STRATEGIES, options, thresholds
from generators import shops
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.results import RULES, Selection
from oracle.rules import rules

confidences = st.builds(
    sql.compare,
    st.just("confidence"),
    st.sampled_from([">=", ">"]),
    st.sampled_from([0.2, 0.5, 0.6, 0.75, 0.8]),
)


@st.composite
def rule_jobs(draw, strategy):
    shop = draw(shops())
    selection = Selection(RULES, [draw(thresholds()), *draw(st.lists(confidences, max_size=1))])
    return mining_job(shop.tables, shop.source, selection, rules(shop.data), draw(options([strategy])))


@st.composite
def long_consequent_jobs(draw):
    shop, most = draw(shops(max_items=5)), draw(st.integers(2, 4))
    selection = Selection(RULES, [draw(thresholds()), draw(confidences)])
    source = f"{shop.source} MAX CONSEQUENT {most}"
    return mining_job(
        shop.tables, source, selection, rules(shop.data, most), draw(options(ITEMSET_STRATEGIES))
    )


@st.composite
def audit_jobs(draw):
    shop = draw(shops(max_items=4))
    selection = Selection(
        RULES, [draw(thresholds())], [sql.column(name) for name in ["items", "size", "baskets"]]
    )
    return mining_job(shop.tables, shop.source, selection, rules(shop.data))


@pytest.mark.parametrize("strategy", ITEMSET_STRATEGIES)
def test_rules(warehouse, strategy):
    check_jobs(rule_jobs(strategy), warehouse)


def test_long_consequents(warehouse):
    check_jobs(long_consequent_jobs(), warehouse)


def test_columns_on_request(warehouse):
    check_jobs(audit_jobs(), warehouse)
