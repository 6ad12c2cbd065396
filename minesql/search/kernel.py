"""How a search counts, as against what it counts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from minesql.engines.workspace import Relation, Table
from minesql.search.pairs import Pairs
from minesql.search.task import Task


@dataclass(frozen=True)
class PairCounts:
    counts: Relation  # id, parent, sibling, n
    data: Relation  # for `pair_data`


class Kernel(ABC):
    """Counts candidates (rowid, parent, sibling, slot): the node `parent` plus its sibling's last item.

    A search hands a kernel its own data back, level after level, and never looks inside.
    """

    needs_slots = False  # whether each class of pairs must number its siblings from 0

    def __init__(self, task: Task) -> None:
        self.task = task
        self.work = task.work

    def root_data(self, roots: Table) -> Table | None:
        """The data that counted the roots, or None if this kernel starts from `pair_counts`."""
        return None

    @abstractmethod
    def pair_counts(self, pairs: Pairs, thresholds: Table) -> Iterator[PairCounts]:
        """The counts of all pairs that may be frequent, in batches of first items."""

    @abstractmethod
    def pair_data(self, counted: PairCounts, nodes: Table) -> Table:
        """The data that `project` takes for the frequent pairs `nodes`."""

    @abstractmethod
    def project(self, data: Table, nodes: Table, size: int, candidates: Table) -> Table:
        """The data to count candidates with, from the data that counted their parents `nodes`."""

    @abstractmethod
    def count(self, data: Table, candidates: Table) -> Relation:
        """id, n for each candidate that occurs."""
