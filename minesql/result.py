"""The rows that a statement gave."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from minesql.display.text import as_text, print_result
from minesql.engines.base import Engine, Row, Rows
from minesql.engines.registry import dialect_named
from minesql.engines.workspace import Step, Table, Workspace
from minesql.errors import DataError, Error
from minesql.export.data import write_batches, write_table
from minesql.export.files import chosen_format, replacing
from minesql.export.inputs import inputs_of, refuse_input
from minesql.export.workbook import write_workbook
from minesql.language.fragment import Fragment
from minesql.language.statement import Kind, Statement
from minesql.patterns.long import long_view
from minesql.saved.storing import save_result

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from minesql.mining import Mined


class Origin(NamedTuple):
    """Where a result comes from."""

    engine: Engine
    results: weakref.WeakSet[Result]  # those that are closed along with the connection
    script: Sequence[Fragment]


class Result:
    """A table of results, held in the database until it is closed or collected.

    Attributes:
        statement: The statement that gave it.
        steps: Each SQL statement that ran, with its rows and time.
        notices: What the analyst should know, such as how many rows had no basket.
        explanation: After EXPLAIN, the plan as text.

    >>> result = db.sql("MINE ITEMSETS OF product FROM sales GROUP BY basket HAVING n >= 2")
    >>> len(result), result.columns
    (3, ['items', 'size', 'n', 'n_total', 'support'])
    """

    def __init__(
        self,
        origin: Origin,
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
        self._origin = origin
        self._content = content
        self._mined = mined
        names = [table.name for table in (content, details) if isinstance(table, Table)]
        self._release = weakref.finalize(self, origin.engine.drop, *names)
        origin.results.add(self)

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
        if isinstance(self._content, Rows):
            return None
        self._origin.engine.expose(self._content.name)
        return self._content.name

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
        """All the rows, as tuples.

        >>> result.fetchall()
        [(['tea'], 3), (['jam'], 2), (['jam', 'tea'], 2)]
        """
        if isinstance(self._content, Rows):
            return list(self._content.rows)
        return self._engine.fetch_table(self._content.name)

    def head(self, rows: int) -> list[Row]:
        """The first `rows` rows, without reading the rest.

        >>> result.head(1)
        [(['tea'], 3)]
        """
        if isinstance(self._content, Rows):
            return self._content.rows[:rows]
        return self._engine.fetch_table(f"(SELECT * FROM {self._content} LIMIT {int(rows)}) AS head")

    def arrow(self) -> pyarrow.Table:
        """The rows as an Arrow table, which is the quickest way out.

        >>> result.arrow()["n"].to_pylist()
        [3, 2, 2]
        """
        import pyarrow

        if isinstance(self._content, Rows):
            columns, rows = self._content
            return pyarrow.table([[row[index] for row in rows] for index in range(len(columns))], columns)
        return self._engine.arrow(self._content.name)

    def batches(self, rows: int = 100_000) -> Iterator[pyarrow.RecordBatch]:
        """The rows in order, as Arrow batches of at most `rows`, for results too large to hold at once.

        >>> [len(batch) for batch in result.batches(2)]
        [2, 1]
        """
        import pyarrow

        if rows < 1:
            raise Error("A batch holds at least one row.")
        if isinstance(self._content, Rows):
            table = self.arrow()
            yield from table.to_batches(rows) or [pyarrow.RecordBatch.from_pylist([], table.schema)]
        else:
            yield from self._engine.batches(self._content.name, rows)

    def df(self) -> pandas.DataFrame:
        """The rows as a pandas frame. Lists become tuples, and decimals floats.

        >>> result.df()["items"].tolist()
        [('tea',), ('jam',), ('jam', 'tea')]
        """
        from minesql.frames import as_frame

        return as_frame(self.arrow())

    def pl(self) -> polars.DataFrame:
        """The rows as a Polars frame. Needs the `polars` extra.

        >>> result.pl()["items"].to_list()
        [['tea'], ['jam'], ['jam', 'tea']]
        """
        if not find_spec("polars"):
            raise Error("pl() needs Polars: pip install polars")
        import polars

        try:
            return polars.DataFrame(self.arrow())
        except (polars.exceptions.PolarsError, polars.exceptions.PanicException) as failure:
            raise DataError(f"Polars can't hold one of the columns: {failure}. Cast it to text.") from None

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes the rows to a file. An old one is replaced once the new one is whole, but an input never is.

        Args:
            path: The file, whose extension picks the format.
            format: In spite of that: table, csv, tsv, json, jsonl, parquet, xlsx or html.

        >>> result.write("itemsets.jsonl")
        >>> print(open("itemsets.jsonl").readline().strip())
        {"items":["tea"],"n":3}
        """
        path = Path(path).expanduser()
        format = chosen_format(path, format)
        if not self.columns:
            raise Error(f"The last statement gave no table, so {path} wasn't written.")
        if path.exists():
            refuse_input(path, inputs_of(self._origin.script, self._engine))
        try:
            with replacing(path) as written:
                self._write(written, format)
        except BrokenPipeError:
            raise
        except OSError as failure:
            raise Error(f"Can't write {path}: {failure.strerror}.") from failure

    def _write(self, path: Path, format: str) -> None:
        if format == "table":
            with path.open("w", encoding="utf-8") as file:
                print_result(self, file)
        elif format == "html":
            from minesql.display.report import write_report

            write_report(self, path)
        elif format == "xlsx":
            write_workbook(self, path)
        elif isinstance(self._content, Table) and dialect_named(self._engine.dialect).reads_files:
            write_table(self._engine, self._content.name, format, path)
        else:
            write_batches(self.batches(), format, path)

    def spark(self) -> Any:
        """On Spark, the rows as a DataFrame. They stay on the executors, and outlive this result."""
        if not isinstance(self._content, Table):
            raise Error("Only the result of a query is a Spark DataFrame.")
        return self._engine.spark_frame(self._content.name)

    def save(self, name: str, *, replace: bool = False) -> None:
        """Stores the rows as a table, with what EVALUATE and RECOMMEND need in its comment.

        Args:
            name: The table's name, which may have a schema.
            replace: Whether to replace a table of that name.

        >>> result.save("popular")
        >>> db.sql("SELECT max(n) FROM popular").fetchall()
        [(3,)]
        """
        if not isinstance(self._content, Table):
            raise Error("Only the result of a query can be saved.")
        with self._engine.statement():
            comment = self._mined.comment if self._mined else None
            save_result(self._engine, self._content, name, comment, replace=replace)

    def long(self) -> Result:
        """One row per pattern and item, with pattern_id, side, position, attribute, level and bounds.

        >>> sorted(result.long().df()["item"])
        ['jam', 'jam', 'tea', 'tea']
        """
        mined, engine = self._mined, self._engine
        if not (mined and mined.kind and mined.job):
            raise Error("long() needs the result of a bare MINE or EVALUATE. In SQL, unnest members.")
        with engine.statement(), Workspace(engine) as work, engine.mining() as outlasting, engine.tuned():
            rows = long_view(work, mined.table, mined.kind, mined.job.corpus)
            outlasting.append(rows.name)
            return Result(self._origin, work.keep(rows), self.statement, steps=work.steps)

    def plot(self, style: str | None = None, **options: Any) -> Any:
        """A picture of the patterns, as a Plotly figure. Needs the `plot` extra.

        Args:
            style: Such as "bars", "scatter" or "network". Each kind of pattern has its default.
            options: `top`, `title`, and the measures to show.

        >>> type(result.plot("bars", top=2)).__name__
        'Figure'
        """
        from minesql.display.plots import plot

        return plot(self, style, **options)

    def close(self) -> None:
        """Drops the result's temp table, as does closing its connection or letting go of it.

        >>> result.close()
        >>> result
        <closed minesql.Result>
        """
        self._release()

    def __enter__(self) -> Result:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return as_text(self) if self._release.alive else "<closed minesql.Result>"

    def _repr_html_(self) -> str | None:
        from minesql.display.html import as_html

        return as_html(self) if self._release.alive else None

    @property
    def _engine(self) -> Engine:
        if not self._release.alive:
            raise Error("This result is closed. Read it before closing it or its connection, or save() it.")
        return self._origin.engine
