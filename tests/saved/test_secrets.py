"""No parameter's value or credential reaches a comment, or anything that a report shows."""

import json

import pytest
from support import table

import minesql
from minesql.language.script import split_script

SALT = "pepper0123"
HASHED = "md5($salt || email)"


@pytest.fixture
def mail(db):
    db.register("mail", table([(1, "a", 1), (1, "b", 2), (2, "a", 3)], basket=int, email=str, x=int))
    return db


def shown(text, dialect="duckdb", **params):
    return "; ".join(statement.shown for statement in split_script(text, params, dialect))


@pytest.mark.parametrize("salt", ["$salt", f"'{SALT}'"])
@pytest.mark.parametrize(
    "statement",
    [
        "MINE RULES OF {0} FROM mail GROUP BY basket HAVING n >= 1",
        "MINE RULES OF {0}, BINS(length({0}) + x, 2) FROM mail GROUP BY basket HAVING n >= 1",
        "MINE ITEMSETS OF LUMP({0}, 0.1) FROM mail PARTITION BY length({0}) HAVING n >= 1",
        "WITH t AS (SELECT basket, {0} AS h FROM mail) MINE RULES OF h FROM t GROUP BY basket LIMIT 9",
        "MINE ITEMSETS OF {0} FROM mail, (MINE ITEMSETS OF x FROM mail LIMIT 1) AS m GROUP BY basket LIMIT 9",
    ],
)
def test_a_salt_is_in_no_comment_column_or_row(mail, statement, salt):
    statement = statement.format(HASHED.replace("$salt", salt))
    result = mail.sql(statement, {"salt": SALT})
    result.save("saved")
    mail.sql(f"CREATE TABLE created AS {statement}", {"salt": SALT})
    comments = [mail.engine.table_comment(name) for name in ("saved", "created")]
    assert SALT not in str([comments, result.statement, result.columns, result.fetchall(), result.notices])
    assert all(f"md5({'$salt' if salt == '$salt' else '$hidden'} || email)" in text for text in comments)


def test_a_salt_names_no_column_of_a_created_table(mail):
    mining = "MINE ITEMSETS OF email FROM mail GROUP BY basket HAVING n >= 1 RETURNING md5($salt || items[1])"
    [name] = mail.sql(f"CREATE TABLE created AS {mining}; FROM created", {"salt": SALT}).columns
    assert "$salt" in name


def test_a_key_keeps_its_name_though_its_text_is_hidden_elsewhere(mail):
    clauses = "OF x FROM mail WHERE md5('a') <> email PARTITION BY email = 'a'"
    mined = mail.sql(f"MINE ITEMSETS {clauses} HAVING n >= 1")
    mined.save("saved")
    assert mail.sql(f"EVALUATE saved {clauses}").fetchall() == mined.fetchall()


def test_hashed_patterns_evaluate(mail):
    clauses = f"OF {HASHED}, BINS(length({HASHED}) + x, 2) FROM mail PARTITION BY basket > $least"
    params = {"salt": SALT, "least": 1}
    mined = mail.sql(f"MINE RULES {clauses} HAVING n >= 1", params)
    mined.save("saved")
    assert mail.sql(f"EVALUATE saved {clauses}", params).fetchall() == mined.fetchall() != []


@pytest.mark.parametrize(
    "statement",
    [
        f"MINE RULES OF {HASHED} FROM mail GROUP BY basket HAVING n >= 1",
        f"MINE SEQUENCES OF x FROM mail GROUP BY basket SEQUENCE BY {HASHED} HAVING n >= 1",
        "MINE RULES OF email FROM mail GROUP BY basket HAVING n >= 1 AND $salt NOT IN items",
        "MINE RULES OF email FROM mail GROUP BY basket HAVING n >= 1 RETURNING *, md5($salt || items[1])",
        f"EXPLAIN MINE RULES OF {HASHED} FROM mail GROUP BY basket HAVING n >= 1",
        f"SELECT {HASHED} FROM mail",
        f"EXPLAIN SELECT {HASHED} FROM mail",
    ],
)
def test_a_salt_is_in_no_report(mail, tmp_path, statement):
    pytest.importorskip("plotly")
    from minesql.display.report import write_report

    write_report(mail.sql(statement, {"salt": SALT}), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert SALT not in page
    assert "$salt" in page


def test_a_statement_keeps_the_names_of_its_parameters(mail):
    statement = "MINE ITEMSETS OF email FROM mail WHERE x > $low AND x IN $some HAVING n >= $n"
    params = {"low": -7, "some": [1, 2], "n": 1}
    result = mail.sql(statement, params)
    result.save("saved")
    assert result.statement == json.loads(mail.engine.table_comment("saved"))["statement"] == statement


@pytest.mark.parametrize(
    "text",
    [
        "MINE RULES OF product FROM 'data/sales 2.csv' WHERE store = 'Hill' AND day >= DATE '2026-01-01'",
        r"SELECT * FROM read_table('C:\data\sales.csv', delim = ';', dateformat = '%d/%m/%Y')",
        "MINE RULES OF BINS(x, [1], ['lo', 'hi']), CASE WHEN y THEN 'a' ELSE 'b' END, a || ' ' || b FROM t",
        "EVALUATE r OF p FROM t HAVING 'tea' IN items AND items = [['a', 'b']] OPTIONS (strategy = 'words')",
        "SELECT date_trunc('month', \"sold at\") FROM t WHERE (a IN ('x', 'y') OR b NOT LIKE 'z%')",
        "COPY (FROM t) TO 'out.csv'",
        "ATTACH 'shop.duckdb' AS shop",
    ],
)
def test_what_is_known_to_be_safe_is_shown(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "MINE RULES OF p FROM 'https://example.com/a.csv?sig=hunter2'",
        "MINE RULES OF p FROM read_csv(['https://example.com/hunter2/a.csv'])",
        'SELECT * FROM "s3://bucket/a.csv?x=hunter2"',
        "SELECT * FROM postgres_scan('dbname=a sslpassword=hunter2', 'public', 't')",
        "SELECT * FROM new_reader('a', anything = 'hunter2')",
        "SELECT * FROM new_reader('a', ['anything' = 'hunter2'])",
        "SELECT * FROM read_parquet('a.parquet', config = {footer: 'hunter2'})",
        "SELECT hmac(email, $$hunter2$$), hmac(email, E'hunter2') FROM t",
        "SELECT md5(replace(email, '@', 'hunter2')), md5(coalesce(a, 'hunter2')) FROM t",
        "WITH s AS (SELECT 'hunter2' AS s) SELECT md5(s || email) FROM s, t",
        "SELECT CASE WHEN a THEN 'hunter2' || email END FROM t",
        "SELECT * FROM users WHERE password = 'hunter2'",
        "SELECT 1 /* hunter2 */ + 1 -- hunter2\n+ 1",
        "INSERT INTO users VALUES ('me', 'hunter2')",
        "ATTACH 'a.duckdb' (ENCRYPTION_KEY 'hunter2')",
        "ATTACH 'md:db?motherduck=hunter2'",
        "ATTACH 'dbname=a sslpassword=hunter2' AS a",
        "CREATE OR REPLACE SECRET (TYPE s3, KEY_ID hunter2)",
        "SELECT 1; SET anything = hunter2",
        "EXPLAIN PRAGMA add_parquet_key('a', 'hunter2')",
    ],
)
def test_all_else_is_hidden(text):
    assert "hunter2" not in shown(text)


def test_a_hidden_literal_cannot_run_by_mistake(mail):
    result = mail.sql(f"SELECT md5('{SALT}' || email) AS h FROM mail")
    with pytest.raises(minesql.Error, match="hidden has no value"):
        mail.sql(result.statement)
