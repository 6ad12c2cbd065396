import io
from decimal import Decimal

import pytest
from rich.cells import cell_len
from support import baskets

from minesql.display.cells import readable
from minesql.display.html import as_html
from minesql.display.text import as_text, print_result


class Terminal(io.StringIO):
    def isatty(self):
        return True


def printed(result, file):
    print_result(result, file)
    return file.getvalue()


def test_a_table_lines_up(db):
    db.register("sales", baskets("ab*2 a"))
    assert repr(db.sql("MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 1")).splitlines() == [
        "items  size  n  n_total  support",
        "-----  ----  -  -------  -------",
        "a         1  3        3   1.0000",
        "b         1  2        3   0.6667",
        "a, b      2  2        3   0.6667",
        "(3 rows)",
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "NULL"),
        (True, "true"),
        (0.00012345678, "0.0001235"),
        (1234567.891, "1234567.89"),
        (3e-200, "3e-200"),
        (float("inf"), "inf"),
        (float("nan"), "nan"),
        (Decimal("1.50"), "1.50"),
        ([["a", "b"], ["c"]], "[[a, b], [c]]"),
        (["a, b", "", " c", "NULL", None], "['a, b', '', ' c', 'NULL', NULL]"),
        (["age=[21,35)", "baker's"], "[age=[21,35), baker's]"),
        ([1.00001, 1.00002], "[1.00001, 1.00002]"),
        ({"a": [1]}, "{a: [1]}"),
        ("\x1b[2J\n\x9b\u202e", r"\x1b[2J\n\x9b\u202e"),
    ],
)
def test_values_are_readable(value, text):
    assert readable(value) == text


def test_wide_and_combining_characters_keep_columns_straight(db):
    result = db.sql(
        "SELECT unnest($names) AS name, 1 AS n", {"names": ["牛乳パック", "e\u0301", "🍞", "plain"]}
    )
    assert len({cell_len(line) for line in as_text(result).splitlines()[:-1]}) == 1


def test_only_a_terminal_or_a_repr_gets_less_than_everything(db):
    result = db.sql("SELECT range AS n, repeat('x', 400) AS long FROM range(150)")
    whole = printed(result, io.StringIO())
    assert whole.count("x" * 400) == 150
    assert whole.endswith("(150 rows)\n")
    assert "(the first 100 of 150 rows, long values cut at …)" in printed(result, Terminal())
    assert "the first 20 of 150 rows" in repr(result)
    assert "the first 50 of 150 rows" in as_html(result)


def test_text_wraps_to_the_width(db):
    text = as_text(db.sql("SELECT repeat('word ', 20) AS said, 12345 AS n"), width=30)
    assert max(map(len, text.splitlines())) <= 30
    assert text.count("word") == 20


def test_a_result_without_rows_keeps_its_header(db):
    assert as_text(db.sql("SELECT 1 AS n WHERE false")) == "n\n-\n(0 rows)"
    assert printed(db.sql(""), io.StringIO()) == ""


def test_a_plan_is_text(db):
    db.register("sales", baskets("ab"))
    plan = db.sql("EXPLAIN MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 1 AND size < 3")
    assert printed(plan, Terminal()) == plan.explanation + "\n"
    assert as_html(plan).startswith("<pre")
    assert "size &lt; 3" in as_html(plan)


def test_a_notebook_table_escapes_names_and_cells(db):
    page = db.sql("""SELECT ['<i>&'] AS "<u>" """)._repr_html_()
    assert "[&lt;i&gt;&amp;]" in page
    assert "&lt;u&gt;" in page
