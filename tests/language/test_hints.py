"""The SQL that an error or a notice offers must run, and give what it says."""

import re

import pytest
from support import table

import minesql

SETS = "MINE ITEMSETS OF item FROM t GROUP BY basket"
PAIR = "HAVING n >= 1 AND size = 2"
DEVIATIONS = (
    "MINE DEVIATIONS OF item FROM t GROUP BY basket TARGET {} HAVING n >= 1 AND size = 1 RETURNING mean"
)
LINES = table(
    [
        (1, 7, "a", "fruit", "de", 1, True),
        (1, 7, "b", "dairy", "de", 2, False),
        (1, 7, "b", "dairy", None, 4, False),
        (2, 7, "a", "fruit", "fr", 8, False),
        (3, 8, "a", "fruit", "fr", 3, True),
    ],
    **{
        "basket": int,
        "customer": int,
        "item": str,
        "cost": str,
        "country": str,
        "sales-value": int,
        "is late": bool,
    },
)


@pytest.fixture
def shop(db):
    db.register("t", LINES)
    return db


def refusal(db, statement):
    with pytest.raises(minesql.Error) as caught:
        db.sql(statement)
    return str(caught.value)


# The statement has {} where the mistake was, and where the hint then goes.
@pytest.mark.parametrize(
    ("statement", "mistake", "hint", "rows"),
    [
        (f"{SETS} {PAIR} RETURNING {{}}", "COUNT(DISTINCT basket)", "n", [1]),
        (f"{SETS} {PAIR} RETURNING {{}}", 'SUM("sales-value")', 'SUM(AVG("sales-value"))', [7]),
        (f"{SETS} {PAIR} RETURNING {{}}", 'AVG(2 * "sales-value")', 'AVG(2 * AVG("sales-value"))', [7]),
        (f"{SETS} {PAIR} RETURNING {{}}", "cost", "list(cost)", [["fruit", "dairy"]]),
        (f"{SETS} {PAIR} RETURNING {{}}", "cost = 'dairy'", "BOOL_OR(cost = 'dairy')", [True]),
        (f"{SETS} {PAIR} RETURNING {{}}", "cost = 'dairy'", "BOOL_AND(cost = 'dairy')", [False]),
        (f"{SETS} {PAIR} {{}}", "RETURNING basket", "RETURNING baskets", [[1]]),
        (f"{SETS} {PAIR} RETURNING {{}}", "item_n", "MAX(item_n)", [3]),
        (f"{SETS} {PAIR} AND {{}} RETURNING n", "items = 'a'", "'a' IN items", [1]),
        (f"{SETS} {PAIR} AND {{}} RETURNING n", "items LIKE 'a%'", "BOOL_OR(item_label LIKE 'a%')", [1]),
        (f"{SETS} HAVING {{}} RETURNING n", "n >= 0.5", "support >= 0.5", [3]),
        (f"{SETS} HAVING {{}} RETURNING n", "support >= 50", "support >= 0.5", [3]),
        (f"{SETS} {{}} RETURNING n", "", "HAVING n >= 2", [3]),
        (DEVIATIONS, '"sales-value"', 'SUM("sales-value")', [6, 7]),
        (DEVIATIONS, '"is late"', 'BOOL_OR("is late")', [pytest.approx(2 / 3), 1]),
        (DEVIATIONS, '"is late"', 'BOOL_AND("is late")', [pytest.approx(1 / 3), 0]),
        (f"{SETS} {{}} {PAIR} RETURNING n_test", 'COMPARE "is late"', 'COMPARE BOOL_OR("is late")', [1]),
    ],
    ids=lambda part: part[-24:] if isinstance(part, str) else "",
)
def test_a_hint_runs(shop, statement, mistake, hint, rows):
    assert re.search(rf" {re.escape(hint)}[ ,.]", refusal(shop, statement.format(mistake)))
    found = [row[0] for row in shop.sql(statement.format(hint))]
    assert found == rows or found == rows[::-1]


@pytest.mark.parametrize(
    ("mistake", "hint", "mended", "rows"),
    [
        (
            'SUM("sales-value")',
            'VALUE "sales-value"',
            f"GROUP BY basket {{}} {PAIR} RETURNING total_value",
            [7],
        ),
        ("COUNT(DISTINCT customer)", "GROUP BY customer", "{} HAVING n >= 2 RETURNING n", [2]),
        ("SUM(country)", "PARTITION BY country", "{} GROUP BY basket HAVING n >= 2 RETURNING n", [2]),
        (
            "BOOL_OR(country = 'de')",
            "PARTITION BY country",
            "{} GROUP BY basket HAVING n >= 2 RETURNING n",
            [2],
        ),
    ],
    ids=lambda part: part[:12] if isinstance(part, str) else "",
)
def test_a_question_about_rows_is_sent_to_another_clause(shop, mistake, hint, mended, rows):
    said = refusal(shop, f"{SETS} {PAIR} RETURNING {mistake}")
    assert hint in said.partition("AVG(")[0]
    assert "AVG(" not in said or "sales-value" in mistake
    assert [row[0] for row in shop.sql(f"MINE ITEMSETS OF item FROM t {mended.format(hint)}")] == rows


def test_counting_baskets_is_n_and_nothing_else(shop):
    assert refusal(shop, f"{SETS} HAVING n >= 1 AND COUNT(DISTINCT basket) >= 2").endswith("write n.")


def test_an_unknown_name_gets_the_names_that_exist(shop):
    rules = "MINE RULES OF item FROM t GROUP BY basket HAVING n >= 1"
    said = refusal(shop, f"{rules} AND 'a' IN rhs")
    assert "(rhs)" not in said
    names = re.split(", | and, on request, ", said.partition("They have ")[2].rstrip("."))
    assert names[:2] == ["antecedent", "consequent"]
    assert shop.sql(f"{rules} RETURNING {', '.join(names)}").columns == names


def test_a_file_is_a_source_too(db, tmp_path):
    (tmp_path / "carts.csv").write_text("a,b\nb\n")
    statement = (
        f"MINE ITEMSETS OF item FROM read_baskets('{tmp_path}/carts.csv') GROUP BY basket HAVING n >= 1"
    )
    assert "BOOL_OR(item = 'a')" in refusal(db, f"{statement} AND item = 'a'")
    assert "They have items" in refusal(db, f"{statement} AND rhs = 'a'")


def test_a_target_that_is_constant_in_each_basket_needs_no_aggregate(warehouse):
    warehouse.load("t", LINES.select(["basket", "item", "country"]))
    found = warehouse.sql(DEVIATIONS.format("country = 'de'") + " ORDER BY items")
    assert found.fetchall() == [(pytest.approx(1 / 3),), (1,)]


@pytest.mark.parametrize(
    ("name", "value", "has_bins"),
    [
        ("capital-gain", "i", True),
        ("order", "i / 2", True),
        ("Code", "i::TEXT", True),
        ("phone", "i || '-' || i", False),
    ],
)
def test_the_advice_on_a_scattered_column_runs(db, name, value, has_bins):
    db.sql(f'CREATE TABLE t AS SELECT {value} AS "{name}", i % 2 AS town FROM range(40) r(i)')
    statement = "MINE ITEMSETS OF {} FROM t HAVING n >= 10 AND size = 1"
    [notice] = db.sql(statement.format("*")).notices
    assert len(db.sql(statement.format(re.search(r"with (\* EXCLUDE .*)\.$", notice)[1]))) == 2
    bins = re.search("with (BINS.*), or", notice)
    assert bool(bins) == has_bins
    assert not bins or len(db.sql(statement.format(f"*, {bins[1]}"))) == 2 + 4


@pytest.mark.parametrize(
    "outer", ["SELECT * FROM {}", "SELECT * FROM t CROSS JOIN {}", "SELECT * FROM t, {}"]
)
def test_a_statement_as_a_table_needs_parentheses(shop, outer):
    said = refusal(shop, outer.format(f"{SETS} {PAIR}"))
    assert "in parentheses" in said
    assert "minesql_" not in said
    assert shop.sql(outer.format(f"({SETS} {PAIR})")).fetchall()
