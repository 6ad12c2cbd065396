"""Each matcher on data large enough to cross its words, fields and blocks, against a plain miner."""

from functools import cache
from math import inf
from random import Random

import pytest
from support import table

from minesql.search.sequences import matchers, search

MINE = "MINE SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment"
CLAUSES = {"min_gap": "MIN GAP", "max_gap": "MAX GAP", "span": "MAX SPAN", "width": "ELEMENT WIDTH"}


def visits(count, lengths, items, *, ties=False, repeats=True, skew=0):
    random, sequences = Random(count), []
    for _ in range(count):
        length = random.choice(lengths)
        weights = [(item * 7 % items + 1) ** -skew for item in range(items)]
        picked = (
            random.choices(range(items), weights, k=length)
            if repeats
            else random.sample(range(items), length)
        )
        moment, found = 0, set()
        for item in picked:
            moment += random.choice([0, 1, 1, 2, 3] if ties else [1, 1, 2, 3])
            found.add((moment, item))
        sequences.append(frozenset(found))
    return sequences


def reference(sequences, least_n, size, min_gap=0, max_gap=inf, span=inf, width=0):
    @cache
    def windows(sequence, element):
        """Every (start, end) within which the element's items all occur."""
        moments = [[moment for moment, item in sequence if item == wanted] for wanted in element]
        starts = {moment for each in moments for moment in each}
        ends = {s: max(min((m for m in each if m >= s), default=inf) for each in moments) for s in starts}
        return [(start, end) for start, end in ends.items() if end - start <= width]

    @cache
    def matches(sequence, pattern):
        """Every (first moment, start and end of the last element)."""
        last = windows(sequence, pattern[-1])
        if len(pattern) == 1:
            return {(start, start, end) for start, end in last if end - start <= span}
        return {
            (first if span < inf else 0, start, end)
            for first, earlier_start, earlier_end in matches(sequence, pattern[:-1])
            for start, end in last
            if start - earlier_end > min_gap and end - earlier_start <= max_gap and end - first <= span
        }

    items = sorted({item for sequence in sequences for _, item in sequence})
    found, candidates = {}, [(((item,),), sequences) for item in items]
    while candidates:
        pattern, tried = candidates.pop()
        holders = [each for each in tried if matches(each, pattern)]
        if len(holders) >= least_n:
            found[pattern] = len(holders)
            *earlier, last = pattern
            longer = [(*pattern, (item,)) for item in items]
            longer += [(*earlier, (*last, item)) for item in items if item > last[-1]]
            candidates += [(each, holders) for each in longer if sum(map(len, each)) <= size]
    return found


def mine(warehouse, sequences, least_n, size, timing, options=""):
    rows = [(key, *event) for key, sequence in enumerate(sequences) for event in sequence]
    warehouse.load("visits", table(rows, visitor=int, moment=int, item=int))
    clauses = " ".join(f"{CLAUSES[name]} {value}" for name, value in timing.items())
    having = f"HAVING n >= {least_n} AND size <= {size}"
    result = warehouse.sql(f"{MINE} {clauses} {having} RETURNING elements, n {options}")
    return result, {tuple(map(tuple, elements)): n for elements, n in result.fetchall()}


CASES = {
    "links_over_blocks": ("links", visits(260, [10, 11], 11, repeats=False), 45, {}),
    "links_with_repeats": ("links", visits(40, [10, 12, 14], 14), 4, {}),
    "conditional": ("conditional", visits(90, [2, 9, 14, 30], 12, skew=1), 25, {}),
    "packed_blocks": ("packed", visits(200, [1, 2, 4, 5, 9, 17], 4, ties=True), 25, {}),
    "packed_more_words": ("packed", visits(12, [3, 8, 380], 3, ties=True), 4, {"max_gap": 2}),
    "packed_hops_past_a_word": ("packed", visits(60, [3, 9, 30], 4), 12, {"min_gap": 2, "max_gap": 9}),
    "ends_wide_gap": ("ends", visits(12, [5, 70], 3), 4, {"max_gap": 80}),
    "ends_min_gap": ("ends", visits(40, [3, 12], 4, ties=True), 8, {"min_gap": 2}),
    "ends_span": ("ends", visits(40, [3, 25], 4, ties=True), 8, {"max_gap": 3, "span": 5}),
    "ends_full_slots": ("ends", visits(20, [6, 25], 4, ties=True), 6, {"max_gap": 8, "width": 6}),
    "ends_all": ("ends", visits(30, [20], 4), 6, {"min_gap": 1, "max_gap": 6, "span": 9, "width": 2}),
}


@pytest.fixture(autouse=True)
def small_data_counts_as_large(monkeypatch):
    monkeypatch.setattr(matchers, "_PATHS_PER_COPY", 0)
    monkeypatch.setattr(matchers, "_FEW_REPEATS", 1.6)


@pytest.mark.parametrize(("matcher", "sequences", "least_n", "timing"), CASES.values(), ids=CASES)
def test_matcher(warehouse, matcher, sequences, least_n, timing):
    result, found = mine(warehouse, sequences, least_n, 4, timing)
    assert any(f"sequences/{matcher}." in step.name for step in result.steps)
    assert any(sum(map(len, pattern)) >= 3 for pattern in found)
    assert found == reference(sequences, least_n, 4, **timing)


@pytest.mark.parametrize("strategy", ["auto", "gsp", "postfilter"])
@pytest.mark.parametrize("case", ["links_with_repeats", "conditional", "packed_blocks", "ends_span"])
def test_batches_change_nothing(warehouse, monkeypatch, case, strategy):
    _, sequences, least_n, timing = CASES[case]
    monkeypatch.setattr(search, "_BATCH_CANDIDATES", 100)
    result, found = mine(warehouse, sequences, least_n, 4, timing, f"OPTIONS (strategy = '{strategy}')")
    assert any("candidates (size 4, batch 2 of" in step.name for step in result.steps)
    assert found == reference(sequences, least_n, 4, **timing)
