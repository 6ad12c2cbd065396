"""EXPLAIN and EXPLAIN ANALYZE."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from minesql.engines.base import Rows
from minesql.engines.forecast import DataNeededError, Forecast
from minesql.engines.workspace import Step, Workspace
from minesql.language.statement import Recommend, Statement
from minesql.mining import Prepared, prepare
from minesql.saved.recommendation import prepare_recommendation


class _Line(NamedTuple):
    section: str  # condition, strategy or step
    name: str
    category: str | None  # a condition's class, or whether a step is certain or provisional
    detail: str  # where a condition acts, or a step's SQL
    rows: int | None = None  # that a step gave, or a condition pruned
    seconds: float | None = None


def explain(statement: Statement, work: Workspace, *, analyze: bool) -> tuple[Rows, str]:
    """The plan as rows and as text. The source is read either way, because the plan depends on its facts."""
    lines: list[_Line] = []
    if isinstance(statement.action, Recommend):
        run = prepare_recommendation(statement, statement.action, work)
        with _until_data_is_needed(work):
            run(work if analyze else Forecast(work))
    else:
        prepared = prepare(statement, work, audited=analyze)
        with _until_data_is_needed(work):
            prepared.on(work if analyze else Forecast(work)).run()
        lines = [*_conditions(prepared), _strategy(prepared)]
    lines += [_step(step, analyze) for step in work.steps]
    columns = ["section", "name", "class", "detail", "rows", "seconds"]
    return Rows(columns, list(lines)), _as_text(
        lines, next((step.depends_on for step in work.steps if step.depends_on), None)
    )


@contextmanager
def _until_data_is_needed(work: Workspace) -> Iterator[None]:
    try:
        yield
    except DataNeededError:
        work.notice(
            "The plan is shown up to a step whose rows decide the rest. EXPLAIN ANALYZE shows it all."
        )


def _conditions(prepared: Prepared) -> list[_Line]:
    pruned, lines = prepared.job.task.pruned, []
    for verdict in prepared.job.plan.verdicts:
        counts = {what: count for (text, what), count in (pruned or {}).items() if text == verdict.condition}
        said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        detail = f"{verdict.action}. Pruned {said or 'nothing'}" if counts else verdict.action
        lines.append(
            _Line(
                "condition",
                verdict.condition,
                verdict.kind.value,
                detail,
                sum(counts.values()) if counts else None,
            )
        )
    if top := prepared.top:
        action = "finds its own threshold, in passes that stop once enough patterns qualify"
        lines.append(_Line("condition", f"the top {top.count:,} by {top.measure}", "top-k", action))
    return lines


def _strategy(prepared: Prepared) -> _Line:
    task = prepared.job.task
    return _Line("strategy", task.strategy, None, task.choices[-1] if task.choices else "as asked")


def _step(step: Step, analyze: bool) -> _Line:
    sql = f"CREATE TEMP TABLE {step.table} AS\n{step.sql}" if step.table else step.sql
    if analyze:
        return _Line("step", step.name, None, sql, step.rows, step.seconds)
    return _Line("step", step.name, "provisional" if step.depends_on else "certain", sql)


def _as_text(lines: list[_Line], deciding_step: str | None) -> str:
    blocks = []
    for line in lines:
        if line.category == "provisional" and deciding_step:
            blocks.append(
                f"\n-- The steps below are provisional. From {deciding_step} on, the data decides\n"
                "-- how many levels and batches there are, which steps are skipped, and how each is tuned."
            )
            deciding_step = None
        if line.section == "step":
            cost = "" if line.seconds is None else f": {line.rows:,} rows in {line.seconds * 1000:,.1f} ms"
            blocks.append(f"\n-- {line.name}{cost}\n{line.detail};")
        else:
            title = f"{line.name}  [{line.category}]" if line.category else f"strategy {line.name}"
            blocks.append(f"{title}\n{textwrap.indent(line.detail, '    ')}")
    return "\n".join(blocks)
