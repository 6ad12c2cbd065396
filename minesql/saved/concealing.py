"""Keeps a statement's secrets out of the parts of its result that repeat its text."""

from __future__ import annotations

from minesql.engines.base import Rows, distinct_names
from minesql.engines.workspace import TABLES, Table, Workspace
from minesql.language.fragment import Fragment
from minesql.language.secrets import concealed


def without_secrets(content: Table | Rows, statement: Fragment, work: Workspace) -> Table | Rows:
    """The rows under safe names, as a column without AS is named by its expression."""
    if not any(token.stand_in for token in statement.tokens):
        return content
    names = content.columns if isinstance(content, Rows) else [name for name, _ in work.columns(content)]
    safe = [concealed(name, statement) for name in names]
    if safe == names:
        return content
    if isinstance(content, Rows):
        return Rows(safe, content.rows)
    with work.engine.in_order():
        return work.table(
            TABLES.renamed(table=content, names=dict(zip(names, distinct_names(safe), strict=True)))
        )


def concealed_plan(plan: Rows, statement: Fragment) -> Rows:
    """The rows of EXPLAIN, whose cells hold SQL."""
    rows = [
        tuple(concealed(cell, statement) if isinstance(cell, str) else cell for cell in row)
        for row in plan.rows
    ]
    return Rows(plan.columns, rows)
