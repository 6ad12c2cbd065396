"""The engines behind the `warehouse` fixture. A test that uses it must give the same rows on all of them."""

from abc import ABC, abstractmethod

import duckdb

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
        self.connection = duckdb.connect()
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


# Each class is called with pytest's `request`, through which it can reach a server's session fixture.
WAREHOUSES = {"duckdb": DuckDBWarehouse}
