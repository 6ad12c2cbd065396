"""What is known about items, and the labels that item forms give."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise


@dataclass(frozen=True)
class Catalog:
    attributes: dict = field(default_factory=dict)  # item -> {source column: value}
    edges: frozenset = frozenset()  # (child, parent)

    def parents(self, item):
        return {parent for child, parent in self.edges if child == item}

    def ancestors(self, item):
        return {above for parent in self.parents(item) for above in (parent, *self.ancestors(parent))}

    def level(self, item):
        return 1 + max(map(self.level, self.parents(item)), default=0)

    def with_ancestors(self, items):
        return set(items).union(*map(self.ancestors, items))

    def is_legal(self, items):
        """No item comes twice, or with one of its ancestors."""
        return len(set(items)) == len(items) and all(self.ancestors(i).isdisjoint(items) for i in items)


PLAIN = Catalog()


def path_label(path):
    return " > ".join(path)


def rollup(paths):
    """The hierarchy of ROLLUP, in which an item is its whole path."""
    chains = [[path_label(path[:depth]) for depth in range(len(path), 0, -1)] for path in paths]
    return Catalog(edges=frozenset(edge for chain in chains for edge in pairwise(chain)))


def attribute_items(row):
    return {f"{name}={value}" for name, value in row.items() if value is not None}


def bin_name(value, cuts, names):
    """A cut point belongs to the bin above it."""
    return None if value is None else names[bisect_right(cuts, value)]
