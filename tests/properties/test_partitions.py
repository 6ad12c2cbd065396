"""PARTITION BY gives what one run for each partition gives, in the order of the keys."""

from dataclasses import replace

import pyarrow as pa
import pytest
from clauses import ITEMSET_STRATEGIES, SEQUENCE_STRATEGIES, item_conditions, options, thresholds
from generators import ALPHABETS, FITTED_FORMS, crowd, shops, sites, timings
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle import results
from oracle.itemsets import is_superset, itemsets
from oracle.measures import add_q_values
from oracle.patterns import closed, maximal
from oracle.results import Selection, passing
from oracle.rules import disjoint_pairs, rules, rules_tested
from oracle.sequences import sequences, sequential_rules
from support import assert_same_rows

STORES = ["North", "east", None]  # in the result's order

MINERS = {
    "itemsets": (results.ITEMSETS, itemsets),
    "rules": (results.RULES, rules),
    "sequences": (results.SEQUENCES, sequences),
    "sequential_rules": (results.SEQUENTIAL_RULES, sequential_rules),
}


@st.composite
def stores(draw, sequential=False):
    """A data set for each store. They share basket keys and items, but not the items' prices."""
    alphabet = draw(st.sampled_from(ALPHABETS))
    each = sites(draw(timings()), alphabet) if sequential else shops(5, alphabet)
    return {store: draw(each) for store in STORES[: draw(st.integers(2, 3))]}


def partitioned_job(parts, selection, mine, options="", prefix=""):
    first = parts[STORES[0]]
    (name,) = first.tables
    pieces, rows = [], []
    for store, part in parts.items():
        piece = part.tables[name]
        pieces.append(piece.append_column("store", pa.array([store] * len(piece), pa.string())))
        rows += [(store, *row) for row in selection.rows(mine(part.data))]
    source = first.source.replace("GROUP BY", "PARTITION BY store GROUP BY")
    job = mining_job({name: pa.concat_tables(pieces)}, source, selection, [], options, prefix)
    return replace(job, columns=["store", *job.columns], rows=rows)


@st.composite
def threshold_jobs(draw, kind, mine):
    sequential = mine in (sequences, sequential_rules)
    parts = draw(stores(sequential))
    first = parts[STORES[0]]
    conditions = item_conditions(first.catalog, mine(first.data)) | st.just(sql.compare("n_total", ">=", 6))
    selection = Selection(kind, [draw(thresholds()), *draw(st.lists(conditions, max_size=1))])
    strategies = SEQUENCE_STRATEGIES if sequential else ITEMSET_STRATEGIES
    return partitioned_job(parts, selection, mine, draw(options(strategies)))


@st.composite
def top_k_jobs(draw, kind, mine):
    selection = Selection(kind, order_by=[(sql.column("n"), "DESC")], limit=draw(st.integers(1, 8)))
    return partitioned_job(draw(stores(mine in (sequences, sequential_rules))), selection, mine)


@st.composite
def condensed_jobs(draw, condense):
    threshold = draw(thresholds())

    def mine(data):
        return condense(passing(itemsets(data), threshold), is_superset)

    selection = Selection(results.ITEMSETS, [threshold])
    return partitioned_job(draw(stores()), selection, mine, prefix=condense.__name__.upper())


@st.composite
def q_value_jobs(draw):
    threshold = draw(thresholds())

    def mine(data):
        family = passing(rules(data), threshold)
        add_q_values(family, len(rules_tested(data, threshold)))
        return family

    return partitioned_job(
        draw(stores()), Selection(results.RULES, [threshold], [sql.column("q_value")]), mine
    )


@st.composite
def negative_jobs(draw):
    having = [draw(thresholds("side_n", "side_support")), sql.compare("lift", "<", 0.9)]
    return partitioned_job(draw(stores()), Selection(results.NEGATIVE_PATTERNS, having), disjoint_pairs)


@pytest.mark.parametrize("miner", MINERS)
def test_each_partition_has_its_own_counts(warehouse, miner):
    check_jobs(threshold_jobs(*MINERS[miner]), warehouse)


@pytest.mark.parametrize("miner", MINERS)
def test_each_partition_has_its_own_limit(warehouse, miner):
    check_jobs(top_k_jobs(*MINERS[miner]), warehouse)


@pytest.mark.parametrize("condense", [closed, maximal])
def test_closed_and_maximal(warehouse, condense):
    check_jobs(condensed_jobs(condense), warehouse)


def test_each_partition_has_its_own_q_values(warehouse):
    check_jobs(q_value_jobs(), warehouse)


def test_negative_patterns(warehouse):
    check_jobs(negative_jobs(), warehouse)


@pytest.mark.parametrize(
    "statement",
    [
        *(f"MINE ITEMSETS OF {form} FROM people {{}} HAVING support >= 0.1" for form in FITTED_FORMS),
        "MINE ITEMSETS OF ROLLUP(browser, age) FROM people {} HAVING n >= 2",
        "MINE ITEMSETS OF MIN_APRIORI(browser, age) FROM people {} GROUP BY person % 4 HAVING support >= 0.2",
        "MINE DEVIATIONS OF browser FROM people {} TARGET age HAVING n >= 3",
        "MINE RULES OF browser FROM people {} TARGET BINS(age, 2) HAVING n >= 2",
    ],
)
def test_each_partition_is_fitted_on_its_own(warehouse, statement):
    warehouse.load("people", crowd())
    separately = [
        (region, *row)
        for region in range(3)
        for row in warehouse.sql(statement.format(f"WHERE region = {region}")).fetchall()
    ]
    assert {row[0] for row in separately} == {0, 1, 2}
    assert_same_rows(warehouse.sql(statement.format("PARTITION BY region")).fetchall(), separately)
