"""Patterns over numbers: deviations of a target, and min-Apriori."""

from fractions import Fraction
from math import comb, sqrt
from statistics import mean, median, variance

from scipy.stats import t as student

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
        "p_value": _p_value(inside, rest, delta),
    }


def _p_value(inside, rest, delta):
    values = inside + rest
    if min(len(inside), len(rest)) < 2 or len(set(values)) < 2:
        return None
    (n, m), difference = (len(inside), len(rest)), mean(inside) - mean(rest)
    own, other = variance(inside) / n, variance(rest) / m
    degrees = (own + other) ** 2 / (own**2 / (n - 1) + other**2 / (m - 1)) if own + other else 1
    excess = abs(difference) - delta
    welch = _student(excess, own + other, degrees)
    if len(set(values)) > 2:
        pooled = ((n - 1) * variance(inside) + (m - 1) * variance(rest)) / (n + m - 2) * (n + m) / (n * m)
        return max(welch, _student(excess, pooled, n + m - 2), _all_as_extreme(inside, rest))
    high, span = max(values), max(values) - min(values)
    hits, total = inside.count(high), values.count(high)
    ways = [comb(total, k) * comb(n + m - total, n - k) for k in range(n + 1)]
    exact = min(1.0, 2 * min(sum(ways[: hits + 1]), sum(ways[hits:])) / sum(ways))
    if not delta:
        return exact
    gap = delta / span * (1 if difference > 0 else -1)
    shares = [min(max((total + shift) / (n + m), 0), 1) for shift in (gap * m, -gap * n)]
    null = span**2 * sum(share * (1 - share) / size for share, size in zip(shares, (n, m), strict=True))
    return max(exact, welch, _student(excess, null, n + m - 2))


def _student(excess, error_squared, degrees):
    if excess <= 0 or not error_squared:
        return float(excess <= 0)
    return float(2 * student.sf(float(excess) / sqrt(error_squared), float(degrees)))


def _all_as_extreme(inside, rest):
    """Twice the chance that a sample as large as the small side is all as extreme as its mean."""
    small, large = sorted((inside, rest), key=len)
    sign = 1 if mean(small) > mean(large) else -1
    edge = sign * mean(small)
    as_extreme = max(sum(sign * value >= edge for value in small + large), len(small))
    return min(1.0, 2 * comb(as_extreme, len(small)) / comb(len(small + large), len(small)))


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
