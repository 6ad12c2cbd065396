"""A bad statement gets an error that names the cause, and points at it or offers the fix."""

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
        ("MINE RULES OF FROM t", "Expected the items"),
        ("MINE RULES OF item", "Expected FROM"),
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
        (f"{RULES} HAVING n >= 2 AND price > 5", "aggregate such as MAX(price)"),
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
    assert said in str(caught.value)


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
