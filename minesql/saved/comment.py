"""The JSON in a saved table's comment. Every later release must read each version that was ever written."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from minesql.errors import DataError
from minesql.language.statement import Kind

VERSION = 1


@dataclass(frozen=True)
class Comment:
    kind: Kind
    statement: str  # for people to read: it is never run
    fitted: Any = None  # cut points and the like, as the item forms export them

    def as_json(self) -> str:
        fields = {"minesql": VERSION, "kind": self.kind.value, "statement": self.statement}
        return json.dumps(fields | ({"fitted": self.fitted} if self.fitted else {}))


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
    if version != VERSION or fields.get("kind") not in list(Kind):
        raise DataError(
            f"The comment on {table} has been changed and can't be read. Mine the patterns again."
        )
    return Comment(Kind(fields["kind"]), str(fields.get("statement", "")), fields.get("fitted"))
