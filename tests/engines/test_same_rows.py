"""Where a plain translation would change a value, every engine still gives DuckDB's."""

import datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from support import assert_same_rows, events, table

import minesql

CATALOG = [
    ("a", "Été", 2.5, 3, True),
    ("B", "zoo\\", 3.5, 0, False),
    ("c", None, None, -7, None),
    ("${x}'", "Zoo", 1e7, 1, True),
]
SALES = table(
    [(basket, *row) for basket in range(4) for row in CATALOG[: basket + 1]],
    basket=int, item=str, name=str, price=float, stock=int, fresh=bool,
)  # fmt: skip
OVER_ITEMS = [
    "items[1]", "items[-1]", "items[9]", "items[0]", "items[2:]", "items[-2:-1]", "len(items)",
    "len(items[1])", "'${x}''' IN items", "items = ['B', 'a']", "list_has_all(items, ['a', 'c'])",
    "list_has_any(items, ['c'])", "list(name)", "list(name ORDER BY stock DESC)",
    "list(name) FILTER (WHERE stock > 2)", "len(list(stock))", "first(name)", "last(name)",
    "any_value(price)", "string_agg(item_label, '+')", "min(name)", "max(upper(name))",
    "bool_or(name LIKE '%o\\%')", "bool_and(fresh)", "count_if(fresh)", "median(stock)", "avg(stock)",
    "stddev(stock)", "n / size", "n // 2", "n / (size - 1)", "round(sum(price))", "round(support / 3, 2)",
    "log(n)", "log2(n)", "CAST(support * 10 AS INTEGER)", "isinf(n / (size - 1))", "baskets[-1]",
]  # fmt: skip
OVER_ELEMENTS = [
    "elements", "elements[1]", "elements[-1]", "elements[3]", "elements[-1][1]", "len(elements)",
    "len(elements[1])", "'q' IN elements[-1]", "'q' IN elements[2]", "elements[1] = ['p', 'q']",
    "elements = [['p'], ['r']]",
]  # fmt: skip


def check(warehouse, rows, statement):
    with minesql.connect() as db:
        db.register("records", rows)
        expected = db.sql(statement).fetchall()
    assert expected
    warehouse.load("records", rows)
    result = warehouse.sql(statement)
    found = result.fetchall()
    assert len(found) == len(expected)
    for index, name in enumerate(result.columns):
        assert_same_rows([(name, row[index]) for row in found], [(name, row[index]) for row in expected])
    return result


def test_expressions_over_items(warehouse):
    returned = ", ".join(f"{sql} AS e{index}" for index, sql in enumerate(OVER_ITEMS))
    source = "OF item FROM records GROUP BY basket HAVING n >= 1 AND size <= 3"
    check(warehouse, SALES, f"MINE ITEMSETS {source} RETURNING {returned} ORDER BY MAX(name)")


def test_expressions_over_elements_and_every_way_to_read_them(warehouse):
    returned = ", ".join(f"{sql} AS e{index}" for index, sql in enumerate(OVER_ELEMENTS))
    source = "OF item FROM records GROUP BY visitor SEQUENCE BY moment HAVING n >= 2"
    result = check(warehouse, events("pq r", "pq r q"), f"MINE SEQUENCES {source} RETURNING {returned}")
    elements = [row[0] for row in result.fetchall()]
    assert [list(map(list, cell)) for cell in result.df()["e0"]] == elements
    assert [cell for batch in result.batches(3) for cell in batch["e0"].to_pylist()] == elements
    assert [row[0] for row in result.head(2)] == elements[:2]


def test_every_item_form(warehouse):
    forms = (
        "name, price AS cost, FLAGS(fresh), LUMP(item, 0.6), BINS(price, 2, 'width'), RANGES(stock, 3),"
        " BINS(basket, 2, 'cluster') AS age, ROLLUP(fresh, stock), kind UNDER tree(child, parent)"
    )
    check(
        warehouse,
        SALES,
        "WITH tree AS (SELECT 'a' AS child, 'b' AS parent UNION ALL SELECT 'b', 'z')"
        f" MINE ITEMSETS OF {forms} FROM (SELECT *, item AS kind FROM records) AS kinds"
        " HAVING n >= 1 AND size <= 2",
    )


@pytest.mark.parametrize(
    ("of", "time", "unit"),
    [
        (pa.timestamp("us"), lambda tick: datetime.datetime(2026, 3, 29, tick), "INTERVAL {} HOUR"),
        (pa.date32(), lambda tick: datetime.date(2026, 3, 1 + tick), "INTERVAL {} DAY"),
        (pa.decimal128(5, 1), lambda tick: Decimal(tick) / 10, "0.{}"),
    ],
    ids=["timestamp", "date", "decimal"],
)
def test_every_timing_clause_by_partition(warehouse, of, time, unit):
    ticks = [(0, "p"), (1, "q"), (3, "r"), (4, "p"), (9, "q"), (11, "r")]
    rows = [(shop, time(tick), item) for shop in ("x", None) for tick, item in ticks]
    clauses = {"MIN GAP": 1, "MAX GAP": 6, "MAX SPAN": 9, "ELEMENT WIDTH": 1}
    timing = " ".join(f"{clause} {unit.format(length)}" for clause, length in clauses.items())
    check(
        warehouse,
        table(rows, shop=str, moment=of, item=str),
        "MINE SEQUENCES OF item FROM (SELECT *, 1 AS visitor FROM records) AS visits PARTITION BY shop"
        f" GROUP BY visitor SEQUENCE BY moment {timing} HAVING n >= 1 AND size <= 3",
    )


def test_plain_sql_may_repeat_a_name(warehouse):
    result = warehouse.sql("SELECT 1 AS n, 2 AS n")
    assert (result.columns, result.fetchall()) == (["n", "n_1"], [(1, 2)])


def test_list_comprehensions(warehouse):
    result = warehouse.sql("""
        MINE ITEMSETS OF item FROM (VALUES (1, 'a'), (1, 'b')) AS sales (basket, item) GROUP BY basket
        HAVING n >= 1 AND size = 2
        RETURNING [k = 'a' FOR k IN items], [NOT k < 'b' OR n > 1 FOR k IN items],
            [k FOR k IN items IF k > 'a']
    """)
    assert result.fetchall() == [([True, False], [False, True], ["b"])]
