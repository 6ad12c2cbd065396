"""The rows that a statement gave."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from minesql.engines.base import Engine, Row, Rows
from minesql.engines.workspace import Step, Table, Workspace
from minesql.errors import Error
from minesql.language.statement import Kind, Statement
from minesql.patterns.long import long_view
from minesql.saved.storing import save_result

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from minesql.connection import Connection
    from minesql.mining import Mined


class Result:
    """A table of results, held in the database until it is closed or collected.

    Attributes:
        statement: The statement that gave it.
        steps: Each SQL statement that ran, with its rows and time.
        notices: What the analyst should know, such as how many rows had no basket.
        explanation: After EXPLAIN, the plan as text.
    """

    def __init__(
        self,
        connection: Connection,
        content: Table | Rows,
        statement: str,
        *,
        steps: Sequence[Step] = (),
        notices: Sequence[str] = (),
        mined: Mined | None = None,
        explanation: str | None = None,
        details: Table | None = None,
    ) -> None:
        self.statement = statement
        self.steps = list(steps)
        self.notices = list(notices)
        self.explanation = explanation
        self._connection = connection
        self._content = content
        self._mined = mined
        names = [table.name for table in (content, details) if isinstance(table, Table)]
        self._release = weakref.finalize(self, connection.engine.drop, *names)

    @property
    def kind(self) -> Kind | None:
        """The kind of pattern, if the statement was a bare MINE or EVALUATE."""
        return self._mined.kind if self._mined else None

    @property
    def partition_keys(self) -> list[str] | None:
        """The names that PARTITION BY gave, if the statement was a bare MINE or EVALUATE."""
        job = self._mined.job if self._mined else None
        return [key.name for key in job.statement.partition_by] if job else None

    @property
    def parsed(self) -> Statement | None:
        """The statement's clauses, if it was a bare MINE or EVALUATE."""
        return self._mined.job.statement if self._mined and self._mined.job else None

    @property
    def table(self) -> str | None:
        """The name of the temp table that holds the rows, for SQL to read while the result is open."""
        return self._content.name if isinstance(self._content, Table) else None

    @cached_property
    def columns(self) -> list[str]:
        if isinstance(self._content, Rows):
            return self._content.columns
        return [column.name for column in self._engine.describe(f"SELECT * FROM {self._content}")]

    def __len__(self) -> int:
        return len(self._content.rows) if isinstance(self._content, Rows) else self._content.rows or 0

    def __iter__(self) -> Iterator[Row]:
        return iter(self.fetchall())

    def fetchall(self) -> list[Row]:
        if isinstance(self._content, Rows):
            return list(self._content.rows)
        return self._engine.fetch_table(self._content.name)

    def head(self, rows: int) -> list[Row]:
        """The first rows, without reading the rest."""
        if isinstance(self._content, Rows):
            return self._content.rows[:rows]
        return self._engine.fetch_table(f"(SELECT * FROM {self._content} LIMIT {int(rows)}) AS head")

    def arrow(self) -> pyarrow.Table:
        import pyarrow

        if isinstance(self._content, Rows):
            columns, rows = self._content
            return pyarrow.table([[row[index] for row in rows] for index in range(len(columns))], columns)
        return self._engine.arrow(self._content.name)

    def batches(self, rows: int = 100_000) -> Iterator[pyarrow.RecordBatch]:
        """The rows in order, as Arrow batches, for results too large to hold at once."""
        if rows < 1:
            raise Error("A batch holds at least one row.")
        if isinstance(self._content, Rows):
            yield from self.arrow().to_batches(rows)
        else:
            yield from self._engine.batches(self._content.name, rows)

    def df(self) -> pandas.DataFrame:
        from minesql.frames import as_frame

        return as_frame(self.arrow())

    def spark(self) -> Any:
        """On Spark, the rows as a DataFrame. They stay on the executors, and outlive this result."""
        if not isinstance(self._content, Table):
            raise Error("Only the result of a query is a Spark DataFrame.")
        return self._engine.spark_frame(self._content.name)

    def save(self, name: str, *, replace: bool = False) -> None:
        """Stores the rows as a table, with what EVALUATE and RECOMMEND need in its comment."""
        if not isinstance(self._content, Table):
            raise Error("Only the result of a query can be saved.")
        with self._engine.statement():
            comment = self._mined.comment if self._mined else None
            save_result(self._engine, self._content, name, comment, replace=replace)

    def long(self) -> Result:
        """One row per pattern and item, with pattern_id, side, position, attribute, level and bounds."""
        mined, engine = self._mined, self._engine
        if not (mined and mined.kind and mined.job):
            raise Error("long() needs the result of a bare MINE or EVALUATE. In SQL, unnest members.")
        with engine.statement(), Workspace(engine) as work, engine.tuned():
            rows = work.keep(long_view(work, mined.table, mined.kind, mined.job.corpus))
            return self._connection.adopt(Result(self._connection, rows, self.statement, steps=work.steps))

    def plot(self, style: str | None = None, **options: Any) -> Any:
        """A picture of the patterns, as a Plotly figure. Needs the `plot` extra."""
        from minesql.display.plots import plot

        return plot(self, style, **options)

    def close(self) -> None:
        self._release()

    def __enter__(self) -> Result:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        from minesql.display.text import as_text

        return as_text(self) if self._release.alive else "<closed minesql.Result>"

    def _repr_html_(self) -> str | None:
        from minesql.display.html import as_html

        return as_html(self) if self._release.alive else None

    @property
    def _engine(self) -> Engine:
        if not self._release.alive:
            raise Error("This result is closed. Read it before closing it or its connection, or save() it.")
        return self._connection.engine
