"""PostgreSQL's types, as mining and Arrow see them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from minesql.engines.base import Column, Family, Row, Type
from minesql.errors import DataError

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
_MOST_DIGITS = 38


def read_type(rows: Sequence[Row]) -> Type:
    """From the rows of `type` in queries/engines/postgres/session.sql."""
    (sql, name, category, *_), *elements = rows
    family = _BY_NAME.get(name) or _BY_CATEGORY.get(category, Family.OTHER)
    return Type(sql, family, read_type(elements) if family == Family.LIST and elements else None)


class Batcher:
    """Turns rows into Arrow batches of one schema.

    Only its values say what a jsonb or numeric column holds, so with one, all the `pages` are read first.
    """

    def __init__(self, columns: list[Column], pages: Iterable[list[Row]]) -> None:
        import pyarrow

        self._columns = columns
        # By position, the type that holds all of a column's values, or None if there is no such type.
        self._held = {at: pyarrow.null() for at, column in enumerate(columns) if _is_loose(column.type)}
        for rows in pages if self._held else ():
            for at, so_far in self._held.items():
                self._held[at] = so_far and _widened(so_far, [row[at] for row in rows])

    def __call__(self, rows: list[Row]) -> pyarrow.RecordBatch:
        import pyarrow

        arrays = []
        for at, (name, of) in enumerate(self._columns):
            try:
                arrays.append(_as_array([row[at] for row in rows], of, self._held.get(at)))
            except pyarrow.ArrowException as failure:
                raise DataError(f"Arrow can't hold the column {name}: {failure}. Cast it to text.") from None
        return pyarrow.record_batch(arrays, names=[column.name for column in self._columns])


def _innermost(of: Type) -> Type:
    return _innermost(of.element) if of.element else of


def _is_loose(of: Type) -> bool:
    return _innermost(of).sql in ("json", "jsonb") or _innermost(of).family == Family.DECIMAL


def _widened(of: pyarrow.DataType, values: list[Any]) -> pyarrow.DataType | None:
    import pyarrow

    with suppress(pyarrow.ArrowException, OverflowError, TypeError):  # mixed documents, NaN, too many digits
        both = [pyarrow.schema({"value": each}) for each in (of, pyarrow.array(values).type)]
        return pyarrow.unify_schemas(both, promote_options="permissive").types[0]
    return None


def _as_array(values: list[Any], of: Type, held: pyarrow.DataType | None) -> pyarrow.Array:
    import pyarrow

    plain = _innermost(of)
    if plain.sql in ("json", "jsonb"):
        if held and held != pyarrow.null():
            return pyarrow.array(values, held)
        return pyarrow.array([None if each is None else json.dumps(each) for each in values], "string")
    arrow_type = _number_type(plain, held) if plain.family == Family.DECIMAL else _arrow_type(plain)
    if arrow_type == pyarrow.string() and plain.family != Family.TEXT:
        values = _converted(values, str)
    elif plain.family == Family.DECIMAL and arrow_type == pyarrow.float64():
        values = _converted(values, float)
    while of.element:
        of, arrow_type = of.element, pyarrow.list_(arrow_type)
    return pyarrow.array(values, arrow_type)


def _converted(value: Any, to: type) -> Any:
    if isinstance(value, list):
        return [_converted(member, to) for member in value]
    return None if value is None else to(value)


def _number_type(of: Type, held: pyarrow.DataType | None) -> pyarrow.DataType:
    """A decimal if one holds every value, and otherwise a double."""
    import pyarrow

    while held and pyarrow.types.is_list(held):
        held = held.value_type
    if held and "(" in of.sql:
        digits, scale = map(int, of.sql.removeprefix("numeric(").removesuffix(")").split(","))
        if 0 <= scale <= digits <= _MOST_DIGITS:
            return pyarrow.decimal128(digits, scale)
    if held and pyarrow.types.is_decimal128(held):
        return pyarrow.decimal128(_MOST_DIGITS, held.scale)
    return pyarrow.float64()


def _arrow_type(of: Type) -> pyarrow.DataType:
    import pyarrow

    by_name = {
        "smallint": pyarrow.int16(),
        "integer": pyarrow.int32(),
        "bytea": pyarrow.binary(),
        "interval": pyarrow.duration("us"),
    }
    by_family = {
        Family.BOOLEAN: pyarrow.bool_(),
        Family.INTEGER: pyarrow.int64(),
        Family.FLOAT: pyarrow.float64(),
        Family.DATE: pyarrow.date32(),
        Family.TIME: pyarrow.time64("us"),
        Family.TIMESTAMP: pyarrow.timestamp("us"),
        Family.TIMESTAMP_TZ: pyarrow.timestamp("us", "UTC"),
    }
    return by_name.get(of.sql, by_family.get(of.family, pyarrow.string()))
