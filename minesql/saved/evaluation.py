"""EVALUATE: counts given patterns, in place of the search for them."""

from __future__ import annotations

from minesql.errors import StatementError
from minesql.language.item_forms import Bins
from minesql.language.statement import Statement
from minesql.patterns.ancestors import ANCESTORS
from minesql.patterns.given import GIVEN
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.planner.binding import Query
from minesql.saved.coding import Coder
from minesql.saved.reading import Saved


def check_ancestors(saved: Saved, statement: Statement, query: Query) -> None:
    """Labels give the bounds of their own ranges, but not all the wider ones that a rule is compared with."""
    if any(name.startswith(ANCESTORS.names) for name in query.names):
        for form in (*statement.items, statement.target and statement.target.form):
            if isinstance(form, Bins) and form.runs and f"cut points of {form.of.name}" not in saved.fitted:
                raise StatementError(
                    f"{saved.name} doesn't come with the cut points of {form.of.name}, so its wider ranges "
                    "are unknown. Evaluate the table that save() or CREATE TABLE ... AS MINE made."
                )


def evaluate(kind: PatternKind, saved: Saved, coder: Coder, job: Job) -> Patterns:
    job.task.budget.check(coder.count())
    coder.notice_absences(job.corpus)
    given = job.work.table(
        GIVEN.given(
            coded=coder.coded(job.corpus),
            lists=saved.lists,
            is_sequential=saved.kind.is_sequential,
            max_consequent=job.statement.max_consequent,
        )
    )
    return kind.count(job, given)
