"""Measures of a two-sided pattern X => Y, written from its 2x2 table. An undefined one is None."""

from fractions import Fraction
from math import comb, inf, log, sqrt


class Table:
    """The shares of baskets with both sides, X alone, Y alone and neither."""

    def __init__(self, n, n_x, n_y, n_total):
        self.n, self.n_x, self.n_y, self.n_total = n, n_x, n_y, n_total
        self.both, self.x, self.y = (Fraction(count, n_total) for count in (n, n_x, n_y))
        self.only_x = self.x - self.both
        self.only_y = self.y - self.both
        self.neither = 1 - self.both - self.only_x - self.only_y
        self.leverage = self.both - self.x * self.y
        # Each cell beside what independence predicts for it.
        self.cells = [
            (self.both, self.x * self.y),
            (self.only_x, self.x * (1 - self.y)),
            (self.only_y, (1 - self.x) * self.y),
            (self.neither, (1 - self.x) * (1 - self.y)),
        ]

    @property
    def confidence(self):
        return self.both / self.x

    @property
    def confidence_without_x(self):
        return self.only_y / (1 - self.x)


def _odds(top, bottom):
    return inf if top > 0 and bottom == 0 else top / bottom


def _information(cells):
    return sum((seen * log(seen / expected) for seen, expected in cells if seen), 0.0)


def _entropy(share):
    return -_information([(share, 1), (1 - share, 1)])


def _purity(share):
    return share**2 + (1 - share) ** 2


def _kappa(t):
    by_chance = t.x * t.y + (1 - t.x) * (1 - t.y)
    return (t.both + t.neither - by_chance) / (1 - by_chance)


def _fisher(t):
    """The chance of at least n baskets with both sides, given how many have each."""
    overlaps = range(t.n, min(t.n_x, t.n_y) + 1)
    ways = sum(comb(t.n_x, k) * comb(t.n_total - t.n_x, t.n_y - k) for k in overlaps)
    return Fraction(ways, comb(t.n_total, t.n_y))


MEASURES = {
    "confidence": lambda t: t.confidence,
    "lift": lambda t: t.both / (t.x * t.y),
    "leverage": lambda t: t.leverage,
    "conviction": lambda t: _odds(1 - t.y, 1 - t.confidence),
    "chi2": lambda t: t.n_total * sum((seen - expected) ** 2 / expected for seen, expected in t.cells),
    "kulczynski": lambda t: (t.both / t.x + t.both / t.y) / 2,
    "imbalance": lambda t: abs(t.x - t.y) / (1 - t.neither),
    "jaccard": lambda t: t.both / (1 - t.neither),
    "cosine": lambda t: t.both / sqrt(t.x * t.y),
    "all_confidence": lambda t: t.both / max(t.x, t.y),
    "max_confidence": lambda t: t.both / min(t.x, t.y),
    "phi": lambda t: t.leverage / sqrt(t.x * t.y * (1 - t.x) * (1 - t.y)),
    "odds_ratio": lambda t: _odds(t.both * t.neither, t.only_x * t.only_y),
    "relative_risk": lambda t: _odds(t.confidence, t.confidence_without_x),
    "yules_q": lambda t: t.leverage / (t.both * t.neither + t.only_x * t.only_y),
    "kappa": _kappa,
    "certainty": lambda t: (t.confidence - t.y) / (1 - t.y),
    "added_value": lambda t: t.confidence - t.y,
    "zhang": lambda t: (t.confidence - t.confidence_without_x) / max(t.confidence, t.confidence_without_x),
    "laplace": lambda t: Fraction(t.n + 1, t.n_x + 2),
    "gini": lambda t: (
        t.x * _purity(t.confidence) + (1 - t.x) * _purity(t.confidence_without_x) - _purity(t.y)
    ),
    "j_measure": lambda t: _information(t.cells[:2]),
    "mutual_information": lambda t: _information(t.cells) / min(_entropy(t.x), _entropy(t.y)),
    "p_value": _fisher,
}


def measure(name, n, n_x, n_y, n_total):
    try:
        return MEASURES[name](Table(n, n_x, n_y, n_total))
    except ZeroDivisionError:
        return None


def add_q_values(family, tests=None):
    """Benjamini and Hochberg's adjustment, over the patterns that have a p-value or over as many `tests`."""
    p_values = [pattern["p_value"] for pattern in family]
    tested = sorted(p for p in p_values if p is not None)
    adjusted, least = {}, 1
    for rank in range(len(tested), 0, -1):
        least = min(least, tested[rank - 1] * (tests or len(tested)) / rank)
        adjusted[tested[rank - 1]] = least
    for pattern, p in zip(family, p_values, strict=True):
        pattern["q_value"] = adjusted.get(p)
