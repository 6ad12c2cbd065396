"""Spark 4.1 or later, on the caller's classic or Spark Connect session."""

from __future__ import annotations

import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from pyspark.sql import DataFrame, SparkSession

from minesql.engines import templates
from minesql.engines.base import Column, Engine, Row, Rows, distinct_names
from minesql.engines.spark.types import plain_value, read_type, without_time_zones
from minesql.errors import EngineError, Error

if TYPE_CHECKING:
    import pyarrow

_OLDEST_VERSION = (4, 1)
# With these, quoted text means just what it spells.
_SETTINGS = {"spark.sql.variable.substitute": "false", "spark.sql.parser.escapedStringLiterals": "false"}
_STEP_SETTINGS = {
    # Small tables fan out into much work, so they must stay in several partitions.
    "spark.sql.adaptive.coalescePartitions.minPartitionSize": "32k",
    "spark.sql.constraintPropagation.enabled": "false",
}
# A step on a few rows runs as one task, with no broadcast to wait for and no code to compile.
_TINY_STEP_SETTINGS = _STEP_SETTINGS | {
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.maxSinglePartitionBytes": str(2**63 - 1),
}
_TINY_ROWS = 1000
_SMALL_ROWS = 100_000


class SparkEngine(Engine):
    dialect = "spark"
    batch_scale = 1000  # Spark splits a step into tasks itself, and each batch would read all the data again

    def __init__(self, session: SparkSession) -> None:
        is_classic = ".connect." not in type(session).__module__
        with _translating():
            version = session.version
            if tuple(map(int, version.split(".")[:2])) < _OLDEST_VERSION:
                raise EngineError(f"minesql needs Spark 4.1 or later, and this is {version}.")
            # Several Python objects may stand for one session.
            super().__init__(
                session._jsparkSession.sessionUUID() if is_classic else cast(Any, session).session_id
            )
        self.session = session
        self._rows: dict[str, int] = {}  # of each table
        self._frames: dict[str, DataFrame] = {}
        self._unshown: set[str] = set()  # the tables that have no view yet
        self._tag = f"minesql-{uuid.uuid4().hex}"
        # A classic session's own tags are lost with the JVM thread that Ctrl-C disconnects.
        context = session.sparkContext if is_classic else None
        self._add_tag = context.addJobTag if context else session.addTag
        self._cancel_tag = context.cancelJobsWithTag if context else session.interruptTag
        self._remove_tag = context.removeJobTag if context else session.removeTag

    def run(self, sql: str) -> Rows:
        with self._running():
            self._show_inputs(sql)
            frame = self.session.sql(sql)
            return Rows(frame.columns, [tuple(map(plain_value, row)) for row in frame.collect()])

    def fetch(self, query: str) -> list[Row]:
        with self._step(query):
            return self.run(query).rows

    def describe(self, query: str) -> list[Column]:
        with self._running():
            self._show_inputs(query)
            return [Column(field.name, read_type(field.dataType)) for field in self.session.sql(query).schema]

    def materialize(self, name: str, query: str, *, numbered: bool = False) -> int:
        with self._step(query), self._running():
            self._show_inputs(query)
            frame = self.session.sql(query)
            if (names := distinct_names(frame.columns)) != frame.columns:
                frame = frame.toDF(*names)
            if numbered:
                frame = frame.selectExpr("*", "monotonically_increasing_id() AS rowid")
            # Unlike a cached table's, a checkpoint's plan doesn't hold those of all the steps before it.
            stored = frame.localCheckpoint(eager=False)
            self._rows[name] = stored.count()
            self._frames[name] = stored
            self._unshown.add(name)
            return self._rows[name]

    def _drop_pending(self) -> None:
        with suppress(EngineError):  # the session has stopped, and its views are gone
            while self._undropped:
                name = self._undropped.pop()
                self._rows.pop(name, None)
                self._frames.pop(name, None)
                if name in self._unshown:
                    self._unshown.remove(name)
                else:
                    with self._running():
                        self.session.catalog.dropTempView(name)

    def arrow(self, table: str) -> pyarrow.Table:
        with self._running():
            return self.session.table(table).toArrow()

    def batches(self, table: str, rows: int) -> Iterator[pyarrow.RecordBatch]:
        import pyarrow

        # PySpark would give each instant as this machine's local time, so they travel as UTC's wall clock.
        with self._settings({"spark.sql.session.timeZone": "UTC"}), self._running():
            frame = self.session.table(table)
            schema = frame.limit(0).toArrow().schema
            remaining = frame.to(without_time_zones(frame.schema)).toLocalIterator()
            found = list(islice(remaining, rows))
        while True:
            yield pyarrow.RecordBatch.from_pylist([row.asDict(recursive=True) for row in found], schema)
            with self._running():
                found = list(islice(remaining, rows))
            if not found:
                return

    def spark_frame(self, table: str) -> DataFrame:
        # Not through its view: Spark Connect would look that up only later, when it may be gone.
        return self._frames[table]

    def table_comment(self, table: str) -> str | None:
        with self._running():
            catalog = self.session.catalog
            return catalog.getTable(table).description if catalog.tableExists(table) else None

    def created_name(self, table: str, *, temporary: bool) -> str:
        if temporary or len(templates.name_parts(table, self.dialect)) > 1:
            return table
        [scope] = self.fetch("SELECT current_catalog(), current_schema()")
        return ".".join([*(templates.quote_name(part, self.dialect) for part in scope), table])

    def create_table(self, table: str, query: str, *, replace: bool) -> None:
        # Spark's own catalog has no CREATE OR REPLACE TABLE.
        with self._running():
            self.session.sql(query).write.saveAsTable(table, mode="overwrite" if replace else "error")

    def register(self, name: str, frame: Any) -> None:
        if not isinstance(frame, DataFrame) and hasattr(frame, "to_arrow"):  # Polars
            frame = frame.to_arrow()
        with self._running():
            rows = frame if isinstance(frame, DataFrame) else self.session.createDataFrame(frame)
            rows.createOrReplaceTempView("`" + name.replace("`", "``") + "`")

    @contextmanager
    def statement(self) -> Iterator[None]:
        with self._settings(_SETTINGS):
            with self._running():
                self._add_tag(self._tag)
            try:
                yield
            except KeyboardInterrupt:
                self._cancel_tag(self._tag)
                raise
            finally:
                self.drop()
                with suppress(EngineError), self._running():
                    while self._unshown:  # results, which are shown as they are, in their order
                        name = self._unshown.pop()
                        self._frames[name].createTempView(name)
                    self._remove_tag(self._tag)

    def _inputs(self, sql: str) -> set[str]:
        return self._rows.keys() & set(re.findall(r"\w+", sql))

    def _show_inputs(self, sql: str) -> None:
        """Makes views of the tables that a query reads, in a form that tells the optimizer their real size.

        A checkpoint alone hands on the estimate of its query, which is soon a product of all earlier ones.
        """
        for name in self._inputs(sql) & self._unshown:
            self._unshown.remove(name)
            stored, rows = self._frames[name], self._rows[name]
            if rows <= _SMALL_ROWS:
                stored.coalesce(1).limit(max(rows, 1)).createTempView(name)
            else:
                # This merges nothing. It hides the sort order, whose lost columns would fail the cache.
                cached = stored.coalesce(2**31 - 1)
                cached.createTempView(name)
                cached.persist().count()

    def _step(self, query: str) -> AbstractContextManager[None]:
        sizes = [self._rows[name] for name in self._inputs(query)]
        return self._settings(_TINY_STEP_SETTINGS if sizes and max(sizes) <= _TINY_ROWS else _STEP_SETTINGS)

    @contextmanager
    def _settings(self, wanted: Mapping[str, str]) -> Iterator[None]:
        with self._lock:
            with self._running():
                conf = self.session.conf
                before = {name: conf.get(name, None) for name in wanted}
            try:
                with self._running():
                    for name, value in wanted.items():
                        conf.set(name, value)
                yield
            finally:
                with suppress(EngineError), self._running():
                    for name, was in before.items():
                        conf.unset(name) if was is None else conf.set(name, was)

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self._busy(), _translating():
            yield


@contextmanager
def _translating() -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except Exception as failure:  # PySpark, Py4J and gRPC have no other base class in common
        message = str(failure).split("\n\tat ")[0].split("\n\nJVM stacktrace")[0].split(";\n")[0]
        raise EngineError(message or repr(failure)) from failure
