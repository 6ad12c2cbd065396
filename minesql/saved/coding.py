"""Writes saved patterns in the item numbers of the data that they are to meet."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from minesql.engines.base import Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError
from minesql.files.opening import open_files
from minesql.items.corpus import LABEL_LISTS, Corpus
from minesql.items.encode import Encoder
from minesql.items.mapping import TEXT
from minesql.items.recall import Recall
from minesql.language.statement import Statement
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query
from minesql.planner.mistakes import computing_expressions, reading_rows
from minesql.planner.plan import is_per_partition
from minesql.saved.reading import Saved

CODING = SqlFile("saved/coding")


def encode_for(
    saved: Saved,
    statement: Statement,
    work: Workspace,
    query: Query,
    carried: Mapping[str, str] | None = None,
) -> tuple[Corpus, Coder]:
    """Reads the statement's source as the saved patterns' was read, and numbers all of their items."""
    conditions = [Writer(work, {})(term.tree) for term in query.conditions if is_per_partition(term, query)]

    @cache  # forms whose labels are text ask for the saved ones while they are made
    def coder_for(parts: Table, label_type: Type) -> Coder:
        thresholds = work.table(CODING.thresholds(parts=parts, conditions=conditions))
        return Coder(saved, work, parts, thresholds, label_type, carried or {})

    def recall(parts: Table) -> Recall:
        return Recall(work, saved.fitted, lambda: coder_for(parts, TEXT).wanted)

    with reading_rows():
        encoder = Encoder(open_files(statement, work), work, query.attributes, kind=saved.kind, recall=recall)
    coder = coder_for(encoder.source.parts, encoder.label_type)
    with computing_expressions(query):
        return encoder.encode(coder.thresholds, coder.wanted), coder


def copy_patterns(
    saved: Saved, work: Workspace, label_type: Type, carried: Mapping[str, str]
) -> tuple[Table, Table]:
    """The distinct patterns, numbered, and their members. `carried` has further columns, under new names."""
    saved.check_labels(label_type)
    copied = {name: name for name in saved.lists} | saved.shared_keys | dict(carried)
    columns = {new: saved.columns[name].name for new, name in copied.items()}
    rows = work.table(CODING.patterns(query=saved.query, columns=columns), numbered=True)
    is_sequential = saved.kind.is_sequential
    return rows, work.table(
        LABEL_LISTS.members(rows=rows, lists=saved.lists, is_sequential=is_sequential, type=label_type)
    )


def _needs_common_type(one: Type, other: Type) -> bool:
    """PostgreSQL matches keys as arrays, which compare only if their types are the same."""
    return one != other and all(of.family.is_number or of.family.is_temporal for of in (one, other))


class Coder:
    """Copies the saved patterns when it is made, and codes them once their labels have numbers.

    Attributes:
        rows: The distinct patterns, numbered, with their lists and the columns that were `carried`.
        wanted: part, label for each item that needs a number.
    """

    def __init__(
        self,
        saved: Saved,
        work: Workspace,
        parts: Table,
        thresholds: Table,
        label_type: Type,
        carried: Mapping[str, str],
    ) -> None:
        self._saved = saved
        self._work = work
        self.thresholds = thresholds
        self.rows, self._members = copy_patterns(saved, work, label_type, carried)
        self._check_members()
        here = dict(work.columns(parts)) if saved.shared_keys else {}
        types = {key: (here[key], saved.columns[name].type) for key, name in saved.shared_keys.items()}
        keys = {key: both if _needs_common_type(*both) else None for key, both in types.items()}
        self._placements = CODING.placements(rows=self.rows, parts=parts, keys=keys, thresholds=thresholds)
        self._unplaced = CODING.unplaced(rows=self.rows, parts=parts, keys=keys)
        self.wanted: Relation = CODING.wanted(
            members=self._members, rows=self.rows, parts=parts, keys=keys, thresholds=thresholds
        )

    def count(self) -> int:
        """How many patterns there are in all partitions together."""
        [(count,)] = self._work.need(CODING.count(placements=self._placements))
        return int(count)

    def coded(self, corpus: Corpus) -> Relation:
        """saved (a rowid of `rows`), part and each list, for each pattern in each of its partitions."""
        return LABEL_LISTS.coded(
            members=self._members,
            placements=self._placements,
            items=corpus.items,
            lists=self._saved.lists,
            is_sequential=self._saved.kind.is_sequential,
            type=corpus.label_type,
        )

    def notice_absences(self, corpus: Corpus, *, if_all: bool = False) -> None:
        """Says what the data lacks, since a misspelt or forgotten item form would otherwise just count 0."""
        name = self._saved.name
        for total, absent, label in self._work.advice(
            CODING.absent_items(items=corpus.items, members=self._members)
        ):
            if absent and (absent == total or not if_all):
                self._work.notice(
                    f"This data lacks {absent:,} of the {total:,} items in {name}, such as {label}."
                )
        if self._saved.shared_keys and not if_all:
            for (count,) in self._work.advice(self._unplaced):
                if count:
                    self._work.notice(
                        f"Left out {count:,} of the patterns in {name}: their partition has no basket here."
                    )

    def _check_members(self) -> None:
        saved = self._saved
        has_flat_sides = len(saved.lists) > 1 and not saved.kind.is_sequential
        faults = CODING.faults(members=self._members, has_flat_sides=has_flat_sides)
        for has_gap, has_long_consequent, has_overlap in self._work.need(faults):
            if has_long_consequent:
                raise DataError(f"{saved.name} has a consequent of more than one element. Remove that row.")
            if has_gap:
                raise DataError(
                    f"{saved.name} has an empty list, a NULL list or a NULL item. Remove that row."
                )
            if has_overlap:
                raise DataError(f"{saved.name} has a pattern with one item on both sides. Remove that row.")
