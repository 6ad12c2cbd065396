"""PostgreSQL's types, as mining and Arrow see them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from minesql.engines.base import Column, Family, Row, Type

if TYPE_CHECKING:
    import pyarrow

_BY_CATEGORY = {"A": Family.LIST, "B": Family.BOOLEAN, "E": Family.ENUM, "S": Family.TEXT}
_BY_NAME = {
    "int2": Family.INTEGER,
    "int4": Family.INTEGER,
    "int8": Family.INTEGER,
    "numeric": Family.DECIMAL,
    "float4": Family.FLOAT,
    "float8": Family.FLOAT,
    "date": Family.DATE,
    "time": Family.TIME,
    "timestamp": Family.TIMESTAMP,
    "timestamptz": Family.TIMESTAMP_TZ,
}


def read_type(rows: Sequence[Row]) -> Type:
    """From the rows of queries/engines/postgres_type.sql."""
    (sql, name, category), *elements = rows
    family = _BY_NAME.get(name) or _BY_CATEGORY.get(category, Family.OTHER)
    return Type(sql, family, read_type(elements) if family == Family.LIST and elements else None)


def as_batch(columns: list[Column], rows: list[Row], schema: pyarrow.Schema | None) -> pyarrow.RecordBatch:
    """`schema` is that of the batch before. The first batch decides what its jsonb holds."""
    import pyarrow

    arrays = [
        _as_array([row[index] for row in rows], column.type, schema.types[index] if schema else None)
        for index, column in enumerate(columns)
    ]
    return pyarrow.record_batch(arrays, names=[column.name for column in columns])


def _as_array(values: list[Any], of: Type, earlier: pyarrow.DataType | None) -> pyarrow.Array:
    import pyarrow

    plain = of.element or of
    if plain.sql in ("json", "jsonb"):
        if earlier != pyarrow.string() and any(values):
            try:
                return pyarrow.array(values, earlier)
            except pyarrow.ArrowException:  # documents of mixed shapes, which only text can hold
                pass
        return pyarrow.array(
            [None if value is None else json.dumps(value) for value in values], pyarrow.string()
        )
    arrow_type = _arrow_type(plain)
    if plain.family == Family.OTHER and arrow_type == pyarrow.string():
        values = [_converted(value, str) for value in values]
    elif plain.family == Family.DECIMAL and arrow_type == pyarrow.float64():
        values = [_converted(value, float) for value in values]
    return pyarrow.array(values, pyarrow.list_(arrow_type) if of.element else arrow_type)


def _converted(value: list[Any] | Decimal | None, to: type) -> Any:
    if isinstance(value, list):
        return [_converted(member, to) for member in value]
    return None if value is None else to(value)


def _arrow_type(of: Type) -> pyarrow.DataType:
    import pyarrow

    if of.family == Family.DECIMAL and "(" in of.sql:
        digits, scale = map(int, of.sql.removeprefix("numeric(").removesuffix(")").split(","))
        if digits <= 38:
            return pyarrow.decimal128(digits, scale)
    by_name = {
        "smallint": pyarrow.int16(),
        "integer": pyarrow.int32(),
        "bytea": pyarrow.binary(),
        "interval": pyarrow.duration("us"),
    }
    by_family = {
        Family.BOOLEAN: pyarrow.bool_(),
        Family.INTEGER: pyarrow.int64(),
        Family.DECIMAL: pyarrow.float64(),  # of any scale, which no Arrow decimal has
        Family.FLOAT: pyarrow.float64(),
        Family.DATE: pyarrow.date32(),
        Family.TIME: pyarrow.time64("us"),
        Family.TIMESTAMP: pyarrow.timestamp("us"),
        Family.TIMESTAMP_TZ: pyarrow.timestamp("us", "UTC"),
    }
    return by_name.get(of.sql, by_family.get(of.family, pyarrow.string()))
