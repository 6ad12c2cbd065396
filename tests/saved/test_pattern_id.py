"""Users store pattern_id, so these values must never change."""

from datetime import date
from decimal import Decimal
from hashlib import md5

import pyarrow as pa
import pytest
from support import baskets, events, table


def digest(text):
    return md5(text.encode()).hexdigest()


def ids(warehouse, statement, condition):
    result = warehouse.sql(f"{statement} HAVING n >= 1 AND {condition} RETURNING pattern_id")
    return [pattern_id for (pattern_id,) in result]


def test_literal_values(warehouse):
    warehouse.load("sales", baskets("ab"))
    source = "OF item FROM sales GROUP BY basket"
    assert ids(warehouse, f"MINE ITEMSETS {source}", "size = 2") == ["7a22a5fe98819c1ba2ef365b98f18361"]
    assert ids(warehouse, f"MINE RULES {source}", "'b' IN consequent") == ["a84030422df0138ad30b9ee04848e595"]


def test_sequences_differ_by_where_their_elements_start(warehouse):
    warehouse.load("clicks", events("ab c", "a bc"))
    source = "OF item FROM clicks GROUP BY visitor SEQUENCE BY moment"
    assert ids(warehouse, f"MINE SEQUENCES {source}", "size = 3") == [
        digest("SEQUENCES|1:a1:b1:c@1,2"),
        digest("SEQUENCES|1:a1:b1:c@1,3"),
    ]
    assert ids(warehouse, f"MINE SEQUENTIAL RULES {source}", "size = 3") == [
        digest("SEQUENTIAL RULES|1:a1:b@1|1:c@1")
    ]


@pytest.mark.parametrize(
    ("kind", "values", "text"),
    [
        (str, ["", "1:a|", "é😀"], "0:4:1:a|2:é😀"),
        (int, [9, 10], "1:92:10"),
        (float, [0.1, 20.0], "3:0.12:20"),
        (pa.decimal128(8, 3), [Decimal("0.1"), Decimal(20)], "3:0.12:20"),
        (bool, [False, True], "5:false4:true"),
        (pa.date32(), [date(1970, 1, 2)], "11:86400000000"),
    ],
)
def test_how_labels_are_spelt(warehouse, kind, values, text):
    warehouse.load("sales", table([(1, value) for value in values], basket=int, item=kind))
    found = ids(warehouse, "MINE ITEMSETS OF item FROM sales GROUP BY basket", f"size = {len(values)}")
    assert found == [digest(f"ITEMSETS|{text}")]


def test_the_same_in_every_partition(warehouse):
    warehouse.load("sales", baskets("bc abc"))
    statement = "MINE ITEMSETS OF item FROM sales PARTITION BY basket % 2 GROUP BY basket"
    assert ids(warehouse, statement, "size = 1 AND 'c' IN items") == [digest("ITEMSETS|1:c")] * 2
