"""A sequential rule's last element is its consequent, and both sides are counted under the same timing."""

import pytest
from clauses import SEQUENCE_STRATEGIES, columns, comparisons, item_conditions, options, thresholds
from generators import sites
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.results import SEQUENTIAL_RULES, Selection, passing
from oracle.sequences import sequential_rules


@st.composite
def rule_jobs(draw, strategy):
    site = draw(sites())
    selection = Selection(SEQUENTIAL_RULES, [draw(thresholds())], [sql.column("n_consequent")])
    return mining_job(
        site.tables, site.source, selection, sequential_rules(site.data), draw(options([strategy]))
    )


@st.composite
def condition_jobs(draw):
    site, threshold, most = draw(sites()), draw(thresholds()), draw(st.integers(1, 3))
    patterns = passing(sequential_rules(site.data, most), threshold)
    terms = comparisons(columns("confidence"), patterns) | item_conditions(
        site.catalog, patterns, two_sided=True
    )
    selection = Selection(SEQUENTIAL_RULES, [threshold, *draw(st.lists(terms, min_size=1, max_size=2))])
    source = f"{site.source} MAX CONSEQUENT {most}"
    return mining_job(site.tables, source, selection, patterns, draw(options(SEQUENCE_STRATEGIES)))


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
def test_sequential_rules(warehouse, strategy):
    check_jobs(rule_jobs(strategy), warehouse)


def test_conditions_and_long_consequents(warehouse):
    check_jobs(condition_jobs(), warehouse)
