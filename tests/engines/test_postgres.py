"""minesql is a good guest on a PostgreSQL connection."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pyarrow.parquet
import pytest
from support import optional

import minesql

psycopg = optional("psycopg")
pytestmark = pytest.mark.postgres

PAIRS = "MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 2 AND size = 2 RETURNING items, n"
FAILING = "MINE ITEMSETS OF 1 / (basket - 1) FROM sales HAVING n >= 1"
TEMP_TABLES = "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()"
IDLE = psycopg.pq.TransactionStatus.IDLE


@pytest.fixture
def connection(postgres_url):
    with psycopg.connect(postgres_url) as opened:
        opened.execute(
            "CREATE TABLE sales AS SELECT * FROM generate_series(1, 2) AS basket,"
            " unnest('{a,b}'::varchar[]) AS item"
        )
        opened.commit()
        yield opened


def test_select_and_temp_are_enough(connection, postgres_server):
    postgres_server.administer("CREATE ROLE reader LOGIN; GRANT SELECT ON sales TO reader")
    with minesql.connect(postgres_server.url("reader")) as db:
        assert db.sql(PAIRS + " ORDER BY items = ['a', 'b']").fetchall() == [(["a", "b"], 2)]


def test_an_idle_connection_is_left_as_it_was(connection):
    connection.row_factory = psycopg.rows.dict_row
    with minesql.connect(connection) as db:
        assert db.sql(PAIRS).df()["items"].tolist() == [("a", "b")]
        with pytest.raises(minesql.EngineError, match="division by zero"):
            db.sql(FAILING)
    assert connection.info.transaction_status == IDLE
    assert connection.execute(TEMP_TABLES).fetchall() == []


def test_an_open_transaction_outlasts_a_failure_and_is_not_committed(connection):
    connection.execute("INSERT INTO sales VALUES (3, 'a'), (3, 'b')")
    settings = connection.execute("SHOW ALL").fetchall()
    db = minesql.connect(connection)
    for failing in (FAILING, "UPDATE nowhere SET x = 1"):
        with pytest.raises(minesql.EngineError):
            db.sql(failing)
    assert db.sql(PAIRS).fetchall() == [(["a", "b"], 3)]
    assert connection.execute("SHOW ALL").fetchall() == settings
    assert connection.execute(TEMP_TABLES).fetchall() == []
    connection.rollback()
    assert db.sql(PAIRS).fetchall() == [(["a", "b"], 2)]


def test_changes_wait_for_the_caller_to_commit(connection):
    db = minesql.connect(connection)
    db.sql("DELETE FROM sales")
    connection.rollback()
    with db.sql(PAIRS) as pairs:
        pairs.save("pairs")
    connection.rollback()
    db.close()
    assert connection.execute("SELECT count(*), to_regclass('pairs') FROM sales").fetchall() == [(4, None)]
    assert connection.execute(TEMP_TABLES).fetchall() == []


def test_a_script_controls_its_own_transaction(connection, postgres_url):
    with minesql.connect(postgres_url) as db:
        assert db.sql("BEGIN; DELETE FROM sales; ROLLBACK; SELECT count(*) FROM sales").fetchall() == [(4,)]


def test_ctrl_c_cancels_the_query_and_spares_the_transaction(connection, postgres_url):
    sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    connection.execute("INSERT INTO sales VALUES (3, 'a')")
    with psycopg.connect(postgres_url, autocommit=True) as observer:

        def interrupt():
            for _ in range(3000):
                if observer.execute(sleeping).fetchall() == [(1,)]:
                    return os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.01)
            return None

        threading.Thread(target=interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            minesql.connect(connection).sql("MINE ITEMSETS OF item FROM sales, pg_sleep(40) HAVING n >= 1")
        assert observer.execute(sleeping).fetchall() == [(0,)]
    assert connection.execute("SELECT count(*) FROM sales").fetchall() == [(5,)]


def test_a_read_only_transaction_is_explained(connection):
    connection.read_only = True
    with pytest.raises(minesql.EngineError, match="temp tables"):
        minesql.connect(connection).sql(PAIRS)


@pytest.mark.parametrize("password", ["hunter2", "hunter2%zz", "a@hunter2", "hunter2 x"])
def test_a_password_is_in_no_error(postgres_server, password):
    url = postgres_server.url(f"stranger:{password}")
    with pytest.raises(minesql.EngineError) as caught:
        minesql.connect(url)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None


def test_types_of_postgres_s_own(connection):
    key = uuid.UUID(int=7)
    connection.execute("CREATE TYPE mood AS ENUM ('sad', 'glad')")
    source = f"FROM (SELECT '{key}'::uuid AS id, unnest(enum_range(NULL::mood)) AS mood) AS moods GROUP BY id"
    db = minesql.connect(connection)
    by_key = db.sql(f"MINE ITEMSETS OF id {source} HAVING n >= 1 RETURNING items, baskets")
    assert by_key.fetchall() == [([key], [key])]
    assert by_key.arrow()["items"].to_pylist() == [[str(key)]]
    by_mood = db.sql(
        f"MINE ITEMSETS OF mood {source} HAVING n >= 1 AND size = 2 RETURNING items, COUNT(DISTINCT id)"
    )
    assert by_mood.fetchall() == [(["glad", "sad"], 1)]


def test_the_command_line_takes_a_url(connection, postgres_url, tmp_path):
    def printed(*arguments):
        command = [sys.executable, "-m", "minesql", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert json.loads(printed(postgres_url, "-c", PAIRS, "--format", "json")) == [
        {"items": ["a", "b"], "n": 2}
    ]
    printed(postgres_url, "-c", PAIRS, "-o", tmp_path / "pairs.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "pairs.parquet").to_pylist() == [
        {"items": ["a", "b"], "n": 2}
    ]
    assert "Compiled by minesql for postgres" in printed("compile", postgres_url, "-c", PAIRS)


def test_explain_and_the_views_of_a_result(connection):
    with minesql.connect(connection) as db:
        assert "search/masks." in db.sql(f"EXPLAIN {PAIRS}").explanation
        rules = db.sql("MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 2")
        assert "confidence" in repr(rules)
        assert len(rules.long()) == 4
        assert len(db.sql(PAIRS + ", members").df()["members"][0]) == 2


@pytest.mark.parametrize(
    ("definition", "values", "items"),
    [
        ("", "'{tea,\"a,b\"}'::citext[]", ["a,b", "tea"]),
        ("", "'{top.tea,top.jam}'::ltree[]", ["top.jam", "top.tea"]),
        ("CREATE DOMAIN own AS text", "'{tea,jam}'::own[]", ["jam", "tea"]),
        ("CREATE DOMAIN base AS int; CREATE DOMAIN own AS base", "'{10,20}'::own[]", [10, 20]),
        ("CREATE TYPE own AS (x int, y text)", "ARRAY[(1, 'a'), (2, 'b')]::own[]", ["(1,a)", "(2,b)"]),
        ("CREATE TYPE own AS ENUM ('jam', 'tea')", "'{tea,jam}'::own[]", ["jam", "tea"]),
    ],
)
def test_lists_of_types_that_psycopg_does_not_know(connection, definition, values, items):
    connection.execute(f"CREATE EXTENSION citext; CREATE EXTENSION ltree; {definition}")
    db = minesql.connect(connection)
    source = f"FROM (SELECT unnest({values}) AS value, 1 AS one) AS listed"
    for statement in (
        f"MINE ITEMSETS OF value {source} GROUP BY one HAVING n >= 1 AND size = 2 RETURNING items",
        f"MINE ITEMSETS OF one {source} GROUP BY value HAVING n >= 1 RETURNING baskets",
    ):
        result = db.sql(statement)
        assert result.fetchall() == [(items,)]
        assert result.df().iloc[0, 0] == tuple(items)


@pytest.mark.parametrize("page_rows", [1, 100])
@pytest.mark.parametrize(
    ("of", "written", "values"),
    [
        ("jsonb", ["'[[1]]'", "'[[2.5]]'"], [[[1]], [[2.5]]]),
        ("jsonb", ["NULL", "'[]'", "'[[\"a\"]]'"], [None, [], [["a"]]]),
        ("jsonb", ["'[1]'", "'{\"a\": 1}'"], ["[1]", '{"a": 1}']),
        ("numeric", ["9007199254740993", "0.25"], [9007199254740993, 0.25]),
        ("numeric[]", ["'{1}'", "'{0.25}'"], [[1], [0.25]]),
    ],
)
def test_a_later_batch_is_not_bent_to_the_first(connection, monkeypatch, page_rows, of, written, values):
    monkeypatch.setattr("minesql.engines.postgres.engine._PAGE_ROWS", page_rows)
    rows = ", ".join(f"(CAST({value} AS {of}))" for value in written)
    batches = list(minesql.connect(connection).sql(f"VALUES {rows}").batches(1))
    assert pyarrow.Table.from_batches(batches).column(0).to_pylist() == values


@pytest.mark.parametrize("of", ["numeric", "numeric(9, 2)"])
def test_nan_in_a_numeric(connection, tmp_path, of):
    db = minesql.connect(connection)
    source = (
        f"FROM (SELECT *, CAST(CASE item WHEN 'a' THEN '1.5' ELSE 'NaN' END AS {of}) AS x FROM sales) AS s"
    )
    result = db.sql(
        f"MINE ITEMSETS OF item {source} GROUP BY basket HAVING n >= 2 AND size = 1 RETURNING MAX(x) AS x"
    )
    assert result.df()["x"].fillna(-1).tolist() == [1.5, -1]
    assert "NaN" in repr(result)
    result.write(tmp_path / "r.xlsx")
    for statement in (
        f"MINE ITEMSETS OF x {source} HAVING n >= 1",
        f"MINE ITEMSETS OF BINS(x, 2) {source} HAVING n >= 1",
        f"MINE ITEMSETS OF MIN_APRIORI(item, x) {source} GROUP BY basket HAVING support >= 0.1",
        f"MINE ITEMSETS OF item {source} GROUP BY basket HAVING n >= 1 AND SUM(x) < 5 AND MIN(x) > 1",
        f"MINE DEVIATIONS OF item {source} TARGET x HAVING n >= 1",
        f"MINE SEQUENCES OF item {source} GROUP BY basket SEQUENCE BY x MAX GAP 1 HAVING n >= 1",
    ):
        try:
            assert len(db.sql(statement).df()) == len(db.sql(statement))
        except minesql.DataError as refusal:
            assert re.search("nan|finite", str(refusal), re.IGNORECASE)


def test_other_styles_of_dates_and_intervals(connection):
    connection.execute("SET DateStyle = 'SQL, DMY'; SET IntervalStyle = iso_8601; SET TimeZone = 'UTC'")
    settings = connection.execute("SHOW ALL").fetchall()
    for item, value in [
        ("TIMESTAMPTZ '02/01/2026'", datetime(2026, 1, 2, tzinfo=UTC)),
        ("INTERVAL '1 day'", timedelta(days=1)),
    ]:
        result = minesql.connect(connection).sql(
            f"MINE ITEMSETS OF {item} FROM sales HAVING n >= 1 RETURNING items"
        )
        assert result.fetchall() == [([value],)]
        assert result.df()["items"].tolist() == [(value,)]
    assert connection.execute("SHOW ALL").fetchall() == settings


def test_locks_do_not_pile_up_in_an_open_transaction(connection):
    connection.execute("INSERT INTO sales VALUES (3, 'a'), (3, 'b')")
    db = minesql.connect(connection)

    def locks_after_mining():
        result = db.sql(PAIRS)
        assert (
            result.fetchall() == db.sql(f"SELECT * FROM ({PAIRS}) AS pairs").fetchall() == [(["a", "b"], 3)]
        )
        assert len(result.long().df()) == 2
        assert db.sql(f"EXPLAIN ANALYZE {PAIRS}").explanation
        with pytest.raises(minesql.EngineError):
            db.sql(FAILING)
        return connection.execute("SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid()").fetchall()

    assert locks_after_mining() == locks_after_mining()


@pytest.mark.parametrize("most_bytes", [0, 1 << 20])
def test_a_result_of_an_open_transaction_is_a_table_when_one_is_needed(connection, monkeypatch, most_bytes):
    monkeypatch.setattr("minesql.engines.postgres.parking._MOST_BYTES", most_bytes)
    connection.execute("SELECT 1")
    with minesql.connect(connection) as db:
        first, second = db.sql(PAIRS), db.sql(PAIRS)
        first.save("pairs")
        connection.commit()
        both = connection.execute(f"TABLE pairs UNION ALL TABLE {second.table}")
        assert both.fetchall() == [(["a", "b"], 2)] * 2
    assert connection.execute(TEMP_TABLES).fetchall() == []


def test_what_is_written_while_mining_is_not_rolled_back(connection):
    connection.execute("CREATE TABLE log (step text); INSERT INTO log VALUES ('begun')")
    db = minesql.connect(connection)
    db.on_step = lambda step: connection.execute("INSERT INTO log VALUES (%s)", [step])
    steps = db.sql(PAIRS).steps
    assert connection.execute("SELECT count(*) FROM log").fetchall() == [(1 + len(steps),)]


def test_threads_each_wrap_one_connection(connection):
    def mine(_):
        with minesql.connect(connection) as db:
            return db.sql(PAIRS).fetchall()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(mine, range(8))) == [[(["a", "b"], 2)]] * 8
    assert connection.info.transaction_status == IDLE
    assert connection.execute(TEMP_TABLES).fetchall() == []
