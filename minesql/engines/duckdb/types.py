"""DuckDB's types, as mining sees them."""

from duckdb.sqltypes import DuckDBPyType

from minesql.engines.base import Family, Type

_FAMILIES = {
    type_id: family
    for family, type_ids in {
        Family.BOOLEAN: "boolean",
        Family.INTEGER: "tinyint smallint integer bigint utinyint usmallint uinteger",
        Family.DECIMAL: "decimal ubigint hugeint uhugeint",
        Family.FLOAT: "float double",
        Family.TEXT: "varchar",
        Family.ENUM: "enum",
        Family.DATE: "date",
        Family.TIME: "time",
        Family.TIMESTAMP: "timestamp timestamp_s timestamp_ms timestamp_ns",
        Family.LIST: "list array",
    }.items()
    for type_id in type_ids.split()
} | {"timestamp with time zone": Family.TIMESTAMP_TZ}


def read_type(of: DuckDBPyType) -> Type:
    family = _FAMILIES.get(of.id, Family.OTHER)
    child = of.children[0][1] if family == Family.LIST else None
    return Type(str(of), family, read_type(child) if isinstance(child, DuckDBPyType) else None)
