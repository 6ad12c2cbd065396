"""VALUE and DIVERSE: their words, their errors, exact sums, and the other ways in."""

from decimal import Decimal
from random import Random

import duckdb
import pyarrow as pa
import pytest
from support import records, step_rows, table

import minesql
from minesql.patterns import group_search, value_bounds
from minesql.search import utility

LINES = table(
    [
        (1, "a", 5, "x"),
        (1, "b", 1, "x"),
        (1, "c", 2, "y"),
        (2, "a", 4, "x"),
        (2, "b", 2, "x"),
        (3, "a", 6, "x"),
    ],
    basket=int,
    item=str,
    value=int,
    aisle=str,
)
SETS = "MINE ITEMSETS OF item FROM lines GROUP BY basket"


@pytest.fixture
def shop(db):
    db.register("lines", LINES)
    return db


def test_a_worked_example(shop):
    [row] = records(
        shop.sql(f"{SETS} VALUE value HAVING total_value >= 9 AND size = 2 RETURNING *, basket_value")
    )
    assert (row["items"], row["total_value"], row["basket_value"], row["value_share"]) == (
        ["a", "b"],
        12,
        14,
        0.6,
    )


@pytest.mark.parametrize(
    ("clauses", "n"),
    [
        ("FROM lines value GROUP BY value.basket LIMIT 1", 3),
        ("FROM lines value JOIN lines diverse USING (basket, item) GROUP BY basket LIMIT 1", 3),
        ("FROM lines diverse WHERE value > 4 GROUP BY basket LIMIT 1", 2),
        ("FROM lines, range(1) value LIMIT 1", 3),
        ("FROM lines value VALUE value.value LIMIT 1", 3),
        ('FROM lines VALUE "value" LIMIT 1', 3),
        ("FROM lines VALUE -value LIMIT 1", 1),
        (
            "FROM lines VALUE value - 1 HAVING n > 2 RETURNING n, size value, n diverse ORDER BY value",
            3,
        ),
        ("FROM lines GROUP BY basket HAVING n > 0 DIVERSE BY MIN(value) OVERLAP 1 LIMIT 1", 3),
        ("FROM (SELECT *, aisle AS overlap FROM lines) HAVING n > 0 DIVERSE BY overlap LIMIT 1", 3),
        (
            "FROM (SELECT item, aisle AS value FROM lines) HAVING n > 0 DIVERSE BY value OVERLAP 0.2 LIMIT 1",
            3,
        ),
    ],
)
def test_no_word_is_reserved(shop, clauses, n):
    assert [row["n"] for row in records(shop.sql(f"MINE ITEMSETS OF item {clauses}"))] == [n]


def test_a_target_called_value(shop):
    statement = "MINE DEVIATIONS OF item FROM lines TARGET value DELTA 1 VALUE value HAVING n >= 3"
    assert [(row["mean"], row["total_value"]) for row in records(shop.sql(statement))] == [(5, 15)]


def test_a_star_leaves_out_the_columns_of_value(shop):
    found = records(
        shop.sql("MINE ITEMSETS OF * EXCLUDE (basket) FROM lines VALUE value * 2 HAVING size = 2 LIMIT 1")
    )
    assert [(row["items"], row["total_value"]) for row in found] == [(["aisle=x", "item=a"], 30)]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"{SETS} HAVING n >= 1 AND SUM(value * 2) > 1", r"write VALUE value \* 2 before HAVING"),
        (f"{SETS} HAVING total_value > 1", "needs a VALUE clause"),
        (f"{SETS} VALUE SUM(value) LIMIT 1", "can't be an aggregate"),
        (f"{SETS} VALUE aisle LIMIT 1", "needs a number"),
        (f"{SETS} VALUE value, value LIMIT 1", "one expression"),
        (f"{SETS} VALUE value * 'nan'::DOUBLE LIMIT 1", "is nan"),
        (f"{SETS} VALUE value * '-inf'::DOUBLE LIMIT 1", "is -inf"),
        (f"{SETS} VALUE value HAVING total_value >= 0", "Nothing bounds"),
        (f"{SETS} VALUE value HAVING total_value >= 5 OR size = 1", "Nothing bounds"),
        (f"{SETS} VALUE value ORDER BY total_value ASC LIMIT 1", "Nothing bounds"),
        (
            f"{SETS} SEQUENCE BY value VALUE value ORDER BY total_value LIMIT 1".replace(
                "ITEMSETS", "SEQUENCES"
            ),
            "Use basket_value",
        ),
        (
            f"{SETS} VALUE value HAVING total_value > 1".replace("OF item", "OF [item, aisle]"),
            "two items of a pattern",
        ),
        (
            f"{SETS} VALUE value HAVING antecedent_value > 1".replace(
                "ITEMSETS OF item", "RULES OF item, aisle"
            ),
            "two items",
        ),
        (f"{SETS} DIVERSE LIMIT 5", "DIVERSE needs a threshold"),
        (f"{SETS} VALUE value DIVERSE LIMIT 5", "DIVERSE needs a threshold"),
        (f"{SETS} HAVING n >= 1 DIVERSE", "needs a LIMIT"),
        (f"{SETS} HAVING n >= 1 DIVERSE LIMIT 1001", "at most 1,000"),
        (f"{SETS} HAVING n >= 1 DIVERSE OVERLAP 50 LIMIT 1", "takes a plain number"),
        (f"{SETS} HAVING n >= 1 DIVERSE aisle LIMIT 1", "Expected BY"),
        (f"{SETS} HAVING n >= 1 DIVERSE BY aisle, item LIMIT 1", "one expression"),
        (f"{SETS} HAVING n >= 1 DIVERSE ORDER BY n LIMIT 1", "must come before"),
        (f"{SETS} HAVING n >= 1 DIVERSE BY value LIMIT 1", "more than one value"),
    ],
)
def test_mistakes(shop, statement, message):
    with pytest.raises(minesql.Error, match=message):
        shop.sql(statement)


@pytest.mark.parametrize(
    ("kind", "values", "total"),
    [
        (pa.int64(), [2**53, 1, 2**53], 2**54 + 1),
        (pa.int64(), [2**62] * 3, 3 * 2**62),
        (
            pa.decimal128(30, 12),
            [Decimal("1e17"), Decimal("1e-12")],
            Decimal("100000000000000000.000000000001"),
        ),
        (pa.float64(), [0.1, 0.2], 0.3),
        (pa.float64(), [1e16, 1.0, -1e16], 1.0),
        (pa.float64(), [1.5e-30, 2.5e-30], pytest.approx(4e-30, rel=1e-14, abs=0)),
        (pa.float64(), [None, 0.0], 0.0),
    ],
)
def test_sums_are_exact(warehouse, kind, values, total):
    warehouse.load(
        "lines",
        pa.table(
            {"basket": range(len(values)), "item": ["a"] * len(values), "value": pa.array(values, kind)}
        ),
    )
    result = warehouse.sql(f"{SETS} VALUE value RETURNING total_value, basket_value LIMIT 1")
    assert result.fetchall() == [(total, total)]


def test_floats_give_one_result_in_any_order_of_rows(db):
    random = Random(0)
    rows = [(at // 4, at % 5, random.lognormvariate(0, 6) * random.choice([1, 1, -1])) for at in range(2000)]
    results = []
    for threads in (1, 2):
        random.shuffle(rows)
        db.sql(f"SET threads = {threads}")
        db.register("lines", table(rows, basket=int, item=int, value=float))
        results.append(db.sql(f"{SETS} VALUE value RETURNING *, basket_value LIMIT 10").fetchall())
    assert results[0] == results[1]


def test_a_rare_set_is_found_without_going_through_the_cheap_ones(db):
    cheap = [(basket, item, 1) for basket in range(3) for item in range(24)]
    db.register("lines", table([*cheap, (3, 40, 90), (3, 41, 80)], basket=int, item=int, value=int))
    for clauses in ("HAVING total_value > 100", "LIMIT 1"):
        result = db.sql(f"{SETS} VALUE value {clauses}")
        assert [(row["items"], row["total_value"]) for row in records(result)] == [([40, 41], 170)]


def test_one_rich_basket_is_refused_before_its_subsets_are_built(db):
    db.register("lines", table([(1, item, 10) for item in range(60)], basket=int, item=int, value=int))
    steps = []
    db.on_step = steps.append
    with pytest.raises(minesql.TooManyPatternsError):
        db.sql(f"{SETS} VALUE value HAVING total_value >= 300")
    assert "search/utility_guard.spare_items" in steps
    assert not any("size 2" in step for step in steps)


def test_a_dense_explosion_is_refused_on_the_evidence_of_probes(db, monkeypatch):
    monkeypatch.setattr(utility, "_WORTH_PROBING", 0)
    monkeypatch.setattr(utility, "_PAIRS_PER_PROBE", 5000)
    rows = [(basket, item, 1) for basket in range(4) for item in range(40)]
    db.register("lines", table(rows, basket=int, item=int, value=int))
    steps = []
    db.on_step = steps.append
    with pytest.raises(minesql.TooManyPatternsError):
        db.sql(f"{SETS} VALUE value HAVING total_value >= 60 AND n >= 2")
    assert any("probe 1" in step for step in steps)
    assert not any("size 4" in step for step in steps)


def test_min_apriori_has_value_columns(shop):
    statement = "MINE ITEMSETS OF MIN_APRIORI(item, value) FROM lines GROUP BY basket VALUE value"
    found = shop.sql(
        f"{statement} HAVING support >= 0.5 RETURNING items, total_value DIVERSE OVERLAP 0.9 LIMIT 3"
    )
    assert found.fetchall() == [(["a"], 15), (["a", "b"], 12), (["c"], 2)]


def test_explain_says_what_bounds_the_search(shop):
    lines = shop.sql(f"EXPLAIN {SETS} VALUE value HAVING total_value >= 9 DIVERSE LIMIT 2").fetchall()
    assert lines[0][:3] == ("condition", "total_value >= 9", "threshold")
    assert "utility lists" in lines[1][3]
    top = shop.sql(f"EXPLAIN {SETS} VALUE value LIMIT 2").fetchall()
    assert top[0][:3] == ("condition", "the top 2 by total_value", "top-k")
    assert step_rows(shop.sql(f"{SETS} VALUE value HAVING total_value >= 13"), "search/tree.roots") == [2]


@pytest.mark.parametrize(
    "statement",
    [
        f"{SETS} VALUE value HAVING total_value >= 7 AND size <= 3",
        f"{SETS} VALUE value / 10 HAVING n >= 1 AND size <= 2 RETURNING *, basket_value LIMIT 3",
        f"{SETS} VALUE value HAVING value_share >= 0.3 AND size <= 3".replace("ITEMSETS", "RULES"),
    ],
)
def test_a_compiled_script_gives_the_same_rows(statement):
    with duckdb.connect() as connection, minesql.connect(connection) as db:
        connection.from_arrow(LINES).create("lines")
        expected = db.sql(statement).fetchall()
        assert expected
        assert connection.execute(minesql.compile(statement, database=db)).fetchall() == expected


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("HAVING size <= 2 LIMIT 3", "threshold of a top-k"),
        ("HAVING n >= 1 AND size <= 2 DIVERSE LIMIT 3", "DIVERSE can't"),
    ],
)
def test_what_cannot_be_compiled(clauses, message):
    with pytest.raises(minesql.StatementError, match=message):
        minesql.compile(f"{SETS} VALUE CAST(value AS INTEGER) {clauses}")


def test_the_python_functions():
    keys = {
        "basket": "basket",
        "item": "item",
        "value": "value",
        "min_count": 1,
        "limit": 5,
        "returning": "items",
    }
    assert minesql.itemsets(LINES, **keys, diverse=True).fetchall() == [(["a"],), (["a", "b", "c"],)]
    assert minesql.itemsets(LINES, **keys, diverse="aisle", overlap=1).fetchall() == [(["a"],), (["c"],)]
    with pytest.raises(minesql.StatementError, match="overlap goes with"):
        minesql.itemsets(LINES, **keys, overlap=0.3)


@pytest.mark.parametrize(
    ("items", "of"), [(["x", "x > a"], "ROLLUP(shelf, item)"), (["k=[1,inf)", "k=(-inf,5)"], "RANGES(k, 3)")]
)
def test_a_row_that_gives_two_items_of_a_given_pattern_counts_once(warehouse, items, of):
    rows = [(1, "x", "a", 2, 10), (1, "x", "a", 2, 10)]
    warehouse.load("t", table(rows, basket=int, shelf=str, item=str, k=int, price=int))
    warehouse.load("given", table([(items,)], items=list[str]))
    found = warehouse.sql(f"EVALUATE given OF {of} FROM t GROUP BY basket VALUE price RETURNING total_value")
    assert found.fetchall() == [(20,)]


@pytest.mark.parametrize(
    ("kind", "clauses", "first"),
    [
        ("ITEMSETS", "VALUE 1 ORDER BY basket_value DESC", [[0], [1], [2]]),
        ("ITEMSETS", "VALUE 1 HAVING size >= 2 ORDER BY basket_value DESC", [[0, 1], [0, 2], [0, 3]]),
        ("ITEMSETS", "VALUE if(basket = 3, -1, 1) ORDER BY basket_value DESC", [[0], [1], [2]]),
        ("ITEMSETS", "COMPARE basket < 2 ORDER BY difference DESC", [[0], [1], [2]]),
        ("SEQUENCES", "SEQUENCE BY item VALUE 1", [[[0]], [[1]], [[2]]]),
    ],
)
def test_a_huge_tie_in_a_top_k_is_not_listed(db, monkeypatch, kind, clauses, first):
    """Four equal baskets of 30 items make a billion patterns with the same baskets."""
    monkeypatch.setattr(value_bounds, "_SMALLEST_TRIAL", 2_000)
    monkeypatch.setattr(group_search, "_SMALLEST_TRIAL", 2_000)
    db.sql("CREATE TABLE t AS FROM range(4) AS a (basket), range(30) AS b (item)")
    result = db.sql(f"MINE {kind} OF item FROM t GROUP BY basket {clauses} LIMIT 3")
    assert [row[0] for row in result] == first
    assert max(step.rows for step in result.steps) < 200_000


@pytest.mark.parametrize("of", ["UBIGINT", "UHUGEINT"])
def test_an_unsigned_value_may_fall(db, of):
    db.sql(
        f"CREATE TABLE t AS SELECT basket, 'a' AS item, basket::{of} AS price FROM range(1, 3) AS a (basket)"
    )
    mined = "MINE ITEMSETS OF item FROM t GROUP BY basket VALUE price COMPARE basket = 1 LIMIT 1"
    assert db.sql(f"SELECT value_difference FROM ({mined})").fetchall() == [(-1,)]
