"""Noise gives no findings, and planted effects do. Each seed is a partition.

A full run sets MINESQL_SEEDS=200, and --junitxml records its counts.
"""

import os

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

SEEDS = int(os.environ.get("MINESQL_SEEDS", "3"))
ROWS = 10_000
FINDING = "q_value <= 0.05"

TARGETS = {
    "rare_flag": lambda chance, size: chance.random(size) < 0.02,
    "normal": lambda chance, size: chance.normal(size=size),
    "skewed": lambda chance, size: chance.lognormal(0, 1.5, size),
    "mostly_zero": lambda chance, size: (chance.random(size) < 0.05) * chance.lognormal(3, 1, size),
    "small_counts": lambda chance, size: chance.poisson(0.1, size),
    "ratings": lambda chance, size: chance.choice(5, size, p=[0.04, 0.03, 0.08, 0.15, 0.7]),
}


def load(db, draw, name="noise", first_seed=0):
    """`draw` gives the columns of one seed."""
    pieces = [pa.table(draw(np.random.default_rng(first_seed + seed))) for seed in range(SEEDS)]
    seeds = np.repeat(np.arange(SEEDS), [len(piece) for piece in pieces])
    db.register(name, pa.concat_tables(pieces).append_column("seed", pa.array(seeds)))


def seeds_with(db, statement, report):
    found = len({row[0] for row in db.sql(statement).fetchall()})
    report("seeds", f"{found} of {SEEDS}")
    return found


def assert_rare(found):
    """At most 16 of 200. Fewer seeds are allowed what a rate of 5% can as easily give."""
    assert found <= stats.binom.ppf(0.97, SEEDS, 0.05)


def independent_items(chance, baskets=2_000, items=150):
    """Each basket has a NULL item too, so that empty ones count."""
    basket, item = np.nonzero(chance.random((baskets, items)) < 0.3 / np.arange(2, items + 2) ** 0.7)
    return {"basket": [*basket, *range(baskets)], "item": pa.array([*item] + [None] * baskets, pa.int64())}


@pytest.mark.parametrize("size", [3, 30])
@pytest.mark.parametrize("target", TARGETS)
def test_deviations_of_noise(db, record_property, target, size):
    rows = min(ROWS, 1_000 * size)
    load(db, lambda chance: {"segment": np.arange(rows) // size, "amount": TARGETS[target](chance, rows)})
    statement = f"MINE DEVIATIONS OF segment FROM noise PARTITION BY seed TARGET amount HAVING n >= {size}"
    assert_rare(seeds_with(db, f"{statement} AND {FINDING}", record_property))
    covers = "RETURNING 0 BETWEEN difference_low AND difference_high AS covers"
    [(covered,)] = db.sql(f"SELECT avg(covers::INTEGER) FROM ({statement} {covers})").fetchall()
    record_property("covered", covered)
    assert covered >= 0.94


@pytest.mark.parametrize(("base", "delta"), [(0.02, 0.01), (0.02, 0.9), (0.4, 0.2)])
def test_flags_that_differ_by_just_delta(db, record_property, base, delta):
    """Twenty segments of 30 rows. The rest of each holds the others, so it is a little nearer than DELTA."""
    segment = np.minimum(np.arange(ROWS) // 30, 20)
    rate = np.where(segment < 20, base + delta, base)
    load(db, lambda chance: {"segment": segment, "flag": chance.random(ROWS) < rate})
    gap = delta * (1 - 570 / (ROWS - 30))
    clauses = f"OF nullif(segment, 20) AS segment FROM noise PARTITION BY seed TARGET flag DELTA {gap}"
    assert_rare(seeds_with(db, f"MINE DEVIATIONS {clauses} HAVING n >= 30 AND {FINDING}", record_property))


@pytest.mark.parametrize("target", ["rare_flag", "normal"])
def test_a_planted_deviation_is_found_among_a_thousand_segments(db, record_property, target):
    """Twenty columns of 50 segments each, and one more segment of 200 rows."""
    is_planted = np.arange(ROWS) < 200

    def draw(chance):
        columns = {f"c{k}": chance.permutation(ROWS) % 50 for k in range(20)}
        flags = chance.random(ROWS) < np.where(is_planted, 0.12, 0.02)
        amount = flags if target == "rare_flag" else chance.normal(size=ROWS) + is_planted / 2
        return columns | {"planted": pa.array(is_planted, mask=~is_planted), "amount": amount}

    load(db, draw)
    mined = "MINE DEVIATIONS OF * FROM noise PARTITION BY seed TARGET amount HAVING n >= 30 AND size = 1"
    statement = f"FROM ({mined} AND {FINDING}) WHERE antecedent[1] LIKE 'planted%'"
    assert seeds_with(db, statement, record_property) >= int(0.9 * SEEDS)


@pytest.mark.parametrize(
    "clauses",
    [
        "HAVING n >= 2 AND size = 2",
        "HAVING n >= 5 AND size <= 3",
        "HAVING n >= 3 AND size <= 3 AND 40 IN consequent",
        "HAVING n >= 3 AND size = 2 AND SUM(item_label) > 100",
        "MAX CONSEQUENT 2 HAVING n >= 8 AND size <= 4",
    ],
)
def test_rules_of_noise(db, record_property, clauses):
    load(db, independent_items)
    statement = f"MINE RULES OF item FROM noise PARTITION BY seed GROUP BY basket {clauses} AND {FINDING}"
    assert_rare(seeds_with(db, statement, record_property))


@pytest.mark.parametrize("outcome", ["TRUE", "n = 0", "support <= 0.001"])
def test_negative_patterns_of_noise(db, record_property, outcome):
    load(db, independent_items)
    clauses = f"GROUP BY basket HAVING side_n >= 90 AND lift < 1 AND {outcome} AND {FINDING}"
    statement = f"MINE NEGATIVE PATTERNS OF item FROM noise PARTITION BY seed {clauses}"
    assert_rare(seeds_with(db, statement, record_property))


def test_rules_of_noise_evaluated_on_more_noise(db, record_property):
    load(db, independent_items)
    load(db, independent_items, "fresh", first_seed=1_000)
    clauses = "OF item FROM {} PARTITION BY seed GROUP BY basket HAVING n >= {} AND size = 2"
    db.sql(f"CREATE TABLE saved AS MINE RULES {clauses.format('noise', 1)} AND MIN(item_label) > 60")
    statement = f"EVALUATE saved {clauses.format('fresh', 3)} AND {FINDING}"
    assert_rare(seeds_with(db, statement, record_property))


def test_a_planted_rule_is_found(db, record_property):
    """Two items, each in 40 of 2,000 baskets, share 12 where chance gives 0.8."""

    def draw(chance):
        noise = independent_items(chance)
        items = pa.concat_arrays([noise["item"], pa.array([-1] * 40 + [-2] * 40)])
        return {"basket": [*noise["basket"], *range(40), *range(28, 68)], "item": items}

    load(db, draw)
    mined = "MINE RULES OF item FROM noise PARTITION BY seed GROUP BY basket HAVING n >= 5 AND size <= 3"
    statement = f"FROM ({mined} AND {FINDING}) WHERE antecedent = [-1] AND consequent = [-2]"
    assert seeds_with(db, statement, record_property) == SEEDS


def seeds_in_turn(db, draw, statement, report):
    """For data too large to mine all seeds of at once."""
    found = 0
    for seed in range(SEEDS):
        db.register("noise", draw(np.random.default_rng(seed)))
        found += bool(db.sql(f"{statement} AND {FINDING} LIMIT 1").fetchall())
    report("seeds", f"{found} of {SEEDS}")
    return found


def test_the_census_with_a_random_rare_flag(db, shared_data, record_property):
    columns = 'workclass, education, "marital-status", occupation, race, sex'
    people = db.sql(f"SELECT {columns} FROM '{shared_data}/tables/adult.parquet'").arrow()

    def draw(chance):
        return people.append_column("flag", pa.array(chance.random(len(people)) < 0.02))

    statement = "MINE DEVIATIONS OF * FROM noise TARGET flag HAVING n >= 30"
    assert_rare(seeds_in_turn(db, draw, statement, record_property))


def test_a_shop_with_its_customers_spend_shuffled(db, shared_data, record_property):
    source = f"FROM '{shared_data}/tables/online_retail.parquet' WHERE CustomerID IS NOT NULL"
    values = (
        "list(DISTINCT StockCode) AS products, sum(Quantity * UnitPrice)::DECIMAL(12, 2)::DOUBLE AS spend"
    )
    customers = db.sql(f"SELECT {values} {source} GROUP BY CustomerID ORDER BY CustomerID").arrow()

    def draw(chance):
        return pa.table({"products": customers["products"], "spend": chance.permutation(customers["spend"])})

    statement = "MINE DEVIATIONS OF products FROM noise TARGET spend HAVING n >= 30 AND size = 1"
    assert_rare(seeds_in_turn(db, draw, statement, record_property))


def test_a_shop_with_its_items_drawn_independently(db, shared_data, record_property):
    source = f"FROM '{shared_data}/tables/online_retail.parquet'"
    rate = f"count(DISTINCT InvoiceNo) / (SELECT count(DISTINCT InvoiceNo) {source})"
    rates = db.sql(f"SELECT {rate} {source} GROUP BY StockCode ORDER BY StockCode").arrow()[0]

    def draw(chance):
        counts = chance.binomial(ROWS, rates)
        baskets = np.concatenate([chance.choice(ROWS, count, replace=False) for count in counts])
        return pa.table({"basket": baskets, "item": np.repeat(np.arange(len(counts)), counts)})

    statement = "MINE RULES OF item FROM noise GROUP BY basket HAVING n >= 5 AND size <= 3"
    assert_rare(seeds_in_turn(db, draw, statement, record_property))


def test_real_rules_stay_significant(db, shared_data):
    clauses = f"FROM '{shared_data}/tables/groceries.csv' GROUP BY basket HAVING n >= 30 AND size = 2"
    assert 1_150 <= len(db.sql(f"MINE RULES OF item {clauses} AND q_value <= 0.01").fetchall()) <= 1_250


def random_groups(chance, test_share):
    """Items that go together, in baskets whose group is drawn without regard to them."""
    baskets = 1_000
    tastes = chance.lognormal(0, 0.7, (baskets, 1))
    basket, item = np.nonzero(chance.random((baskets, 30)) < tastes * 0.3 / np.arange(2, 32) ** 0.7)
    is_test = chance.random(baskets) < test_share
    return {
        "basket": basket,
        "item": item,
        "moment": chance.integers(0, 9, len(item)),
        "later": is_test[basket],
    }


@pytest.mark.parametrize(
    ("kind", "test_share", "bound"),
    [
        ("ITEMSETS", 0.5, "n >= 10"),
        ("ITEMSETS", 0.1, "n_test >= 3"),
        ("ITEMSETS", 0.8, "support_control >= 0.02"),
        ("RULES", 0.5, "n >= 10"),
        ("RULES", 0.2, "n_test >= 5"),
        ("SEQUENCES", 0.2, "n_test >= 3"),
        ("SEQUENTIAL RULES", 0.5, "n_test >= 5 OR n_control >= 5"),
    ],
)
def test_comparisons_of_random_groups(db, record_property, kind, test_share, bound):
    load(db, lambda chance: random_groups(chance, test_share))
    source = "OF item FROM noise PARTITION BY seed GROUP BY basket" + " SEQUENCE BY moment" * ("SEQ" in kind)
    statement = f"MINE {kind} {source} COMPARE later HAVING ({bound}) AND size <= 3 AND {FINDING}"
    assert_rare(seeds_with(db, statement, record_property))


def test_a_pair_whose_support_doubles_is_found(db, record_property):
    """From 1% to 2%, among 10,000 baskets in each group."""

    def draw(chance):
        held = chance.random((2 * ROWS, 30)) < 0.2 / np.arange(1, 31) ** 0.7
        later = np.arange(2 * ROWS) >= ROWS
        has_pair = chance.random(2 * ROWS) < np.where(later, 0.02, 0.01)
        alone = chance.choice(3, 2 * ROWS, p=[0.9, 0.05, 0.05])
        columns = [held, has_pair | (alone == 1), has_pair | (alone == 2), np.ones(2 * ROWS)]
        basket, item = np.nonzero(np.column_stack(columns))
        return {"basket": basket, "item": pa.array(item, mask=item == 32), "later": later[basket]}

    load(db, draw)
    statement = (
        "SELECT seed FROM (MINE ITEMSETS OF item FROM noise PARTITION BY seed GROUP BY basket COMPARE later "
        f"HAVING n >= 30 AND {FINDING}) WHERE items = [30, 31]"
    )
    assert seeds_with(db, statement, record_property) >= stats.binom.ppf(0.03, SEEDS, 0.9)
