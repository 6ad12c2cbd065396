"""minesql is a good guest on a PostgreSQL connection."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
import uuid

import pyarrow.parquet
import pytest

import minesql

psycopg = pytest.importorskip("psycopg")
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
        assert db.sql(PAIRS).df()["items"].tolist() == [["a", "b"]]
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
        assert "search/masks/databases" in db.sql(f"EXPLAIN {PAIRS}").explanation
        rules = db.sql("MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 2")
        assert "confidence" in repr(rules)
        assert len(rules.long()) == 4
        assert len(db.sql(PAIRS + ", members").df()["members"][0]) == 2
