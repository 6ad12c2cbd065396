"""A parsed statement.

Expressions over source rows stay text, in the engine's dialect. Expressions over patterns are syntax trees.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from sqlglot import exp

from minesql.language.item_forms import Expression, ItemForm


class Kind(StrEnum):
    ITEMSETS = "ITEMSETS"
    RULES = "RULES"
    NEGATIVE_PATTERNS = "NEGATIVE PATTERNS"
    DEVIATIONS = "DEVIATIONS"
    SEQUENCES = "SEQUENCES"
    SEQUENTIAL_RULES = "SEQUENTIAL RULES"

    @property
    def is_sequential(self) -> bool:
        return self in (Kind.SEQUENCES, Kind.SEQUENTIAL_RULES)


class Condensation(StrEnum):
    CLOSED = "CLOSED"
    MAXIMAL = "MAXIMAL"


@dataclass(frozen=True)
class Mine:
    kind: Kind
    condensation: Condensation | None = None


@dataclass(frozen=True)
class Evaluate:
    table: str


@dataclass(frozen=True)
class Recommend:
    count: int
    table: str


@dataclass(frozen=True)
class Timing:
    time: str
    min_gap: exp.Expr | None = None
    max_gap: exp.Expr | None = None
    max_span: exp.Expr | None = None
    element_width: exp.Expr | None = None
    is_consecutive: bool = False


@dataclass(frozen=True)
class Sessions(Expression):
    """The key SESSIONS(time, gap). Its `sql` is the time."""

    gap: exp.Expr = field(kw_only=True)


@dataclass(frozen=True)
class Target:
    form: ItemForm
    delta: exp.Expr | None = None


@dataclass(frozen=True)
class Diverse:
    by: exp.Expr | None = None  # an expression over items, or None for baskets
    overlap: float = 0.5


@dataclass(frozen=True)
class Options:
    strategy: str = "auto"
    pushdown: bool = True
    max_patterns: int = 10_000_000


@dataclass(frozen=True)
class Statement:
    text: str
    action: Mine | Evaluate | Recommend
    items: tuple[ItemForm, ...]
    source: str
    where: str | None = None
    partition_by: tuple[Expression, ...] = ()
    group_by: tuple[Expression, ...] = ()
    timing: Timing | None = None
    target: Target | None = None
    value: Expression | None = None
    compare: Expression | None = None
    max_consequent: int | None = None
    having: exp.Expr | None = None
    returning: tuple[exp.Expr, ...] = ()
    order_by: tuple[exp.Ordered, ...] = ()
    diverse: Diverse | None = None
    limit: int | None = None
    options: Options = Options()
    with_clauses: tuple[str, ...] = ()  # those in scope, outermost first
    shown: str = ""  # those clauses and the text, without secrets

    def in_scope(self, query: str) -> str:
        """`query`, able to see the WITH clauses around the statement."""
        for clause in reversed(self.with_clauses):
            query = f"{clause}\nSELECT * FROM (\n{query}\n) AS scoped"
        return query
