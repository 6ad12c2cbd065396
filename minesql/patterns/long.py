"""The long view: one row per pattern and item. In SQL it is the column `members`, a list of structs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from minesql.engines.templates import quote_name
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import Error
from minesql.items.corpus import Corpus
from minesql.language.statement import Kind
from minesql.patterns.identity import DEFINING_LISTS
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.search.sequences import JOINS

_FIELDS = ("side", "position", "item", "attribute", "value", "level", "lower_bound", "upper_bound")


class _Shape(NamedTuple):
    """What the templates for saved patterns ask about them."""

    kind: Kind
    lists: tuple[str, ...]


def with_members(kind: PatternKind, name: Kind) -> PatternKind:
    """The kind, offering members."""
    return replace(kind, extras=(*kind.extras, Extra(("members",), partial(_gathered, name))))


def details_of(corpus: Corpus) -> Table | None:
    """The table that a long view needs after its statement has ended, unless the labels say it all."""
    return corpus.items if corpus.attribute is None else None


def long_view(work: Workspace, rows: Table, kind: Kind, corpus: Corpus) -> Table:
    """The long view of a result, whose lists are coded again from their labels."""
    shape, of = _Shape(kind, DEFINING_LISTS[kind]), corpus.label_type
    columns = {column.name.lower(): column.name for column in work.columns(rows)}
    if not columns.keys() >= set(shape.lists):
        raise Error(f"long() needs {' and '.join(shape.lists)} among the columns. Add them to RETURNING.")
    lists = {name: columns[name] for name in shape.lists}
    distinct = work.numbered_table("patterns/long/distinct", rows=rows, lists=lists)
    labels = work.table("saved/members", rows=distinct, saved=shape, type=of)
    items = work.table(
        "patterns/long/items", members=labels, details=details_of(corpus), attribute=corpus.attribute, type=of
    )
    places = work.subquery("patterns/long/places", rows=distinct)
    coded = work.subquery(
        "saved/coded", members=labels, places=places, items=items, saved=shape, type=of, JOINS=JOINS
    )
    patterns = work.table("patterns/long/keyed", coded=coded, lists=shape.lists)
    coding = work.macros("codings/steps", JOINS=JOINS) if kind.is_sequential else work.macros("codings/lists")
    codings = dict.fromkeys(shape.lists, coding)
    words = work.table("patterns/identity/words", items=items, type=of)
    return work.table(
        "patterns/long/view",
        ids=work.subquery(
            "patterns/identity/ids", patterns=patterns, kind=kind, codings=codings, words=words
        ),
        **_members(work, patterns, kind, codings, items, corpus),
    )


def _gathered(kind: Kind, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    codings = {name: patterns.codings[name] for name in DEFINING_LISTS[kind]}
    members = _members(job.work, keyed, kind, codings, job.corpus.items, job.corpus)
    return job.work.subquery("patterns/long/gathered", **members)


def _members(
    work: Workspace, patterns: Table, kind: Kind, codings: dict[str, Any], items: Table, corpus: Corpus
) -> dict[str, Any]:
    is_plain = details_of(corpus) is None
    return {
        "members": work.subquery(
            "patterns/long/members",
            patterns=patterns,
            kind=kind,
            codings=codings,
            items=items,
            is_plain=is_plain,
        ),
        "fields": {name: quote_name(name, work.dialect) for name in _FIELDS},
    }
