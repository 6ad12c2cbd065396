"""A workspace that runs nothing, and writes its steps down as a script for any data."""

from __future__ import annotations

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

from minesql.engines.base import Column, Engine, Family, Row, Type
from minesql.engines.forecast import SCRIPT, Forecast
from minesql.engines.templates import Sql
from minesql.engines.workspace import Table, Workspace
from minesql.errors import StatementError

UNKNOWN = "of a type that only a database can tell"
NEEDS_DATABASE = "Give compile the database, or write the type out with CAST."

_FAMILIES = {
    Family.BOOLEAN: {exp.DataType.Type.BOOLEAN},
    Family.INTEGER: {exp.DataType.Type[name] for name in ("TINYINT", "SMALLINT", "INT", "BIGINT")},
    Family.DECIMAL: {exp.DataType.Type.DECIMAL},
    Family.FLOAT: exp.DataType.FLOAT_TYPES,
    Family.TEXT: exp.DataType.TEXT_TYPES,
    Family.DATE: {exp.DataType.Type.DATE},
    Family.TIME: {exp.DataType.Type.TIME},
    Family.TIMESTAMP: {exp.DataType.Type.TIMESTAMP, exp.DataType.Type.TIMESTAMPNTZ},
    Family.TIMESTAMP_TZ: {exp.DataType.Type.TIMESTAMPTZ, exp.DataType.Type.TIMESTAMPLTZ},
    Family.LIST: {exp.DataType.Type.ARRAY},
}


class Script(Forecast):
    """`engine` is asked only for types, and only if it `has_tables`. `token` makes the tables' names."""

    def __init__(self, engine: Engine, dialect: str, token: str, *, has_tables: bool) -> None:
        super().__init__(Workspace(engine, dialect=dialect))
        self._token = token
        self._has_tables = has_tables
        self._checks: list[Table] = []

    @property
    def survey(self) -> Workspace:
        return self

    def store(self, step: str, query: str, *, numbered: bool = False) -> Table:
        # A console may go on after an error. A step that reads the checks can't, and so neither can the rest.
        checked = self.render(SCRIPT.checked(query=query, checks=self._checks)) if self._checks else query
        table = super().store(step, checked, numbered=numbered)
        self._queries[table.name], self._checks = query, []
        return table

    def steady_rows(self, table: str) -> None:
        return None

    def check(self, faults: Sql, *, fault: str) -> list[Row]:
        failing = self.render(SCRIPT.failure(faults=faults, message=f"minesql: {fault}."))
        self._checks.append(super().store(faults.name, failing))
        return []

    def advice(self, query: Sql) -> list[Row]:
        return []

    def describe(self, query: str) -> list[Column]:
        return super().describe(query) if self._has_tables else self._inferred(self._inlined(query))

    def _inferred(self, query: str) -> list[Column]:
        """The types that the SQL itself states."""
        try:
            tree = sqlglot.parse_one(query, self.dialect)
            tree = annotate_types(
                qualify(tree, dialect=self.dialect, validate_qualify_columns=False), dialect=self.dialect
            )
        except SqlglotError:
            raise StatementError(
                "The source's types can't be told from its SQL. Give compile the database."
            ) from None
        assert isinstance(tree, exp.Query)
        if tree.is_star:
            raise StatementError(
                "Only a database can tell what * stands for. Give it to compile, or list the columns."
            )
        return [
            Column(column.alias_or_name, self._type(column.type, column.alias_or_name))
            for column in tree.selects
        ]

    def _type(self, of: exp.DataType | None, name: str) -> Type:
        family = next((family for family, kinds in _FAMILIES.items() if of and of.this in kinds), None)
        if of is None or family is None:
            return Type(f"{UNKNOWN} ({name})", Family.UNKNOWN)  # named, as two such types may differ
        element = self._type(next(iter(of.expressions), None), name) if family == Family.LIST else None
        return Type(of.sql(self.dialect), family, element)
