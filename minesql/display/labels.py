"""Patterns as one line for people, such as `brie, red wine => baguette` or `home -> search -> cart`."""

from collections.abc import Callable, Sequence
from typing import Any

from minesql.display.cells import member
from minesql.display.source import Outline, Source
from minesql.engines.base import Row
from minesql.language.statement import Kind
from minesql.patterns.kinds import KINDS

_LISTS = ("items", "elements", "antecedent", "consequent")


def side_label(entries: Sequence[Any] | None) -> str:
    """A list of items, or a list of such lists in the order of time."""
    if entries and isinstance(entries[0], list):
        return " -> ".join(map(side_label, entries))
    return ", ".join(map(member, entries or ()))


def joint(kind: Kind | None) -> str:
    """What stands between two sides."""
    return KINDS[kind or Kind.RULES].joint


def labelled(source: Source) -> tuple[list[str], Callable[[Row], Row]]:
    """The columns of a table for people, and a function that turns a row of the result into one of its rows.

    Lists of items become text, and the two sides of a rule become one column.
    """
    outline, names = Outline(source), list(source.columns)
    lists = [at for at, name in enumerate(names) if name in _LISTS]
    between = joint(outline.kind)
    has_sides = all(isinstance(outline.first.get(side), list) for side in ("antecedent", "consequent"))
    has_sides |= len(outline.sides) == 2 and outline.has_patterns  # even with no row
    if has_sides:
        left, right = names.index("antecedent"), names.index("consequent")
        names[left] = f"antecedent{between}consequent"
        del names[right]

    def convert(row: Row) -> Row:
        cells = list(row)
        for at in lists:
            if isinstance(cells[at], list):
                cells[at] = side_label(cells[at])
        if has_sides:
            cells[left] = f"{cells[left] or ''}{between}{cells[right] or ''}".strip()
            del cells[right]
        return tuple(cells)

    return names, convert
