"""High-utility miners: rusket's, below its pandas wrapper, and SPMF's EFIM in a running JVM."""

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from py4j.java_gateway import JavaGateway
from rusket import _rusket

from benchmarks.datasets import query
from benchmarks.routes.coding import arrow_frame
from benchmarks.stopwatch import mining


def rusket(db: DuckDBPyConnection, least: int) -> pd.DataFrame:
    baskets = db.sql(query("peers/valued_baskets", least=least)).to_arrow_table()
    items, values = baskets["items"].to_pylist(), baskets["values"].to_pylist()
    with mining():
        totals, sets = _rusket.hupm_mine_py(items, values, float(least), None)
    return arrow_frame(items=pa.array(sets), total_value=pa.array(totals).cast(pa.int64()))


def efim(source: tuple[DuckDBPyConnection, JavaGateway], least: int) -> pd.DataFrame:
    db, java = source
    lines = query("peers/efim_input", baskets=query("peers/valued_baskets", least=least))
    db.execute(f"COPY ({lines}) TO 'baskets.txt' (HEADER false)")
    with mining():
        miner = java.jvm.ca.pfv.spmf.algorithms.frequentpatterns.efim.AlgoEFIM()
        miner.runAlgorithm(least, "baskets.txt", "sets.txt", True, 2**31 - 1, True)
    found = db.sql(query("peers/efim_output")).to_arrow_table()
    return arrow_frame(items=found["items"], total_value=found["total_value"])
