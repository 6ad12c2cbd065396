"""Patterns over numbers: deviations of a target, and min-Apriori."""

from fractions import Fraction
from math import erfc, sqrt
from statistics import mean, median, variance

from oracle.itemsets import itemsets
from oracle.patterns import Pattern, subsets


def deviations(baskets, targets, delta=0):
    """Each itemset against the other baskets. `targets` has a number for each basket key."""
    found = []
    for pattern in itemsets(baskets):
        holders = pattern["baskets"]
        inside = [Fraction(targets[key]) for key in holders]
        rest = [Fraction(targets[key]) for key in baskets.contents if key not in holders]
        found.append(Pattern(pattern, antecedent=pattern["items"], **_compare(inside, rest, delta)))
    return found


def _compare(inside, rest, delta):
    difference = mean(inside) - mean(rest) if rest else None
    z = None
    if len(inside) > 1 and len(rest) > 1:
        error = sqrt(variance(inside) / len(inside) + variance(rest) / len(rest))
        z = (abs(difference) - delta) / error if error else None
    return {
        "mean": mean(inside),
        "median": median(inside),
        "stddev": _stddev(inside),
        "n_rest": len(rest),
        "mean_rest": mean(rest) if rest else None,
        "stddev_rest": _stddev(rest),
        "difference": difference,
        "z": z,
        "p_value": None if z is None else min(1.0, erfc(z / sqrt(2))),
    }


def _stddev(values):
    return sqrt(variance(values)) if len(values) > 1 else None


def min_apriori(rows):
    """Every itemset's support, from rows of (basket, item, amount)."""
    rows = [(basket, item, amount) for basket, item, amount in rows if amount]

    def share(basket, item):
        total = sum(amount for _, i, amount in rows if i == item)
        return Fraction(sum(amount for b, i, amount in rows if (b, i) == (basket, item))) / total

    keys = {basket for basket, _, _ in rows}
    return [
        Pattern(
            items=list(items),
            size=len(items),
            support=round(sum(min(share(key, item) for item in items) for key in keys), 12),
        )
        for items in subsets({item for _, item, _ in rows})[1:]
    ]
