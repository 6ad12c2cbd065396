"""A job's question in the form that the peers take. Each also writes itself as a MINE statement."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.routes.coding import Found, Mask


@dataclass(frozen=True)
class Condition:
    """One condition twice: as SQL for minesql, and as a vectorised filter for what a peer found."""

    sql: str
    keep: Callable[[Found], Mask]
    attributes: tuple[str, ...] = ()  # the source columns that it reads


@dataclass(frozen=True)
class Itemsets:
    n: int
    item: str = "item"
    kind: str = ""  # or CLOSED, or MAXIMAL
    condition: Condition | None = None
    top: int | None = None  # minesql gets only this; n is the peers' guess at a threshold

    def __str__(self) -> str:
        return _words(self.item != "item" and self.item, self.kind.lower(), f"n>={self.n}")

    @property
    def statement(self) -> str:
        terms = [f"n >= {self.n}"] * (self.top is None) + ([self.condition.sql] if self.condition else [])
        return _words(
            "MINE",
            self.kind,
            f"ITEMSETS OF {self.item} FROM records GROUP BY basket",
            terms and f"HAVING {' AND '.join(terms)}",
            self.top and f"ORDER BY n DESC LIMIT {self.top}",
        )


@dataclass(frozen=True)
class Rules:
    n: int
    item: str = "item"
    confidence: float = 0.5
    consequent: str | None = None

    def __str__(self) -> str:
        return _words(self.item != "item" and self.item, f"rules n>={self.n}")

    @property
    def statement(self) -> str:
        return (
            f"MINE RULES OF {self.item} FROM records GROUP BY basket"
            f" HAVING n >= {self.n} AND confidence >= {self.confidence}"
        ) + (f" AND '{self.consequent}' IN consequent" if self.consequent else "")


@dataclass(frozen=True)
class Sequences:
    n: int
    max_gap: int | None = None

    def __str__(self) -> str:
        return _words(f"n>={self.n}", self.max_gap and f"gap<={self.max_gap}")

    @property
    def statement(self) -> str:
        timing = self.max_gap and f"MAX GAP {self.max_gap}"
        return _words(
            "MINE SEQUENCES OF item FROM records GROUP BY sequence SEQUENCE BY time",
            timing,
            f"HAVING n >= {self.n}",
        )


def _words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)
