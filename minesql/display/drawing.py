"""Chooses the patterns that a picture shows, and puts them into words that Plotly won't read as markup."""

from __future__ import annotations

import heapq
import html
import math
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from minesql.display.cells import harmless, is_number, readable, shortened
from minesql.display.labels import side_label as members
from minesql.errors import Error, counted, suggestion
from minesql.language.statement import Kind
from minesql.patterns.identity import DEFINING_LISTS

if TYPE_CHECKING:
    from minesql.result import Result

Pattern = dict[str, Any]
_COUNTS = ("n", "n_antecedent", "n_consequent", "n_total", "size", "length", "pattern_id")
LABEL_CHARACTERS = 66
_HOVER_WIDTH = 70
_HOVER_CHARACTERS = 700


class NothingToDrawError(Error):
    """The result doesn't suit a picture, as when it lacks a column."""


def literal(text: str) -> str:
    """Plotly reads tags and entities in every label, and a notebook reads $...$ as mathematics."""
    return html.escape(harmless(text), quote=False).replace("$", "&#36;")


def label(text: str, characters: int = LABEL_CHARACTERS) -> str:
    return literal(shortened(text, characters))


def is_finite(value: Any) -> bool:
    return is_number(value) and math.isfinite(value)


def kind_of(result: Result) -> Kind | None:
    """The statement's kind or, for a saved or filtered result, the one that its columns suggest."""
    if result.kind:
        return result.kind
    first = _first_row(result)
    lists = {name for name, value in first.items() if isinstance(value, list)}
    nested = {name for name in lists if any(isinstance(element, list) for element in first[name])}
    if {"rank", "item"} <= first.keys():  # recommendations, which repeat their rules
        return None
    if {"antecedent", "consequent"} <= nested:
        return Kind.SEQUENTIAL_RULES
    if {"antecedent", "consequent"} <= lists:
        return Kind.NEGATIVE_PATTERNS if "expected" in first and "support" not in first else Kind.RULES
    if "antecedent" in lists and "difference" in first:
        return Kind.DEVIATIONS
    return Kind.SEQUENCES if "elements" in nested else Kind.ITEMSETS if "items" in lists else None


@dataclass
class Drawing:
    """One picture's view of a result."""

    result: Result
    kind: Kind
    top: int
    title: str | None = None

    def __post_init__(self) -> None:
        self.require(*DEFINING_LISTS[self.kind])
        self._first = _first_row(self.result)
        keys = self.result.partition_keys
        if keys is None:  # then they are what comes before the pattern, short of its measures
            leading = takewhile(lambda name: name not in DEFINING_LISTS[self.kind], self._first)
            keys = [name for name in leading if not (name in _COUNTS or _is_measure(self._first[name]))]
        self.keys = [name for name in keys if name in self.result.columns]

    def require(self, *columns: str) -> None:
        if missing := [name for name in columns if name not in self.result.columns]:
            hint = suggestion(missing[0], self.result.columns) or " Add what is missing to RETURNING."
            raise NothingToDrawError(
                f"This picture needs {', '.join(missing)}, which the result lacks.{hint}"
            )

    def measure(self, chosen: str | None, *usual: str) -> str:
        """The column that the caller chose, or the first of the usual ones that the result has."""
        name = str(chosen or next((name for name in usual if name in self.result.columns), usual[0]))
        self.require(name)
        if self._first.get(name) is not None and not is_number(self._first[name]):
            raise NothingToDrawError(f"{name} doesn't hold numbers. Choose a measure, such as {usual[0]}.")
        return name

    def patterns(self, reads: Sequence[str] = (), fits: Callable[[Any], bool] = is_finite) -> list[Pattern]:
        """The first `top` patterns whose columns `reads` all fit. Partitions take turns to give one."""

        def candidates() -> Iterator[tuple[int, int, Any, int]]:
            ranks: Counter[str] = Counter()
            for batch in self.result.batches():
                keys, tested = ([batch[name].to_pylist() for name in of] for of in (self.keys, reads))
                for row in range(len(batch)):
                    if all(fits(values[row]) for values in tested):
                        key = repr([values[row] for values in keys])
                        ranks[key] += 1
                        yield ranks[key], next(places), batch, row

        places = iter(range(len(self.result)))
        chosen = heapq.nsmallest(self.top, candidates()) if self.keys else islice(candidates(), self.top)
        ordered = sorted(chosen, key=lambda candidate: candidate[1])
        return [batch.slice(row, 1).to_pylist()[0] for *_, batch, row in ordered]

    def heading(self, drawn: int, subtitle: str, only: str = "") -> dict[str, Any]:
        """A title that says whether anything was left out. `only` says which patterns can be drawn."""
        total = len(self.result)
        extent = counted(total, self.kind.lower().removesuffix("s"))
        if drawn < total:
            extent = f"{'The top ' if drawn == self.top else ''}{drawn:,} of {extent}"
            if self.keys and drawn == self.top:
                extent += f", from each {label(', '.join(self.keys))} in turn"
            subtitle = f"Only those {only}. {subtitle}" if only else subtitle
        if self.title:
            extent = f"{literal(self.title)} ({extent[0].lower()}{extent[1:]})"
        return {"text": extent, "subtitle": {"text": subtitle}}

    def side(self, items: list[Any] | None) -> str:
        if self.kind.is_sequential:
            return " → ".join(members(element) for element in items or ())
        return members(items or ())

    def partition(self, pattern: Pattern) -> str:
        """The partition keys as a prefix, or nothing."""
        return ", ".join(readable(pattern[key]) for key in self.keys) + ": " * bool(self.keys)

    def name(self, pattern: Pattern, characters: int) -> str:
        """Each side is shortened by itself, so that a long antecedent doesn't push out the consequent."""
        joint = " vs " if self.kind == Kind.NEGATIVE_PATTERNS else " ⇒ "
        first, *rest = (self.side(pattern[name]) for name in DEFINING_LISTS[self.kind])
        tail = "".join(joint + shortened(side, characters // 3) for side in rest)
        return shortened(self.partition(pattern) + first, characters - len(tail)) + tail

    def hover(self, pattern: Pattern) -> str:
        name = textwrap.wrap(self.name(pattern, _HOVER_CHARACTERS), _HOVER_WIDTH)
        facts = [
            label(f"{column} = {readable(value)}", _HOVER_WIDTH)
            for column, value in pattern.items()
            if column not in DEFINING_LISTS[self.kind]
        ]
        return "<br>".join([*(f"<b>{literal(line)}</b>" for line in name), *facts])


def _first_row(result: Result) -> Pattern:
    return dict(zip(result.columns, next(iter(result.head(1)), ()), strict=False))


def _is_measure(value: object) -> bool:
    return isinstance(value, float | Decimal | list)
