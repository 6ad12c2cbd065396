"""Finds the files that a piece of SQL reads."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sqlglot import TokenType

from minesql.language.fragment import Fragment

_FORMATS = {
    **dict.fromkeys(("csv", "tsv", "txt", "arff", "xes"), "text"),  # the last two are then refused by name
    **dict.fromkeys(("xlsx", "xlsm", "xlsb", "xls", "ods"), "sheet"),
    **dict.fromkeys(("json", "jsonl", "ndjson"), "json"),
    "parquet": "parquet",
}

OWN_READERS = ("READ_BASKETS", "READ_SEQUENCES", "READ_TABLE")
_DUCKDB_READERS = {"READ_CSV": "text", "READ_CSV_AUTO": "text", "READ_XLSX": "sheet"}
_ENDS_FROM = "SELECT|WHERE|GROUP BY|HAVING|ORDER BY|LIMIT|QUALIFY|WINDOW|UNION|EXCEPT|INTERSECT|VALUES"
_JOINS = "ANTI|ASOF|CROSS|FULL|INNER|JOIN|LEFT|NATURAL|ON|POSITIONAL|RIGHT|SEMI|USING"
_IS_NO_ALIAS = re.compile(f"{_JOINS}|{_ENDS_FROM}|OFFSET|PIVOT|RETURNING|TABLESAMPLE|UNPIVOT")


class Reference(NamedTuple):
    """A file's name where a table could stand, or a call of a reader."""

    written: Fragment
    reader: str | None  # in upper case; None for a bare name
    path: str | None  # of a bare name
    has_alias: bool
    column_aliases: tuple[str, ...]

    @property
    def reads_lines(self) -> bool:
        return self.reader in ("READ_BASKETS", "READ_SEQUENCES")

    @property
    def default_alias(self) -> str:
        """The name that DuckDB would give the table."""
        return PurePosixPath(without_query(self.path or self.function)).name.lstrip(".").partition(".")[0]

    @property
    def function(self) -> str:
        return (self.reader or "read_table").lower()

    def format_of(self, path: str) -> str:
        return _DUCKDB_READERS.get(self.reader or "") or format_of(path) or "text"


def format_of(path: str) -> str | None:
    found = re.search(rf"\.({'|'.join(_FORMATS)})(\.gz|\.zst|\.bz2)?$", without_query(path).lower())
    return _FORMATS[found[1]] if found else None


def without_query(path: str) -> str:
    return path.partition("?")[0] if "://" in path else path


def find_references(sql: Fragment, *, in_from: bool = False) -> Iterator[Reference]:
    is_from, expects_table = {0: in_from}, in_from  # the first by depth
    for index, token in enumerate(sql.tokens):
        if expects_table and (reference := _reference_at(sql, index)):
            yield reference
        if token.word in ("(", "[", "{"):
            expects_table = is_from[token.depth + 1] = expects_table and token.word == "("
        elif token.word in ("FROM", "JOIN", "PIVOT", "UNPIVOT"):
            expects_table = is_from[token.depth] = sql.word(index - 1) != "DISTINCT"
        elif re.fullmatch(_ENDS_FROM, token.word):
            expects_table = is_from[token.depth] = False
        else:
            expects_table = token.word == "," and is_from.get(token.depth, False)


def _reference_at(sql: Fragment, index: int) -> Reference | None:
    token, reader, path = sql.tokens[index], None, None
    if token.word in (*OWN_READERS, *_DUCKDB_READERS) and sql.word(index + 1) == "(":
        reader, end = token.word, _after_brackets(sql, index + 1)
    elif token.type == TokenType.STRING:
        path, end = token.value[1:-1].replace("''", "'"), index + 1
    elif token.type == TokenType.IDENTIFIER:
        path, end = token.value, index + 1
    elif sql.word(index + 1) == "." and Path(unquoted := sql[index : index + 3].text).is_file():
        path, end = unquoted, index + 3
    else:
        return None
    if path is not None and not format_of(path):
        return None
    alias = end + (sql.word(end) == "AS")
    has_alias = alias < len(sql) and sql.tokens[alias].is_name and not _IS_NO_ALIAS.fullmatch(sql.word(end))
    names: tuple[str, ...] = ()
    if has_alias and sql.word(alias + 1) == "(":
        listed = sql[alias + 2 : _after_brackets(sql, alias + 1) - 1].listed("a column's name")
        names = tuple(name.tokens[0].value for name in listed)
    return Reference(sql[index:end], reader, path, has_alias, names)


def _after_brackets(sql: Fragment, opening: int) -> int:
    depth = sql.tokens[opening].depth
    return next(index + 1 for index in range(opening + 1, len(sql)) if sql.tokens[index].depth == depth)
