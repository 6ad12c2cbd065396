"""EVALUATE recounts saved patterns exactly, on the mined data or any other, and keeps those that are gone."""

import pytest
from clauses import thresholds
from generators import ALPHABETS, FITTED_FORMS, crowd, shops, sites, timings
from hypothesis import strategies as st
from jobs import Job, check_jobs
from oracle import expressions as sql
from oracle import results
from oracle.itemsets import itemset, itemsets
from oracle.results import Selection
from oracle.rules import rule, rules
from oracle.sequences import sequence, sequences, sequential_rule, sequential_rules
from support import assert_same_rows, records

# The kind, how to mine it, and how to count one pattern from its item lists.
MINERS = {
    "itemsets": (results.ITEMSETS, itemsets, itemset),
    "rules": (results.RULES, rules, rule),
    "sequences": (results.SEQUENCES, sequences, sequence),
    "sequential_rules": (results.SEQUENTIAL_RULES, sequential_rules, sequential_rule),
}


@st.composite
def evaluate_jobs(draw, kind, mine, count, same_data):
    alphabet = draw(st.sampled_from(ALPHABETS))
    data_sets = sites(draw(timings()), alphabet) if "SEQUEN" in kind.name else shops(5, alphabet)
    before = draw(data_sets)
    after = before if same_data else draw(data_sets)
    ((name, earlier),) = before.tables.items()

    mined = Selection(kind, [draw(thresholds())])
    mining = f"MINE {kind.name} {before.source.replace(name, 'earlier')} {mined.sql}"
    data = after.data
    recounted = [
        count(*(p[part] for part in kind.item_lists), data) for p in mined.patterns(mine(before.data))
    ]

    filters = [sql.compare("n", ">=", 2), sql.compare("support", "<", 0.3), sql.compare("size", "<=", 2)]
    selection = Selection(kind, [] if same_data else draw(st.lists(st.sampled_from(filters), max_size=1)))
    return Job(
        tables={"earlier": earlier, **after.tables},
        saved={"saved": mining},
        statement=f"EVALUATE saved {after.source} {selection.sql}",
        columns=list(selection.columns),
        rows=selection.rows(recounted),
    )


@pytest.mark.parametrize("miner", MINERS)
def test_the_mined_data_gives_the_mined_counts(warehouse, miner):
    check_jobs(evaluate_jobs(*MINERS[miner], same_data=True), warehouse)


@pytest.mark.parametrize("miner", MINERS)
def test_other_data(warehouse, miner):
    check_jobs(evaluate_jobs(*MINERS[miner], same_data=False), warehouse)


@pytest.mark.parametrize("form", [*FITTED_FORMS, "browser, region", "ROLLUP(region, browser)"])
def test_every_item_form_gives_the_mined_counts(warehouse, form):
    warehouse.load("people", crowd())
    mining = f"MINE ITEMSETS OF {form} FROM people HAVING n >= 3"
    warehouse.save("saved", mining)
    mined = warehouse.sql(mining).fetchall()
    assert mined
    assert_same_rows(warehouse.sql(f"EVALUATE saved OF {form} FROM people").fetchall(), mined)


@pytest.mark.parametrize("form", FITTED_FORMS)
def test_shifted_data_keeps_the_saved_cut_points(warehouse, form):
    """The regions differ in ages and browsers, so refitting on one would move people between items."""
    warehouse.load("people", crowd())
    mining = f"MINE ITEMSETS OF {form} FROM people GROUP BY person HAVING n >= 3 RETURNING *, baskets"
    warehouse.save("saved", mining)
    expected = {
        tuple(row["items"]): sum(person % 3 == 0 for person in row["baskets"])
        for row in records(warehouse.sql(mining))
    }
    recounted = records(
        warehouse.sql(f"EVALUATE saved OF {form} FROM people WHERE region = 0 GROUP BY person")
    )
    assert {tuple(row["items"]): row["n"] for row in recounted} == expected
    assert {row["n_total"] for row in recounted} == {30}


def test_by_partition_equals_one_run_for_each(warehouse):
    warehouse.load("people", crowd())
    warehouse.save("saved", f"MINE RULES OF {FITTED_FORMS[0]} FROM people HAVING n >= 3")
    statement = f"EVALUATE saved OF {FITTED_FORMS[0]} FROM people "
    separately = [
        (region, *row)
        for region in range(3)
        for row in warehouse.sql(f"{statement} WHERE region = {region}").fetchall()
    ]
    assert separately
    assert_same_rows(warehouse.sql(f"{statement} PARTITION BY region").fetchall(), separately)
