"""COMPARE on small tables whose answers are plain, and its mistakes."""

from random import Random

import pytest
from oracle.itemsets import Baskets
from support import baskets, records, step_rows, table

import minesql
from minesql.errors import DataError, StatementError
from minesql.search import pair_costs

SALES = "OF item FROM sales GROUP BY basket"
BOUND = "HAVING n >= 1"


@pytest.fixture
def shop(db):
    """Baskets 1 to 4 are from 2025, and 5 to 8 from 2026."""
    contents = ["ab", "ac", "bc", "ac", "ab", "ab", "ab", "bc"]
    rows = [(key, item, 2025 + (key > 4), key) for key, items in enumerate(contents, 1) for item in items]
    db.register("sales", table(rows, basket=int, item=str, year=int, compare=int))
    return db


def test_the_columns(shop):
    found = shop.sql(f"MINE ITEMSETS {SALES} COMPARE year = 2026 HAVING size = 2 AND n >= 2 LIMIT 2")
    assert found.fetchall() == [
        (["a", "c"], 2, 0, 2, 0, 0.5, -0.5, 0, pytest.approx(30 / 70)),
        (["a", "b"], 4, 3, 1, 0.75, 0.25, 0.5, 3, pytest.approx(34 / 70)),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "FROM sales compare WHERE compare.year > 0 GROUP BY basket COMPARE year = 2026",
        "FROM sales compare GROUP BY compare COMPARE compare > 4",
        "FROM sales GROUP BY basket AS compare COMPARE year = 2026",
        "FROM sales compare JOIN (SELECT 4 AS target) ON true GROUP BY basket COMPARE target < basket",
    ],
)
def test_compare_is_not_reserved(shop, source):
    found = shop.sql(f"MINE ITEMSETS OF item {source} HAVING n >= 6 RETURNING n_test compare ORDER BY items")
    assert records(found) == [{"compare": 3}, {"compare": 4}]


def test_the_conditions_columns_give_no_items(shop):
    found = shop.sql(
        "MINE ITEMSETS OF * EXCLUDE (basket) FROM sales COMPARE year > 2025 AND compare > 0 HAVING n > 0"
    )
    assert sorted(row[0] for row in found.fetchall()) == [["item=a"], ["item=b"], ["item=c"]]


def test_baskets_in_neither_group_are_left_out(shop):
    with pytest.warns(minesql.Notice, match="Left out 2 baskets where COMPARE is NULL"):
        found = shop.sql(
            f"MINE ITEMSETS {SALES} COMPARE CASE WHEN basket > 2 THEN year = 2026 END {BOUND} "
            "RETURNING n_total, n_total_test, n_total_control LIMIT 1"
        )
    assert found.fetchall() == [(6, 4, 2)]


def test_a_notice_says_when_one_groups_baskets_are_longer(shop):
    assert shop.sql(f"MINE ITEMSETS {SALES} COMPARE year = 2026 {BOUND}").notices == []
    longer = (
        "(SELECT basket, year, list(item) AS items FROM sales WHERE year = 2026 OR item = 'c' GROUP BY ALL)"
    )
    with pytest.warns(minesql.Notice, match="2.0 in the test group and 1.0 in control"):
        shop.sql(f"MINE ITEMSETS OF items FROM {longer} COMPARE year = 2026 {BOUND}")


@pytest.mark.parametrize(
    ("statement", "error", "message"),
    [
        (f"ITEMSETS {SALES} COMPARE item = 'a' {BOUND}", DataError, "varies within the basket 1"),
        (f"ITEMSETS {SALES} COMPARE nullif(item, 'b') < 'z' {BOUND}", DataError, "varies within"),
        (f"ITEMSETS {SALES} COMPARE year > 0 {BOUND}", DataError, "is true for every basket"),
        (f"ITEMSETS {SALES} COMPARE year {BOUND}", StatementError, "takes a condition, but year is BIGINT"),
        (f"ITEMSETS {SALES} COMPARE max(item) {BOUND}", StatementError, "takes a condition"),
        (f"ITEMSETS {SALES} COMPARE year, basket {BOUND}", StatementError, "one condition"),
        (f"ITEMSETS {SALES} COMPARE count(*) < year {BOUND}", StatementError, r"MAX\(year\)"),
        (f"ITEMSETS OF item FROM sales COMPARE max(year) > 1 {BOUND}", StatementError, "only with GROUP BY"),
        (f"ITEMSETS {SALES} COMPARE year = 2026 LIMIT 3", StatementError, "ORDER BY abs.difference. DESC"),
        (f"ITEMSETS {SALES} COMPARE year = 2026 HAVING support_test >= 5", StatementError, "n_test >= 5"),
        (f"ITEMSETS {SALES} COMPARE year = 2026 HAVING n_test >= 0.1", StatementError, "support_test >= 0.1"),
        (f"ITEMSETS {SALES} HAVING n_test >= 1", StatementError, "needs a COMPARE clause"),
        (f"ITEMSETS {SALES} COMPARE year = 2026 HAVING value_test > 1", StatementError, "needs a VALUE"),
        (
            f"MAXIMAL ITEMSETS {SALES} COMPARE year = 2026 HAVING n_test >= 1",
            StatementError,
            "on n or support",
        ),
        (f"NEGATIVE PATTERNS {SALES} COMPARE year = 2026", StatementError, "use PARTITION BY"),
        (f"DEVIATIONS {SALES} TARGET max(year) COMPARE year = 2026", StatementError, "already compare"),
        ("ITEMSETS OF MIN_APRIORI(item, year) FROM sales COMPARE year = 2026", StatementError, "no count"),
    ],
)
def test_mistakes(shop, statement, error, message):
    with pytest.raises(error, match=message):
        shop.sql(f"MINE {statement}")


def test_the_functions_take_compare(shop):
    found = minesql.rules(
        "sales",
        connection=shop,
        basket="basket",
        item="item",
        compare="year = 2026",
        min_count=4,
        max_consequent=1,
    )
    assert [(row["confidence_test"], row["confidence_control"]) for row in records(found)] == [
        (1, pytest.approx(1 / 3)),
        (0.75, 0.5),
    ]


@pytest.fixture
def crowded(db):
    """Ten short test baskets, and a hundred control baskets with 2^20 subsets each."""
    rows = [(key, item) for key in range(110) for item in (range(20) if key >= 10 else (key % 2, 2, 3))]
    db.register("sales", table(rows, basket=int, item=int))
    return db


@pytest.mark.filterwarnings("ignore::minesql.Notice")
@pytest.mark.parametrize(
    ("clauses", "rows"),
    [
        ("GROUP BY basket COMPARE basket < 10 HAVING support_test >= 0.5", 11),
        ("GROUP BY basket COMPARE basket < 10 HAVING n_test >= 10 OR n_control > 100", 3),
        ("GROUP BY basket COMPARE basket < 10 ORDER BY difference DESC LIMIT 0", 0),
        ("PARTITION BY basket < 10 GROUP BY basket COMPARE basket < 5 ORDER BY difference LIMIT 3", 6),
    ],
)
def test_a_group_bounds_the_search_on_its_own(crowded, clauses, rows):
    assert (
        len(crowded.sql(f"MINE ITEMSETS OF item FROM sales {clauses} OPTIONS (max_patterns = 1000)")) == rows
    )


def test_explain_calls_a_bound_on_a_group_a_threshold(shop):
    plan = shop.sql(f"EXPLAIN MINE RULES {SALES} COMPARE year = 2026 HAVING n_test >= 2 OR n_control >= 2")
    assert [row["class"] for row in records(plan) if row["section"] == "condition"] == ["threshold"]


@pytest.mark.parametrize("strategy", ["auto", "words", "fpgrowth"])
def test_each_kernel_counts_both_groups_in_one_search(warehouse, monkeypatch, strategy):
    """Enough items for a head and a rest, and enough baskets in each group for several words."""
    monkeypatch.setattr(pair_costs, "_WORTH_A_HEAD", 0 if strategy == "auto" else 10**9)
    monkeypatch.setattr(pair_costs, "_WORTH_TRANSPOSING", 0)
    random = Random(0)
    contents = {
        key * 2**52: {item for item in range(4) if random.random() < 0.7}
        | set(random.sample(range(4, 230), 3))
        for key in range(-200, 600)
    }
    rows = [(key, item) for key, items in contents.items() for item in items]
    warehouse.load("sales", table(rows, basket=int, item=int))
    found = warehouse.sql(
        f"MINE ITEMSETS {SALES} COMPARE basket < 0 HAVING n >= 2 RETURNING items, n, n_test "
        f"OPTIONS (strategy = '{strategy}')"
    )
    pooled, test = Baskets(contents), Baskets({key: items for key, items in contents.items() if key < 0})
    expected = [
        (items, pooled.n(items), test.n(items)) for items in pooled.occurring() if pooled.n(items) >= 2
    ]
    assert sorted(found.fetchall()) == expected
    assert len(step_rows(found, "search/tree.roots")) == 1


@pytest.mark.parametrize(
    "statement",
    [
        "SEQUENCES OF page {} GROUP BY visitor, SESSIONS(t, 2) SEQUENCE BY t CONSECUTIVE {} HAVING n >= 2",
        "RULES OF page {} GROUP BY visitor TARGET max(t % 2) {} HAVING n >= 2",
        "RULES OF page {} GROUP BY visitor {} MAX CONSEQUENT 2 HAVING n >= 2 AND size <= 3",
        "RULES OF page {} GROUP BY visitor {} HAVING n >= 2 AND size <= 3 AND 1 IN consequent",
    ],
    ids=["sessions", "target", "long_consequents", "required_item"],
)
@pytest.mark.parametrize("bound", ["", " AND n_test >= 2"])
@pytest.mark.filterwarnings("ignore::minesql.Notice")
def test_a_groups_counts_are_those_of_mining_it_alone(db, statement, bound):
    random = Random(0)
    rows = [
        (key, int(random.expovariate(0.5)), at) for key in range(30) for at in random.sample(range(12), 5)
    ]
    db.register("clicks", table(rows, visitor=int, page=int, t=int))
    columns = "antecedent, consequent, n{0}, n_antecedent{0}" if "RULES" in statement else "elements, n{0}"
    alone = statement.format("FROM clicks WHERE visitor < 8", "")
    both = statement.format("FROM clicks", "COMPARE visitor < 8") + bound
    expected = db.sql(f"MINE {alone} RETURNING {columns.format('')}").fetchall()
    found = db.sql(f"SELECT * FROM (MINE {both} RETURNING {columns.format('_test')}) WHERE n_test >= 2")
    assert expected and sorted(found.fetchall()) == sorted(expected)


def test_the_most_frequent_patterns_need_no_threshold(shop):
    found = shop.sql(
        f"MINE ITEMSETS {SALES} COMPARE year = 2026 RETURNING items, n_test ORDER BY n DESC LIMIT 3"
    )
    assert found.fetchall() == [(["a"], 3), (["b"], 4), (["c"], 1)]


def test_a_threshold_on_a_group_chooses_among_the_maximal_sets(db):
    db.register("sales", baskets("ab ab cd cd c"))
    found = db.sql(f"MINE MAXIMAL ITEMSETS {SALES} COMPARE basket >= 3 HAVING n >= 2 AND n_test >= 3")
    assert found.fetchall() == []
    found = db.sql(f"MINE MAXIMAL ITEMSETS {SALES} COMPARE basket >= 3 HAVING n >= 2 AND n_control = 0")
    assert [row[0] for row in found] == [["c", "d"]]
