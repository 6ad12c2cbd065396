"""Sessions, paths, funnels and next steps, by listing every match of a pattern in every sequence."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import inf
from statistics import median

from oracle.patterns import ratio, subsets


def sessions(rows, gap):
    """The rows (visitor, time, ...) by (visitor, first time). A longer pause than `gap` starts a session."""
    found = defaultdict(list)
    for row in rows:
        visitor, start = row[:2]
        times = [time for other, time, *_ in rows if other == visitor]
        while earlier := [time for time in times if start - gap <= time < start]:
            start = min(earlier)
        found[visitor, start].append(row)
    return dict(found)


def timeline(events):
    """The items at each time of the (time, item) events. A time whose items are None has none."""
    return {time: {item for at, item in events if at == time} - {None} for time, _ in events}


@dataclass(frozen=True)
class Pace:
    consecutive: bool = False
    min_gap: float = 0
    max_gap: float = inf
    max_span: float = inf

    def chains(self, sequence, length):
        """Every choice of times at which a match could be."""
        return [
            times
            for times in combinations(sorted(sequence), length)
            if times[-1] - times[0] <= self.max_span
            and all(self.min_gap < later - time <= self.max_gap for time, later in pairwise(times))
            and not (self.consecutive and sum(times[0] <= time <= times[-1] for time in sequence) > length)
        ]

    def matches(self, sequence, elements):
        return [
            times
            for times in self.chains(sequence, len(elements))
            if all(set(element) <= sequence[time] for element, time in zip(elements, times, strict=True))
        ]


@dataclass(frozen=True)
class Journeys:
    """The sequences of one partition: a timeline for each key."""

    sequences: dict
    pace: Pace

    def holders(self, elements):
        return sorted(key for key, each in self.sequences.items() if self.pace.matches(each, elements))

    def occurring(self, max_size):
        """Every pattern of up to that many items, as a list of sorted lists."""
        found = {
            elements
            for sequence in self.sequences.values()
            for length in range(1, max_size + 1)
            for times in self.pace.chains(sequence, length)
            for elements in product(*(map(tuple, subsets(sequence[time])[1:]) for time in times))
            if sum(map(len, elements)) <= max_size
        }
        return [list(map(sorted, elements)) for elements in sorted(found)]

    def measures(self, elements):
        holders = self.holders(elements)
        # The earliest end, and then each earlier element as late as it can be.
        firsts = [
            min(
                self.pace.matches(self.sequences[key], elements),
                key=lambda at: (at[-1], [-t for t in at[::-1]]),
            )
            for key in holders
        ]

        def median_time(first, last):
            return median(Fraction(times[last] - times[first]) for times in firsts)

        found = {
            "elements": elements,
            "size": sum(map(len, elements)),
            "n": len(holders),
            "n_total": len(self.sequences),
            "funnel": [len(self.holders(elements[: nth + 1])) for nth in range(len(elements))],
            "median_gaps": [median_time(nth, nth + 1) for nth in range(len(elements) - 1)]
            if firsts
            else None,
            "median_span": median_time(0, -1) if firsts else None,
        }
        return found | self._follows(elements) if len(elements) > 1 else found

    def _follows(self, elements):
        occasions, followed = self._times(elements[:-1], -1), self._times(elements, -2)
        baseline = ratio(self._times([[], elements[-1]], -2), self._times([[]], -1))
        rate = ratio(followed, occasions)
        lift = rate / baseline if rate is not None and baseline else None
        return {"occasions": occasions, "followed": followed, "follow_rate": rate, "follow_lift": lift}

    def _times(self, elements, nth):
        """How many (sequence, time) pairs the `nth` element of some match is at."""
        return sum(
            len({times[nth] for times in self.pace.matches(each, elements)})
            for each in self.sequences.values()
        )

    def next_steps(self, rules, count):
        """(key, rank, item, antecedent) for the rules (antecedent, consequent), given best first."""
        rows = []
        for key, sequence in sorted(self.sequences.items()):
            offers = {}
            for antecedent, consequent in rules:
                if any(times[-1] == max(sequence) for times in self.pace.matches(sequence, antecedent)):
                    for item in consequent[0]:
                        offers.setdefault(item, antecedent)
            rows += [(key, rank, *offer) for rank, offer in enumerate(list(offers.items())[:count], 1)]
        return rows
