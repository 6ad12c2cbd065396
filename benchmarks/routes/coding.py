"""Integer codes for the peers: out of DuckDB through Arrow, and back to the user's values."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from benchmarks.datasets import query

Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Lists:
    """Lists of codes, end to end: list i is `codes[offsets[i]:offsets[i + 1]]`."""

    offsets: Integers
    codes: Integers

    @classmethod
    def from_arrow(cls, lists: pa.ListArray) -> "Lists":
        return cls(lists.offsets.to_numpy(), lists.values.to_numpy())

    @classmethod
    def from_python(cls, lists: Sequence[Sequence[int]]) -> "Lists":
        return cls.from_arrow(pa.array(lists, pa.list_(pa.int32())))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def to_arrow(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(pa.array(self.offsets, pa.int32()), self.codes)

    def to_python(self, values: Sequence[object]) -> list[list[Any]]:
        """Lists that share one object per value, which is quicker to build and to hash than new ones."""
        flat = np.array(values, dtype=object)[self.codes].tolist()
        return [flat[start:end] for start, end in pairwise(self.offsets.tolist())]

    def take(self, rows: Integers) -> "Lists":
        return Lists.from_arrow(self.to_arrow().take(rows))

    def decode(self, items: pa.Table) -> pa.ListArray:
        values = items["value"].combine_chunks().take(self.codes)
        return pa.ListArray.from_arrays(pa.array(self.offsets, pa.int32()), values)


@dataclass(frozen=True)
class Found:
    """The itemsets that a peer found, with aggregates over their items' attributes."""

    itemsets: Lists
    n: Integers
    items: pa.Table

    @property
    def size(self) -> Integers:
        return np.diff(self.itemsets.offsets)

    def sum(self, attribute: str) -> Integers:
        return self._reduce(np.add, self.items[attribute].to_numpy())

    def min(self, attribute: str) -> Integers:
        return self._reduce(np.minimum, self.items[attribute].to_numpy())

    def max(self, attribute: str) -> Integers:
        return self._reduce(np.maximum, self.items[attribute].to_numpy())

    def holds(self, value: object) -> Mask:
        return self._reduce(np.logical_or, self.items["value"].to_numpy() == value)

    def take(self, rows: Integers) -> "Found":
        return Found(self.itemsets.take(rows), self.n[rows], self.items)

    def to_frame(self) -> pd.DataFrame:
        return arrow_frame(items=self.itemsets.decode(self.items), n=self.n)

    def _reduce(self, operation: np.ufunc, per_item: NDArray[Any]) -> NDArray[Any]:
        return operation.reduceat(per_item[self.itemsets.codes], self.itemsets.offsets[:-1].astype(np.intp))


def arrow_frame(**columns: object) -> pd.DataFrame:
    frame: pd.DataFrame = pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype)
    return frame


def code_items(
    db: DuckDBPyConnection, item: str, n: int, attributes: Sequence[str] = (), source: str = "records"
) -> pa.Table:
    """The items that may be frequent. An item's code is its row number; SQL sees them as `codes`."""
    items = db.sql(
        query("peers/items", item=item, n=n, attributes=attributes, source=source)
    ).to_arrow_table()
    db.register("codes", items.append_column("code", pa.array(np.arange(len(items), dtype=np.int32))))
    return items


def fetch_lists(db: DuckDBPyConnection, sql: str) -> Lists:
    return Lists.from_arrow(db.sql(sql).to_arrow_table().column(0).combine_chunks())


def code_baskets(
    db: DuckDBPyConnection, item: str, n: int, attributes: Sequence[str] = (), source: str = "records"
) -> tuple[Lists, pa.Table]:
    items = code_items(db, item, n, attributes, source)
    return fetch_lists(db, query("peers/baskets", item=item, source=source)), items


def count_baskets(db: DuckDBPyConnection) -> int:
    return int(db.sql("SELECT count(DISTINCT basket) FROM records").fetchall()[0][0])


def with_measures(rules: pd.DataFrame, n_total: int) -> pd.DataFrame:
    """Add the rest of a rule's default columns to its three counts."""
    confidence = rules["n"] / rules["n_antecedent"]
    lift = confidence * n_total / rules["n_consequent"]
    return rules.assign(n_total=n_total, support=rules["n"] / n_total, confidence=confidence, lift=lift)


def code_sequences(db: DuckDBPyConnection, n: int) -> tuple[Lists, Lists, pa.Table]:
    """Each sequence's codes and their times, and the items."""
    items = code_items(db, "item", n)
    events = fetch_lists(db, query("peers/events"))
    return (
        Lists(events.offsets, events.codes.astype(np.uint32)),
        Lists(events.offsets, events.codes >> 32),
        items,
    )


def one_item_elements(patterns: Lists, items: pa.Table) -> pa.ListArray:
    elements = Lists(np.arange(len(patterns.codes) + 1), patterns.codes).decode(items)
    return pa.ListArray.from_arrays(patterns.offsets, elements)
