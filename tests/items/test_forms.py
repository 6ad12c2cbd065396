"""Labels, notices and refusals of the item forms."""

import pytest
from support import baskets, table

import minesql
from minesql.patterns import ancestors

PEOPLE = [(1, "fr", 20, "yes"), (2, "fr", 30, "no"), (3, "other", 70, "maybe"), (4, "de", 25, None)]


@pytest.fixture
def people(db):
    db.register("people", table(PEOPLE, person=int, country=str, age=int, owner=str))
    return db


def labels(db, clauses):
    found = db.sql(f"MINE ITEMSETS OF {clauses} HAVING n >= 1 AND size = 1 RETURNING items, n")
    return {label: n for [label], n in found}


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("* EXCLUDE (person, age, owner)", {"country=fr": 2, "country=de": 1, "country=other": 1}),
        ("LUMP(country, 0.5) AS land", {"land=fr": 2, "land=other": 2}),
        ("LUMP(country, 0.25)", {"country=fr": 2, "country=de": 1, 'country="other"': 1}),
        ("BINS(age, [22.5, 30])", {"age=(-inf,22.5)": 1, "age=[22.5,30)": 1, "age=[30,inf)": 2}),
        ("BINS([age, age + 1], [50]) AS x", {"x=(-inf,50)": 3, "x=[50,inf)": 1}),
        ("FLAGS(age >= 30 AS mature, CAST(person = 1 AS DOUBLE) AS first)", {"mature": 2, "first": 1}),
        ("'b=c' AS a, 'c' AS \"a=b\"", {"a=b=c": 4, '"a=b"=c': 4}),
        ("ROLLUP('a > b', NULL, 'NULL')", {'"a > b"': 4, '"a > b" > NULL > "NULL"': 4}),
        ("ROLLUP('a', 'a') AS place", {"place=a": 4, "place=a > a": 4}),
    ],
)
def test_labels(people, form, expected):
    assert labels(people, f"{form} FROM people") == expected


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("FLAGS(owner) FROM people", "can't read owner, which has the value maybe"),
        ("* EXCLUDE (persn) FROM people", "Did you mean person"),
        ("age, BINS(age, 2) FROM people", "Two attributes are called age"),
        ("* FROM people a, people b", "two columns called"),
        ("BINS(country, 2) FROM people", "needs numbers, dates or times"),
        ("BINS(age, 2, 'widht') FROM people", "Did you mean width"),
        ("BINS(age, [30, 30]) FROM people", "must ascend"),
        ("BINS(age, [30], ['a', 'a']) FROM people", "2 different names"),
        ("COLUMNS('o') FROM people", "select the columns in FROM"),
        ("RANGES(age, 5000) FROM people", "from 2 to 50"),
        ("LUMP(country, 5) FROM people", "from 0 to 1"),
        ("ROLLUP(country, BINS(age, 2)) FROM people", "don't nest"),
        ("ROLLUP(country), FLAGS(true AS fr) FROM people", "both give the label fr"),
        ("country UNDER people FROM people", "a table and two of its columns"),
        ("country, MIN_APRIORI(owner, age) FROM people", "no other items"),
    ],
)
def test_refusals(people, clauses, message):
    with pytest.raises(minesql.Error, match=message):
        labels(people, clauses)


def test_star_points_out_keys_and_continuous_columns(db):
    db.sql("CREATE TABLE t AS SELECT 'p' || i AS id, i % 30 AS age, i % 3 AS town FROM range(200) r(i)")
    with pytest.warns(minesql.Notice):
        key, number = db.sql("MINE ITEMSETS OF * FROM t HAVING n >= 50").notices
    assert "EXCLUDE (id)" in key
    assert "BINS" not in key
    assert "BINS(age, 4)" in number


def test_a_thousand_flags(db):
    columns = ", ".join(f"i = {at} AS f{at}" for at in range(1200))
    db.sql(f"CREATE TABLE wide AS SELECT {columns} FROM (VALUES (0), (1199)) r(i)")
    assert labels(db, "FLAGS(*) FROM wide") == {"f0": 1, "f1199": 1}


def test_files_keep_their_codes(db, tmp_path):
    (tmp_path / "sales.csv").write_text("basket,code,price\n1,007,1.5\n2,7,9.5\n")
    (tmp_path / "tree.csv").write_text("child,parent\n007,01\n7,1\n")
    sales = f"FROM '{tmp_path}/sales.csv' GROUP BY basket"
    assert labels(db, f"code UNDER '{tmp_path}/tree.csv'(child, parent) {sales}").keys() == {
        "007",
        "7",
        "01",
        "1",
    }
    assert labels(db, f"*, BINS(price, [5]) {sales}").keys() == {
        "code=007",
        "code=7",
        "price=(-inf,5)",
        "price=[5,inf)",
    }


def test_a_cycle_is_shown(warehouse):
    warehouse.load("sales", baskets("a"))
    warehouse.load(
        "tree", table([tuple(edge) for edge in ["ab", "bc", "cd", "db", "dz"]], child=str, parent=str)
    )
    with pytest.raises(minesql.Error, match="b under c under d under b"):
        labels(warehouse, "item UNDER tree(child, parent) FROM sales")


def test_a_deep_hierarchy_of_another_type(db):
    edges = "WITH tree AS (SELECT CAST(i AS VARCHAR) AS child, i + 1 AS parent FROM range(150) r(i))"
    found = db.sql(
        f"{edges} MINE ITEMSETS OF 0 UNDER tree(child, parent) FROM range(1) HAVING n >= 1"
        " RETURNING items, MAX(item_level)"
    )
    assert {label: level for [label], level in found} == {str(node): 151 - node for node in range(151)}


def test_conditions_on_the_rows_of_an_ancestor(warehouse):
    warehouse.load(
        "sales", table([(1, "G", "a", 1), (1, "G", "b", 5)], basket=int, shelf=str, item=str, price=int)
    )
    found = warehouse.sql(
        "MINE ITEMSETS OF ROLLUP(shelf, item) FROM sales GROUP BY basket"
        " HAVING n >= 1 AND BOOL_AND(shelf = 'G')"
        " RETURNING items, SUM(MAX(price)), MIN(item_attribute)"
    )
    assert found.fetchall() == [
        (["G"], 5, "shelf"),
        (["G > a"], 1, "item"),
        (["G > b"], 5, "item"),
        (["G > a", "G > b"], 6, "item"),
    ]


def test_an_aggregate_as_the_target(warehouse):
    rows = [(1, "a", 6), (1, "b", 6), (2, "a", 6), (3, "a", None)]
    warehouse.load("sales", table(rows, basket=int, item=str, price=int))
    with pytest.warns(minesql.Notice, match="1 basket with a NULL TARGET"):
        found = warehouse.sql(
            "MINE RULES OF item FROM sales GROUP BY basket TARGET BINS(SUM(price), [10]) AS bill"
            " HAVING n >= 1 AND confidence = 1 AND size = 2 RETURNING antecedent, consequent, n_total"
        )
    assert found.fetchall() == [(["item=b"], ["bill=[10,inf)"], 2)]


def test_a_wider_range_explains_a_near_copy(db):
    db.sql("CREATE TABLE t AS SELECT i AS x, i < 50 AS low FROM range(100) r(i)")
    found = db.sql(
        "MINE RULES OF RANGES(x, 4) FROM t TARGET low HAVING n >= 1 AND confidence = 1"
        " AND 'low=true' IN consequent"
        " RETURNING antecedent, explained_by_ancestor(0.1), expected_support, expected_confidence"
    )
    assert found.fetchall() == [
        (["x=(-inf,50)"], False, pytest.approx(1 / 3), pytest.approx(2 / 3)),
        (["x=(-inf,25)"], True, 0.25, 1),
        (["x=[25,50)"], True, 0.25, 1),
    ]


def test_trying_near_ancestors_first_changes_no_verdict(db, monkeypatch):
    db.sql("CREATE TABLE t AS SELECT i % 17 AS x, i % 5 + i % 17 AS y, i % 7 > 2 AS z FROM range(300) r(i)")
    having = "HAVING n >= 20 AND NOT explained_by_ancestor(0.05)"
    statement = f"MINE RULES OF RANGES(x, 4), RANGES(y, 4), z FROM t {having}"
    at_once = db.sql(statement).fetchall()
    monkeypatch.setattr(ancestors, "_FEW_ANCESTOR_RULES", 0)
    assert db.sql(statement).fetchall() == at_once != []


@pytest.mark.parametrize(
    ("n_targets", "action"), [(2, "counts the antecedents too"), (7, "drops baskets without such an item")]
)
def test_few_targets_or_many_give_the_rules_of_a_plain_search(db, n_targets, action):
    db.sql(
        f"CREATE TABLE t AS SELECT i % 3 AS a, i % 4 AS b, i * i % 11 % {n_targets} AS y FROM range(200) r(i)"
    )
    statement = "MINE RULES OF a, b, y FROM t {} HAVING n >= 3 {}"
    targeted = statement.format("TARGET y", "")
    filtered = statement.format("", "AND consequent[1] LIKE 'y=%'")
    assert db.sql(targeted).fetchall() == db.sql(filtered).fetchall() != []
    assert action in db.sql(f"EXPLAIN {targeted}").explanation
