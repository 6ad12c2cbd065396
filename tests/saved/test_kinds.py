"""EVALUATE gives every column of every kind, on the mined data and where the patterns are gone."""

import pytest
from generators import crowd
from support import assert_same_rows, records

# The kind, the clauses from OF to HAVING (with a place for WHERE), the conditions, and further columns.
STATEMENTS = {
    "itemsets": ("CLOSED ITEMSETS", "browser, region FROM people {}", "n >= 3", "lift, all_confidence"),
    "rules": (
        "RULES",
        "browser, region, BINS(age, 2) FROM people {}",
        "n >= 3",
        "improvement, p_value, conviction, mutual_information, lift_high",
    ),
    "target": ("RULES", "browser, region FROM people {} TARGET BINS(age, 3)", "n >= 3", "leverage"),
    "negative": (
        "NEGATIVE PATTERNS",
        "browser, region FROM people {}",
        "side_n >= 9 AND lift <= 0.7",
        "side_support, p_value",
    ),
    "deviations": ("DEVIATIONS", "browser, region FROM people {} TARGET age DELTA 1", "n >= 3", "support"),
    "amounts": (
        "ITEMSETS",
        "MIN_APRIORI(browser, age) FROM people {} GROUP BY person % 4",
        "support >= 0.2",
        "size + 1",
    ),
    "rollup": (
        "RULES",
        "ROLLUP(region, browser) FROM people {} GROUP BY person % 20",
        "n >= 8 AND size = 2",
        "explained_by_ancestor(0.1)",
    ),
    "flags": (
        "ITEMSETS",
        "FLAGS(old) FROM (SELECT *, age > 40 AS old FROM people) AS p {}",
        "n >= 1",
        "lift",
    ),
    "sequences": (
        "MAXIMAL SEQUENCES",
        "browser, BINS(age, 2) FROM people {} GROUP BY person % 20 SEQUENCE BY person MAX GAP 20",
        "n >= 6",
        "items",
    ),
    "sequential_rules": (
        "SEQUENTIAL RULES",
        "LUMP(browser, 0.6) FROM people {} GROUP BY person % 20 SEQUENCE BY person",
        "n >= 6",
        "lift, n_consequent",
    ),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_every_kind(warehouse, name):
    kind, source, having, columns = STATEMENTS[name]
    returning = f"RETURNING *, {columns}, pattern_id, baskets"
    warehouse.load("people", crowd())
    mined = warehouse.sql(f"MINE {kind} OF {source.format('')} HAVING {having} {returning}")
    mined.save("saved")
    assert len(mined) > 0
    again = warehouse.sql(f"EVALUATE saved OF {source.format('')} {returning}")
    assert_same_rows(again.fetchall(), mined.fetchall())

    ids = sorted(row["pattern_id"] for row in records(mined))
    assert len(set(ids)) == len(ids)
    for where, most in (("WHERE person = 3", 1), ("WHERE person < 0", 0)):
        rows = records(warehouse.sql(f"EVALUATE saved OF {source.format(where)} {returning}"))
        assert sorted(row["pattern_id"] for row in rows) == ids
        assert all(row.get("n", row.get("support")) == len(row["baskets"]) <= most for row in rows)
