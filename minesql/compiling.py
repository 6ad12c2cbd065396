"""Turns a statement into a SQL script that runs without minesql."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

from minesql.connection import Connection, connect
from minesql.engines.forecast import SCRIPT
from minesql.engines.registry import dialect_named
from minesql.engines.script import NEEDS_DATABASE, UNKNOWN, Script
from minesql.engines.workspace import Table
from minesql.errors import Error, StatementError
from minesql.language.script import find_embedded, split_script
from minesql.language.statement import Mine, Statement
from minesql.mining import prepare
from minesql.patterns.value_bounds import value_bound
from minesql.planner.bounds import least_count

MAX_COMPILED_SIZE = 20


def compile(
    statement: str,
    dialect: str | None = None,
    params: Mapping[str, object] | None = None,
    database: object = None,
) -> str:
    """A script that gives the rows of a MINE statement with a bounded size, whatever the data is by then.

    The MINE may stand inside other SQL, such as CREATE TABLE ... AS. `database` is anything that connect()
    takes, or a connection. It is asked only for the types of the source's columns, and gives the default
    `dialect`, which is otherwise DuckDB's. `params` has the values of `$names`.

    >>> pairs = "MINE ITEMSETS OF item FROM sales GROUP BY basket HAVING n >= 9 AND size <= 2"
    >>> compile(pairs, "postgres").splitlines()[0]
    '-- Compiled by minesql for postgres, from:'
    """
    with ExitStack() as stack:
        if isinstance(database, Connection):
            engine = database.engine
        else:
            is_file = isinstance(database, str | os.PathLike) and "://" not in str(database)
            engine = stack.enter_context(connect(database, read_only=is_file)).engine
        dialect = dialect or engine.dialect
        dialect_named(dialect)
        if database is not None and dialect != engine.dialect:
            raise Error(f"A script for {dialect} can't take its types from a {engine.dialect} database.")
        statements = split_script(statement, params or {}, dialect)
        if len(statements) != 1 or not find_embedded(statements[0]):
            raise StatementError("compile takes one statement, which is or holds a MINE.")
        [outer] = statements
        text = outer.text
        work = Script(
            engine, dialect, hashlib.sha256(text.encode()).hexdigest()[:6], has_tables=database is not None
        )
        results: list[Table] = []
        stands_alone = False
        with engine.statement(), engine.mining():
            while not stands_alone and (embedded := find_embedded(outer)):
                if embedded.explain:
                    raise StatementError("EXPLAIN can't be compiled. Leave it out.")
                results.append(_plan(embedded.statement, work))
                stands_alone = embedded.stands_alone
                outer = embedded.replaced_by(f"SELECT * FROM {results[-1]}")
    if any(UNKNOWN in step.sql for step in work.steps):
        raise StatementError(f"This statement's SQL depends on the types of its columns. {NEEDS_DATABASE}")
    script = SCRIPT.script(
        dialect_name=dialect,
        verbs=work.macros("script"),
        statement=text.splitlines(),
        steps=work.steps,
        numbered=work.numbered,
        result=results[-1].name if stands_alone else None,
        outer=outer.text,
        has_types=database is not None,
    )
    return work.render(script) + "\n"


def _plan(statement: Statement, work: Script) -> Table:
    if not isinstance(statement.action, Mine):
        raise StatementError(
            "Only MINE can be compiled: EVALUATE and RECOMMEND depend on the saved patterns."
        )
    try:
        # The other strategies size their steps by the data, and none changes a result.
        prepared = prepare(replace(statement, options=replace(statement.options, strategy="auto")), work)
    except StatementError as failure:
        if UNKNOWN not in str(failure):
            raise
        raise StatementError(f"{str(failure).partition(UNKNOWN)[0]}{UNKNOWN}. {NEEDS_DATABASE}") from None
    size = prepared.job.task.max_size
    if size is None or size > MAX_COMPILED_SIZE:
        raise StatementError(
            f"A script has steps for each size, so size must be bounded, to at most {MAX_COMPILED_SIZE}. "
            "Add AND size <= 3, say, to HAVING."
        )
    query = prepared.job.query
    floor = least_count(query.conditions, query.partition_keys, prepared.kind.counted, lambda _: None)
    if not (floor or value_bound(query, prepared.kind, prepared.job.corpus.values, None)):
        raise StatementError(
            "A script can't search for the threshold of a top-k. Add one, as in HAVING n >= 10."
        )
    condensation = statement.action.condensation
    if condensation and statement.timing and (statement.timing.max_gap or statement.timing.is_consecutive):
        raise StatementError(
            f"{condensation} SEQUENCES with MAX GAP or CONSECUTIVE can't be compiled: they depend on "
            "sequences of any size."
        )
    job = replace(prepared.job, task=replace(prepared.job.task, may_set_aside=False))
    if not value_bound(query, prepared.kind, job.corpus.values, None):
        job = replace(job, value_floor=None)
    return replace(prepared, job=job, top=None).run().table
