"""What the table of measures claims about each, and which kinds of pattern offer it."""

import pytest
from support import baskets, events, records

import minesql
from minesql.patterns.measures import OF_ITEMSETS, TWO_SIDED

SEQUENTIAL = "MINE SEQUENTIAL RULES OF item FROM visits GROUP BY visitor SEQUENCE BY moment HAVING n >= 1"


@pytest.mark.parametrize(("kind", "measures"), [("RULES", TWO_SIDED), ("ITEMSETS", OF_ITEMSETS)])
def test_exactly_the_null_invariant_measures_ignore_other_baskets(db, kind, measures):
    def measured(shorthand):
        db.register("sales", baskets(shorthand))
        names = ", ".join(measure.name for measure in measures)
        clauses = f"OF item FROM sales GROUP BY basket HAVING n >= 1 AND size = 2 RETURNING {names}"
        return records(db.sql(f"MINE {kind} {clauses}"))[0]

    few, many = measured("xy*3 x y*2 z*4"), measured("xy*3 x y*2 z*1000")
    assert {name for name in few if few[name] == many[name]} == {
        m.name for m in measures if m.is_null_invariant
    }


def test_all_confidence_prunes_the_search(db):
    db.register("sales", baskets("abcdefghijkl " + " ".join(f"{item}*9" for item in "abcdefghijkl")))
    statement = "MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 1 AND all_confidence >= 0.5"
    assert len(db.sql(f"{statement} OPTIONS (max_patterns = 100)").fetchall()) == 12


def test_the_lift_of_a_set_too_long_for_a_product_of_counts(db):
    db.sql("CREATE TABLE sales AS SELECT basket, item FROM range(10) b(basket), range(52) i(item)")
    db.sql("INSERT INTO sales SELECT basket, NULL FROM range(10, 1000000) b(basket)")
    found = db.sql("MINE CLOSED ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 9 RETURNING lift")
    assert found.fetchall() == [(pytest.approx(1e255, rel=1e-9),)]


def test_sequential_rules_have_the_measures_that_need_no_neither_cell(db):
    db.register("visits", events("a b", "a b", "b a", "a", "c"))
    row = records(db.sql(f"{SEQUENTIAL} RETURNING lift, leverage, conviction, kulczynski"))[0]
    assert row == pytest.approx({"lift": 5 / 6, "leverage": -0.08, "conviction": 0.8, "kulczynski": 7 / 12})


@pytest.mark.parametrize("name", ["chi2", "odds_ratio", "p_value", "q_value"])
def test_sequential_rules_refuse_the_others(db, name):
    db.register("visits", events("a b"))
    with pytest.raises(minesql.Error, match=f"{name} needs a 2x2 table"):
        db.sql(f"{SEQUENTIAL} RETURNING {name}")


def test_the_shorthands_of_formulas_stay_free_as_names(db):
    db.register("sales", baskets("xy*3 x y*2 z*4"))
    rules = "MINE RULES OF item FROM sales PARTITION BY 1 AS t GROUP BY basket HAVING n >= 1"
    assert db.sql(f"{rules} RETURNING t, size AS a, lift, a + t AS x").fetchall()[0] == (1, 2, 1.5, 3)
    with pytest.raises(minesql.Error, match="no column excess"):
        db.sql(f"{rules} RETURNING excess")
