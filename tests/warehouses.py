"""The engines behind the `warehouse` fixture. A test that uses it must give the same rows on all of them."""

from abc import ABC, abstractmethod

import duckdb
import pyarrow as pa
from sqlglot import exp
from support import small_database

import minesql


class Warehouse(ABC):
    """An empty database on one engine, for the length of one test."""

    # A slow engine checks only this many of a property's jobs, the richest ones. None checks them all.
    jobs_per_property = None

    def __init__(self, connection):
        self.db = minesql.connect(connection)
        self._results = []

    @abstractmethod
    def load(self, name, arrow_table):
        """Create the table, replacing any of that name."""

    @abstractmethod
    def leftovers(self):
        """The names of the temporary tables that exist now."""

    @abstractmethod
    def disconnect(self):
        """Drop whatever the test loaded or saved, and let go of the engine."""

    def sql(self, text, params=None):
        result = self.db.sql(text, params=params)
        self._results.append(result)
        return result

    def save(self, name, statement):
        """Keep a statement's result as a table, replacing any of that name."""
        self.sql(f"DROP TABLE IF EXISTS {name}")
        self.sql(statement).save(name)

    def close(self):
        try:
            for result in self._results:
                result.close()
            assert self.leftovers() == []
        finally:
            self.db.close()
            self.disconnect()


class DuckDBWarehouse(Warehouse):
    def __init__(self, request):
        self.connection = small_database()
        super().__init__(self.connection)

    def load(self, name, arrow_table):
        self.connection.execute(f"DROP TABLE IF EXISTS {name}")
        self.connection.from_arrow(arrow_table).create(name)

    def leftovers(self):
        return temporary_tables(self.connection)

    def disconnect(self):
        self.connection.close()


def temporary_tables(duckdb_connection):
    rows = duckdb_connection.execute("SELECT table_name FROM duckdb_tables() WHERE temporary").fetchall()
    return [name for (name,) in rows]


def postgres_type(arrow_type):
    if pa.types.is_list(arrow_type):
        return postgres_type(arrow_type.value_type) + "[]"
    if pa.types.is_struct(arrow_type):
        return "jsonb"
    [duckdb_type] = duckdb.from_arrow(pa.table({"x": pa.array([], arrow_type)})).types
    return exp.DataType.build(str(duckdb_type), dialect="duckdb").sql("postgres")


class PostgresWarehouse(Warehouse):
    jobs_per_property = 3

    def __init__(self, request):
        url = request.getfixturevalue("postgres_url")  # which skips if there is no driver to import
        import psycopg

        self.connection = psycopg.connect(url, autocommit=True)
        super().__init__(self.connection)

    def load(self, name, arrow_table):
        from psycopg.types.json import Jsonb

        types = [
            "jsonb" if pa.types.is_list(of) and pa.types.is_list(of.value_type) else postgres_type(of)
            for of in arrow_table.schema.types
        ]
        columns = ", ".join(
            f'"{name}" {of}' for name, of in zip(arrow_table.column_names, types, strict=True)
        )
        self.connection.execute(f"DROP TABLE IF EXISTS {name}; CREATE TABLE {name} ({columns})")
        with self.connection.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in arrow_table.to_pylist():
                cells = zip(row.values(), types, strict=True)
                copy.write_row(
                    [Jsonb(cell) if of == "jsonb" and cell is not None else cell for cell, of in cells]
                )

    def leftovers(self):
        query = "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()"
        return [name for (name,) in self.connection.execute(query) if name.startswith("minesql")]

    def disconnect(self):
        self.connection.close()


class SparkWarehouse(Warehouse):
    jobs_per_property = 1

    def __init__(self, request):
        self.session = request.getfixturevalue("spark")
        super().__init__(self.session)

    def load(self, name, arrow_table):
        from pyspark.sql.pandas.types import from_arrow_schema

        self.session.sql(f"DROP TABLE IF EXISTS {name}")
        schema = from_arrow_schema(arrow_table.schema, prefer_timestamp_ntz=True)
        self.session.createDataFrame(arrow_table, schema).createOrReplaceTempView(name)

    def leftovers(self):
        return [row.viewName for row in self.session.sql("SHOW VIEWS LIKE 'minesql*'").collect()]

    def disconnect(self):
        for row in self.session.sql("SHOW TABLES").collect():
            self.session.sql(f"DROP {'VIEW' if row.isTemporary else 'TABLE'} `{row.tableName}`")


# Each class is called with pytest's `request`, through which it can reach a server's fixture.
WAREHOUSES = {"duckdb": DuckDBWarehouse, "postgres": PostgresWarehouse, "spark": SparkWarehouse}
