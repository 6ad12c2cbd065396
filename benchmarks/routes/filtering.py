"""Conditions and top-k for a peer: mine everything frequent, then filter in NumPy and decode what is left."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from benchmarks.questions import Itemsets
from benchmarks.routes.coding import Found, Lists, code_baskets


def mine_and_filter(
    db: DuckDBPyConnection, question: Itemsets, mine: Callable[[Lists, pa.Table], Found]
) -> pd.DataFrame:
    condition = question.condition
    found = mine(*code_baskets(db, question.item, question.n, condition.attributes if condition else ()))
    if condition:
        found = found.take(np.flatnonzero(condition.keep(found)))
    if question.top:
        # Ties at the cut go to the smaller set; a job's k must leave no tie beyond that.
        rank = found.size - 1000 * found.n.astype(np.int64)
        found = found.take(np.argpartition(rank, question.top)[: question.top])
    return found.to_frame()
