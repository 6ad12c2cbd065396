"""The user's database is left as it was found, whatever happens."""

import gc
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from support import baskets

import minesql
from minesql.engines.duckdb.worker import Worker

MINE = "MINE RULES OF item FROM t GROUP BY basket HAVING n >= 2 RETURNING antecedent, consequent, confidence"
FOUND = [(["a"], ["b"], 0.5), (["b"], ["a"], 1.0)]
# Each row meets every other, so it runs for minutes unless it is stopped.
ENDLESS = "(SELECT sum(hash(a.range, b.range)) FROM range(200000) a, range(200000) b)"


@pytest.fixture
def connection():
    with duckdb.connect() as opened:
        opened.from_arrow(baskets("ab*2 ac a")).create("t")
        yield opened


def state(connection):
    tables = connection.sql("SELECT table_name FROM duckdb_tables() ORDER BY ALL").fetchall()
    return sorted(tables), connection.sql("SELECT name, value FROM duckdb_settings()").fetchall()


def test_a_result_owns_one_table_until_it_is_closed_or_collected(connection):
    before, db = state(connection), minesql.connect(connection)
    first, second = db.sql(MINE), db.sql(MINE)
    assert state(connection) == (sorted([*before[0], (first.table,), (second.table,)]), before[1])
    first.close()
    with pytest.raises(minesql.Error, match="closed"):
        first.fetchall()
    del second
    gc.collect()
    assert state(connection) == before


@pytest.mark.parametrize("ending", [", CAST(antecedent[1] AS INT) AS x", " OPTIONS (max_patterns = 1)"])
def test_an_error_leaves_nothing(connection, ending):
    before = state(connection)
    with pytest.raises(minesql.Error):
        minesql.connect(connection).sql(MINE + ending)
    assert state(connection) == before


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_stops_the_work_and_leaves_nothing(connection, request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    signal.siginterrupt(signal.SIGINT, False)  # as importing Polars does: the signal wakes no wait
    before, db = state(connection), minesql.connect(connection)
    ctrl_c = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    db.on_step = lambda step: ctrl_c.start() if step == "patterns/selection.result" else None
    with pytest.raises(KeyboardInterrupt):
        db.sql(f"{MINE}, {ENDLESS} AS never")
    db.on_step = None
    assert state(connection) == before
    assert db.sql(MINE).fetchall() == FOUND


@pytest.mark.parametrize(
    "setting",
    [
        "default_order = 'DESC'",
        "default_null_order = 'NULLS FIRST'",
        "integer_division = true",
        "preserve_insertion_order = false",
        "default_collation = 'nocase'",
        "perfect_ht_threshold = 3",
    ],
)
def test_a_callers_settings_change_no_result_and_are_kept(connection, setting):
    statement = f"{MINE}, n / 4 AS quarter".replace("OF item", "OF replace(item, 'b', 'B')")
    connection.execute(f"SET {setting}")
    before = state(connection)
    with minesql.connect(connection) as db:
        assert db.sql(statement).fetchall() == [(["B"], ["a"], 1.0, 0.5), (["a"], ["B"], 0.5, 0.5)]
    assert state(connection) == before


@pytest.mark.parametrize("strategy", ["words", "masks", "partition"])
def test_mining_joins_the_callers_transaction(connection, strategy):
    db = minesql.connect(connection)
    connection.execute("BEGIN; INSERT INTO t VALUES (3, 'b')")
    assert db.sql(f"{MINE} OPTIONS (strategy = '{strategy}')").fetchall()[0] == (["a"], ["b"], 0.75)
    connection.execute("ROLLBACK")
    assert db.sql(MINE).fetchall() == FOUND


def test_a_failure_that_aborts_the_callers_transaction_says_so(connection):
    before, db = state(connection), minesql.connect(connection)
    connection.execute("BEGIN; INSERT INTO t VALUES (9, 'z')")
    with pytest.raises(minesql.EngineError, match="TRANSACTION IS ABORTED"):
        db.sql(f"{MINE}, CAST(antecedent[1] AS INT) AS x")
    connection.execute("ROLLBACK")
    assert state(connection) == before


def test_a_refused_statement_leaves_the_callers_transaction_whole(connection):
    connection.execute("BEGIN; INSERT INTO t VALUES (9, 'z')")
    with pytest.raises(minesql.TooManyPatternsError):
        minesql.connect(connection).sql(f"{MINE} OPTIONS (max_patterns = 1)")
    connection.execute("COMMIT")
    assert connection.sql("SELECT item FROM t WHERE basket = 9").fetchall() == [("z",)]
    assert state(connection)[0] == [("t",)]


@pytest.mark.parametrize("wrappers", [1, 2])
def test_threads_share_a_connection(connection, wrappers):
    before = state(connection)
    dbs = [minesql.connect(connection) for _ in range(wrappers)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda at: dbs[at % wrappers].sql(MINE).fetchall(), range(8)))
    assert results == [FOUND] * 8
    for db in dbs:
        db.close()
    assert state(connection) == before


def test_a_source_that_changes_during_the_run_is_mined_as_it_was(connection):
    db, other = minesql.connect(connection), connection.cursor()
    db.on_step = lambda step: None if step == "items/source.snapshot" else other.execute("DELETE FROM t")
    assert db.sql(MINE).fetchall() == FOUND


def test_a_full_temp_disk_is_an_error(connection, tmp_path):
    connection.execute(
        f"SET temp_directory = '{tmp_path}'; SET max_temp_directory_size = '1MB'; SET memory_limit = '20MB'"
    )
    before, db = state(connection), minesql.connect(connection)
    source = "(SELECT range // 9 AS basket, hash(range) % 99 AS item FROM range(20000000))"
    with pytest.raises(minesql.EngineError, match="max_temp_directory_size"):
        db.sql(f"MINE ITEMSETS OF item FROM {source} GROUP BY basket HAVING n >= 2")
    assert state(connection) == before
    assert db.sql(MINE).fetchall() == FOUND


def test_a_locked_file_is_an_error_and_a_killed_process_leaves_it_whole(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as opened:
        opened.from_arrow(baskets("ab*2 ac a")).create("t")
    program = (
        "import sys, minesql; db = minesql.connect(sys.argv[1]);"
        "db.on_step = lambda step: step.endswith('.result') and print(flush=True); db.sql(sys.argv[2])"
    )
    statement = f"CREATE OR REPLACE TABLE t AS {MINE}, {ENDLESS} AS never"
    with subprocess.Popen([sys.executable, "-c", program, path, statement], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline()
            with pytest.raises(minesql.EngineError, match="lock"):
                minesql.connect(path)
        finally:
            child.kill()
    with minesql.connect(path) as db:
        assert db.sql("SHOW TABLES").fetchall() == [("t",)]
        assert db.sql(MINE).fetchall() == FOUND


def test_listing_the_tables_does_not_list_its_own_result(connection):
    db = minesql.connect(connection)
    assert db.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("t",)]
    assert db.sql("SELECT table_name FROM information_schema.tables").fetchall() == [("t",)]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_at_any_moment_never_hangs():
    program = """
import random, signal, minesql
signal.signal(signal.SIGALRM, signal.default_int_handler)
engine, chance = minesql.connect().engine, random.Random(1)
for _ in range(1000):
    try:
        signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-5, 1e-3))
        while True:
            engine.run("SELECT 1")
    except KeyboardInterrupt:
        pass
print(engine.run("SELECT 42").rows)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("[(42,)]\n", "")


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_waits_for_tidying_up(request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    events, waiter = [], threading.get_ident()

    def tidy():
        signal.pthread_kill(waiter, signal.SIGINT)
        time.sleep(0.2)
        events.append("tidied")

    with pytest.raises(KeyboardInterrupt):
        Worker(lambda: events.append("interrupted")).call(tidy, tidies=True)
    assert events == ["tidied"]


def test_the_callers_later_settings_take_effect(connection):
    minesql.connect(connection).sql(MINE).df()
    connection.execute("SET preserve_insertion_order = false")
    assert connection.sql("SELECT current_setting('preserve_insertion_order')").fetchall() == [(False,)]


def test_a_locked_configuration_is_no_obstacle(connection):
    connection.execute("SET lock_configuration = true")
    assert minesql.connect(connection).sql(MINE).fetchall() == FOUND
