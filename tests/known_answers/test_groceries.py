"""The Groceries data of Hahsler, Hornik and Reutterer, against arules 1.7.14."""

import csv
import gzip

import pytest
from support import records

RULES = "MINE RULES OF item FROM sales GROUP BY basket HAVING support >= 0.001 AND confidence >= 0.5"

# Our name for each column of the answer file.
DEFAULT_COLUMNS = {"n": "count", "support": "support", "confidence": "confidence", "lift": "lift"}
ON_REQUEST = {
    "chi2": "chiSquared",
    "p_value": "fishersExactTest",
    **{name: name for name in ["kulczynski", "imbalance", "leverage", "conviction", "cosine", "jaccard"]},
}


@pytest.fixture
def groceries(db, shared_data):
    for name, file in {"sales": "groceries.csv", "taxonomy": "groceries_taxonomy.csv"}.items():
        db.sql(
            f"CREATE TABLE {name} AS SELECT * FROM read_csv('{shared_data / 'tables' / file}', header = true)"
        )
    return db


@pytest.fixture(scope="module")
def arules(shared_data):
    with gzip.open(shared_data / "answers" / "groceries_rules.csv.gz", "rt") as file:
        return {(frozenset(row["lhs"].split("|")), row["rhs"]): row for row in csv.DictReader(file)}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("ITEMSETS", 13_492), ("CLOSED ITEMSETS", 13_464), ("MAXIMAL ITEMSETS", 7_794)],
    ids=["frequent", "closed", "maximal"],
)
def test_number_of_itemsets(groceries, kind, expected):
    assert (
        len(groceries.sql(f"MINE {kind} OF item FROM sales GROUP BY basket HAVING n >= 10").fetchall())
        == expected
    )


@pytest.mark.parametrize("names", [DEFAULT_COLUMNS, ON_REQUEST], ids=["default_columns", "measures"])
def test_every_rule_to_nine_digits(groceries, arules, names):
    rows = records(groceries.sql(f"{RULES} RETURNING antecedent, consequent, {', '.join(names)}"))
    found = {(frozenset(row["antecedent"]), *row["consequent"]): row for row in rows}
    assert len(rows) == 5_668
    assert found.keys() == arules.keys()
    for sides, row in found.items():
        expected = {ours: float(arules[sides][theirs]) for ours, theirs in names.items()}
        assert {name: row[name] for name in names} == pytest.approx(expected, rel=1e-9, abs=0), sides


def test_rules_that_improve_on_every_shorter_one(groceries):
    assert len(groceries.sql(f"{RULES} AND improvement > 0").fetchall()) == 5_096


@pytest.mark.parametrize(("least_n", "n_itemsets", "n_rules"), [(99, 2_436, 1_689), (50, 8_840, 8_062)])
def test_rollup(groceries, least_n, n_itemsets, n_rules):
    clauses = (
        f"OF ROLLUP(level2, item) FROM sales JOIN taxonomy USING (item) GROUP BY basket HAVING n >= {least_n}"
    )
    assert len(groceries.sql(f"MINE ITEMSETS {clauses}").fetchall()) == n_itemsets
    assert len(groceries.sql(f"MINE RULES {clauses} AND confidence >= 0.5").fetchall()) == n_rules
