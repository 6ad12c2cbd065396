"""label: a pattern as one line for people. display/labels.py writes the same from a result's lists."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.language.statement import Kind
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns

LABEL = SqlFile("patterns/label")
# An item that could be read as several, or as none. A comma within an interval, as in age=[21,35), can't.
AMBIGUOUS = r"^$|^NULL$|^[' ]| $|, |,[^\])]*$|(^| )(->|=>|vs)( |$)"
# The ranges of code points that drive a terminal, break a line or reorder the text around them.
CONTROL = ((0x00, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF))


def with_label(kind: PatternKind, name: Kind) -> PatternKind:
    """The kind, offering label."""
    return replace(kind, extras=(*kind.extras, Extra(("label",), partial(_labels, kind, name))))


def _labels(
    kind: PatternKind, name: Kind, job: Job, patterns: Patterns, keyed: Table, names: list[str]
) -> Relation:
    words = LABEL.words(items=job.corpus.items, ambiguous=AMBIGUOUS, control=CONTROL)
    return LABEL.labels(
        patterns=keyed,
        codings={side: patterns.codings[side] for side in kind.defining_lists},
        words=job.work.table(LABEL.steps(words=words) if name.is_sequential else words),
        is_sequential=name.is_sequential,
        joint=kind.joint,
    )
