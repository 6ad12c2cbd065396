"""The words that the prompt completes and highlights."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from pygments.lexer import inherit, words
from pygments.lexers.sql import SqlLexer
from pygments.token import Keyword

from minesql.connection import Connection
from minesql.engines.registry import dialect_named
from minesql.engines.templates import SqlFile, quote_name
from minesql.errors import Error
from minesql.language.clauses import CLAUSES
from minesql.language.parser import KINDS
from minesql.patterns.kinds import pattern_columns
from minesql.planner.expressions import ITEM_NAMES

CATALOG = SqlFile("display/catalog")
_MINING_WORDS = (
    *("MINE", "EVALUATE", "RECOMMEND", "EXPLAIN", "ANALYZE", "OF", "USING", *KINDS, *CLAUSES),
    *("MIN GAP", "MAX GAP", "MAX SPAN", "ELEMENT WIDTH", "DELTA"),
    *("FLAGS", "LUMP", "BINS", "RANGES", "ROLLUP", "UNDER", "MIN_APRIORI"),
)
_SQL_WORDS = (
    *("SELECT", "WITH", "JOIN", "BY", "AND", "NOT", "BETWEEN", "CASE", "WHEN", "THEN", "ELSE", "END"),
    *("DISTINCT", "DESC", "FILTER", "INTERVAL", "EXCLUDE"),
    *("BOOL_AND", "BOOL_OR", "COUNT", "SUM", "AVG", "CREATE TABLE", "DESCRIBE", "SHOW TABLES", "COPY"),
)
_FUNCTIONS = ("read_table", "read_baskets", "read_sequences")
_BEFORE_TABLE = ("FROM", "JOIN", "EVALUATE", "UNDER", "DESCRIBE", "INTO")


class MineLexer(SqlLexer):
    tokens = {"root": [(words(_MINING_WORDS, suffix=r"\b"), Keyword), inherit]}  # noqa: RUF012


class NameCompleter(Completer):
    """Offers keywords, measures, and the database's tables and columns."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def forget_tables(self) -> None:
        vars(self).pop("_tables", None)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        typed = document.get_word_before_cursor(pattern=re.compile(r"\w*"))
        if before.count("'") % 2 or not (typed or complete_event.completion_requested):
            return
        previous = "".join(before[: len(before) - len(typed)].upper().rsplit(None, 1)[-1:])
        offered: set[str] = set()
        for name, text, meaning in self._candidates(previous, set(re.findall(r"\w+", document.text.lower()))):
            if name.lower().startswith(typed.lower()) and text not in offered:
                offered.add(text)
                yield Completion(text, -len(typed), display_meta=meaning)

    def _candidates(self, previous: str, mentioned: set[str]) -> Iterator[tuple[str, str, str]]:
        """What is matched, what is inserted and what it is, the likeliest first."""
        if previous == "MINE":
            yield from ((kind, kind, "") for kind in KINDS)
            return
        tables = [(table, self._quoted(table), "table") for table in self._tables]
        if previous in _BEFORE_TABLE:
            yield from tables
            yield from ((name, name, "reader") for name in _FUNCTIONS)
            return
        # Items are written before FROM, so every table's columns count until one is named.
        for table in [table for table in self._tables if table.lower() in mentioned] or self._tables:
            yield from ((column, self._quoted(column), f"in {table}") for column in self._tables[table])
        yield from ((name, name, "of a pattern") for name in sorted(pattern_columns()))
        yield from ((name, name, "of an item") for name in ITEM_NAMES)
        yield from ((word, word, "") for word in (*_MINING_WORDS, *_SQL_WORDS))
        yield from tables

    def _quoted(self, name: str) -> str:
        dialect = self._connection.engine.dialect
        is_plain = re.fullmatch(
            r"[a-z_][a-z0-9_]*", name.lower() if dialect_named(dialect).ignores_case else name
        )
        return name if is_plain else quote_name(name, dialect)

    @cached_property
    def _tables(self) -> dict[str, list[str]]:
        engine = self._connection.engine
        tables: dict[str, list[str]] = {}
        with suppress(Error):  # as in an aborted transaction, where the other words still help
            for table, column in engine.run(CATALOG.user_columns().text(engine.dialect)).rows:
                tables.setdefault(table, []).append(column)
        return tables
