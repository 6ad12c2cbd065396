"""Baskets hold their items' ancestors too, and no pattern holds an item with its own ancestor."""

import pytest
from clauses import (
    ITEMSET_STRATEGIES,
    SEQUENCE_STRATEGIES,
    comparisons,
    item_thresholds,
    options,
    thresholds,
)
from generators import event_sets, keyed, rollups, taxonomies, timing_clauses, timings
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.itemsets import Baskets, is_superset, itemsets
from oracle.patterns import closed, maximal
from oracle.results import ITEMSETS, RULES, SEQUENCES, Selection, passing
from oracle.rules import rules
from oracle.sequences import Sequences, sequences

LEVEL = sql.column("item_level")
ONE_LEVEL = sql.binary(sql.aggregate("COUNT", LEVEL, distinct=True), "=", sql.literal(1))
level_thresholds = item_thresholds(
    st.builds(sql.compare, st.just("item_level"), st.just("="), st.integers(1, 3))
)
any_options = options(ITEMSET_STRATEGIES)

each_form = pytest.mark.parametrize("hierarchies", [rollups(), taxonomies()], ids=["rollup", "under"])


@st.composite
def sales(draw, hierarchies):
    """The tables, the clauses that read them, and the oracle's baskets."""
    hierarchy = draw(hierarchies)
    contents = draw(keyed(st.lists(st.sampled_from(list(hierarchy.values)), min_size=1, max_size=3), 5, 10))
    rows = [(key, item) for key, items in contents.items() for item in items]
    tables = {"sales": hierarchy.table(rows, basket=int), **hierarchy.tables}
    return tables, f"OF {hierarchy.form} FROM sales GROUP BY basket", Baskets(contents, hierarchy.catalog)


@st.composite
def plain_jobs(draw, hierarchies, kind, mine):
    tables, source, data = draw(sales(hierarchies))
    return mining_job(tables, source, Selection(kind, [draw(thresholds())]), mine(data), draw(any_options))


@st.composite
def level_jobs(draw, hierarchies):
    tables, source, data = draw(sales(hierarchies))
    kind, mine = draw(st.sampled_from([(ITEMSETS, itemsets), (RULES, rules)]))
    patterns = mine(data)
    extremes = st.sampled_from([sql.aggregate(name, LEVEL) for name in ["MIN", "MAX"]])
    terms = draw(st.lists(st.just(ONE_LEVEL) | comparisons(extremes, patterns), max_size=1))
    selection = Selection(
        kind, [draw(level_thresholds | thresholds()), *terms], [sql.aggregate("SUM", LEVEL)]
    )
    return mining_job(tables, source, selection, patterns, draw(any_options))


@st.composite
def condensed_jobs(draw, hierarchies, condense):
    tables, source, data = draw(sales(hierarchies))
    threshold = draw(thresholds())
    patterns = condense(passing(itemsets(data), threshold), is_superset)
    selection, word = Selection(ITEMSETS, [threshold]), condense.__name__.upper()
    return mining_job(tables, source, selection, patterns, draw(any_options), word)


@st.composite
def ancestor_jobs(draw, hierarchies):
    tables, source, data = draw(sales(hierarchies))
    explained = sql.explained_by_ancestor(draw(st.sampled_from([0.013, 0.137, 0.317])))
    terms = [sql.negation(explained), sql.compare("confidence", ">=", 0.6)]
    having = [draw(thresholds()), *draw(st.lists(st.sampled_from(terms), unique_by=id))]
    return mining_job(tables, source, Selection(RULES, having, [explained]), rules(data), draw(any_options))


@st.composite
def sequence_jobs(draw, hierarchies):
    hierarchy, timing = draw(hierarchies), draw(timings())
    contents = draw(keyed(event_sets(list(hierarchy.values), max_events=3), 3, 5))
    rows = [(key, *event) for key, found in contents.items() for event in sorted(found) or [(0, None)]]
    tables = {"visits": hierarchy.table(rows, visitor=int, moment=int), **hierarchy.tables}
    source = f"OF {hierarchy.form} FROM visits GROUP BY visitor SEQUENCE BY moment{timing_clauses(timing)}"
    having = [draw(thresholds() | level_thresholds), *draw(st.lists(st.just(ONE_LEVEL), max_size=1))]
    patterns = sequences(Sequences(contents, timing, hierarchy.catalog))
    return mining_job(
        tables, source, Selection(SEQUENCES, having), patterns, draw(options(SEQUENCE_STRATEGIES))
    )


@each_form
def test_itemsets(warehouse, hierarchies):
    check_jobs(plain_jobs(hierarchies, ITEMSETS, itemsets), warehouse)


@each_form
def test_rules(warehouse, hierarchies):
    check_jobs(plain_jobs(hierarchies, RULES, rules), warehouse)


@each_form
def test_conditions_and_thresholds_by_level(warehouse, hierarchies):
    check_jobs(level_jobs(hierarchies), warehouse)


@each_form
@pytest.mark.parametrize("condense", [closed, maximal])
def test_closed_and_maximal_among_legal_itemsets(warehouse, hierarchies, condense):
    check_jobs(condensed_jobs(hierarchies, condense), warehouse)


@each_form
def test_explained_by_ancestor(warehouse, hierarchies):
    check_jobs(ancestor_jobs(hierarchies), warehouse)


@each_form
def test_sequences(warehouse, hierarchies):
    check_jobs(sequence_jobs(hierarchies), warehouse)
