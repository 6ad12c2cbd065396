"""Finds the items, baskets and times in a file, and asks where that isn't clear."""

import re
import sys
import warnings
from dataclasses import dataclass

import click

from minesql.connection import Connection
from minesql.engines.base import Row
from minesql.engines.templates import Sql, SqlFile, quote_name
from minesql.errors import Notice, suggestion
from minesql.files.layout import MalformedFileError
from minesql.files.lines import numbered_header
from minesql.files.references import format_of
from minesql.items.resolve import column_names
from minesql.language.item_forms import Expression
from minesql.language.parameters import literal

LAYOUTS = ("rows", "lines", "flags")
SOURCES = SqlFile("cli/sources")
_LOADED = "loaded"
_DIALECT = "duckdb"  # which the shortcuts always run on
_ID = "(id|no|nr|num|number|key|code)?"
# Matched against a column's letters, in lower case. The names with "concept" are those of XES event logs.
_USUAL_NAMES = {
    "basket": re.compile(
        rf"(basket|order|transaction|trans|txn|invoice|receipt|bill|cart|ticket){_ID}|tid|caseconceptname"
    ),
    "sequence": re.compile(
        rf"(sequence|customer|user|visitor|member|household|patient|session|case){_ID}|sid|caseconceptname"
    ),
    "item": re.compile(
        rf"(item|product|article|good|sku|stock|event|page|activity)s?({_ID}|name|description)|conceptname"
    ),
    "id": re.compile("id|index|column0|unnamed0"),
    "time": re.compile(r".*(date|time|timestamp)|(sold|created|ordered|occurred)at|ts|day|position|step"),
}
_QUESTIONS = {
    "basket": "identifies a basket",
    "sequence": "says whose events they are",
    "item": "holds the items",
    "time": "orders the events",
}


@dataclass(frozen=True)
class Request:
    file: str
    is_sequential: bool
    layout: str | None
    basket: tuple[str, ...]
    item: tuple[str, ...]
    time: tuple[str, ...]
    options: dict[str, object]
    value: tuple[str, ...] = ()  # the column that says what a row is worth, if any
    compare: str = ""  # SQL for the test group, if any

    @property
    def names_columns(self) -> bool:
        return bool(self.basket or self.item or self.time or self.value or self.compare)

    def compared(self, columns: list[str]) -> list[str]:
        """The columns that say which group a basket is in, and have no other role."""
        read = column_names(Expression(self.compare), _DIALECT) if self.compare else ()
        alone = {*map(str.lower, read)} - {*map(str.lower, (*self.basket, *self.value))}
        return [name for name in columns if name.lower() in alone]

    def call(self, reader: str, **defaults: object) -> str:
        options = defaults | {name: value for name, value in self.options.items() if value is not None}
        written = [f"{name} = {literal(value).sql(_DIALECT)}" for name, value in options.items()]
        return f"{reader}({', '.join([literal(self.file).sql(_DIALECT), *written])})"


@dataclass(frozen=True)
class Source:
    """The first clauses of a statement, as SQL, and how many baskets they give."""

    items: str
    table: str
    keys: str
    time: str
    baskets: int
    value: str = ""
    compare: str = ""


def find_source(db: Connection, request: Request) -> Source:
    if request.layout == "lines" and request.names_columns:
        raise click.UsageError("With --layout lines the file has no columns to name.")
    if request.layout == "flags" and request.is_sequential:
        raise click.UsageError("--layout flags goes with rules and itemsets.")
    if request.layout == "lines":
        return _from_lines(db, request)
    may_be_lines = not request.layout and not request.names_columns
    try:
        columns = _load(db, request.call("read_table"))
    except MalformedFileError as failure:
        top = list(failure.first_row)
        is_table = failure.is_tabular or _recognised("item", top)
        if may_be_lines and top and (_numbers_items(top) or not is_table):
            return _from_lines(db, request)
        raise
    if may_be_lines and len(columns) == 1:
        return _from_lines(db, request)
    table = request.call("read_table")
    if format_of(request.file) and all(value is None for value in request.options.values()):
        table = literal(request.file).sql(_DIALECT)
    if not request.is_sequential and not request.item and request.layout != "rows":
        contents = dict(zip(columns, _ask(db, SOURCES.contents(rows=_LOADED, columns=columns)), strict=True))
        contents = {name: held for name, held in contents.items() if name not in request.compared(columns)}
        flags = list(contents.values()).count("flags")
        if request.layout == "flags" or len(contents) - len(request.value) - flags <= 1 < flags:
            return _from_flags(db, request, table, contents)
    if may_be_lines and _numbers_items(columns):
        return _from_lines(db, request, header=True)
    is_unnamed = may_be_lines and not _recognised("item", columns)
    if is_unnamed and _ask(db, SOURCES.is_padded(rows=_LOADED, columns=columns))[0]:
        return _from_lines(db, request)
    return _from_rows(db, request, table, columns)


def _numbers_items(header: list[str]) -> bool:
    """Whether it is like Item1,Item2 or Order,Item 1,Item 2, and unlike Id,Q1,Q2."""
    keys, stem = numbered_header(header) or (0, "column")
    return stem != "column" and (not keys or not stem or bool(_recognised("item", [stem])))


def _from_lines(db: Connection, request: Request, **defaults: object) -> Source:
    reader, key, time = (
        ("read_sequences", "sequence", "position")
        if request.is_sequential
        else ("read_baskets", "basket", "")
    )
    table = request.call(reader, **defaults)
    _load(db, table)
    return Source("item", table, key, time, _count_baskets(db, key)[0])


def _from_flags(db: Connection, request: Request, table: str, contents: dict[str, str]) -> Source:
    """A column of quantities gives an item too, where it is above 0."""
    columns = list(contents)
    keys = _checked(request.basket, columns)
    ids = {
        *keys,
        *(value := _checked(request.value, columns)),
        *_recognised("basket", columns),
        *_recognised("sequence", columns),
        *_recognised("id", columns),
    }
    counted = ("quantities", "numbers") if request.layout else ("quantities",)
    flags = [name for name in columns if contents[name] == "flags" and name not in ids]
    amounts = [name for name in columns if contents[name] in counted and name not in ids]
    others = [name for name in columns if name not in flags]
    if not flags + amounts:
        raise click.UsageError(f"No column holds true or false, or a quantity. {_shown(columns)}")
    star = [f"* EXCLUDE ({_listed(others)})" if others else "*"] * bool(flags)
    tests = [f"{_listed([name])} > 0 AS {_listed([name])}" for name in amounts]
    items = f"FLAGS({', '.join(star + tests)})"
    return Source(
        items, table, _listed(keys), "", _count_baskets(db, _listed(keys) or "rowid")[0], _listed(value)
    )


def _from_rows(db: Connection, request: Request, table: str, columns: list[str]) -> Source:
    item = _checked(request.item, columns) or _chosen("item", columns, request)
    keys, value = _checked(request.basket, columns), _checked(request.value, columns)
    if not keys and (len(item) == 1 or request.is_sequential):  # several attributes make each row a basket
        others = [name for name in columns if name not in item + value + request.compared(columns)]
        is_pair = len(others) == 1 and not request.is_sequential
        keys = (
            others
            if is_pair
            else _chosen("sequence" if request.is_sequential else "basket", columns, request)
        )
    time = _checked(request.time, columns)
    if request.is_sequential and not time:
        time = _chosen("time", columns, request)
    items = _listed(item)
    baskets, lists_have_brackets = _count_baskets(db, _listed(keys) or "rowid", _listed(item[:1]))
    if len(item) == 1 and lists_have_brackets:
        items = f"CAST({items} AS VARCHAR[])"
    elif len(item) == 1 and lists_have_brackets is not None:
        items = f"regexp_extract_all({items}, '[^,\\s](?:[^,]*[^,\\s])?')"
    return Source(items, table, _listed(keys), _listed(time, " + "), baskets, _listed(value))


def _load(db: Connection, table: str) -> list[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)  # the statement itself gives those that matter
        db.sql(f"CREATE OR REPLACE TEMP TABLE {_LOADED} AS FROM {table}")
    return [column.name for column in db.engine.describe(f"FROM {_LOADED}")]


def _count_baskets(db: Connection, keys: str, item: str = "NULL") -> Row:
    return _ask(db, SOURCES.basket_count(rows=_LOADED, keys=keys, item=item))


def _ask(db: Connection, question: Sql) -> Row:
    return db.engine.run(question.text(_DIALECT)).rows[0]


def _listed(names: list[str], separator: str = ", ") -> str:
    return separator.join(quote_name(name, _DIALECT) for name in names)


def _checked(names: tuple[str, ...], columns: list[str]) -> list[str]:
    by_folded = {column.lower(): column for column in columns}
    for name in names:
        if name.lower() not in by_folded:
            raise click.UsageError(f"There is no column {name}.{suggestion(name, columns)} {_shown(columns)}")
    return [by_folded[name.lower()] for name in names]


def _recognised(role: str, columns: list[str]) -> list[str]:
    return [name for name in columns if _USUAL_NAMES[role].fullmatch(re.sub(r"[\W_]", "", name.lower()))]


def _chosen(role: str, columns: list[str], request: Request) -> list[str]:
    found = _recognised(role, columns)
    if len(found) == 1 or (role == "time" and [name.lower() for name in found] == ["date", "time"]):
        return found
    question = f"Which column {_QUESTIONS[role]}?"
    if not sys.stdin.isatty():
        option = "basket" if role == "sequence" else role
        hint = "" if request.names_columns else " If each line is a basket, give --layout lines."
        raise click.UsageError(f"{question} Name it with --{option}.{hint}\n{_shown(columns)}")
    click.echo(_shown(columns), err=True)
    choice = click.Choice(columns, case_sensitive=False)
    return [click.prompt(question, type=choice, show_choices=False, prompt_suffix=" ", err=True)]


def _shown(columns: list[str]) -> str:
    return f"The columns are: {', '.join(name if name.isprintable() else repr(name) for name in columns)}."
