"""A compiled script gives minesql's rows without minesql, on data that it has never seen."""

import csv
import io
import json
import random
import subprocess
from functools import cache

import duckdb
import pytest
from support import assert_same_rows, small_database, table
from warehouses import PostgresWarehouse, SparkWarehouse, temporary_tables

import minesql

SALES = "FROM sales GROUP BY basket"
VISITS = "OF item FROM sales GROUP BY basket % 9 SEQUENCE BY CAST(basket AS BIGINT)"
STATEMENTS = {
    "itemsets": f"MINE ITEMSETS OF item {SALES} HAVING support >= 0.05 AND size <= 4 AND SUM(price) < 11",
    "closed": f"MINE CLOSED ITEMSETS OF item {SALES} HAVING n >= 3 AND size <= 3",
    "maximal": f"MINE MAXIMAL ITEMSETS OF item {SALES} HAVING n >= 9 AND size <= 3",
    "top": f"MINE ITEMSETS OF item {SALES} HAVING n >= 2 AND size BETWEEN 2 AND 3 ORDER BY n DESC LIMIT 7",
    "rules": f"MINE RULES OF item {SALES} MAX CONSEQUENT 2 HAVING n >= 4 AND size <= 3 AND 'a' IN items"
    " RETURNING *, p_value, improvement OPTIONS (strategy = 'fpgrowth')",
    "partitions": "MINE RULES OF item FROM sales PARTITION BY shop GROUP BY basket HAVING support >= 0.1"
    " AND size <= 2 ORDER BY lift DESC LIMIT 3",
    "forms": "MINE ITEMSETS OF LUMP(item, 0.3), BINS(CAST(price AS BIGINT), 2), shop,"
    f" FLAGS(price > 2 AS dear) {SALES} HAVING n >= 9 AND size <= 2",
    "rollup": f"MINE ITEMSETS OF ROLLUP(price > 2, item) {SALES} HAVING n >= 9 AND size <= 2",
    "under": "WITH tree AS (SELECT DISTINCT item AS child, CASE WHEN price > 2 THEN 'x' END AS parent"
    f" FROM sales) MINE RULES OF item UNDER tree(child, parent) {SALES} HAVING n >= 9 AND size <= 2"
    " AND NOT explained_by_ancestor(0.1)",
    "target": "MINE RULES OF item, RANGES(CAST(basket AS BIGINT), 3) FROM sales TARGET shop"
    " HAVING n >= 5 AND size <= 3",
    "amounts": f"MINE ITEMSETS OF MIN_APRIORI(item, CAST(price AS BIGINT)) {SALES}"
    " HAVING support >= 0.1 AND size <= 3",
    "negative": f"MINE NEGATIVE PATTERNS OF item {SALES} HAVING side_n >= 8 AND lift <= 0.9 AND size <= 3",
    "deviations": f"MINE DEVIATIONS OF item {SALES} TARGET SUM(CAST(price AS BIGINT))"
    " HAVING n >= 8 AND size <= 2",
    "compare": f"MINE RULES OF item {SALES} COMPARE nullif(basket % 3, 2) = 0 HAVING n_test > 2 AND size <= 3"
    " RETURNING *, q_value",
    "compare one group": f"MINE ITEMSETS OF item {SALES} VALUE CAST(price AS BIGINT) COMPARE max(basket) < 20"
    " HAVING support_test >= 0.2 AND size <= 3 RETURNING *, improvement",
    "sequences": f"MINE SEQUENCES {VISITS} MAX GAP 9 HAVING n >= 7 AND size <= 3",
    "sequential rules": f"MINE SEQUENTIAL RULES {VISITS} HAVING n >= 9 AND size <= 3",
}
AMBIGUOUS = f"MINE ITEMSETS OF item {SALES} HAVING n >= 2 AND size <= 2 AND SUM(basket) > 0"


def sales(seed):
    chance = random.Random(seed)
    rows = [
        (basket, item, "abcdEFG".index(item), ["north", "South", None][basket % 3])
        for basket in range(60)
        for item in chance.sample("abcdEFG", chance.randint(1, 5))
    ]
    return table(rows, basket=int, item=str, price=int, shop=str)


def run_alone(script, rows):
    with small_database() as alone:
        alone.from_arrow(rows).create("sales")
        alone.execute(script)
        found = alone.execute(script).fetchall()  # a scheduler may use one session again
        assert len(temporary_tables(alone)) == 1
        return found


@cache
def mined(statement, seed):
    with minesql.connect() as db:
        db.register("sales", sales(seed))
        expected = db.sql(statement).fetchall()
    assert expected
    return expected


@pytest.fixture
def postgres(request):
    warehouse = PostgresWarehouse(request)
    yield warehouse
    warehouse.close()


def psql(server, script):
    command = [server.programs / "psql", "-X", "-q", "--csv", "-t", server.url("analyst")]
    return subprocess.run(command, input=script, capture_output=True, text=True, check=False)


def as_psql_prints(cell):
    if isinstance(cell, list):
        return json.dumps(cell) if isinstance(cell[0], list) else "{" + ",".join(cell) + "}"
    return "" if cell is None else cell


@pytest.mark.parametrize("name", STATEMENTS)
@pytest.mark.parametrize("has_types", [False, True])
def test_duckdb_alone(db, name, has_types):
    db.register("sales", sales(1).slice(0, 2))
    script = minesql.compile(STATEMENTS[name], database=db if has_types else None)
    assert_same_rows(run_alone(script, sales(2)), mined(STATEMENTS[name], 2))


@pytest.mark.postgres
@pytest.mark.parametrize("name", sorted(STATEMENTS.keys() - {"forms", "rollup", "target"}))
def test_psql(postgres, postgres_server, name):
    postgres.load("sales", sales(1).slice(0, 2))
    typed = minesql.compile(STATEMENTS[name], database=postgres.db)
    postgres.load("sales", sales(2))
    expected = [tuple(map(as_psql_prints, row)) for row in mined(STATEMENTS[name], 2)]
    for script in (typed, minesql.compile(STATEMENTS[name], dialect="postgres")):
        done = psql(postgres_server, script)
        assert "ERROR" not in done.stderr
        printed = [
            [cell if isinstance(like, str) else float(cell) for cell, like in zip(row, model, strict=True)]
            for row, model in zip(csv.reader(io.StringIO(done.stdout)), expected, strict=True)
        ]
        assert_same_rows(printed, expected)


@pytest.mark.spark
def test_spark_sql(request):
    warehouse, statement = SparkWarehouse(request), STATEMENTS["top"]
    try:
        warehouse.load("sales", sales(2))
        for step in minesql.compile(statement, dialect="spark").split(";\n")[:-1]:
            last = warehouse.session.sql(step)
        assert_same_rows(last.collect(), mined(statement, 2))
    finally:
        warehouse.close()


def test_a_table_is_made_and_nothing_else_is_left():
    statement = f"MINE ITEMSETS OF item {SALES} HAVING n >= $n AND size <= 2"
    script = minesql.compile(f"CREATE TABLE pairs AS {statement};", params={"n": 9})
    with duckdb.connect() as alone:
        alone.from_arrow(sales(2)).create("sales")
        alone.execute(script)
        assert alone.table("pairs").fetchall() == mined(statement.replace("$n", "9"), 2)
        assert temporary_tables(alone) == []


def test_text_in_the_statement_stays_in_its_comment():
    statement = (
        "MINE ITEMSETS OF item FROM sales WHERE item <> '\n;\rDROP' GROUP BY basket HAVING n > 3 AND size < 2"
    )
    assert run_alone(minesql.compile(statement), sales(2)) == mined(statement, 2)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (AMBIGUOUS, "more than one value"),
        (
            "MINE ITEMSETS OF tags FROM (SELECT [item] AS tags FROM sales) HAVING n > 1 AND size < 3",
            "is a list",
        ),
        (f"MINE ITEMSETS OF FLAGS(price) {SALES} HAVING n > 1 AND size < 3", "neither true nor false"),
    ],
)
def test_the_script_fails_on_data_that_minesql_would_refuse(statement, message):
    with pytest.raises(duckdb.Error, match=message):
        run_alone(minesql.compile(statement), sales(2))


@pytest.mark.postgres
def test_psql_gives_no_rows_after_a_failed_check_though_it_goes_on(postgres, postgres_server):
    postgres.load("sales", sales(2))
    done = psql(postgres_server, minesql.compile(AMBIGUOUS, dialect="postgres"))
    assert "more than one value" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"MINE ITEMSETS OF item {SALES} HAVING n > 1", "size <= 3"),
        (f"MINE ITEMSETS OF item {SALES} HAVING n > 1 AND size < 999", "at most 20"),
        (f"MINE ITEMSETS OF item {SALES} HAVING size < 3 ORDER BY n DESC LIMIT 5", "top-k"),
        (f"MINE CLOSED SEQUENCES {VISITS} MAX GAP 2 HAVING n > 1 AND size < 3", "any size"),
        (f"MINE ITEMSETS OF BINS(price, 2) {SALES} HAVING n > 1 AND size < 3", "price is of a type.*CAST"),
        (f"MINE ITEMSETS OF * {SALES} HAVING n > 1 AND size < 3", "what . stands for"),
        ("MINE ITEMSETS OF item FROM 'sales.csv' GROUP BY basket HAVING n > 1 AND size < 3", "Load it"),
        (f"EVALUATE rules OF item {SALES}", "Only MINE"),
        ("SELECT 1", "holds a MINE"),
    ],
)
def test_refusals(statement, message):
    with pytest.raises(minesql.StatementError, match=message):
        minesql.compile(statement)


def test_types_come_only_from_a_database_of_the_dialect(db):
    with pytest.raises(minesql.Error, match="can't take its types"):
        minesql.compile(STATEMENTS["top"], dialect="spark", database=db)
