"""Sequential patterns and rules, by trying every way to pick elements from every sequence."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from oracle.items import PLAIN
from oracle.patterns import Pattern, members, ratio, subsets


@dataclass(frozen=True)
class Timing:
    min_gap: float = 0
    max_gap: float = inf
    max_span: float = inf
    width: float = 0


UNTIMED = Timing()


@dataclass(frozen=True)
class Element:
    start: float
    end: float
    items: tuple


def patterns_in(events, timing=UNTIMED, catalog=PLAIN):
    """Every pattern that a set of (time, item) events contains, as a tuple of item tuples."""
    events = {(time, each) for time, item in events for each in catalog.with_ancestors([item])}
    windows = [{e for e in events if start <= e[0] <= start + timing.width} for start, _ in events]
    elements = {
        Element(picked[0][0], picked[-1][0], tuple(sorted(item for _, item in picked)))
        for window in windows
        for picked in subsets(window)[1:]
    }
    elements = [element for element in elements if catalog.is_legal(element.items)]

    found, chains = set(), [[element] for element in elements]
    while chains:
        chain = chains.pop()
        if chain[-1].end - chain[0].start <= timing.max_span:
            found.add(tuple(element.items for element in chain))
            chains += [[*chain, later] for later in elements if _may_follow(chain[-1], later, timing)]
    return found


def _may_follow(earlier, later, timing):
    return later.start - earlier.end > timing.min_gap and later.end - earlier.start <= timing.max_gap


class Sequences:
    """The sequences of one partition: a set of (time, item) events for each key."""

    def __init__(self, contents, timing=UNTIMED, catalog=PLAIN):
        self.catalog = catalog
        self.n_total = len(contents)
        self._holders = defaultdict(list)
        for key in sorted(contents):
            for elements in patterns_in(contents[key], timing, catalog):
                self._holders[elements].append(key)

    def holders(self, elements):
        return self._holders.get(tuple(map(tuple, elements)), [])

    def n(self, elements):
        return len(self.holders(elements))

    def item_n(self, item):
        return self.n([[item]])

    def occurring(self):
        return [list(map(list, elements)) for elements in sorted(self._holders)]


def _flat(elements):
    return [item for element in elements for item in element]


def sequence(elements, data):
    return Pattern(
        elements=elements,
        items=_flat(elements),
        size=len(_flat(elements)),
        length=len(elements),
        n=data.n(elements),
        n_total=data.n_total,
        support=ratio(data.n(elements), data.n_total),
        baskets=data.holders(elements),
        members=lambda: members(_flat(elements), data),
    )


def sequences(data):
    return [sequence(elements, data) for elements in data.occurring()]


def sequential_rule(antecedent, consequent, data):
    return Pattern(
        sequence(antecedent + consequent, data),
        antecedent=antecedent,
        consequent=consequent,
        n_antecedent=data.n(antecedent),
        n_consequent=data.n(consequent),
        confidence=ratio(data.n(antecedent + consequent), data.n(antecedent)),
        members=lambda: (
            members(_flat(antecedent), data, "antecedent") + members(_flat(consequent), data, "consequent")
        ),
    )


def sequential_rules(data, max_consequent=1):
    return [
        sequential_rule(elements[:-1], elements[-1:], data)
        for elements in data.occurring()
        if len(elements) > 1 and len(elements[-1]) <= max_consequent
    ]


def is_supersequence(big, small):
    remaining = iter(big["elements"])
    return all(any(set(element) <= set(wider) for wider in remaining) for element in small["elements"])
