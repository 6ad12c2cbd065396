"""Queries that an analyst would write without a miner."""

import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks.datasets import query


def paths(db: DuckDBPyConnection, gap: str, longest: int, n: int) -> pd.DataFrame:
    found = db.sql(query("peers/lead_paths", gap=gap, longest=longest, n=n)).to_arrow_table()
    frame: pd.DataFrame = found.to_pandas(types_mapper=pd.ArrowDtype)
    return frame
