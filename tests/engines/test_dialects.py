"""A dialect needs neither a connection nor a driver."""

import subprocess
import sys

import pytest

import minesql
from minesql.engines.registry import dialect_named


def test_an_unknown_dialect_is_an_error():
    with pytest.raises(minesql.Error, match="The dialects are duckdb, postgres, spark"):
        dialect_named("snowflake")


def test_compiling_imports_no_driver():
    program = """
import sys, minesql
for dialect in ("postgres", "spark"):
    minesql.compile("MINE ITEMSETS OF item FROM t GROUP BY id HAVING n >= 2 AND size <= 2", dialect)
assert not {"psycopg", "pyspark"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
