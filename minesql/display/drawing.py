"""Chooses the patterns that a figure shows, and puts them into words that Plotly won't read as markup."""

import heapq
import html
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from minesql.display.cells import harmless, is_finite, readable, shortened
from minesql.display.columns import POINTS, SHARE, entry
from minesql.display.labels import joint, side_label
from minesql.display.pictures import Pattern, Picture
from minesql.display.source import Outline
from minesql.errors import counted

LABEL_CHARACTERS = 66
_HOVER_WIDTH = 70
_HOVER_CHARACTERS = 700


def literal(text: str) -> str:
    """Plotly reads tags and entities in every label, and a notebook reads $...$ as mathematics."""
    return html.escape(harmless(text), quote=False).replace("$", "&#36;")


def label(text: str, characters: int = LABEL_CHARACTERS) -> str:
    return literal(shortened(text, characters))


@dataclass
class Drawing:
    """One figure's view of a result."""

    outline: Outline
    picture: Picture
    top: int
    title: str | None = None

    def __post_init__(self) -> None:
        self.roles, self.keys = self.picture.roles, self.outline.keys
        # A query around MINE may have chosen an order, so only a bare statement's is improved on.
        self._reranking = self.outline.better_ranking if self.outline.source.parsed else None

    def patterns(self, fits: Callable[[Pattern], Any] = lambda pattern: True) -> list[Pattern]:
        """The first `top` patterns that fit. Partitions take turns to give one."""
        batches = self.outline.source.batches(10_000)
        found: Iterable[Pattern] = filter(fits, (row for batch in batches for row in batch.to_pylist()))
        if ranking := self._reranking:
            found = sorted(found, key=lambda pattern: -abs(pattern[ranking.column] or 0))
        if not self.keys:
            return list(islice(found, self.top))
        ranks: Counter[str] = Counter()

        def turn(placed: tuple[int, Pattern]) -> int:
            ranks[partition := self.partition(placed[1])] += 1
            return ranks[partition]

        return [pattern for _, pattern in sorted(heapq.nsmallest(self.top, enumerate(found), key=turn))]

    def having(self, *roles: str) -> list[Pattern]:
        """The patterns that have a finite number for each of the roles."""
        return self.patterns(lambda pattern: all(is_finite(pattern[self.roles[role]]) for role in roles))

    def heading(self, drawn: int, only: str = "with finite values") -> dict[str, Any]:
        """A title that says what was left out, and why. `only` says which patterns can be drawn."""
        total, subtitle = len(self.outline.source), self.picture.caption
        extent = counted(total, self.outline.noun)
        if drawn == self.top < total:
            ranking = self._reranking or self.outline.ranking
            extent = f"The first {drawn:,} of {extent}"
            if ranking:
                extent += f", by {ranking.described(self.called(ranking.column))}"
            if self.keys:
                extent += f", from each {label(', '.join(self.keys))} in turn"
        elif drawn < total:
            extent, subtitle = f"{drawn:,} of {extent}", f"Only those {only}. {subtitle}"
        if self.title:
            extent = f"{literal(self.title)} ({extent[0].lower()}{extent[1:]})"
        return {"text": extent, "subtitle": {"text": subtitle}}

    def called(self, column: str) -> str:
        return label(entry(column, self.outline).title, 30)

    def is_share(self, column: str) -> bool:
        return entry(column, self.outline).format in (SHARE, POINTS)

    def partition(self, pattern: Pattern) -> str:
        """The partition keys as a prefix, or nothing."""
        return ", ".join(f"{key} {readable(pattern[key])}" for key in self.keys) + ": " * bool(self.keys)

    def name(self, pattern: Pattern, characters: int) -> str:
        """Each side is shortened by itself, so that a long antecedent doesn't push out the consequent."""
        first, *rest = (side_label(pattern[name]) for name in self.outline.sides)
        tail = "".join(joint(self.outline.kind) + shortened(side, characters // 3) for side in rest)
        return shortened(self.partition(pattern) + first, characters - len(tail)) + tail

    def hover(self, pattern: Pattern) -> str:
        name = textwrap.wrap(self.name(pattern, _HOVER_CHARACTERS), _HOVER_WIDTH)
        facts = [
            label(f"{column} = {readable(value)}", _HOVER_WIDTH)
            for column, value in pattern.items()
            if column not in self.outline.sides
        ]
        return "<br>".join([*(f"<b>{literal(line)}</b>" for line in name), *facts])
