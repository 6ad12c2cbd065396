"""The JSON in a saved table's comment. Every later release must read each version that was ever written."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from minesql.errors import DataError
from minesql.items.recall import FittedValues
from minesql.language.statement import Kind

VERSION = 1


@dataclass(frozen=True)
class Comment:
    kind: Kind
    statement: str  # for people to read: it is never run
    partition_keys: tuple[str, ...] = ()
    fitted: FittedValues = field(default_factory=dict)

    def as_json(self) -> str:
        fields = {"minesql": VERSION, "kind": self.kind.value, "statement": self.statement}
        optional = {"partition_keys": self.partition_keys, "fitted": self.fitted}
        return json.dumps(fields | {name: value for name, value in optional.items() if value})


def parse_comment(text: str | None, table: str) -> Comment | None:
    """None if the comment is missing or someone else's."""
    try:
        fields = json.loads(text or "")
    except ValueError:
        return None
    if not isinstance(fields, dict) or "minesql" not in fields:
        return None
    version = fields["minesql"]
    if isinstance(version, int) and version > VERSION:
        raise DataError(
            f"{table} was saved in format version {version}, and this minesql reads up to version {VERSION}. "
            "Upgrade minesql, or mine the patterns again."
        )
    try:
        return _version_1(fields)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise DataError(
            f"The comment on {table} was changed and can't be read. Mine the patterns again."
        ) from None


def _version_1(fields: dict[str, Any]) -> Comment:
    """Everything that may reach SQL is made text, since anyone can write a comment."""
    fitted: FittedValues = {
        name: [
            {
                "partition": [None if key is None else str(key) for key in entry["partition"]],
                "values": [str(value) for value in entry["values"]],
            }
            for entry in entries
        ]
        for name, entries in fields.get("fitted", {}).items()
    }
    keys = tuple(map(str, fields.get("partition_keys", ())))
    return Comment(Kind(fields["kind"]), str(fields.get("statement", "")), keys, fitted)
