"""Reads the FROM clause, once, and numbers its partitions and baskets."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from sqlglot import exp

from minesql.engines.base import Family, Type, distinct_names
from minesql.engines.forecast import SCRIPT
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Unstored, Workspace
from minesql.errors import StatementError, counted
from minesql.files.opening import open_files
from minesql.items.groups import Groups, Splitter
from minesql.items.sessions import paced
from minesql.language.statement import Statement

SOURCE = SqlFile("items/source")

_NAME = r'(\w+|"[^"]+")'


class SourceColumns:
    """The expressions to read from the source, each under a short name of its own."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.names: dict[str, str] = {}  # by SQL

    def add(self, sql: str) -> str:
        return self.names.setdefault(sql, f"c{len(self.names)}")

    def rewrite(self, expression: exp.Expr) -> exp.Expr:
        """An expression over source columns, as one over their names here."""

        def rename(node: exp.Expr) -> exp.Expr:
            if isinstance(node, exp.Column) and not node.find_ancestor(exp.Query):
                return exp.column(self.add(node.sql(self.dialect, comments=False)))
            return node

        return expression.transform(rename)


@dataclass(frozen=True)
class Copy:
    """The source's rows, before baskets are numbered."""

    snapshot: Table
    types: dict[str, Type]
    keys: list[str]  # the columns that together name a basket
    required: list[str]  # those without which a row is in no basket


@dataclass(frozen=True)
class Source:
    rows: Relation  # part, basket, the columns asked for and, for sequences, time
    types: dict[str, Type]  # of the columns asked for, the partition keys p0, p1, ... and time
    parts: Table  # part, p0, p1, ..., n_total; numbered in the order of their keys
    baskets: Relation  # part, basket, basket_key and, if asked for, target
    basket_count: int | None  # unknown in a compiled script
    row_count: int | None
    snapshot: Table
    is_joined: bool = False  # whether each read of `rows` has to look up the baskets
    groups: Groups | None = None  # with COMPARE; then `parts` has n_total_test and n_total_control too


def source_has(column: str, statement: Statement, work: Workspace) -> bool:
    try:
        opened = open_files(statement, work)
        star = work.render(SOURCE.star(prefix="", source=opened.source))
        return column.lower() in work.column_names(opened.in_scope(star))
    except StatementError:  # compiling without a database
        return False


def read_source(
    statement: Statement,
    work: Workspace,
    columns: SourceColumns,
    write_target: Callable[[Copy], str] | None = None,
) -> Source:
    """Copies what the statement needs, so that all later steps see the same rows, unless they would anyway.

    `write_target` gives SQL over `columns` for a basket's one value: with GROUP BY, an aggregate.
    Baskets without one are left out.
    """
    splitter = Splitter(statement, work, columns) if statement.compare else None
    partition_keys = {f"p{index}": key for index, key in enumerate(statement.partition_by)}
    basket_keys = {f"k{index}": key for index, key in enumerate(statement.group_by)}
    selected = {name: key.sql for name, key in (partition_keys | basket_keys).items()}
    selected |= {name: sql for sql, name in columns.names.items()}
    selected |= {"time": statement.timing.time} if statement.timing else {}
    is_grouped = bool(basket_keys)
    query = SOURCE.snapshot(
        selected=selected, source=statement.source, where=statement.where, is_grouped=is_grouped
    )
    steady_rows = _steady_rows(statement, work, selected.values())
    snapshot = (
        Unstored(query, steady_rows)
        if steady_rows
        else work.copy(query.name, statement.in_scope(work.render(query)))
    )
    types = {column.name: column.type for column in work.columns(snapshot)}
    if untyped := [name for name in columns.names.values() if types[name].family == Family.UNKNOWN]:
        work.check(
            SCRIPT.untyped(source=snapshot, names=untyped),
            fault="a column is a list or an enum. Compile the statement again, with its database",
        )

    snapshot = paced(statement, work, snapshot, types)
    keys, by = list(basket_keys) or ["k0"], list(partition_keys)
    required = keys + (["time"] if statement.timing else [])
    target = write_target(Copy(snapshot, types, by + keys, required)) if write_target else None
    if splitter:
        snapshot = splitter.label(snapshot, types, by, keys, required)
    is_numbered = len(keys) == 1 and types["k0"].family == Family.INTEGER and not partition_keys
    is_numbered &= not (target and basket_keys)
    groups = None
    if not is_numbered:
        grouped = SOURCE.groups(
            snapshot=snapshot,
            partition_keys=by,
            keys=keys,
            required=required,
            target=target,
            is_grouped=is_grouped,
        )
        groups = work.table(grouped, numbered=True)
    parts = work.table(
        SOURCE.partitions(
            snapshot=snapshot,
            groups=groups,
            partition_keys=by,
            types=types,
            required=required,
            target=target,
            is_grouped=is_grouped,
        )
    )
    key_names = dict(zip(distinct_names([key.name for key in statement.group_by]), basket_keys, strict=True))
    baskets = SOURCE.baskets(
        snapshot=snapshot,
        groups=groups,
        parts=parts,
        partition_keys=by,
        keys=keys,
        key_names=key_names,
        required=required,
        target=target,
    )
    rows = SOURCE.rows(
        snapshot=snapshot,
        baskets=groups and baskets,
        partition_keys=by,
        keys=keys,
        required=required,
        target=target,
    )

    basket_count = None
    totals = SOURCE.totals(snapshot=snapshot, groups=groups, parts=parts, required=required, target=target)
    for total, keyless, targetless in work.advice(totals):
        basket_count = int(total)
        if keyless:
            what = "GROUP BY key or time" if statement.timing else "GROUP BY key"
            work.notice(f"Left out {counted(keyless, 'row')} with a NULL {what}.")
        if targetless:
            work.notice(f"Left out {counted(targetless, 'basket')} with a NULL TARGET.")
    source = Source(rows, types, parts, baskets, basket_count, snapshot.rows, snapshot, not is_numbered)
    if splitter:
        parts, split = splitter.split(parts, baskets if target or not is_numbered else None)
        source = replace(source, parts=parts, groups=split)
    return source


def _steady_rows(statement: Statement, work: Workspace, expressions: Iterable[str]) -> int | None:
    """The rows of the source, if it is only some columns of a table that can't change."""
    table, names = statement.source, {sql.strip('"').lower() for sql in expressions}
    is_plain = statement.group_by and not (statement.where or statement.with_clauses)
    if not (is_plain and re.fullmatch(rf"{_NAME}(\.{_NAME})*", table)):
        return None
    rows = work.steady_rows(table)
    return rows if rows and names <= {column.name.lower() for column in work.columns(table)} else None
