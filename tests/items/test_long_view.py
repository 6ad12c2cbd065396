import pytest
from support import baskets, events, records, table

import minesql

PEOPLE = [(1, "fr", 20), (2, "fr", 30), (3, "de", 70), (4, "fr", 25)]


def without_ids(result):
    return sorted((row[1:] for row in result.fetchall()), key=str)


def test_a_rule_of_attributes_and_bins(warehouse):
    warehouse.load("people", table(PEOPLE, person=int, country=str, age=int))
    rules = warehouse.sql("MINE RULES OF BINS(age, [18, 35]) FROM people TARGET country HAVING n >= 2")
    assert without_ids(rules.long()) == [
        ("antecedent", 1, "age=[18,35)", "age", "[18,35)", 1, "18", "35"),
        ("consequent", 1, "country=fr", "country", "fr", 1, None, None),
    ]


def test_a_position_in_a_sequence_is_that_of_the_element(warehouse):
    warehouse.load("visits", events("pq p"))
    found = warehouse.sql(
        "MINE MAXIMAL SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment HAVING n >= 1"
    )
    assert [row[1:4] for row in found.long()] == [(None, 1, "p"), (None, 1, "q"), (None, 2, "p")]


@pytest.mark.parametrize(
    "statement",
    [
        "MINE ITEMSETS OF ROLLUP(moment, item) FROM visits GROUP BY visitor",
        "MINE ITEMSETS OF moment FROM visits PARTITION BY visitor GROUP BY visitor",
        "MINE RULES OF item FROM visits GROUP BY visitor",
        "MINE SEQUENTIAL RULES OF item FROM visits GROUP BY visitor SEQUENCE BY moment",
    ],
)
def test_it_joins_on_pattern_id_and_agrees_with_members(db, statement):
    db.register("visits", events("pq r", "p qr"))
    found = db.sql(f"{statement} HAVING n >= 1 RETURNING *, pattern_id, members")
    members = {row["pattern_id"]: row["members"] for row in records(found)}
    expected = [{"pattern_id": key, **member} for key in sorted(members) for member in members[key]]
    assert len(expected) > len(members) > 1
    assert records(found.long()) == expected


def test_it_needs_the_lists(db):
    db.register("sales", baskets("ab"))
    with pytest.raises(minesql.Error, match="Add them to RETURNING"):
        db.sql("MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1 RETURNING n").long()
    with pytest.raises(minesql.Error, match="bare MINE"):
        db.sql("SELECT 1").long()


def test_closing_leaves_no_table(db):
    db.register("sales", baskets("ab"))
    with db.sql("MINE ITEMSETS OF basket, item FROM sales HAVING n >= 1") as found, found.long() as long:
        assert len(long) == 7
    assert db.engine.run("SELECT count(*) FROM duckdb_tables()").rows == [(0,)]
