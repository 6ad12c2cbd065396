"""Loads the files that a statement names, and puts their tables in their place. Only DuckDB reads files."""

from collections.abc import Mapping
from dataclasses import replace

from minesql.engines.templates import quote_name
from minesql.engines.workspace import Workspace
from minesql.files.lines import read_baskets, read_sequences
from minesql.files.options import read_options
from minesql.files.references import OWN_READERS, Reference, find_references, may_read_files
from minesql.files.tables import FileTable, keep_joins_exact, read_table
from minesql.files.usage import Usage, usage_in
from minesql.language.fragment import Fragment
from minesql.language.script import stored_query
from minesql.language.statement import Statement


def open_files(statement: Statement, work: Workspace) -> Statement:
    """The statement, reading temp tables where it read files."""
    texts = [statement.source, statement.where or "", *statement.with_clauses]
    if work.dialect != "duckdb" or not any(map(may_read_files, texts)):
        return statement
    pieces = [Fragment.of(text, work.dialect) for text in texts]
    found = [list(find_references(piece, is_from_clause=piece is pieces[0])) for piece in pieces]
    relations = _open([reference for some in found for reference in some], usage_in(statement), work)
    source, where, *with_clauses = (_rewritten(*pair, relations) for pair in zip(pieces, found, strict=True))
    return replace(statement, source=source, where=where or None, with_clauses=tuple(with_clauses))


def open_readers(sql: Fragment, work: Workspace) -> Fragment:
    """Plain SQL, in which only minesql's own readers are replaced."""
    if work.dialect != "duckdb" or not any(token.word in OWN_READERS for token in sql.tokens):
        return sql
    sql = Fragment.of(sql.text, sql.dialect)
    references = [reference for reference in find_references(sql) if reference.reader in OWN_READERS]
    if references and (stored_query(sql) or sql.word(0) == "PREPARE"):
        raise references[0].written.error(
            f"A stored query can't hold {references[0].function}: the database would run it later, without "
            "minesql. Use CREATE TABLE ... AS instead."
        )
    return Fragment.of(_rewritten(sql, references, _open(references, Usage(), work)), sql.dialect)


def _open(references: list[Reference], usage: Usage, work: Workspace) -> dict[Reference, str]:
    opened: dict[Reference, FileTable | str] = {}
    for reference in references:
        if work.dry:
            raise reference.written.error(
                "A script that runs without minesql can't read a file as minesql does. Load it into a table "
                "first, with CREATE TABLE ... AS FROM read_table(...)."
            )
        if (options := read_options(reference, work)) is None:
            continue
        if reference.reader == "READ_BASKETS":
            opened[reference] = read_baskets(options, work)
        elif reference.reader == "READ_SEQUENCES":
            opened[reference] = read_sequences(options, work)
        else:
            opened[reference] = read_table(reference, options, usage, work)
    keep_joins_exact([table for table in opened.values() if isinstance(table, FileTable)])
    return {key: table if isinstance(table, str) else table.relation(work) for key, table in opened.items()}


def _rewritten(sql: Fragment, references: list[Reference], relations: Mapping[Reference, str]) -> str:
    text = sql.script
    for reference in reversed(references):
        if reference in relations:
            alias = "" if reference.has_alias else f" AS {quote_name(reference.default_alias, sql.dialect)}"
            first, last = reference.written.tokens[0], reference.written.tokens[-1]
            text = text[: first.start] + relations[reference] + alias + text[last.end :]
    return text
