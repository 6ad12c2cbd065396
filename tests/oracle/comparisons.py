"""Comparisons of two groups of baskets, from the keys of the baskets that hold each pattern."""

from fractions import Fraction
from functools import partial
from math import comb, inf, sqrt

from oracle.patterns import Pattern, ratio, subsets

Z = 1.959963984540054


def compared(pattern, data, is_test, **more):
    """The pattern with a comparison's columns. `is_test` has True or False for each key of `data`."""
    holders = pattern["baskets"]
    is_rule = "consequent" in pattern
    trials = data.holders(pattern["antecedent"]) if is_rule else list(is_test)
    columns, rates = {}, {}
    for group, wanted in (("test", True), ("control", False)):
        n, tried, total = (sum(is_test[key] == wanted for key in keys) for keys in (holders, trials, is_test))
        rates[group] = (n, tried)
        columns |= {f"n_{group}": n, f"support_{group}": ratio(n, total)}
        columns |= {f"confidence_{group}": ratio(n, tried)} if is_rule else {}
    test, control = (ratio(*rates[group]) for group in rates)
    known = None not in (test, control)
    if not is_rule:
        contents = pattern["elements" if "elements" in pattern else "items"]
        columns["improvement"] = lambda: improvement(contents, data, is_test, **more)
    return Pattern(
        pattern,
        **columns,
        difference=test - control if known else None,
        ratio=None if not known else test / control if control else inf if test else None,
        p_value=partial(fisher, *rates["test"], *rates["control"]),
        difference_low=newcombe(rates["test"], rates["control"], -1) if known else None,
        difference_high=newcombe(rates["test"], rates["control"], 1) if known else None,
    )


def fisher(hits, trials, other_hits, other_trials):
    """Twice the smaller tail, at most 1."""
    both = hits + other_hits
    ways = [comb(trials, k) * comb(other_trials, both - k) for k in range(both + 1)]
    return min(Fraction(2 * min(sum(ways[: hits + 1]), sum(ways[hits:])), sum(ways)), Fraction(1))


def newcombe(first, second, sign):
    def reach(hits, trials, side):
        share = hits / trials
        margin = Z * sqrt(share * (1 - share) / trials + Z**2 / (4 * trials**2))
        return (share + Z**2 / (2 * trials) + side * margin) / (1 + Z**2 / trials) - share

    gap = first[0] / first[1] - second[0] / second[1]
    return gap + sign * sqrt(reach(*first, sign) ** 2 + reach(*second, -sign) ** 2)


def improvement(contents, data, values, contiguous=False):
    """`contents` is a list of items, or of elements. `values` has each basket's number."""

    def mean(part):
        keys = data.holders(part) if part else list(values)
        return ratio(sum(values[key] for key in keys), len(keys))

    is_sequence = isinstance(contents[0], list)
    parts = _subsequences(contents, contiguous) if is_sequence else subsets(contents)[:-1]
    own, means = mean(contents), [mean(part) for part in parts]
    if own is None:
        return None
    means = [each for each in means if each is not None]
    return own - max(means) if own > mean(()) else min(means) - own


def _subsequences(elements, contiguous):
    """The proper ones. A contiguous one loses no whole element between two that it keeps."""
    places = [(index, item) for index, element in enumerate(elements) for item in element]
    found = []
    for kept in subsets(places)[:-1]:
        indexes = sorted({index for index, _ in kept})
        if not (contiguous and kept) or len(indexes) == indexes[-1] - indexes[0] + 1:
            found.append([[item for at, item in kept if at == index] for index in indexes])
    return found


def with_group_values(pattern, rows, is_test, is_whole):
    """`rows` are (key, item, value). A pattern that `is_whole` takes all the rows of its baskets."""

    def worth(group, takes=lambda key, item: True):
        return sum(value or 0 for key, item, value in rows if is_test.get(key) is group and takes(key, item))

    holders = set(pattern["baskets"])
    test, control = (
        worth(group, lambda key, item: key in holders and (is_whole or item in pattern["items"]))
        for group in (True, False)
    )
    growth = ratio(worth(True) - test, worth(False) - control)
    return Pattern(
        pattern,
        value_test=test,
        value_control=control,
        value_difference=test - control,
        unexpected_difference=None if growth is None else test - control * growth,
        **{"basket_value" if is_whole else "total_value": test + control},
    )
