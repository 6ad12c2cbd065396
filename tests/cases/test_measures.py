from math import inf

import pytest
from support import baskets, records
from textbook import MEASURED_BASKETS, MEASURES_OF_X_TO_Y

RULES = "MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1"


def measures(warehouse, shorthand, antecedent, consequent, names):
    warehouse.load("sales", baskets(shorthand))
    result = warehouse.sql(f"{RULES} RETURNING antecedent, consequent, {', '.join(names)}")
    (row,) = [
        r for r in records(result) if (r["antecedent"], r["consequent"]) == (list(antecedent), [consequent])
    ]
    return {name: row[name] for name in names}


def test_the_measures_of_one_rule(warehouse):
    found = measures(warehouse, MEASURED_BASKETS, "x", "y", MEASURES_OF_X_TO_Y)
    assert found == pytest.approx(MEASURES_OF_X_TO_Y, abs=1e-6)


def test_baskets_with_neither_side_leave_null_invariant_measures_alone(warehouse):
    found = measures(warehouse, f"{MEASURED_BASKETS} z*1000", "x", "y", MEASURES_OF_X_TO_Y)
    unmoved = {name for name in found if found[name] == pytest.approx(MEASURES_OF_X_TO_Y[name], abs=1e-6)}
    assert unmoved == {"confidence", "kulczynski", "imbalance", "jaccard", "cosine"}


def test_an_undefined_measure_is_null_and_passes_no_threshold(warehouse):
    assert measures(warehouse, "ab a", "b", "a", ["conviction"]) == {"conviction": None}
    assert warehouse.sql(f"{RULES} AND conviction >= 5").fetchall() == []


def test_conviction_is_infinite_for_a_rule_without_exceptions(warehouse):
    assert measures(warehouse, "ab a c", "b", "a", ["conviction"]) == {"conviction": inf}
    assert [row[0] for row in warehouse.sql(f"{RULES} AND conviction >= 5").fetchall()] == [["b"]]


def test_a_rule_no_better_than_a_shorter_one_has_no_improvement(warehouse):
    assert measures(warehouse, "abc ab ac a d", "ab", "c", ["improvement"]) == {"improvement": 0}
    kept = [row[:2] for row in warehouse.sql(f"{RULES} AND improvement > 0").fetchall()]
    assert (["a"], ["c"]) in kept
    assert (["a", "b"], ["c"]) not in kept
