"""Spark's types, as mining and Python see them."""

import json
import re

from pyspark.sql import types

from minesql.engines.base import Family, Type

_FAMILIES: dict[type, Family] = {
    types.BooleanType: Family.BOOLEAN,
    types.IntegralType: Family.INTEGER,
    types.DecimalType: Family.DECIMAL,
    types.FractionalType: Family.FLOAT,
    types.StringType: Family.TEXT,
    types.CharType: Family.TEXT,
    types.VarcharType: Family.TEXT,
    types.DateType: Family.DATE,
    types.TimeType: Family.TIME,
    types.TimestampNTZType: Family.TIMESTAMP,
    types.TimestampType: Family.TIMESTAMP_TZ,
    types.ArrayType: Family.LIST,
}


def plain_value(value: object) -> object:
    if isinstance(value, types.Row):
        return value.asDict(recursive=True)
    return [plain_value(member) for member in value] if isinstance(value, list) else value


def read_type(of: types.DataType) -> Type:
    family = next((family for kind, family in _FAMILIES.items() if isinstance(of, kind)), Family.OTHER)
    element = read_type(of.elementType) if isinstance(of, types.ArrayType) else None
    return Type(of.simpleString().upper() if family != Family.OTHER else of.simpleString(), family, element)


def without_time_zones(schema: types.StructType) -> types.StructType:
    """The schema with TIMESTAMP_NTZ for each TIMESTAMP, however deep."""
    written = re.sub(r'("(?:type|elementType|keyType|valueType)":"timestamp)"', r'\1_ntz"', schema.json())
    return types.StructType.fromJson(json.loads(written))
