"""EXPLAIN and EXPLAIN ANALYZE."""

from __future__ import annotations

import textwrap
from typing import NamedTuple

from minesql.engines.base import Rows
from minesql.engines.workspace import Workspace
from minesql.language.statement import Recommend, Statement
from minesql.mining import Prepared, prepare
from minesql.saved.recommendation import prepare_recommendation


class _Line(NamedTuple):
    section: str  # condition, strategy or step
    name: str
    category: str | None  # a condition's class
    detail: str  # where a condition acts, or a step's SQL
    rows: int | None = None  # that a step gave, or a condition pruned
    seconds: float | None = None


def explain(statement: Statement, work: Workspace, *, analyze: bool) -> tuple[Rows, str]:
    """The plan as rows and as text. The source is read either way, because the plan depends on its facts."""
    lines: list[_Line] = []
    if isinstance(statement.action, Recommend):
        run = prepare_recommendation(statement, statement.action, work)
        work.dry = not analyze
        run()
    else:
        prepared = prepare(statement, work, audited=analyze)
        work.dry = not analyze
        prepared.run()
        lines = [*_conditions(prepared), _strategy(prepared)]
    lines += [
        _Line(
            "step",
            step.name,
            None,
            _statement(step.table, step.sql),
            *((step.rows, step.seconds) if analyze else ()),
        )
        for step in work.steps
    ]
    columns = ["section", "name", "class", "detail", "rows", "seconds"]
    return Rows(columns, list(lines)), _as_text(lines)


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


def _statement(table: str | None, sql: str) -> str:
    return f"CREATE TEMP TABLE {table} AS\n{sql}" if table else sql


def _as_text(lines: list[_Line]) -> str:
    blocks = []
    for line in lines:
        if line.section == "step":
            cost = "" if line.seconds is None else f": {line.rows:,} rows in {line.seconds * 1000:,.1f} ms"
            blocks.append(f"\n-- {line.name}{cost}\n{line.detail};")
        else:
            title = f"{line.name}  [{line.category}]" if line.category else f"strategy {line.name}"
            blocks.append(f"{title}\n{textwrap.indent(line.detail, '    ')}")
    return "\n".join(blocks)
