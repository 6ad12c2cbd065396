"""Itemsets, by counting every subset of every basket."""

from collections import Counter
from fractions import Fraction
from math import prod

from oracle.items import PLAIN
from oracle.patterns import Pattern, members, ratio, subsets


class Baskets:
    """The baskets of one partition: a set of items for each key."""

    def __init__(self, contents, catalog=PLAIN):
        self.catalog = catalog
        self.contents = {key: catalog.with_ancestors(items) for key, items in contents.items()}
        self.n_total = len(contents)
        self._counts = Counter(subset for items in self.contents.values() for subset in subsets(items))

    def n(self, items):
        return self._counts[tuple(sorted(items))]

    def item_n(self, item):
        return self.n([item])

    def holders(self, items):
        return sorted(key for key, held in self.contents.items() if held.issuperset(items))

    def occurring(self):
        """Every legal itemset that some basket holds."""
        return [list(items) for items in sorted(self._counts) if items and self.catalog.is_legal(items)]


def itemset(items, baskets):
    n, n_total = baskets.n(items), baskets.n_total
    item_ns = [baskets.item_n(item) for item in items]
    return Pattern(
        items=items,
        size=len(items),
        n=n,
        n_total=n_total,
        support=ratio(n, n_total),
        all_confidence=lambda: ratio(n, max(item_ns)),
        cross_support=lambda: ratio(min(item_ns), max(item_ns)),
        lift=lambda: ratio(Fraction(n, n_total), prod(Fraction(each, n_total) for each in item_ns)),
        baskets=lambda: baskets.holders(items),
        members=lambda: members(items, baskets),
    )


def itemsets(baskets):
    return [itemset(items, baskets) for items in baskets.occurring()]


def is_superset(big, small):
    return set(big["items"]) >= set(small["items"])
