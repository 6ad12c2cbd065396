"""A wide table's cells as items."""

import numpy as np
import pandas as pd

from benchmarks.routes.coding import Integers


def code_columns(rows: pd.DataFrame) -> tuple[Integers, list[str]]:
    """A code for each cell (-1 for NULL), and each code's label. A column's codes are consecutive."""
    columns: list[Integers] = []
    labels: list[str] = []
    for name in rows:
        codes, values = pd.factorize(rows[name])
        columns.append(np.where(codes < 0, -1, codes + len(labels)))
        labels += [f"{name}={value}" for value in values]
    return np.column_stack(columns), labels
