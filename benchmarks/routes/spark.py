"""A local Spark session, and MLlib's miners."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from pyspark.ml.fpm import FPGrowth, PrefixSpan
from pyspark.sql import DataFrame, SparkSession

from benchmarks.routes.sessions import database

NO_LENGTH_LIMIT = 1000


@contextmanager
def session(path: Path) -> Iterator[SparkSession]:
    with database(path) as db:
        db.table("records").write_parquet("records.parquet")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "4g",
        "spark.local.dir": str(Path.cwd()),
        "spark.log.level": "ERROR",
        "spark.sql.execution.arrow.pyspark.enabled": "true",
        "spark.sql.shuffle.partitions": str(os.cpu_count()),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    with SparkSession.builder.master("local[*]").config(map={**settings}).getOrCreate() as spark:
        records = spark.read.parquet("records.parquet").repartition(os.cpu_count() or 1).cache()
        records.createTempView("records")
        records.count()
        yield spark


@contextmanager
def _cached(rows: DataFrame, n: int) -> Iterator[tuple[DataFrame, float]]:
    """The rows, which MLlib reads more than once, and the share of them that stands for n."""
    yield rows.cache(), (n - 0.5) / rows.count()
    rows.unpersist()


def fpgrowth(spark: SparkSession, n: int) -> pd.DataFrame:
    with _cached(spark.sql("SELECT collect_set(item) AS items FROM records GROUP BY basket"), n) as (
        baskets,
        share,
    ):
        return FPGrowth(minSupport=share).fit(baskets).freqItemsets.toDF("items", "n").toPandas()


def prefixspan(spark: SparkSession, n: int) -> pd.DataFrame:
    elements = "SELECT sequence AS key, time, collect_set(item) AS items FROM records GROUP BY sequence, time"
    in_order = "array_sort(collect_list(struct(time, items))).items"
    ordered = f"SELECT {in_order} AS sequence FROM ({elements}) GROUP BY key"
    with _cached(spark.sql(ordered), n) as (sequences, share):
        miner = PrefixSpan(minSupport=share, maxPatternLength=NO_LENGTH_LIMIT)
        return miner.findFrequentSequentialPatterns(sequences).toDF("elements", "n").toPandas()
