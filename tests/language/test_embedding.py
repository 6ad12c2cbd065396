"""MINE stands wherever SELECT can, with parameters, and reserves no word."""

import datetime
from decimal import Decimal

import numpy as np
import pytest
from support import baskets

PAIRS = "MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 2 AND size = 2 RETURNING items, n"
FOUND = [(["a", "b"], 3)]


@pytest.fixture
def shop(db):
    db.register("t", baskets("ab*3 ac b"))
    return db


@pytest.mark.parametrize(
    "script",
    [
        f"{PAIRS};",
        f"-- a note; with a semicolon\n({PAIRS.lower()}) /* and another */",
        f"SELECT r.* FROM ({PAIRS}) r JOIN (SELECT 3 AS n) USING (n)",
        f"WITH found AS ({PAIRS}) SELECT * FROM found",
        f"WITH u AS (FROM t), v(basket, item) AS (FROM u) {PAIRS.replace('FROM t', 'FROM v')}",
        f"WITH u AS (FROM t), found AS ({PAIRS.replace('FROM t', 'FROM u')}) FROM found",
        f"WITH u AS (FROM t) FROM (WITH v AS (FROM u) {PAIRS.replace('FROM t', 'FROM v')})",
        f"WITH least(k) AS (SELECT 2) {PAIRS.replace('n >= 2', 'n >= (SELECT k FROM least)')}",
        f"CREATE TABLE kept AS {PAIRS}; FROM kept",
        f"CREATE TABLE kept AS WITH u AS (FROM t) {PAIRS.replace('FROM t', 'FROM u')}; FROM kept",
        f"CREATE TABLE kept (items TEXT[], n INT); INSERT INTO kept {PAIRS}; FROM kept",
        f"CREATE TABLE kept (items TEXT[], n INT); INSERT INTO kept (items, n) {PAIRS}; FROM kept",
        f"({PAIRS}) INTERSECT ({PAIRS})",
        PAIRS.replace("FROM t", f"FROM t WHERE item IN (SELECT unnest(items) FROM ({PAIRS}))"),
    ],
)
def test_mine_stands_where_select_can(shop, script):
    assert shop.sql(script).fetchall() == FOUND


def test_copy_writes_the_patterns(shop, tmp_path):
    path = tmp_path / "pairs.parquet"
    shop.sql(f"COPY ({PAIRS}) TO $path", {"path": path})
    assert shop.sql("FROM read_parquet($path)", {"path": path}).fetchall() == FOUND


@pytest.mark.parametrize("word", ["target", "options", "sequence", "mine", "rules", "delta", "max", "under"])
def test_no_word_is_reserved(shop, word):
    rest = "HAVING n >= 2 AND size = 2 RETURNING items, n"
    shop.sql(f"CREATE TABLE {word} AS SELECT basket, item AS {word} FROM t")
    shop.sql(f"CREATE TABLE keyed AS SELECT basket AS {word}, item FROM t")
    for body in (
        f"{word} FROM {word} WHERE {word} IS DISTINCT FROM 'z' AND {word} <> '' GROUP BY basket",
        f"{word}.item FROM t {word} GROUP BY {word}.basket",
        f"item FROM keyed GROUP BY {word}",
    ):
        assert shop.sql(f"MINE ITEMSETS OF {body} {rest}").fetchall() == FOUND


def test_plain_sql_passes_through(shop):
    assert shop.sql("SELECT mine rules FROM (SELECT 'MINE RULES OF; $x' AS mine)").fetchall() == [
        ("MINE RULES OF; $x",)
    ]
    assert shop.sql("DESCRIBE t").fetchall()[0][:2] == ("basket", "BIGINT")
    assert shop.sql("CREATE TABLE one (x INT); INSERT INTO one VALUES (4) RETURNING x").fetchall() == [(4,)]
    assert shop.sql("-- nothing").fetchall() == []


def test_parameters_work_in_every_clause(shop):
    result = shop.sql(
        """
        MINE RULES OF item || $suffix FROM (FROM t LIMIT $rows) WHERE item IN $wanted
        GROUP BY basket + $one MAX CONSEQUENT $one HAVING n >= $one AND $item IN consequent
        RETURNING antecedent, n-$minus AS more ORDER BY n * $minus LIMIT $one
        OPTIONS (strategy = $strategy, pushdown = $no)
        """,
        {"suffix": "!", "rows": 99, "wanted": ["a", "b"], "one": np.int64(1), "item": "b!", "minus": -1}
        | {"strategy": "apriori", "no": False},
    )
    assert result.fetchall() == [(["a!"], 4)]


@pytest.mark.parametrize(
    "value",
    [
        'it\'s \\ {{ 1 + 1 }} $value; -- "x"\n',
        -(2**63),
        Decimal("1.50"),
        1e-30,
        float("inf"),
        None,
        True,
        b"\x00\xff",
        datetime.date(2026, 2, 3),
        datetime.datetime(2026, 2, 3, 4, 5, 6, 7),
        datetime.timedelta(days=40, seconds=3),
        ["a", None],
    ],
    ids=repr,
)
def test_a_parameter_keeps_its_value(db, value):
    assert db.sql("SELECT $value", {"value": value}).fetchall() == [(value,)]


def test_names_and_items_stay_text(db):
    odd = "{{ x }} {% y %} '\"; --"
    db.sql('CREATE TABLE "a;b" AS SELECT 1 AS "{{ k }}", $odd AS "it\'s ""x"""', {"odd": odd})
    result = db.sql(
        'MINE ITEMSETS OF "it\'s ""x""" FROM "a;b" GROUP BY "{{ k }}" HAVING n >= 1 AND $odd IN items '
        'RETURNING items AS "{# ""c"" #}", list(item_attribute) AS names',
        {"odd": odd},
    )
    assert result.columns == ['{# "c" #}', "names"]
    assert result.fetchall() == [([odd], ['it\'s "x"'])]


def test_returning_names_work_in_having_and_order_by(shop):
    result = shop.sql(
        "MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 1 AND joined <> 'c' RETURNING "
        "* EXCLUDE (items, support, n_total), string_agg(item_label, '+') AS joined "
        "ORDER BY 1 DESC, joined DESC"
    )
    assert result.columns == ["size", "n", "joined"]
    assert result.fetchall() == [(2, 1, "a+c"), (2, 3, "a+b"), (1, 4, "b"), (1, 4, "a")]
