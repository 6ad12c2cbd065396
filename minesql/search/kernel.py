"""How a search counts, as against what it counts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table

TREE = SqlFile("search/tree")


@dataclass(frozen=True)
class Candidates:
    """Sets to count, each of the node `parent` plus the last item of its `sibling`."""

    table: Table  # numbered: parent, sibling, ordinal
    nodes: Table

    @property
    def fan_out(self) -> float:
        """How many candidates a node has, on average."""
        return (self.table.rows or 0) / (self.nodes.rows or 1)

    @property
    def needed(self) -> Relation:
        """The nodes that they are made of."""
        return TREE.needed(nodes=self.nodes, candidates=self.table)


class Kernel(ABC):
    """A search hands a kernel its own data back, level after level, and never looks inside."""

    needs_ordinals = False  # whether each class of pairs must number its siblings from 0
    pair_load = 2e7  # the sum of n over the pairs that one call of `pair_data` should take

    def root_data(self) -> Table | None:
        """The data that counted the roots, or None if this kernel starts from `pair_counts`."""
        return None

    @abstractmethod
    def pair_counts(self, extended: Relation, thresholds: Table) -> Iterator[Relation]:
        """id, parent, sibling, n for all pairs that may be frequent, in batches of the roots `extended`."""

    @abstractmethod
    def pair_data(self, candidates: Candidates) -> Table:
        """The data to count candidates with, when their nodes came from `pair_counts`."""

    @abstractmethod
    def project(self, data: Table, candidates: Candidates) -> Table:
        """The data to count candidates with, from the data that counted their nodes."""

    @abstractmethod
    def count(self, data: Table, candidates: Candidates) -> Relation:
        """id, n for each candidate that occurs. The id is its `sql.row_key`."""
