"""Spark's sessions of every kind, and minesql as a guest on them."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest
import servers

import minesql
from minesql.engines.templates import Macros

pytestmark = pytest.mark.spark

# Enough rows for the large tables to be cached and the middling ones spread, with an item in every basket.
SALES = """(
    SELECT id % 30011 AS basket, CASE WHEN id < 30011 THEN 0 ELSE id * id % 1009 % 97 END AS item
    FROM range(140000) AS numbers (id)
) AS sales"""
ITEMSETS = f"MINE ITEMSETS OF item FROM {SALES} GROUP BY basket HAVING n >= 150 AND size <= 3"
SMALL = "MINE ITEMSETS OF id % 3 FROM range(30) AS numbers (id) GROUP BY id % 10 HAVING n >= 2 AND size <= 2"


def mined_by_program(where, settings, statement):
    program = [
        sys.executable,
        Path(__file__).with_name("mine_on_spark.py"),
        json.dumps([where, settings, statement]),
    ]
    environment = os.environ | servers.spark_environment()
    done = subprocess.run(program, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-3000:]
    module, rows = json.loads(done.stdout.splitlines()[-1])
    with minesql.connect() as db:
        assert rows == [list(row) for row in db.sql(statement)] != []
    return module


def test_separate_executors(tmp_path):
    servers.spark_environment()
    import pyspark

    settings = servers.SPARK_SETTINGS | {
        "spark.executor.extraJavaOptions": servers.SPARK_SETTINGS["spark.driver.extraJavaOptions"],
        "spark.local.dir": str(tmp_path),
        "spark.sql.warehouse.dir": str(tmp_path),
    }
    # The workers write their logs under SPARK_HOME.
    home = tmp_path / "home"
    home.mkdir()
    for part in ("bin", "jars", "python"):
        (home / part).symlink_to(Path(pyspark.__file__).with_name(part))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(home))
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        mined_by_program("local-cluster[2,1,1024]", settings, ITEMSETS)


def test_spark_connect(spark):
    address = f"sc://127.0.0.1:{spark.conf.get('spark.connect.grpc.binding.port')}"
    assert mined_by_program(address, {}, SMALL) == "pyspark.sql.connect.session"


def test_a_data_frame_outlives_its_result_and_nothing_else_does(spark):
    settings = spark.conf.getAll
    with minesql.connect(spark) as db:
        db.register("sales", spark.sql("SELECT 7 AS item"))
        frame = db.sql(
            "MINE ITEMSETS OF item FROM sales HAVING n >= 1 AND size <= 1 RETURNING items, n"
        ).spark()
        with pytest.raises(minesql.EngineError, match="DIVIDE_BY_ZERO"):
            db.sql("MINE ITEMSETS OF 1 / id FROM range(3) HAVING n >= 1")
    assert frame.collect() == [([7], 1)]
    assert spark.catalog.dropTempView("sales")
    assert spark.sql("SHOW VIEWS").collect() == []
    assert spark.conf.getAll == settings
    assert not list(spark.sparkContext.getJobTags())


def test_ctrl_c_cancels_the_job(spark):
    tracker = spark.sparkContext.statusTracker()

    def wait_until(is_running):
        deadline = time.monotonic() + 20
        while bool(tracker.getActiveJobsIds()) != is_running and time.monotonic() < deadline:
            time.sleep(0.05)
        return bool(tracker.getActiveJobsIds()) == is_running

    settings = spark.conf.getAll
    threading.Thread(target=lambda: wait_until(True) and os.kill(os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        minesql.connect(spark).sql(
            "MINE ITEMSETS OF id FROM range(100000000000) WHERE hash(id) = 1 HAVING n >= 9"
        )
    assert wait_until(False)
    assert spark.conf.getAll == settings


def test_the_baskets_of_one_common_item_are_numbered_in_shares(spark):
    place = Macros("spark", "expressions").place_among("root", "id", 7_500_000)
    placed = f"SELECT {place} AS place FROM (SELECT id, id DIV 8000 AS root FROM range(8000))"
    summary = f"SELECT count(DISTINCT place), max(place), count(DISTINCT place % 8) FROM ({placed})"
    [(different, last, shares)] = spark.sql(summary).collect()
    assert (different, shares) == (8000, 8)
    assert last < 9000


def test_only_spark_gives_a_spark_frame(db):
    with pytest.raises(minesql.Error, match="mined on Spark"):
        db.sql("SELECT 1").spark()


@pytest.fixture
def new_york(spark, monkeypatch):
    """The session, in a zone that skips 02:00 to 03:00 on 8 March 2026. Python is in yet another."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        spark.conf.set("spark.sql.session.timeZone", "America/New_York")
        yield spark
    spark.conf.unset("spark.sql.session.timeZone")
    time.tzset()


def test_a_wall_clock_skips_no_hour(new_york):
    times = "('a', TIMESTAMP_NTZ '2026-03-08 01:50:00.5'), ('b', TIMESTAMP_NTZ '2026-03-08 02:10:00.5')"
    with minesql.connect(new_york) as db:
        result = db.sql(f"""
            MINE SEQUENCES OF item FROM (SELECT 1 AS id, * FROM VALUES {times} AS v (item, time)) AS t
            GROUP BY id SEQUENCE BY time MAX GAP INTERVAL 20 MINUTE
            HAVING n >= 1 AND size = 2 RETURNING elements
        """)
        assert result.fetchall() == [([["a"], ["b"]],)]


def test_batches_keep_their_instants(new_york):
    instant = datetime(2026, 11, 1, 6, 30, tzinfo=UTC)  # 01:30 in New York, for the second time
    with minesql.connect(new_york) as db:
        written = f"timestamp_seconds({int(instant.timestamp())})"
        result = db.sql(f"SELECT {written} AS timestamp, array({written}) AS listed FROM range(3)")
        rows = [row for batch in result.batches(2) for row in batch.to_pylist()]
    assert rows == [{"timestamp": instant, "listed": [instant]}] * 3


def test_threads_each_wrap_one_session(spark):
    def count(pause):
        with minesql.connect(type(spark)(spark.sparkContext, spark._jsparkSession)) as db:
            db.on_step = lambda _: time.sleep(0.3)  # the first to start is the first to end
            time.sleep(pause)
            return db.sql("SELECT count(*) FROM range(3)").fetchall()

    settings = spark.conf.getAll
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(count, [0, 0.1, 0.2])) == [[(3,)]] * 3
    assert spark.conf.getAll == settings
