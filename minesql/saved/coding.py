"""Writes saved patterns in the item numbers of the data that they are to meet."""

from __future__ import annotations

from collections.abc import Mapping

from minesql.engines.base import Type
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError
from minesql.files import open_files
from minesql.items.corpus import Corpus
from minesql.items.encode import Encoder
from minesql.language.statement import Statement
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query
from minesql.planner.mistakes import computing_expressions
from minesql.planner.plan import is_per_partition
from minesql.saved.reading import Saved
from minesql.search.sequences import JOINS


def encode_for(
    saved: Saved,
    statement: Statement,
    work: Workspace,
    query: Query,
    carried: Mapping[str, str] | None = None,
) -> tuple[Corpus, Coder]:
    """Reads the statement's source as the saved patterns' was read, and numbers all of their items."""
    encoder = Encoder(
        open_files(statement, work), work, query.attributes, kind=saved.kind, fitted=saved.fitted
    )
    parts = encoder.source.parts
    thresholds = work.table(
        "saved/thresholds",
        parts=parts,
        conditions=[
            Writer(work, {})(term.tree) for term in query.conditions if is_per_partition(term, query)
        ],
    )
    coder = Coder(saved, work, parts, thresholds, encoder.label_type, carried or {})
    with computing_expressions(query):
        return encoder.encode(thresholds, coder.wanted), coder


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
        """`carried` has further columns to copy, under new names."""
        saved.check_labels(label_type)
        self._saved = saved
        self._work = work
        copied = {name: name for name in saved.lists} | saved.shared_keys | dict(carried)
        self.rows = work.numbered_table(
            "saved/rows",
            query=saved.query,
            columns={new: saved.columns[name].name for new, name in copied.items()},
        )
        self._members = work.table("saved/members", rows=self.rows, saved=saved, type=label_type)
        self._check_members()
        self._placing = {"rows": self.rows, "parts": parts, "keys": list(saved.shared_keys)}
        self._places = work.subquery("saved/places", thresholds=thresholds, **self._placing)
        self.wanted: Relation = work.subquery(
            "saved/wanted", members=self._members, thresholds=thresholds, **self._placing
        )

    def count(self) -> int:
        """How many patterns there are in all partitions together."""
        return sum(count for (count,) in self._work.fetch("saved/count", places=self._places))

    def coded(self, corpus: Corpus) -> Relation:
        """saved (a rowid of `rows`), part and each list, for each pattern in each of its partitions."""
        return self._work.subquery(
            "saved/coded",
            members=self._members,
            places=self._places,
            items=corpus.items,
            saved=self._saved,
            JOINS=JOINS,
        )

    def notice_absences(self, corpus: Corpus, *, if_all: bool = False) -> None:
        """Says what the data lacks, since a misspelt or forgotten item form would otherwise just count 0."""
        name = self._saved.name
        for total, absent, label in self._work.fetch(
            "saved/absent_items", items=corpus.items, members=self._members
        ):
            if absent and (absent == total or not if_all):
                self._work.notice(
                    f"This data lacks {absent:,} of the {total:,} items in {name}, such as {label}."
                )
        if self._saved.shared_keys and not if_all:
            for (count,) in self._work.fetch("saved/unplaced", **self._placing):
                if count:
                    self._work.notice(
                        f"Left out {count:,} of the patterns in {name}: their partition has no basket here."
                    )

    def _check_members(self) -> None:
        saved = self._saved
        faults = self._work.fetch("saved/faults", members=self._members, saved=saved)
        for has_gap, has_long_consequent, has_overlap in faults:
            if has_long_consequent:
                raise DataError(f"{saved.name} has a consequent of more than one element. Remove that row.")
            if has_gap:
                raise DataError(
                    f"{saved.name} has an empty list, a NULL list or a NULL item. Remove that row."
                )
            if has_overlap:
                raise DataError(f"{saved.name} has a pattern with one item on both sides. Remove that row.")
