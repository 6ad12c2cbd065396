"""A digest of a result that depends on every pattern and value, but not on row order or on list types."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import pandas as pd
import pyarrow as pa

REFUSED = -1  # in place of a number of patterns: there would be more than max_patterns


@dataclass(frozen=True)
class Answer:
    patterns: int
    checksum: int
    measures: tuple[float, ...]  # per floating-point column, a sum with a different weight for each pattern

    def agrees_with(self, other: "Answer") -> bool:
        return (self.patterns, self.checksum) == (other.patterns, other.checksum) and all(
            math.isclose(mine, theirs, rel_tol=1e-9)
            for mine, theirs in zip(self.measures, other.measures, strict=True)
        )


def digest(frame: pd.DataFrame, columns: Sequence[str]) -> Answer:
    if frame.empty or not columns:
        return Answer(len(frame), 0, ())
    table = pa.table({name: pa.array(frame[name]) for name in columns})
    floats = [column.name for column in table.schema if pa.types.is_floating(column.type)]
    exact = [_canonical(column.name, column.type) for column in table.schema if column.name not in floats]
    sums = "".join(f", fsum({name} * (1 + pattern % 1021))" for name in floats)
    with duckdb.connect() as db:
        hashed = db.from_arrow(table).select(f"hash({', '.join(exact)}) AS pattern, *")
        [(patterns, checksum, *measures)] = hashed.aggregate(f"count(*), sum(hash(pattern)){sums}").fetchall()
    return Answer(patterns, checksum, tuple(measures))


def _canonical(name: str, kind: pa.DataType) -> str:
    if pa.types.is_integer(kind):
        return f"{name}::BIGINT"
    if not pa.types.is_nested(kind):
        return name
    if pa.types.is_nested(kind.value_type):
        return f"list_transform({name}, lambda element: hash({_canonical('element', kind.value_type)}))"
    return f"list_sort({name}::{'BIGINT' if pa.types.is_integer(kind.value_type) else 'VARCHAR'}[])"
