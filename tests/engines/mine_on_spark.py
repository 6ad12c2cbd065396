"""Run as a program: mines on a session of the kind given, and prints the rows as JSON."""

import json
import sys

from pyspark.sql import SparkSession

import minesql

where, settings, statement = json.loads(sys.argv[1])
builder = SparkSession.builder
builder = builder.remote(where) if where.startswith("sc://") else builder.master(where)
with builder.config(map=settings).getOrCreate() as spark, minesql.connect(spark) as db:
    result = db.sql(statement)
    frame = result.spark()
    assert len(result.df()) == len(result)
    print(json.dumps([type(spark).__module__, result.fetchall()]))
    result.close()
    assert frame.count() == len(result)
    assert spark.sql("SHOW VIEWS").collect() == []
