"""The integer tables that every kind of item becomes."""

from dataclasses import dataclass

from minesql.engines.base import Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.fitted import Fitted
from minesql.items.groups import Groups
from minesql.items.source import Source
from minesql.items.values import Values

ENCODE = SqlFile("items/encode")
LABEL_LISTS = SqlFile("items/label_lists")


class Gathered(Table):
    """Occurrences that are stored as a list for each basket. Steps read them as rows all the same."""

    def __init__(self, lists: Table) -> None:
        super().__init__(lists.name, None)
        self.lists = lists  # basket, items

    def __str__(self) -> str:
        return str(ENCODE.scattered(lists=self.lists))


@dataclass(frozen=True)
class Corpus:
    """Baskets of the items that are common enough to matter.

    An item belongs to one partition. Items are numbered from 1, by partition and then by label, so sorted
    numbers decode to sorted labels.
    """

    source: Source
    thresholds: Table  # part, n_total, min_n; only the partitions to mine
    catalog: Table  # part, label; the rare items too
    # item, part, n, is_target, a0, a1, ... and item_ label, n, support, level, attribute, value, lower, upper
    items: Table
    occurrences: Table  # distinct basket, item and, for sequences, time; with MIN_APRIORI, their amount
    label_type: Type
    fitted: Fitted
    conflicts: Table | None = None  # item, other: pairs, both ways round, that no set may hold
    ancestors: Relation | None = None  # item, other: each item with each of its ancestors
    attribute: str | None = None  # the name of the expression, if the items are its plain values
    values: Values | None = None  # with VALUE

    @property
    def groups(self) -> Groups:
        """Those of a statement with COMPARE."""
        assert self.source.groups is not None
        return self.source.groups
