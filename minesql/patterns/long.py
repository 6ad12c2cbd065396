"""The long view: one row per pattern and item. In SQL it is the column `members`, a list of structs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from minesql.engines.templates import SqlFile, quote_name
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import Error
from minesql.items.corpus import LABEL_LISTS, Corpus
from minesql.language.statement import Kind
from minesql.patterns.identity import DEFINING_LISTS, pattern_ids
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns

LONG = SqlFile("patterns/long")
_FIELDS = ("side", "position", "item", "attribute", "value", "level", "lower_bound", "upper_bound")


def with_members(kind: PatternKind, name: Kind) -> PatternKind:
    """The kind, offering members."""
    return replace(kind, extras=(*kind.extras, Extra(("members",), partial(_gathered, name))))


def details_of(corpus: Corpus) -> Table | None:
    """The table that a long view needs after its statement has ended, unless the labels say it all."""
    return corpus.items if corpus.attribute is None else None


def long_view(work: Workspace, rows: Table, kind: Kind, corpus: Corpus) -> Table:
    """The long view of a result, whose lists are coded again from their labels."""
    lists, of, is_sequential = DEFINING_LISTS[kind], corpus.label_type, kind.is_sequential
    columns = {column.name.lower(): column.name for column in work.columns(rows)}
    if not columns.keys() >= set(lists):
        raise Error(f"long() needs {' and '.join(lists)} among the columns. Add them to RETURNING.")
    distinct = work.table(
        LONG.distinct_patterns(rows=rows, lists={name: columns[name] for name in lists}), numbered=True
    )
    labels = work.table(LABEL_LISTS.members(rows=distinct, lists=lists, is_sequential=is_sequential, type=of))
    items = work.table(
        LONG.items(members=labels, details=details_of(corpus), attribute=corpus.attribute, type=of)
    )
    placements = LONG.placements(rows=distinct)
    coded = LABEL_LISTS.coded(
        members=labels, placements=placements, items=items, lists=lists, is_sequential=is_sequential, type=of
    )
    patterns = work.table(LONG.keyed(coded=coded, lists=lists))
    codings = dict.fromkeys(lists, work.macros("codings/steps" if is_sequential else "codings/lists"))
    ids = pattern_ids(work, patterns, kind, codings, items, of)
    return work.table(
        LONG.view(members=_members(patterns, kind, codings, items, corpus), ids=ids, fields=_FIELDS)
    )


def _gathered(kind: Kind, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    codings = {name: patterns.codings[name] for name in DEFINING_LISTS[kind]}
    fields = {name: quote_name(name, job.work.dialect) for name in _FIELDS}
    return LONG.gathered(members=_members(keyed, kind, codings, job.corpus.items, job.corpus), fields=fields)


def _members(patterns: Table, kind: Kind, codings: dict[str, Any], items: Table, corpus: Corpus) -> Relation:
    is_plain = details_of(corpus) is None
    return LONG.members(
        patterns=patterns, codings=codings, is_sequential=kind.is_sequential, items=items, is_plain=is_plain
    )
