"""What the display needs from a result, and what it can tell about the rows from that."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from sqlglot import exp

from minesql.engines.base import Row
from minesql.language.statement import Kind, Statement
from minesql.patterns.kinds import KINDS, pattern_kind

if TYPE_CHECKING:
    import pyarrow

_COUNTS = ("n", "n_antecedent", "n_consequent", "n_total", "size", "length", "pattern_id", "label")
_NOUNS = {None: "row", Kind.SEQUENCES: "sequential pattern"}  # a sequence is what n counts
_COMPARED = ("n", "support", "confidence", "value")


class Source(Protocol):
    """The part of a `Result` that is read here."""

    statement: str
    notices: list[str]
    explanation: str | None

    @property
    def kind(self) -> Kind | None: ...
    @property
    def parsed(self) -> Statement | None: ...
    @property
    def columns(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def fetchall(self) -> list[Row]: ...
    def head(self, rows: int) -> list[Row]: ...
    def batches(self, rows: int = ...) -> Iterator[pyarrow.RecordBatch]: ...


class Ranking(NamedTuple):
    column: str
    end: str  # which comes first: highest, lowest, or largest (either way from 0)

    def described(self, title: str) -> str:
        return f"{title.lower()} ({self.end} first)"


class Outline:
    """What a result's rows are. For a saved or filtered result, that is read off its columns."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.columns = source.columns
        self.first = dict(zip(self.columns, next(iter(source.head(1)), ()), strict=False))
        self.has_recommendations = {"rank", "item"} <= self.first.keys()  # which repeat their rules
        self.kind = source.kind or (None if self.has_recommendations else _suggested_kind(self.first))
        self.sides: tuple[str, ...] = KINDS[self.kind].defining_lists if self.kind else ()
        self.noun = _NOUNS.get(self.kind) or str(self.kind).lower().removesuffix("s")
        self.has_groups = any({f"{stem}_test", f"{stem}_control"} <= set(self.columns) for stem in _COMPARED)
        # In a bare statement, only COMPARE gives these columns to a pattern that is no deviation.
        changes = {"difference", "ratio", "value_difference"} & set(self.columns) - set(self.aliases)
        self.is_comparison = self.has_groups or bool(
            source.parsed and changes and self.kind != Kind.DEVIATIONS
        )
        self.has_amounts = "MIN_APRIORI" in source.statement.upper()

    @property
    def has_patterns(self) -> bool:
        are_lists = (
            side in self.columns and isinstance(self.first.get(side), list | None) for side in self.sides
        )
        return bool(self.sides) and all(are_lists)

    @property
    def aliases(self) -> list[str]:
        """The names that RETURNING made up, which may happen to be those of measures."""
        returning = self.source.parsed.returning if self.source.parsed else ()
        return [entry.alias for entry in returning if entry.alias and entry.alias != entry.unalias().name]

    @property
    def unit(self) -> str:
        """What n counts."""
        if self.kind and self.kind.is_sequential:
            return "sequence"
        return "row" if self.source.parsed and not self.source.parsed.group_by else "basket"

    @property
    def keys(self) -> list[str]:
        """The partition's columns. With no statement, those that precede the pattern and its measures."""
        if self.source.parsed:
            return [key.name for key in self.source.parsed.partition_by if key.name in self.columns]
        leading = takewhile(lambda name: name not in self.sides, self.first) if self.sides else ()
        measures = [name for name, value in self.first.items() if isinstance(value, float | Decimal | list)]
        return [name for name in leading if name not in (*_COUNTS, *measures)]

    @property
    def ranking(self) -> Ranking | None:
        """The order that the rows are in, by a column or a measure that the result may lack."""
        parsed = self.source.parsed
        if not (parsed and self.kind):
            return None
        if parsed.order_by:
            first = parsed.order_by[0]
        elif parsed.compare:
            return Ranking("value_difference", "largest") if parsed.value else Ranking("p_value", "lowest")
        elif parsed.value:
            is_whole = "basket_value" in self.columns and "total_value" not in self.columns
            return Ranking("basket_value" if is_whole else "total_value", "highest")
        else:
            usual = exp.select("*").order_by(pattern_kind(self.kind, parsed).default_order)
            first = usual.args["order"].expressions[0]
        key, end = first.this, "highest" if first.args.get("desc") else "lowest"
        if isinstance(key, exp.Abs) and end == "highest":
            key, end = key.this, "largest"
        name = {name.lower(): name for name in self.columns}.get(key.name.lower(), key.name)
        return Ranking(name, end) if isinstance(key, exp.Column) else None

    @property
    def better_ranking(self) -> Ranking | None:
        """What to rank by where nobody chose: deviations come largest group first, which hides the news."""
        is_ordered = self.source.parsed and self.source.parsed.order_by
        if self.kind == Kind.DEVIATIONS and "difference" in self.columns and not is_ordered:
            return Ranking("difference", "largest")
        return None

    def quoted(self, text: str | None) -> str | None:
        """A piece of the parsed statement, unless the shown text lacks it, as it may a secret."""
        return text if text and text in self.source.statement else None


def _suggested_kind(first: dict[str, Any]) -> Kind | None:
    lists = {name for name, value in first.items() if isinstance(value, list)}
    nested = {name for name in lists if any(isinstance(element, list) for element in first[name])}
    if {"antecedent", "consequent"} <= nested:
        return Kind.SEQUENTIAL_RULES
    if {"antecedent", "consequent"} <= lists:
        return Kind.NEGATIVE_PATTERNS if "expected" in first and "support" not in first else Kind.RULES
    if "antecedent" in lists and "difference" in first:
        return Kind.DEVIATIONS
    return Kind.SEQUENCES if "elements" in nested else Kind.ITEMSETS if "items" in lists else None
