"""The column `label` is what a table for people prints, on every engine."""

from datetime import date, datetime
from decimal import Decimal
from itertools import product

import pyarrow as pa
import pytest
from support import baskets, events, table

from minesql.display.labels import labelled

BASKETS = "OF item FROM t GROUP BY basket"
VISITS = "OF item FROM visits GROUP BY visitor SEQUENCE BY moment"


def labels_and_printed(result):
    _, convert = labelled(result)
    rows = [convert(row) for row in result.fetchall()]
    return [row[-1] for row in rows], [row[0] for row in rows]


@pytest.mark.parametrize(
    ("kind", "clauses", "least", "one"),
    [
        ("ITEMSETS", BASKETS, "n", "a, b, c"),
        ("RULES", f"{BASKETS} MAX CONSEQUENT 2", "n", "b => a, c"),
        ("NEGATIVE PATTERNS", BASKETS, "lift < 1 AND side_n", "a vs d"),
        ("DEVIATIONS", f"{BASKETS} TARGET MAX(basket)", "n", "a, b"),
        ("SEQUENCES", VISITS, "n", "a -> b, c -> a"),
        ("SEQUENTIAL RULES", VISITS, "n", "a -> b, c => a"),
    ],
    ids=lambda text: text[:17],
)
def test_every_kind_has_a_label(warehouse, kind, clauses, least, one):
    warehouse.load("t", baskets("abc*2 ab d*3"))
    warehouse.load("visits", events("a bc a", "a bc a"))
    warehouse.save("saved", f"MINE {kind} {clauses} HAVING {least} >= 2 RETURNING *, label")
    labels, printed = labels_and_printed(warehouse.sql(f"EVALUATE saved {clauses} RETURNING *, label"))
    assert labels == printed
    assert one in labels
    assert sorted(warehouse.sql("SELECT label FROM saved").fetchall()) == sorted(zip(labels))


PIECES = [
    "",
    "a",
    " ",
    ",",
    "'",
    "->",
    "vs",
    ")",
    "]",
    "NULL",
    "\r\n",
    "\t",
    "\\n",
    "\x1b",
    "\x85",
    "\u202e",
    "🙂",
]


@pytest.mark.parametrize(
    "items",
    [
        pytest.param(sorted({"".join(parts) for parts in product(PIECES, repeat=2)} | {"null"}), id="text"),
        pytest.param([-1, 2**60], id="integer"),
        pytest.param([1e-05, 0.1, 2.0, 1e16], id="float"),
        pytest.param([Decimal("0.50"), Decimal("-12.00")], id="decimal"),
        pytest.param([True, False], id="boolean"),
        pytest.param([date(2026, 1, 2)], id="date"),
        pytest.param([datetime(2026, 1, 2), datetime(2026, 1, 2, 3, 4, 10, 500000)], id="timestamp"),
    ],
)
def test_items_are_spelt_and_quoted_as_they_are_printed(warehouse, items):
    warehouse.load("t", pa.table({"basket": range(len(items)), "item": items}))
    labels, printed = labels_and_printed(
        warehouse.sql(f"MINE ITEMSETS {BASKETS} HAVING n >= 1 RETURNING items, label")
    )
    assert labels == printed
    assert len(set(labels)) == len(items)


@pytest.mark.parametrize(
    "item", ["TIMESTAMPTZ '2026-01-02 03:04:00.25+00'", "TIME '03:00:00'", "'null' COLLATE NOCASE", "uuid()"]
)
def test_more_types_of_item(db, item):
    db.sql(f"SET TimeZone = 'Europe/Berlin'; CREATE TABLE t AS SELECT 1 AS basket, {item} AS item")
    labels, printed = labels_and_printed(db.sql(f"MINE ITEMSETS {BASKETS} RETURNING items, label LIMIT 1"))
    assert labels == printed != []


def test_a_label_can_pick_and_sort_patterns(db):
    db.register("t", baskets("abc*2 ab d*3"))
    clauses = "HAVING n >= 1 AND label LIKE 'a, %' RETURNING label ORDER BY label DESC LIMIT 2"
    assert db.sql(f"MINE ITEMSETS {BASKETS} {clauses}").fetchall() == [("a, c",), ("a, b, c",)]


@pytest.mark.parametrize(
    ("clauses", "rows"),
    [
        ("OF label FROM t GROUP BY basket HAVING n >= 1 AND size = 2 RETURNING label", ["x, y"]),
        (f"{BASKETS} HAVING n >= 1 AND BOOL_AND(label = 'y') RETURNING MAX(label)", ["y"]),
        (f"{BASKETS} HAVING n >= 1 AND label = 'B' RETURNING upper(items[1]) AS label", ["B"]),
        (f"{BASKETS} HAVING n >= 1 RETURNING -size AS label ORDER BY abs(label) DESC LIMIT 1", [-2]),
        ("OF item FROM t PARTITION BY label GROUP BY basket HAVING n >= 1 RETURNING label", ["x", "y"]),
    ],
)
def test_a_column_or_alias_called_label_keeps_its_meaning(db, clauses, rows):
    db.register("t", table([(1, "a", "x"), (1, "b", "y")], basket=int, item=str, label=str))
    assert [row[0] for row in db.sql(f"MINE ITEMSETS {clauses}")] == rows
