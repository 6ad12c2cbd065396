"""Spark's dialect."""

from __future__ import annotations

from typing import Any

from minesql.engines.base import Engine
from minesql.engines.dialect import Dialect, is_instance
from minesql.engines.spark.translation import SparkTranslator


class Spark(Dialect):
    name = "spark"
    translator = SparkTranslator
    recursion_drops_repeats = False

    def recognizes(self, database: object) -> bool:
        modules = ("pyspark.sql.session", "pyspark.sql.connect.session")
        return any(is_instance(database, module, "SparkSession") for module in modules)

    def connect(self, database: Any, *, read_only: bool) -> Engine:
        from minesql.engines.spark.engine import SparkEngine

        return SparkEngine(database)
