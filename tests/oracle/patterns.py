"""A pattern is a row: its columns by name, and under "members" a row for each of its items."""

from fractions import Fraction
from itertools import combinations


class Pattern(dict):
    """A column given as a function is computed only when it is read."""

    def __getitem__(self, name):
        value = super().__getitem__(name)
        return value() if callable(value) else value


def ratio(top, bottom):
    return None if bottom == 0 else Fraction(top) / bottom


def subsets(items):
    """Every subset as a sorted tuple, the empty one and the whole included."""
    return [subset for size in range(len(items) + 1) for subset in combinations(sorted(items), size)]


def members(items, data, side=None):
    """What an aggregate sees of each item. `data` is a `Baskets` or a `Sequences`."""
    return [
        {
            "item_label": item,
            "item_level": data.catalog.level(item),
            "item_n": data.item_n(item),
            "item_support": ratio(data.item_n(item), data.n_total),
            "item_side": side,
            **data.catalog.attributes.get(item, {}),
        }
        for item in items
    ]


def closed(patterns, contains):
    return [
        small
        for small in patterns
        if not any(big is not small and big["n"] == small["n"] and contains(big, small) for big in patterns)
    ]


def maximal(frequent, contains):
    return [
        small for small in frequent if not any(big is not small and contains(big, small) for big in frequent)
    ]
