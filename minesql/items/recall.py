"""Meets saved patterns by the values in their labels, however those were printed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Any

from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Workspace

RECALL = SqlFile("items/recall")

# {"cut points of age": [{"partition": ["north"], "values": ["35", "65"]}]}, with every key and value as text.
FittedValues = dict[str, list[dict[str, Any]]]

_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?([eE][-+]?[0-9]{1,3})?|inf|Infinity)")
_ZONE = re.compile(r":[0-9.]+[-+][0-9:]+$")
_STEP = re.compile(r'(?:^| > )("(?:[^"]|"")*"|.*?)(?= > |$)', re.DOTALL)
_MOMENTS = (Family.DATE, Family.TIMESTAMP, Family.TIMESTAMP_TZ)
_MOST_DIGITS = 38


@dataclass
class Recall:
    """What saved patterns say of their items. `wanted` gives part, label for each item that they need."""

    work: Workspace
    fitted: FittedValues
    wanted: Callable[[], Relation]

    def values(self, start: str) -> list[str]:
        """What follows `start` in the labels that begin with it."""
        return [label.removeprefix(start) for label in self._labels if label.startswith(start)]

    def fitted_texts(self, name: str) -> list[str]:
        return [value for entry in self.fitted.get(name, ()) for value in entry["values"]]

    def spellings(
        self, texts: Iterable[str | None], seen: Relation, column: str, of: Type
    ) -> list[tuple[str, str]]:
        """Each text that equals a value in a column of `seen`, with that value as it prints here."""
        is_value = is_number if of.family.is_number else _is_moment
        given = sorted(text for text in set(texts) if text and is_value(text)) if _has_spellings(of) else []
        if not given:
            return []
        wide = wide_enough(of, given, self.work)
        rows = self.work.need(RECALL.spellings(texts=given, seen=seen, column=column, type=wide))
        return [(saved, own) for saved, own in rows]

    def renaming(self, starts: Sequence[str], seen: Relation, column: str, of: Type) -> list[tuple[str, str]]:
        """The label here and the saved one, for labels that are one of `starts` and then a value."""
        saved = {start: set(self.values(start)) for start in starts if _has_spellings(of)}
        spellings = self.spellings(chain(*saved.values()), seen, column, of)
        return [
            (start + own, start + text) for text, own in spellings for start in saved if text in saved[start]
        ]

    def path_renaming(self, start: str, seen: Relation, levels: Mapping[str, Type]) -> list[tuple[str, str]]:
        """The same for the paths of a ROLLUP, which has a column of `seen` for each level."""
        if not any(map(_has_spellings, levels.values())):
            return []
        paths = [path for path in map(_STEP.findall, self.values(start)) if len(path) <= len(levels)]
        spellings = [
            dict(self.spellings((path[depth] for path in paths if depth < len(path)), seen, column, of))
            for depth, (column, of) in enumerate(levels.items())
        ]
        return [
            (
                start + " > ".join(own.get(step, step) for step, own in zip(path, spellings, strict=False)),
                start + " > ".join(path),
            )
            for path in paths
        ]

    @cached_property
    def _labels(self) -> list[str]:
        return sorted(label for (label,) in self.work.need(RECALL.labels(labelled=self.wanted())))


def _has_spellings(of: Type) -> bool:
    """Whether an equal value may print otherwise in another type or time zone."""
    return of.family.is_number or of.family in _MOMENTS


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def named_type(name: str, family: Family, work: Workspace) -> Type:
    return Type(exp.DataType.build(name).sql(work.dialect), family)


def wide_enough(of: Type, texts: Sequence[str], work: Workspace) -> Type:
    """A type that holds both a column's values and the saved ones, so that a cut at 2.5 parts integers."""
    if of.family.is_number and texts:
        numbers = [Decimal(text) for text in texts]
        if of.family != Family.FLOAT and all(number.is_finite() for number in numbers):
            places = max(scale_of(of) or 0, *(-int(number.as_tuple().exponent) for number in numbers))
            if places + max(1, *(number.adjusted() + 1 for number in numbers)) <= _MOST_DIGITS:
                return Type(f"DECIMAL({_MOST_DIGITS}, {places})", Family.DECIMAL)
        return named_type("double", Family.FLOAT, work)
    if of.family in (Family.DATE, Family.TIMESTAMP) and any(map(_ZONE.search, texts)):
        return named_type("timestamptz", Family.TIMESTAMP_TZ, work)
    if of.family in (Family.DATE, Family.TIMESTAMP) and not of.sql.endswith("_NS"):
        return named_type("timestampntz", Family.TIMESTAMP, work) if ":" in "".join(texts) else of
    return of


def scale_of(of: Type) -> int | None:
    found = re.search(r",\s*(\d+)\)", of.sql)
    return int(found[1]) if found else None


def _is_moment(text: str) -> bool:
    try:
        return text[4:5] == "-" and bool(datetime.fromisoformat(text))
    except ValueError:
        return False
