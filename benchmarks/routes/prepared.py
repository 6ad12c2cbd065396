"""Hierarchies, wide tables and partitions, prepared the way a PyFIM user would have to."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from benchmarks.datasets import query
from benchmarks.routes import pyfim
from benchmarks.routes.coding import Found, Lists, code_items, fetch_lists, with_measures
from benchmarks.routes.matrix import incidence
from benchmarks.routes.wide import code_columns


def cross_level(db: DuckDBPyConnection, levels: Sequence[str], n: int, algorithm: str) -> pd.DataFrame:
    """Extend each basket with its items' ancestors, mine, and drop sets with an item and its ancestor."""
    leaves = db.sql(f"SELECT DISTINCT {', '.join(levels)} FROM records").df()
    lineages = [
        [leaf[: depth + 1] for depth in range(len(levels))] for leaf in leaves.itertuples(index=False)
    ]
    paths = sorted({path for lineage in lineages for path in lineage})
    codes = {path: code for code, path in enumerate(paths)}
    ancestry = incidence(Lists.from_python([[codes[path] for path in each] for each in lineages]), len(paths))

    db.register("leaves", leaves.assign(code=np.arange(len(leaves), dtype=np.int32)))
    extended = incidence(fetch_lists(db, query("peers/leaf_baskets", levels=levels)), len(leaves)) @ ancestry
    items = pa.table({"value": [" > ".join(path) for path in paths]})
    found = pyfim.mine_codes(algorithm, n, Lists(extended.indptr, extended.indices), items)

    last_descendant = np.arange(len(paths))
    for code, path in enumerate(paths):
        last_descendant[[codes[path[:depth]] for depth in range(1, len(path))]] = code
    return found.take(_without_ancestors(found, last_descendant)).to_frame()


def _without_ancestors(found: Found, last_descendant: np.ndarray) -> np.ndarray:
    """Codes are in tree order, so in a sorted set an ancestor is directly followed by a descendant."""
    sets = incidence(found.itemsets, len(last_descendant))
    clash = np.append(sets.indices[1:] <= last_descendant[sets.indices[:-1]], False)
    clash[sets.indptr[1:] - 1] = False
    return np.flatnonzero(~np.logical_or.reduceat(clash, sets.indptr[:-1]))


def target_rules(
    db: DuckDBPyConnection,
    categories: Sequence[str],
    bins: Mapping[str, tuple[list[int], list[str]]],
    target: str,
    n: int,
    confidence: float,
    algorithm: str,
) -> pd.DataFrame:
    rows = db.sql(
        f"SELECT {', '.join([*categories, *bins, target])} FROM records WHERE {target} NOT NULL"
    ).df()
    for column, (cuts, names) in bins.items():
        rows[column] = pd.cut(rows[column], [-np.inf, *cuts, np.inf], labels=names, right=False)
    codes, labels = code_columns(rows)
    present = codes >= 0
    baskets = Lists(np.append(0, present.sum(axis=1).cumsum()), codes[present]).to_python(labels)
    sides = {None: "in"} | {label: "out" for label in labels if label.startswith(f"{target}=")}
    return with_measures(pyfim.mine_rules(algorithm, baskets, n, confidence, appear=sides), len(rows))


def each_partition(db: DuckDBPyConnection, key: str, item: str, n: int, algorithm: str) -> pd.DataFrame:
    items = code_items(db, item, n)
    rows = db.sql(query("peers/partition_baskets", key=key, item=item, n=n)).to_arrow_table()
    baskets = Lists.from_arrow(rows["codes"].combine_chunks()).to_python(items["value"].to_pylist())
    keys, starts = np.unique(rows[key].to_numpy(), return_index=True)
    found = [
        (value, *pattern)
        for value, (start, end) in zip(keys.tolist(), pairwise([*starts, len(baskets)]), strict=True)
        for pattern in pyfim.mine(algorithm, baskets[start:end], n)
    ]
    return pd.DataFrame(found, columns=[key, "items", "n"])
