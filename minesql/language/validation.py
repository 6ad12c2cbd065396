"""Checks that the clauses of a statement go with its kind of pattern."""

import re
from collections.abc import Mapping

from minesql.errors import StatementError
from minesql.language.item_forms import Expression
from minesql.language.statement import Kind, Statement

# The clauses that a kind takes, each with what it is needed for, or None if it may be left out.
Clauses = Mapping[str, str | None]

MOST_DIVERSE = 1000
_INSTEAD = {"TARGET": " Write a condition such as 'x' IN items."}


def check_clauses(statement: Statement, kind: Kind, clauses: Mapping[Kind, Clauses]) -> None:
    _check_quoting(statement)
    if statement.diverse and (statement.limit is None or statement.limit > MOST_DIVERSE):
        raise StatementError(
            f"DIVERSE needs a LIMIT of at most {MOST_DIVERSE:,}, which says how many patterns to keep."
        )
    given = {
        "GROUP BY": statement.group_by,
        "SEQUENCE BY": statement.timing,
        "TARGET": statement.target,
        "DELTA": statement.target and statement.target.delta,
        "MAX CONSEQUENT": statement.max_consequent,
    }
    needed = {clause: purpose for clause, purpose in clauses[kind].items() if purpose}
    if not all(given[clause] for clause in needed):
        needs = ", and ".join(f"{clause} for {purpose}" for clause, purpose in needed.items())
        raise StatementError(f"{kind} need {needs}.")
    for clause, value in given.items():
        if value and clause not in ("GROUP BY", *clauses[kind]):
            takers = " and ".join(other for other in clauses if clause in clauses[other])
            raise StatementError(f"{clause} goes with {takers}, not with {kind}.{_INSTEAD.get(clause, '')}")


def _check_quoting(statement: Statement) -> None:
    """Refuses GROUP BY 'basket', which would make one basket of all the rows."""
    times = [Expression(statement.timing.time)] if statement.timing else []
    for entry in (*statement.items, *statement.partition_by, *statement.group_by, *times):
        if isinstance(entry, Expression) and not entry.alias and re.fullmatch(r"'[^']*'", entry.sql):
            raise StatementError(
                f"{entry.sql} is text, the same in every row. Name a column without single quotes, and not "
                "by a parameter. If a constant is meant, name it with AS."
            )
