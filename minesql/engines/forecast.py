"""A workspace that runs nothing, and writes down the steps that would follow those of a real one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from minesql.engines.base import Column, Row
from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Step, Table, Workspace
from minesql.errors import StatementError

SCRIPT = SqlFile("script")
SHOWN_SIZES = 3  # how deep the steps go when nothing bounds the size


class DataNeededError(StatementError):
    """The plan can't go on without the rows of a step."""


class _PlannedTable(Table):
    def __init__(self, name: str, on_count: Callable[[], None]) -> None:
        super().__init__(name, None)
        self._on_count = on_count

    @property
    def rows(self) -> None:
        self._on_count()


class Forecast(Workspace):
    """Its steps are certain until the plan asks what only running one would tell, such as a table's size."""

    def __init__(self, real: Workspace) -> None:
        super().__init__(real.engine, dialect=real.dialect)
        self.steps, self.notices, self._token = real.steps, real.notices, real._token
        self.numbered: set[str] = set()
        self._real = real
        self._queries: dict[str, str] = {}  # of the planned tables
        self._depends_on: str | None = None

    @property
    def survey(self) -> Workspace:
        self._real.stage = self.stage
        return self if self._queries else self._real

    def store(self, step: str, query: str, *, numbered: bool = False) -> Table:
        name, title = self._table_name(step), self._begin(step)
        self.steps.append(Step(title, query, table=name, depends_on=self._depends_on))
        self._queries[name] = query
        if numbered:
            self.numbered.add(name)
        return _PlannedTable(name, partial(self._depend_on, title))

    def advice(self, query: Sql) -> list[Row]:
        self._fetch(query)
        self._depend_on(self.steps[-1].name)
        return []

    def require_data(self, refusal: str) -> None:
        raise DataNeededError(refusal)

    def depth(self, max_size: int | None) -> float:
        return SHOWN_SIZES if max_size is None else max_size

    def release(self, *tables: Table | None) -> None:
        """Nothing was stored."""

    def describe(self, query: str) -> list[Column]:
        return self.engine.describe(self._inlined(query))

    def _fetch(self, query: Sql) -> list[Row]:
        self.steps.append(Step(self._begin(query.name), self.render(query), depends_on=self._depends_on))
        return []

    def _inlined(self, query: str) -> str:
        """The query, with the planned tables that it reads written out."""
        needed, text = [], query
        for table, step in reversed(self._queries.items()):
            if table in text:
                needed.append((table, step))
                text += step
        return self.render(SCRIPT.inlined(steps=needed[::-1], numbered=self.numbered, query=query))

    def _depend_on(self, step: str) -> None:
        self._depends_on = self._depends_on or step
