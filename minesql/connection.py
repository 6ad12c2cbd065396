"""Connects to a database and runs scripts on it."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable, Mapping
from dataclasses import replace

from minesql.engines.base import Engine, Rows
from minesql.engines.registry import open_engine
from minesql.engines.workspace import Table, Workspace
from minesql.errors import Error, Notice, StatementError
from minesql.explain import explain
from minesql.files import open_readers
from minesql.language.fragment import Fragment
from minesql.language.script import find_embedded, is_query, split_script
from minesql.language.secrets import concealed
from minesql.mining import Mined, mine
from minesql.patterns.long import details_of
from minesql.result import Result
from minesql.saved.concealing import concealed_plan, without_secrets
from minesql.saved.storing import create_saved


def connect(database: object = None, *, read_only: bool = False) -> Connection:
    """Connects to a DuckDB file, a postgresql:// URL or, given nothing, a database in memory.

    It also takes an open DuckDB or psycopg connection, or a SparkSession, and leaves that open.
    """
    return Connection(open_engine(database, read_only=read_only))


class Connection:
    """Runs SQL in which MINE may stand wherever SELECT can.

    Attributes:
        on_step: If set, it is called with the name of each step as that step starts.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.on_step: Callable[[str], None] | None = None
        self._results: weakref.WeakSet[Result] = weakref.WeakSet()
        self._is_closed = False

    def sql(self, script: str, params: Mapping[str, object] | None = None) -> Result:
        """Runs one statement or several, and returns the last one's result."""
        self._check_open()
        if not isinstance(params, Mapping | None):
            raise StatementError("params maps names to values, as in params={'n': 30} for $n.")
        result = Result(self, Rows([], []), script)
        notices: list[str] = []
        for statement in split_script(script, params or {}, self.engine.dialect):
            result.close()
            with self.engine.statement(), Workspace(self.engine, self.on_step) as work:
                try:
                    result = self._run(statement, work)
                except Error as failure:
                    for notice in work.notices:
                        failure.add_note(notice)
                    raise
                self._results.add(result)
            for notice in work.notices:
                notices.append(notice := concealed(notice, statement, is_sql=False))
                warnings.warn(notice, Notice, stacklevel=2)
        result.notices = notices
        return result

    def register(self, name: str, frame: object) -> None:
        """Lets statements read a pandas, Polars or Arrow frame as the table `name`."""
        self._check_open()
        self.engine.register(name, frame)

    def adopt(self, result: Result) -> Result:
        """Has a result closed along with this connection."""
        self._results.add(result)
        return result

    def close(self) -> None:
        """Drops the results' tables. A connection that the caller opened stays open."""
        if not self._is_closed:
            self._is_closed = True
            for result in list(self._results):
                result.close()
            self.engine.close()

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._is_closed:
            raise Error("This connection is closed. Call minesql.connect() again.")

    def _run(self, statement: Fragment, work: Workspace) -> Result:
        written = statement

        def result(content: Table | Rows, mined: Mined | None = None, plan: str | None = None) -> Result:
            content = without_secrets(content, written, work)
            mined = mined and replace(mined, table=content) if isinstance(content, Table) else mined
            kept = work.keep(content) if isinstance(content, Table) else content
            details = details_of(mined.job.corpus) if mined and mined.job else None
            details = details and work.keep(details)
            return Result(
                self, kept, written.shown, steps=work.steps, mined=mined, explanation=plan, details=details
            )

        while embedded := find_embedded(statement):
            if embedded.explain or embedded.is_only_planned:
                if not embedded.explain:
                    work.notice("This is the plan for the mining alone, without the SQL around it.")
                rows, plan = explain(embedded.statement, work, analyze="ANALYZE" in embedded.explain)
                return result(concealed_plan(rows, written), plan=concealed(plan, written))
            mined = mine(embedded.statement, work)
            if embedded.stands_alone:
                return result(mined.table, mined)
            if embedded.created_table and mined.comment:
                return result(create_saved(self.engine, embedded, mined.table, mined.comment))
            statement = embedded.replaced_by(f"SELECT * FROM {mined.table}")
        statement = open_readers(statement, work)
        if is_query(statement):
            return result(work.store("query", statement.text))
        return result(self.engine.run(statement.text))
