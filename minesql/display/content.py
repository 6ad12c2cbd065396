"""A result's rows as the report's page takes them: by column, exact, and with each text written once."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from decimal import Decimal
from typing import Any

from minesql.display.cells import harmless, is_number, member, readable
from minesql.display.columns import CHANCE, decimals, entry
from minesql.display.labels import side_label
from minesql.display.source import Outline

Content = dict[str, Any]
_EXACT_IN_A_DOUBLE = 2**53


class Dictionary:
    """Numbers distinct values, and keeps each as people read it and as a CSV file holds it."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self.values: list[Any] = []

    def code(self, value: Any) -> int:
        code = self._codes.setdefault(repr(value), len(self._codes))
        if code == len(self.values):
            self.values.append(value)
        return code

    def ranks(self) -> list[int]:
        """Each value's place in order, so that store 10 comes after store 9."""
        keys = [
            (value is None, not is_number(value), value if is_number(value) else str(value))
            for value in (
                each.total_seconds() if isinstance(each, timedelta) else each for each in self.values
            )
        ]
        places = {code: place for place, code in enumerate(sorted(range(len(keys)), key=keys.__getitem__))}
        return [places[code] for code in range(len(keys))]


def columns_and_items(outline: Outline, rows: Sequence[Sequence[Any]]) -> Content:
    items = Dictionary()
    columns = []
    for at, name in enumerate(outline.columns):
        values = [row[at] for row in rows]
        column = {"name": name, **asdict(entry(name, outline))}
        column["title"] = harmless(column["title"])
        present = [value for value in values if value is not None]
        if outline.has_patterns and name in outline.sides:
            column |= {"type": "side", "values": [_coded(value, items) for value in values]}
        elif name not in outline.keys and (present or column["explanation"]) and all(map(is_number, present)):
            column |= {"type": "number", "values": list(map(_exact, values))}
            column["decimals"] = decimals(column["format"], [] if column["format"] == CHANCE else present)
        else:
            column |= _texts(name, values) | {"is_key": name in outline.keys}
        columns.append(column)
    return {
        "columns": columns,
        "items": {"shown": list(map(member, items.values)), "exact": list(map(_json, items.values))},
    }


def _coded(entries: list[Any] | None, items: Dictionary) -> list[Any] | None:
    if entries is None:
        return None
    return [_coded(part, items) if isinstance(part, list) else items.code(part) for part in entries]


def _texts(name: str, values: list[Any]) -> Content:
    texts = Dictionary()
    codes = list(map(texts.code, values))
    return {
        "type": "text",
        "values": codes,
        "shown": [_shown(name, value) for value in texts.values],
        "exact": [
            _json(v) if isinstance(v, list | dict | bool) else v if v is None else str(v)
            for v in texts.values
        ],
        "ranks": texts.ranks(),
    }


def _shown(name: str, value: Any) -> str:
    if not isinstance(value, list):
        return readable(value)
    if name in ("funnel", "median_gaps"):
        return " → ".join(f"{part:,}" if isinstance(part, int) else readable(part) for part in value)
    return side_label(value)


def _exact(number: int | float | Decimal | None) -> int | float | str | None:
    """As text where JSON or a double would lose it."""
    if isinstance(number, float):
        return number if math.isfinite(number) else str(number)
    if isinstance(number, Decimal):
        return f"{number:f}"
    return number if number is None or abs(number) < _EXACT_IN_A_DOUBLE else str(number)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
