"""pattern_id: a digest of a pattern's kind and items. Users store it, so its recipe never changes."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from minesql.engines.workspace import Relation, Table
from minesql.language.statement import Kind
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns

# The list columns that make a pattern what it is.
DEFINING_LISTS = {
    Kind.ITEMSETS: ("items",),
    Kind.RULES: ("antecedent", "consequent"),
    Kind.NEGATIVE_PATTERNS: ("antecedent", "consequent"),
    Kind.DEVIATIONS: ("antecedent",),
    Kind.SEQUENCES: ("elements",),
    Kind.SEQUENTIAL_RULES: ("antecedent", "consequent"),
}


def identified(kind: PatternKind, name: Kind) -> PatternKind:
    """The kind, offering pattern_id."""
    return replace(kind, extras=(*kind.extras, Extra(("pattern_id",), partial(_pattern_ids, name))))


def _pattern_ids(kind: Kind, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    corpus = job.corpus
    return job.work.subquery(
        "patterns/identity/ids",
        patterns=keyed,
        kind=kind,
        codings={name: patterns.codings[name] for name in DEFINING_LISTS[kind]},
        words=job.work.table("patterns/identity/words", items=corpus.items, type=corpus.label_type),
    )
