"""Keeps a statement's secrets out of the parts of its result that repeat its text."""

from __future__ import annotations

from minesql.engines.base import Rows, distinct_names
from minesql.engines.workspace import TABLES, Table, Workspace
from minesql.language.fragment import Fragment
from minesql.language.secrets import concealed


def with_safe_names(table: Table, statement: Fragment, work: Workspace) -> Table:
    """The rows under safe names, as a column without AS is named by its expression."""
    if not any(token.stand_in for token in statement.tokens):
        return table
    names = [column.name for column in work.columns(table)]
    safe = _safe_names(names, statement)
    if safe == names:
        return table
    with work.engine.in_order():
        return work.table(
            TABLES.renamed(table=table, names=dict(zip(names, distinct_names(safe), strict=True)))
        )


def concealed_rows(answer: Rows, statement: Fragment) -> Rows:
    """The same for the answer to a command. The cells of EXPLAIN repeat the statement too."""
    rows = answer.rows
    if statement.word(0) == "EXPLAIN":
        rows = [
            tuple(concealed(cell, statement) if isinstance(cell, str) else cell for cell in row)
            for row in rows
        ]
    return Rows(_safe_names(answer.columns, statement), rows)


def _safe_names(names: list[str], statement: Fragment) -> list[str]:
    shown = statement.shown
    return [name if name in shown else concealed(name, statement) for name in names]
