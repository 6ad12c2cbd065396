"""Which clauses go with which kind of pattern."""

import re

from minesql.errors import StatementError
from minesql.language.item_forms import Expression
from minesql.language.statement import Kind, Statement


def check_clauses(statement: Statement, kind: Kind) -> None:
    _check_quoting(statement)
    target = statement.target
    if kind.is_sequential and not (statement.timing and statement.group_by):
        raise StatementError(
            f"{kind} need GROUP BY for whose events they are, and SEQUENCE BY for when they happened."
        )
    if statement.timing and not kind.is_sequential:
        raise StatementError(f"SEQUENCE BY goes with SEQUENCES and SEQUENTIAL RULES, not with {kind}.")
    if kind == Kind.DEVIATIONS and not target:
        raise StatementError("DEVIATIONS need a number to compare. Add TARGET and its expression.")
    if target and kind not in (Kind.RULES, Kind.DEVIATIONS):
        raise StatementError(
            f"TARGET goes with RULES and DEVIATIONS. For {kind}, write a condition such as 'x' IN items."
        )
    if target and target.delta and kind != Kind.DEVIATIONS:
        raise StatementError(f"DELTA goes with DEVIATIONS, not with {kind}.")
    if statement.max_consequent and kind not in (Kind.RULES, Kind.SEQUENTIAL_RULES):
        raise StatementError(f"MAX CONSEQUENT goes with RULES and SEQUENTIAL RULES, not with {kind}.")


def _check_quoting(statement: Statement) -> None:
    """Refuses GROUP BY 'basket', which would make one basket of all the rows."""
    for entry in (*statement.items, *statement.partition_by, *statement.group_by):
        if isinstance(entry, Expression) and not entry.alias and re.fullmatch(r"'[^']*'", entry.sql):
            raise StatementError(
                f"{entry.sql} is text, the same in every row. Name a column without single quotes, and not "
                "by a parameter. If a constant is meant, name it with AS."
            )
