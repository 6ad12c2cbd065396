"""Spark, through PySpark."""
