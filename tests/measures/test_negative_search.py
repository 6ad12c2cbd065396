"""Negative patterns on more baskets than one block holds, and the statements that are refused."""

import random
from fractions import Fraction
from itertools import combinations

import pytest
from scipy import stats
from support import baskets, records, table

import minesql
from minesql.patterns import negative

NEGATIVE = "MINE NEGATIVE PATTERNS OF item FROM sales GROUP BY basket HAVING"


@pytest.mark.parametrize(
    ("bound", "passes"),
    [
        ("lift <= 0.6", lambda lift, kulczynski: lift <= 0.6),
        ("lift < 0.2 OR kulczynski < 0.05", lambda lift, kulczynski: lift < 0.2 or kulczynski < 0.05),
        ("lift < 1 AND 0.1 >= kulczynski", lambda lift, kulczynski: lift < 1 and kulczynski <= 0.1),
    ],
)
def test_rounds_and_batches_lose_no_pair(db, monkeypatch, bound, passes):
    monkeypatch.setattr(negative, "_PAIRS_PER_BATCH", 200)
    chance, total = random.Random(1), 12_000
    contents = [set(chance.choices("aaabbbccdef", k=chance.randint(1, 4))) for _ in range(total)]
    db.register("sales", table([(key, i) for key, c in enumerate(contents) for i in c], basket=int, item=str))
    sets = sorted(items for size in range(1, 5) for items in combinations("abcdef", size))
    held = {items: {key for key, c in enumerate(contents) if c.issuperset(items)} for items in sets}
    expected = {}
    for left, right in combinations([items for items in sets if len(held[items]) >= 100], 2):
        n, x, y = len(held[left] & held[right]), len(held[left]), len(held[right])
        if set(left).isdisjoint(right) and passes(
            Fraction(n * total, x * y), Fraction(n * (x + y), 2 * x * y)
        ):
            expected[left, right] = n
    found = db.sql(f"{NEGATIVE} side_n >= 100 AND ({bound}) RETURNING antecedent, consequent, n").fetchall()
    assert len(expected) > 20
    assert {(tuple(left), tuple(right)): n for left, right, n in found} == expected


def test_the_p_value_is_the_lower_tail_and_every_pair_is_a_test(warehouse):
    warehouse.load("sales", baskets("a*20 b*20 ab ac*9 bc*9 c*2"))
    returning = "RETURNING *, p_value, q_value"
    every = records(warehouse.sql(f"{NEGATIVE} side_n >= 20 AND lift < 99 {returning}"))
    (row,) = records(warehouse.sql(f"{NEGATIVE} side_n >= 20 AND lift < 0.5 {returning}"))
    assert len(every) == 3
    assert records(warehouse.sql(f"{NEGATIVE} side_n >= 20 AND lift < 99 AND n <= 1 {returning}")) == [row]
    assert row["p_value"] == pytest.approx(stats.hypergeom.cdf(1, 61, 30, 30), rel=1e-9)
    assert row["q_value"] == pytest.approx(3 * row["p_value"])


@pytest.mark.parametrize("kind", ["RULES", "NEGATIVE PATTERNS"])
def test_a_condition_on_n_hides_no_test_of_saved_patterns(db, kind):
    db.register("sales", baskets("a*20 b*20 ab ac*9 bc*9 c*2"))
    bounds = "n >= 1" if kind == "RULES" else "side_n >= 20 AND lift < 99"
    db.sql(f"CREATE TABLE saved AS MINE {kind} OF item FROM sales GROUP BY basket HAVING {bounds}")
    evaluation = "EVALUATE saved OF item FROM sales GROUP BY basket HAVING {} RETURNING n, q_value"
    every = db.sql(evaluation.format("TRUE")).fetchall()
    for count in (1, 9):
        assert db.sql(evaluation.format(f"n = {count}")).fetchall() == [
            row for row in every if row[0] == count
        ]


@pytest.mark.parametrize(
    ("having", "message"),
    [
        ("side_n >= 1", "bounds lift or kulczynski from above"),
        ("side_n >= 1 AND (lift < 1 OR n = 0)", "bounds lift or kulczynski from above"),
        ("lift < 1", "side_n >= "),
        ("lift < 1 AND support >= 0.1", "side_n >= "),
        ("lift < 1 AND side_n >= 1 OPTIONS (max_patterns = 15)", "more than 15 patterns"),
    ],
)
def test_a_search_without_its_bounds_is_refused(db, having, message):
    db.register("sales", baskets("a b c d e f g"))
    with pytest.raises(minesql.Error, match=message):
        db.sql(f"{NEGATIVE} {having}")


def test_too_many_pairs_are_refused_before_any_is_tried(db):
    db.register("sales", baskets("abcdefghijklmnopqr"))
    with pytest.raises(minesql.Error, match="frequent sides make too many pairs"):
        db.sql(f"{NEGATIVE} side_n >= 1 AND lift < 1")
