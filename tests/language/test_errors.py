"""A bad statement gets an error that names the cause, and points at it or offers the fix."""

import re

import pytest
from support import baskets

import minesql

SETS = "MINE ITEMSETS OF item FROM t GROUP BY basket"
RULES = "MINE RULES OF item FROM t GROUP BY basket"


@pytest.fixture
def shop(db):
    db.register("t", baskets("ab*3 ac b"))
    return db


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("MINE RULS OF item FROM t", "Did you mean RULES?"),
        ("SELECT * FROM (MINE CLOSED ITEMSET OF item FROM t)", "Did you mean CLOSED ITEMSETS?"),
        ("MINE RULES item FROM t", "Expected OF"),
        ("MINE RULES OF itme FROM t GROUP BY basket LIMIT 3", "no column itme. Did you mean item?"),
        (f"{RULES} VALUE baskte LIMIT 3", "no column baskte. Did you mean basket?"),
        ("MINE RULES OF item FROM t GROUP BY order LIMIT 3", 'write "order"'),
        (f'{RULES} HAVING n >= 2 AND "a" IN items', "single quotes: 'a'"),
        (
            "MINE SEQUENCES OF item FROM t GROUP BY basket SEQUENCE BY 'basket' LIMIT 3",
            "the same in every row",
        ),
        ("MINE RULES OF FROM t", "Expected the items"),
        ("MINE RULES OF item", "Expected FROM"),
        ("MINE RULES OF list(item) FROM t GROUP BY basket LIMIT 3", "without list()"),
        ("MINE RULES OF item FORM t", "Did you mean FROM?"),
        ("MINE RULES OF item FROM t GROUP basket HAVING n > 1", "Did you mean GROUP BY?"),
        ("MINE RULES OF item FROM t GRUOP BY basket HAVING n > 1", "Did you mean GROUP BY?"),
        (f"{RULES} HAVNG n >= 2", "Did you mean HAVING?"),
        (f"{RULES} HAVING n >= 2 WHERE item = 'a'", "WHERE must come before"),
        (f"{RULES} HAVING n >= 2 HAVING n >= 3", "HAVING is given twice"),
        (f"{RULES} HAVING", "Expected the rest of HAVING"),
        (f"{RULES} HAVING n >= 2, lift > 1", "Join conditions with AND"),
        (f"{RULES} HAVING n >= (2", "never closed"),
        (f"{RULES} HAVING 'a IN items", "never closed"),
        (f"{RULES} HAVING n >= 2 AND confidense > 0.5", "Did you mean confidence?"),
        (f"{RULES} HAVING n >= 2 AND COUNT(*) > 1", "Write n for"),
        (f"{RULES} HAVING n >= 2 AND confidence >= 80", "confidence >= 0.8"),
        (f"{RULES} HAVING n >= 0.01", "support >= 0.01"),
        (f"{RULES} HAVING lift > 1", "Try HAVING n >= 2"),
        (f"{RULES} HAVING n >= 2 OR lift > 1", "Nothing bounds this search"),
        (f"{RULES} ORDER BY lift DESC LIMIT 3", "Nothing bounds this search"),
        (f"{RULES} HAVING n >= 2 LIMIT -1", "whole number"),
        (f"{RULES} HAVING n >= 2 ORDER BY 20", "has 9 columns"),
        (f"{RULES} HAVING n >= 2 RETURNING rank() OVER (ORDER BY n)", "Put it outside"),
        (f"{RULES} HAVING n >= 2 RETURNING n, size AS n", "two columns called n"),
        (f"{RULES} HAVING n >= $least", "$least has no value"),
        (f"{RULES} HAVING n >= 2 OPTIONS (stratgy = 'auto')", "Did you mean strategy?"),
        (f"{RULES} HAVING n >= 2 OPTIONS (strategy = 'aprori')", "Did you mean apriori?"),
        (f"{RULES} HAVING n >= 2 UNION ALL SELECT 1", "in parentheses"),
        (f"{RULES} SEQUENCE BY basket HAVING n >= 2", "SEQUENCE BY goes with"),
        (f"{SETS} MAX CONSEQUENT 2 HAVING n >= 2", "MAX CONSEQUENT goes with"),
        (f"{SETS} HAVING n >= 2 AND BOOL_OR(item_side = 'consequent')", "two sides"),
        (f"{RULES} HAVING n >= 2 AND BOOL_OR(item_side = 'rhs')", "never 'rhs'"),
        (f"{RULES} HAVING n >= 2 AND consequent = 'a'", "write 'a' IN consequent"),
        (f"{SETS} HAVING n >= 2 AND 'a' IN (items)", "Drop the parentheses"),
        (f"{SETS} HAVING n >= 2 AND items LIKE 'a%'", "BOOL_OR(item_label LIKE 'a%')"),
        (f"{SETS} HAVING n >= 2 AND item_n > 2", "MAX(item_n)"),
        (f"{SETS} HAVING n >= 2 AND confidence > 0.5", "MINE RULES"),
        (f"{SETS} HAVING n >= 2 AND MAX(support / item_support) > 0.5", "outside any aggregate"),
        (f"{SETS} HAVING n >= 2 RETURNING COLUMNS('n.*')", "Put it outside"),
        ("MINE RULES OF item FROM t GROUP BY 'basket' LIMIT 3", "without single quotes"),
        ("MINE RULES OF 'item' FROM t GROUP BY basket LIMIT 3", "without single quotes"),
        (f"{SETS} HAVING n >= 2 AND COUNT(t.*) > 1", "Write n for"),
        (f"{SETS} RETURNING * EXCLUDE (items, size, n, n_total, support) LIMIT 1", "Keep at least one"),
        (f"{SETS} HAVING n >= 2 ORDER BY 'n'", "without quotes"),
        (f"{SETS} HAVING n >= 2 LIMIT 2 OFFSET 1", "OFFSET can't"),
        ("MINE RULES OF item FROM t WHERE lift > 1 GROUP BY basket LIMIT 3", "can stand in HAVING"),
        (
            "MINE SEQUENCES OF item FROM t GROUP BY basket SEQUENCE BY basket HAVING elements = ['a']",
            "write [['a']]",
        ),
        (f"{SETS} HAVING n >= 2 AND SUM(basket) > 1", "SUM(AVG(basket))"),
        ("MINE MAXIMAL ITEMSETS OF item FROM t GROUP BY basket LIMIT 3", "one constant threshold"),
        ("MINE ITEMSETS OF item FROM t GROUP BY 1 HAVING n >= 2", "Write the key's name"),
        ("MINE ITEMSETS OF itme FROM t GROUP BY basket HAVING n >= 2", "item"),
        (f"CREATE VIEW v AS {SETS} HAVING n >= 2", "A view can't hold MINE"),
        (f"{SETS} HAVING n >= {'(' * 40}2{')' * 40}", "nest more than 32 deep"),
        (f"{SETS} HAVING n >= 2 AND '{'x' * 1_000_000}' IN items", "longer than 1,000,000 characters"),
    ],
    ids=lambda text: text[-40:],
)
def test_error_names_the_cause(shop, statement, said):
    with pytest.raises(minesql.Error) as caught:
        shop.sql(statement)
    assert said.lower() in str(caught.value).lower()


def test_an_aggregate_without_an_argument_is_named(shop):
    """Older sqlglot refuses it as it parses."""
    with pytest.raises(minesql.StatementError, match=r"^(MAX needs an argument|Syntax error near \))"):
        shop.sql(f"{RULES} HAVING n >= 2 AND MAX() FILTER (WHERE item_n > 1) > 1")


@pytest.mark.parametrize(
    ("last_line", "culprit"), [("HAVNG n >= 2", "HAVNG"), ("HAVING n >= 2 AND lift > = 1", "= 1")]
)
def test_error_points_at_the_place(shop, last_line, culprit):
    with pytest.raises(minesql.StatementError) as caught:
        shop.sql(f"SELECT 1;\n{RULES}\n{last_line}")
    *_, line, caret = str(caught.value).splitlines()
    assert line == f"LINE 3: {last_line}"
    assert line[caret.index("^") :].startswith(culprit)


def test_a_literal_that_names_no_item_gets_a_notice(db):
    rows = "(VALUES (1, 'oat milk'), (1, 'bread'), (2, 'oat milk')) AS t(basket, item)"
    with pytest.warns(minesql.Notice, match="No item is called oatmilk. Did you mean oat milk?"):
        result = db.sql(
            f"MINE ITEMSETS OF item FROM {rows} GROUP BY basket HAVING n >= 1 AND 'oatmilk' IN items"
        )
    assert result.fetchall() == []


def test_skipped_nulls_and_keyless_rows_get_notices(db):
    rows = "(VALUES (1, 'a', 2), (1, 'b', NULL), (NULL, 'a', 2), (NULL, 'b', NULL)) AS t(basket, item, price)"
    result = db.sql(f"MINE ITEMSETS OF item FROM {rows} GROUP BY basket HAVING n >= 1 AND SUM(price) < 3")
    assert result.notices == [
        "Left out 2 rows with a NULL GROUP BY key.",
        "price is NULL for 1 of the items, and aggregates skip those.",
    ]
    assert [row[0] for row in result] == [["a"], ["a", "b"]]


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        (f"{SETS} HAVING n >= 1 AND items = ['b', 'a']", "Write ['a', 'b']"),
        (f"{RULES} HAVING n >= 1 AND len(consequent) > 1", "Write MAX CONSEQUENT 2"),
        ("MINE RULES OF item FROM t HAVING n >= 1", "Without GROUP BY"),
    ],
)
def test_a_result_that_has_to_be_empty_says_why(shop, statement, said):
    result = shop.sql(statement)
    [notice] = result.notices
    assert said in notice
    assert result.fetchall() == []


def test_evaluating_without_the_target_gets_a_notice(shop):
    target = "TARGET basket > 2 AS late"
    shop.sql(f"CREATE TABLE saved AS {RULES} {target} HAVING n >= 1")
    evaluation = "EVALUATE saved OF item FROM t GROUP BY basket"
    assert "were mined with a TARGET" in shop.sql(evaluation).notices[0]
    assert shop.sql(f"{evaluation} {target}").notices == []


def test_the_suggested_share_passes_the_suggested_count(db):
    db.register("t", baskets("ab*2 c"))
    with pytest.raises(minesql.StatementError, match=r"n >= 2, .* support >= 0\.66\."):
        db.sql(SETS)


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("SUM(item) > 1", "An expression on item in HAVING"),
        ("BOOL_OR(item = 3)", "An expression on item in HAVING"),
        ("SUM(AVG(item)) > 1", "can't be computed"),
        ("no_such(n) > 1", "no_such"),
        ("MIN(item_n) > 'few'", "few"),
    ],
)
def test_a_type_mistake_is_told_without_generated_sql(warehouse, condition, said):
    warehouse.load("t", baskets("ab*3 ac b"))
    with pytest.raises(minesql.StatementError) as caught:
        warehouse.db.sql(f"{SETS} HAVING n >= 1 AND {condition}")
    assert said.lower() in str(caught.value).lower()
    assert not re.search(r"LINE|Candidate|\b[acf]\d\b|aggregate_", str(caught.value))


@pytest.mark.parametrize("condition", ["SUM(item) > 1", "SUM(support) > 1"])
def test_an_explained_mistake_still_says_that_it_aborted_the_transaction(shop, condition):
    shop.sql("BEGIN")
    with pytest.raises(minesql.EngineError) as caught:
        shop.sql(f"{SETS} HAVING n >= 1 AND {condition}")
    try:
        shop.sql("SELECT 1")
        is_aborted = False  # before DuckDB 2.0, only a failure at run time aborts it
    except minesql.EngineError:
        is_aborted = True
    shop.sql("ROLLBACK")
    assert ("TRANSACTION IS ABORTED" in str(caught.value)) == is_aborted


@pytest.mark.parametrize(
    ("kind", "use", "timing", "condition", "said"),
    [
        ("RULES", "EVALUATE saved", "", "SUM(AVG(item)) > 1", "An expression on AVG(item)"),
        ("RULES", "RECOMMEND 1 USING saved", "", "upper(lift) = 'A'", "can't be computed"),
        ("SEQUENTIAL RULES", "EVALUATE saved", "SEQUENCE BY item", "'a' IN consequent", "IN consequent[1]"),
    ],
)
def test_mistakes_are_explained_for_saved_patterns_too(shop, kind, use, timing, condition, said):
    clauses = f"OF item FROM t GROUP BY basket {timing} HAVING"
    shop.sql(f"CREATE TABLE saved AS MINE {kind} {clauses} n >= 1")
    with pytest.raises(minesql.StatementError, match=re.escape(said)):
        shop.sql(f"{use} {clauses} {condition}")
