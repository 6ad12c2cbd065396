"""Items keep their type, and the same data always gives the same table."""

from random import Random

import pytest
from support import baskets, table

ITEMSETS = "MINE ITEMSETS OF item FROM sales GROUP BY basket"


@pytest.mark.parametrize("kind", ["ITEMSETS", "RULES"])
def test_nothing_found_is_an_empty_table_of_the_usual_shape(warehouse, kind):
    statement = f"MINE {kind} OF item FROM sales GROUP BY basket HAVING support >= 0.9"
    warehouse.load("sales", baskets("ab"))
    usual = warehouse.sql(statement).arrow()
    warehouse.load("sales", baskets("a b"))
    empty = warehouse.sql(statement).arrow()
    assert (usual.num_rows > 0, empty.num_rows) == (True, 0)
    assert (empty.schema.names, empty.schema.types) == (usual.schema.names, usual.schema.types)


def test_no_rows_give_no_patterns(warehouse):
    warehouse.load("sales", baskets(""))
    result = warehouse.sql(f"{ITEMSETS} HAVING support >= 0.5")
    assert (list(result.columns), result.fetchall()) == (["items", "size", "n", "n_total", "support"], [])


@pytest.mark.parametrize(("first", "second"), [(2, 10), ("01", "1"), ("10", "2"), ("B", "a"), ("a", "a ")])
def test_items_keep_their_type_and_order(warehouse, first, second):
    warehouse.load("sales", table([(1, second), (1, first)], basket=int, item=type(first)))
    found = [row[0] for row in warehouse.sql(f"{ITEMSETS} HAVING n >= 1").fetchall()]
    assert found == [[first], [second], [first, second]]


@pytest.mark.parametrize("kind", ["ITEMSETS", "RULES"])
def test_neither_row_order_nor_threads_change_the_output(db, kind):
    random = Random(0)
    rows = [(basket, f"item {item}") for basket in range(400) for item in random.sample(range(25), 5)]
    outputs = []
    for threads in (1, 8, 8):
        random.shuffle(rows)
        db.sql(f"SET threads = {threads}")
        db.register("sales", table(rows, basket=int, item=str))
        outputs.append(db.sql(f"MINE {kind} OF item FROM sales GROUP BY basket HAVING n >= 3").fetchall())
    assert len(outputs[0]) > 500
    assert outputs[0] == outputs[1] == outputs[2]


def test_a_pattern_has_the_same_id_in_any_data(warehouse):
    ids = []
    for shorthand in ("bc*2 c", "abc b*3"):
        warehouse.load("sales", baskets(shorthand))
        rows = warehouse.sql(f"{ITEMSETS} HAVING n >= 1 RETURNING items, pattern_id").fetchall()
        ids.append({"".join(items): pattern_id for items, pattern_id in rows})
    assert ids[0].items() <= ids[1].items()
    assert len(set(ids[1].values())) == 7
