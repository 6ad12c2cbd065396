"""Connects to a database and runs scripts on it."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace

from minesql.engines.base import Engine, Rows
from minesql.engines.dialect import is_instance
from minesql.engines.registry import open_engine
from minesql.engines.workspace import Table, Workspace
from minesql.errors import Error, Notice, StatementError
from minesql.explain import explain
from minesql.files.opening import open_readers
from minesql.language.fragment import Fragment
from minesql.language.script import find_embedded, is_query, split_script
from minesql.language.secrets import concealed
from minesql.mining import Mined, mine
from minesql.patterns.long import details_of
from minesql.result import Origin, Result
from minesql.saved.concealing import concealed_rows, with_safe_names
from minesql.saved.storing import create_saved


def connect(database: object = None, *, read_only: bool = False) -> Connection:
    """Connects to a database, in which statements then run.

    Args:
        database: A DuckDB file's path, a postgresql:// URL or, if left out, a database in memory. It may also
            be an open DuckDB or psycopg connection, or a SparkSession, which minesql leaves open.
        read_only: Opens a DuckDB file without the right to change it.

    >>> with minesql.connect() as db:
    ...     db.sql("SELECT 42").fetchall()
    [(42,)]
    """
    return Connection(open_engine(database, read_only=read_only))


class Connection:
    """Runs SQL in which MINE may stand wherever SELECT can. `connect` makes one.

    Attributes:
        on_step: If set, it is called with the name of each step as that step starts.

    >>> db = minesql.connect()
    >>> db.register("sales", sales)
    >>> db.sql("MINE ITEMSETS OF product FROM sales GROUP BY basket HAVING n >= 3 RETURNING items").fetchall()
    [(['tea'],)]
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.on_step: Callable[[str], None] | None = None
        self._results: weakref.WeakSet[Result] = weakref.WeakSet()
        self._is_closed = False

    def sql(self, script: str, params: Mapping[str, object] | None = None) -> Result:
        """Runs one statement or several, and returns the last one's result.

        Args:
            script: SQL in the engine's dialect, with semicolons between statements.
            params: The value of each `$name` in it.

        >>> db.sql("SELECT count(*) FROM sales WHERE product = $wanted", {"wanted": "jam"}).fetchall()
        [(2,)]
        """
        self._check_open()
        if not isinstance(params, Mapping | None):
            raise StatementError("params maps names to values, as in params={'n': 30} for $n.")
        origin = Origin(self.engine, self._results, split_script(script, params or {}, self.engine.dialect))
        result = Result(origin, Rows([], []), script)
        notices: list[str] = []
        for statement in origin.script:
            result.close()
            with self.engine.statement(), Workspace(self.engine, self.on_step) as work:
                try:
                    result = self._run(statement, work, origin)
                except Error as failure:
                    for notice in work.notices:
                        failure.add_note(notice)
                    raise
            for notice in work.notices:
                notices.append(notice := concealed(notice, statement, is_sql=False))
                warnings.warn(notice, Notice, stacklevel=2)
        result.notices = notices
        return result

    def register(self, name: str, frame: object) -> None:
        """Lets statements read a data frame as a table.

        Args:
            name: The table's name.
            frame: A pandas, Polars or Arrow frame or, on Spark, a Spark one. Sets are read as lists.

        >>> db.register("carts", pandas.DataFrame({"cart": [{"tea", "jam"}, {"tea"}]}))
        >>> db.sql("MINE ITEMSETS OF cart FROM carts HAVING n >= 2 RETURNING items, n").fetchall()
        [(['tea'], 2)]
        """
        self._check_open()
        if is_instance(frame, "pandas", "DataFrame") or is_instance(frame, "polars", "DataFrame"):
            from minesql.frames import readable

            frame = readable(frame)
        self.engine.register(name, frame)

    def close(self) -> None:
        """Drops the results' tables. A connection that the caller opened stays open.

        >>> result = db.sql("FROM sales")
        >>> db.close()
        >>> result
        <closed minesql.Result>
        """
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

    def _run(self, statement: Fragment, work: Workspace, origin: Origin) -> Result:
        written = statement

        def result(content: Table | Rows, mined: Mined | None = None, plan: str | None = None) -> Result:
            kept = work.keep(content) if isinstance(content, Table) else concealed_rows(content, written)
            details = _details(mined)
            details = details and work.keep(details)
            return Result(
                origin, kept, written.shown, steps=work.steps, mined=mined, explanation=plan, details=details
            )

        has_mined = False
        while embedded := find_embedded(statement):
            if embedded.explain or embedded.is_only_planned:
                if not embedded.explain:
                    work.notice("This is the plan for the mining alone, without the SQL around it.")
                with self.engine.mining():
                    rows, plan = explain(embedded.statement, work, analyze="ANALYZE" in embedded.explain)
                return result(rows, plan=concealed(plan, written))
            with self.engine.mining() as outlasting:
                mined = mine(embedded.statement, work)
                mined = replace(mined, table=with_safe_names(mined.table, written, work))
                outlasting += [table.name for table in (mined.table, _details(mined)) if table]
            if embedded.stands_alone:
                return result(mined.table, mined)
            if embedded.created_table and mined.comment:
                return result(create_saved(self.engine, embedded, mined.table, mined.comment))
            statement = embedded.replaced_by(f"SELECT * FROM {mined.table}")
            has_mined = True
        statement = open_readers(statement, work)
        if not is_query(statement):
            if has_mined and self.on_step:
                self.on_step("query")
            return result(self.engine.run(statement.text))
        # A plain query may be there for its side effects, which mining() is free to undo.
        with self.engine.mining() if has_mined else nullcontext(list[str]()) as outlasting:
            table = with_safe_names(work.store("query", statement.text), written, work)
            outlasting.append(table.name)
        return result(table)


def _details(mined: Mined | None) -> Table | None:
    return details_of(mined.job.corpus) if mined and mined.job else None
