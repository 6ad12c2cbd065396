"""pattern_id: a digest of a pattern's kind and items. Users store it, so its recipe never changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import StatementError
from minesql.language.statement import Kind
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.kinds import KINDS

IDENTITY = SqlFile("patterns/identity")
DEFINING_LISTS = {name: kind.defining_lists for name, kind in KINDS.items()}


def identified(kind: PatternKind, name: Kind) -> PatternKind:
    """The kind, offering pattern_id."""
    return replace(kind, extras=(*kind.extras, Extra(("pattern_id",), partial(_lookup, name))))


def pattern_ids(
    work: Workspace, patterns: Table, kind: Kind, codings: Mapping[str, Any], items: Table, label_type: Type
) -> Relation:
    """pattern, pattern_id. `codings` are those of the lists that define a pattern."""
    if label_type.family == Family.UNKNOWN:
        raise StatementError("pattern_id depends on the items' type. Give compile the database.")
    words = work.table(IDENTITY.words(items=items, type=label_type))
    return IDENTITY.ids(patterns=patterns, kind=kind, codings=codings, words=words)


def _lookup(kind: Kind, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    codings = {name: patterns.codings[name] for name in DEFINING_LISTS[kind]}
    return pattern_ids(job.work, keyed, kind, codings, job.corpus.items, job.corpus.label_type)
