"""Values as people read them, the same in a terminal, a notebook, a picture and a report."""

import math
import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from minesql.engines.base import Row
from minesql.patterns.label import AMBIGUOUS, CONTROL

NULL = "NULL"
_DIGITS = 4
_PLAIN_RANGE = (1e-5, 1e15)  # outside it, a float is written with an exponent
_CONTROL = re.compile(f"[{''.join(f'{first:c}-{last:c}' for first, last in CONTROL)}]")
_AMBIGUOUS_MEMBER = re.compile(AMBIGUOUS)


class Column(NamedTuple):
    name: str
    cells: list[str]
    is_numeric: bool


def harmless(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def harmless_lines(text: str) -> str:
    return "\n".join(harmless(line.expandtabs(4)) for line in re.split(r"\r?\n", text))


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def is_finite(value: Any) -> bool:
    return is_number(value) and math.isfinite(value)


def shortened(text: str, characters: int | None) -> str:
    return text if characters is None or len(text) <= characters else text[: characters - 1] + "…"


def readable(value: Any, decimals: int | None = None) -> str:
    if value is None:
        return NULL
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        if not _is_plain(value):
            return f"{value:.{_DIGITS}g}"
        return f"{value:.{_decimals(value) if decimals is None else decimals}f}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, timedelta):
        return _duration(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(member, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{member(key)}: {member(part)}" for key, part in value.items()) + "}"
    return harmless(str(value))


def member(value: object) -> str:
    """A list's element: never rounded, and quoted if it could be read as several elements or none."""
    if isinstance(value, float):
        return repr(value)
    if isinstance(value, datetime | time):  # as SQL writes it: 10:00:00.5+01
        return re.sub(r"(\.\d*[1-9])0*|([+-]\d\d):00$", r"\1\2", str(value))
    if isinstance(value, str) and (_AMBIGUOUS_MEMBER.search(value) or _CONTROL.search(value)):
        # An escape stands outside the quotes, or it would look like an item that spells it out.
        return "'" + _CONTROL.sub(lambda found: f"'{harmless(found[0])}'", value.replace("'", "''")) + "'"
    return readable(value)


def readable_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    """The floats of a column get the same number of decimals, so that they line up."""
    columns = []
    for index, name in enumerate(names):
        values = [row[index] for row in rows]
        floats = (value for value in values if isinstance(value, float) and _is_plain(value))
        decimals = max(map(_decimals, floats), default=None)
        cells = [readable(value, decimals) for value in values]
        columns.append(Column(harmless(name), cells, any(map(is_number, values))))
    return columns


def _duration(length: timedelta) -> str:
    """As in 2d 4h, or 1m 11.5s."""
    whole = abs(length)
    seconds = f"{whole.seconds % 60}.{whole.microseconds:06}".rstrip("0").rstrip(".")
    parts = zip((whole.days, whole.seconds // 3600, whole.seconds // 60 % 60, seconds), "dhms", strict=True)
    written = " ".join(f"{amount}{unit}" for amount, unit in parts if str(amount) != "0")
    return f"{'-' if length != whole else ''}{written or '0s'}"


def _is_plain(number: float) -> bool:
    return number == 0 or _PLAIN_RANGE[0] <= abs(number) < _PLAIN_RANGE[1]


def _decimals(number: float) -> int:
    """Enough for four significant digits and for cents, without trailing zeros."""
    most = max(2, _DIGITS - 1 - math.floor(math.log10(abs(number) or 1)))
    return max(1, len(f"{number:.{most}f}".rstrip("0").partition(".")[2]))
