"""Loads the files that a statement names, and puts their tables in their place."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import Any

from minesql.engines.templates import quote_name
from minesql.engines.workspace import Workspace
from minesql.files.column_types import TYPES, FileTable, type_columns
from minesql.files.lines import read_lines
from minesql.files.options import read_options
from minesql.files.references import OWN_READERS, Reference, find_references
from minesql.files.tables import read_table
from minesql.files.usage import Usage, as_query
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Expression
from minesql.language.script import stored_query
from minesql.language.statement import Statement

Relations = dict[Reference, str]


def open_files(statement: Statement, work: Workspace) -> Statement:
    """The statement, reading temp tables where it read files."""
    found: list[Reference] = []

    def look(sql: str) -> str:
        found.extend(find_references(Fragment.of(sql, work.dialect), in_from=sql == statement.source))
        return sql

    def reading(relations: Relations) -> Statement:
        return _with_sql(statement, lambda sql: _rewritten(sql, relations))

    if not (work.abilities.reads_files and _with_sql(statement, look) and found):
        return statement
    return reading(_open(found, lambda names: as_query(reading(names), work.dialect), work, statement))


def open_readers(sql: Fragment, work: Workspace) -> Fragment:
    """Plain SQL, in which only minesql's own readers are replaced."""
    if not (work.abilities.reads_files and any(token.word in OWN_READERS for token in sql.tokens)):
        return sql
    found = [one for one in find_references(Fragment.of(sql.text, sql.dialect)) if one.reader in OWN_READERS]
    if found and (stored_query(sql) or sql.word(0) == "PREPARE"):
        raise found[0].written.error(
            f"A stored query can't hold {found[0].function}: the database would run it later, without "
            "minesql. Use CREATE TABLE ... AS instead."
        )
    with work.engine.mining():
        relations = _open(found, lambda names: _rewritten(sql.text, names), work, mined=None)
    return Fragment.of(_rewritten(sql.text, relations), sql.dialect)


def _open(
    found: list[Reference], query: Callable[[Relations], str], work: Workspace, mined: Statement | None
) -> Relations:
    """`query` gives the SQL that uses the files, under any names for them."""
    tables: dict[str, FileTable] = {}
    names: Relations = {}
    for reference in dict.fromkeys(found):
        work.require_data(
            "A script that runs without minesql can't read a file as minesql does. Load it into a table "
            "first, with CREATE TABLE ... AS FROM read_table(...)."
        )
        if options := read_options(reference, work):
            names[reference] = name = f"minesql_file_{len(names)}"
            with work.engine.in_order():
                if reference.reads_lines:
                    tables[name] = read_lines(options, work, are_sequences=reference.reader != "READ_BASKETS")
                else:
                    tables[name] = read_table(reference, options, work, mined)
    headers = {name: [column.name for column in table.columns] for name, table in tables.items()}
    type_columns(tables, Usage(query(names), headers, work, is_mined=mined is not None), work)
    typed = {name: TYPES.typed(rows=table.rows, columns=table.columns) for name, table in tables.items()}
    return {reference: f"(\n{work.render(typed[name])}\n)" for reference, name in names.items()}


def _with_sql(statement: Statement, change: Callable[[str], str]) -> Statement:
    """Changes each piece of SQL that is run on the source rows."""

    def changed(part: Any) -> Any:
        if isinstance(part, Expression):
            return part if (sql := change(part.sql)) == part.sql else Expression(sql, part.name)
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{name: changed(value) for name, value in vars(part).items()})
        return tuple(map(changed, part)) if isinstance(part, tuple) else part

    source, where, *clauses = map(change, (statement.source, statement.where or "", *statement.with_clauses))
    rest: Statement = changed(statement)
    return replace(rest, source=source, where=where or None, with_clauses=tuple(clauses))


def _rewritten(sql: str, relations: Relations) -> str:
    for reference in reversed([one for one in relations if one.written.script == sql]):
        written = reference.written
        alias = "" if reference.has_alias else f" AS {quote_name(reference.default_alias, written.dialect)}"
        sql = sql[: written.tokens[0].start] + relations[reference] + alias + sql[written.tokens[-1].end :]
    return sql
