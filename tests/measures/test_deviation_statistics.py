import math
import random
import statistics

import pytest
from scipy import stats
from support import records, table

import minesql

DEVIATIONS = "MINE DEVIATIONS OF segment FROM people TARGET {} HAVING n >= 1"


def deviations(db, rows, target="amount", kind=float):
    db.register("people", table(rows, segment=str, amount=kind))
    return {row["antecedent"][0]: row for row in records(db.sql(DEVIATIONS.format(target)))}


def test_the_p_value_is_the_larger_of_two_t_tests(warehouse):
    """Segments of 2 to 300 rows, narrower and wider than the rest, from no difference to a huge one."""
    chance, rest = random.Random(5), [k / 500 for k in range(-1_000, 1_000)]
    rows = [(None, value) for value in rest]
    for k, (n, spread) in enumerate((n, spread) for n in (2, 3, 7, 40, 300) for spread in (0.5, 6) * 4):
        rows += [(str(k), chance.gauss(k % 8 / 2, spread)) for _ in range(n)]
    warehouse.load("people", table(rows, segment=str, amount=float))
    clauses = f"{DEVIATIONS.format('amount')} RETURNING antecedent[1], p_value, difference_low"
    checked = []
    for segment, p_value, low in warehouse.sql(clauses).fetchall():
        inside, rest = ([value for key, value in rows if (key == segment) == side] for side in (True, False))
        tests = [stats.ttest_ind(inside, rest, equal_var=pooled) for pooled in (True, False)]
        assert p_value >= max(test.pvalue for test in tests) * (1 - 1e-5)
        if len(inside) >= 40:  # in smaller ones the exact test may be larger still
            assert p_value == pytest.approx(max(test.pvalue for test in tests), rel=1e-6, abs=0)
            assert low == pytest.approx(min(test.confidence_interval().low for test in tests), abs=1e-6)
            checked.append(p_value)
    assert min(checked) < 1e-20 < 0.01 < max(checked)


@pytest.mark.parametrize("kind", [bool, int])
def test_a_rare_flag_that_a_small_segment_lacks_is_no_finding(warehouse, kind):
    rows = [("small" if 0 < key <= 30 else "large", kind(key % 50 == 0)) for key in range(10_000)]
    warehouse.load("people", table(rows, segment=str, amount=kind))
    returning = "RETURNING z, p_value, q_value, difference_low < 0 AND difference_high > 0"
    found = warehouse.sql(f"{DEVIATIONS.format('amount')} {returning}").fetchall()
    assert found == [(pytest.approx(14.3, abs=0.05), 1, 1, True)] * 2


def test_a_few_equal_values_are_no_more_significant_than_drawing_them(db):
    rows = [("a", 1.0)] * 3 + [("b", 0.0)] * 900 + [("b", 1.0)] * 92 + [("b", 2.0)] * 5
    drawn = 2 * math.comb(100, 3) / math.comb(1_000, 3)
    assert [row["p_value"] for row in deviations(db, rows).values()] == pytest.approx([drawn] * 2)


@pytest.mark.parametrize("digits", [-1, 1, 9], ids=["few_values", "some_repeats", "all_distinct"])
def test_statistics_over_many_words_and_bands(db, digits):
    chance = random.Random(4)
    rows = [(chance.choice("aaaabbcdef"), round(chance.expovariate(0.05), digits)) for _ in range(3_001)]
    for segment, row in deviations(db, rows).items():
        inside, rest = ([value for key, value in rows if (key == segment) == side] for side in (True, False))
        expected = [statistics.median(inside), statistics.stdev(inside), statistics.stdev(rest)]
        assert [row["median"], row["stddev"], row["stddev_rest"]] == pytest.approx(expected, rel=1e-10)
        assert row["z"] == pytest.approx(
            abs(stats.ttest_ind(inside, rest, equal_var=False).statistic), rel=1e-9
        )


def test_a_tight_rest_keeps_its_digits_beside_huge_values(db):
    chance = random.Random(1)
    small, huge = (
        [0.001 + chance.gauss(0, 1e-6) for _ in range(90)],
        [chance.gauss(1e12, 1e9) for _ in range(200)],
    )
    found = deviations(db, [("small", value) for value in small] + [("huge", value) for value in huge])
    expected = pytest.approx((statistics.mean(small), statistics.stdev(small)), rel=1e-9, abs=0)
    assert (found["small"]["mean"], found["small"]["stddev"]) == expected
    assert (found["huge"]["mean_rest"], found["huge"]["stddev_rest"]) == expected


def test_there_is_no_test_of_a_constant(db):
    for row in deviations(db, [("a", 0.1)] * 70 + [("b", 0.1)] * 130).values():
        assert [row[name] for name in ("stddev", "stddev_rest", "z", "q_value")] == [0, 0, None, None]


def test_a_perfect_split_has_no_z_but_is_a_finding(db):
    for row in deviations(db, [("a", 0.1)] * 7 + [("b", 0.7)] * 13).values():
        assert (row["z"], row["p_value"]) == (None, pytest.approx(2 / math.comb(20, 7)))


def test_a_segment_and_its_complement_tie(db):
    chance = random.Random(3)
    found = deviations(db, [(chance.choice("ab"), chance.gauss(50, 10)) for _ in range(500)])
    assert (found["a"]["z"], found["a"]["difference"]) == (found["b"]["z"], -found["b"]["difference"])


def test_conditions_on_the_antecedent_prune(db):
    db.sql("CREATE TABLE sales AS SELECT basket, item FROM range(4) b(basket), range(20) i(item)")
    clauses = "OF item FROM sales GROUP BY basket TARGET min(basket) HAVING n >= 1 AND len(antecedent) <= 2"
    assert len(db.sql(f"MINE DEVIATIONS {clauses} OPTIONS (max_patterns = 500)").fetchall()) == 210


def test_a_boolean_target_compares_shares(db):
    found = deviations(db, [("a", True)] * 3 + [("a", False), ("b", False), ("b", True)], kind=bool)
    assert (found["a"]["mean"], found["a"]["mean_rest"]) == (0.75, 0.5)


def test_the_interval_for_the_difference_ends_at_the_edge_of_significance(db):
    rows = [("a", value) for value in (7, 8, 9, 9, 12)] + [("b", value) for value in (1, 2, 2, 4)]
    db.register("people", table(rows, segment=str, amount=int))
    (low,), _ = db.sql(f"{DEVIATIONS.format('amount')} RETURNING difference_low").fetchall()
    assert deviations(db, rows, f"amount DELTA {low}")["a"]["p_value"] == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("amount::VARCHAR", "compare a number"),
        ("amount / 0", "TARGET is inf"),
        ("'nan'::DOUBLE * amount", "TARGET is nan"),
        ("amount DELTA -1", "DELTA"),
    ],
)
def test_a_bad_target_is_refused(db, target, message):
    with pytest.raises(minesql.Error, match=message):
        deviations(db, [("a", 1.0), ("b", 2.0)], target)


def test_a_shuffled_target_gives_no_finding_in_about_95_percent_of_trials(db):
    """Each trial is a partition. Without the correction, most of them would find something."""
    chance, trials = random.Random(2), 200
    people = [[chance.choice(values) for values in ("ab", "abc", "abcd")] for _ in range(800)]
    amounts = [round(chance.gauss(40 + 5 * (person[0] == "a"), 10)) for person in people]
    rows = []
    for trial in range(trials + 1):
        rows += [(trial, *person, amount) for person, amount in zip(people, amounts, strict=True)]
        chance.shuffle(amounts)
    db.register("people", table(rows, trial=int, x=str, y=str, w=str, amount=int))

    def trials_with(name):
        clauses = f"OF x, y, w FROM people PARTITION BY trial TARGET amount HAVING n >= 60 AND {name} <= 0.05"
        return {row[0] for row in db.sql(f"MINE DEVIATIONS {clauses}").fetchall()}

    corrected = trials_with("q_value")
    assert 0 in corrected  # before any shuffle
    assert 0.005 <= (len(corrected) - 1) / trials <= 0.08
    assert len(trials_with("p_value")) / trials > 0.5
