"""Fitted bins, RANGES and LUMP on random columns, against brute force and against their own labels."""

import random
from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import chain, combinations, pairwise

import pyarrow as pa
import pytest
from support import table

SEEDS = range(6)
COLUMNS = {
    "BIGINT": (int, lambda step: step - 20),
    "DOUBLE": (float, lambda step: step * 0.1 + 0.2),
    "REAL": (pa.float32(), lambda step: step * 0.7),
    "DECIMAL(9, 2)": (pa.decimal128(9, 2), lambda step: Decimal(step) / 4),
    "DATE": (pa.date32(), lambda step: date(2026, 1, 1) + timedelta(step)),
    "TIMESTAMP": (pa.timestamp("us"), lambda step: datetime(2026, 1, 1) + step * timedelta(0, 30_001, 7)),
    "TIME": (pa.time64("us"), lambda step: time(step // 5, step)),
    "TIMESTAMPTZ": (
        pa.timestamp("us", "UTC"),
        lambda step: datetime(2026, 1, 1) + step * timedelta(0, 9_001),
    ),
}


def steps(seed):
    """Whole numbers below 60, some of them very common."""
    chance = random.Random(seed)
    pool = chance.sample(range(60), chance.randint(1, 14))
    return chance.choices(pool, [chance.choice([1, 1, 1, 2, 12]) for _ in pool], k=50)


def load(warehouse, values, kind=int):
    warehouse.load("people", table(list(enumerate(values)), person=int, x=kind))


def groups(warehouse, form, values):
    """The values of each item, in ascending order."""
    found = warehouse.sql(
        f"MINE ITEMSETS OF {form} FROM people GROUP BY person HAVING n >= 1 RETURNING baskets"
    )
    return sorted(sorted(values[person] for person in people) for (people,) in found)


def squared_error(parts):
    return sum((value - Fraction(sum(part), len(part))) ** 2 for part in parts for value in part)


@pytest.mark.parametrize("method", ["depth", "width", "cluster"])
@pytest.mark.parametrize("type_name", COLUMNS)
def test_bounds_give_the_same_count_in_sql(db, type_name, method):
    kind, value_at = COLUMNS[type_name]
    db.register("people", table([(value_at(step),) for step in steps(0) + steps(5)] + [(None,)], x=kind))
    found = db.sql(f"MINE ITEMSETS OF BINS(x, 4, '{method}') FROM people HAVING n >= 1 RETURNING n, members")
    assert len(found) > 2
    assert sum(n for n, _ in found) == 100
    for n, [member] in found:
        bounds = {">=": member["lower_bound"], "<": member["upper_bound"]}
        tests = [f"x {sign} CAST('{bound}' AS {type_name})" for sign, bound in bounds.items() if bound]
        assert db.sql(f"SELECT count(*) FROM people WHERE {' AND '.join(tests)}").fetchall() == [(n,)]
        if type_name in ("DOUBLE", "REAL"):
            assert all(len(bound or "") <= 5 for bound in bounds.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_depth_keeps_ties_together_and_common_values_apart(warehouse, seed):
    load(warehouse, values := steps(seed))
    found = groups(warehouse, "BINS(x, 5)", values)
    assert list(chain(*found)) == sorted(values)
    assert all(lower[-1] < upper[0] for lower, upper in pairwise(found))
    common = [[value] * count for value, count in Counter(values).items() if count >= 10]
    assert all(part in found for part in common)
    assert len(found) <= max(5, 2 * len(common) + 1)


@pytest.mark.parametrize(
    ("values", "sizes"), [(list(range(100)), [25] * 4), ([0] * 70 + list(range(1, 31)), [70, 10, 10, 10])]
)
def test_depth_is_equal_where_it_can_be(warehouse, values, sizes):
    load(warehouse, values)
    assert list(map(len, groups(warehouse, "BINS(x, 4)", values))) == sizes


@pytest.mark.parametrize("seed", SEEDS)
def test_width(warehouse, seed):
    load(warehouse, values := steps(seed))
    low, extent = min(values), max(values) - min(values) or 1
    bins = [
        [value for value in sorted(values) if min((value - low) * 4 // extent, 3) == at] for at in range(4)
    ]
    assert groups(warehouse, "BINS(x, 4, 'width')", values) == [part for part in bins if part]


@pytest.mark.parametrize("seed", SEEDS)
def test_clusters_have_the_least_squared_error(warehouse, seed):
    load(warehouse, values := sorted(steps(seed)))
    starts = [at for at in range(1, len(values)) if values[at - 1] < values[at]]
    splits = [[0, *cuts, len(values)] for cuts in combinations(starts, min(3, len(starts)))]
    least = min(squared_error([values[first:last] for first, last in pairwise(ends)]) for ends in splits)
    assert squared_error(groups(warehouse, "BINS(x, 4, 'cluster')", values)) == least


def test_clusters_among_many_values(warehouse):
    clusters = [list(range(start, start + size)) for start, size in [(0, 900), (5000, 30), (9000, 300)]]
    load(warehouse, values := list(chain(*clusters)))
    assert groups(warehouse, "BINS(x, 3, 'cluster')", values) == clusters


@pytest.mark.parametrize("seed", SEEDS)
def test_ranges_are_the_runs_of_bins(warehouse, seed):
    load(warehouse, values := steps(seed))
    bins = groups(warehouse, "BINS(x, 4)", values)
    runs = [list(chain(*bins[first:last])) for first, last in combinations(range(len(bins) + 1), 2)]
    assert groups(warehouse, "RANGES(x, 4)", values) == sorted(run for run in runs if len(run) < len(values))


@pytest.mark.parametrize("seed", SEEDS)
def test_lump_counts_baskets_in_each_partition(warehouse, seed):
    rows = [(at % 2, at // 5, value) for at, value in enumerate(steps(seed))]
    warehouse.load("sales", table(rows, store=int, basket=int, x=int))
    holders = Counter((store, value) for store, _, value in set(rows))
    held = {
        (store, basket, f"x={value if holders[store, value] >= 3 else 'other'}")
        for store, basket, value in rows
    }
    found = warehouse.sql(
        "MINE ITEMSETS OF LUMP(x, 0.3) FROM sales PARTITION BY store GROUP BY basket"
        " HAVING n >= 1 AND size = 1"
    )
    assert {(row[0], *row[1]): row[3] for row in found} == Counter((store, label) for store, _, label in held)


@pytest.mark.parametrize("method", ["depth", "width", "cluster"])
def test_nan_is_no_item_and_infinities_are_in_the_outer_bins(warehouse, method):
    inf = float("inf")
    load(warehouse, values := [-inf, 1.0, 2.0, 8.0, 9.0, inf, float("nan"), None], float)
    assert groups(warehouse, f"BINS(x, 2, '{method}')", values) == [[-inf, 1, 2], [8, 9, inf]]


@pytest.mark.parametrize("method", ["depth", "width", "cluster"])
def test_each_partition_has_its_own_bins(warehouse, method):
    rows = [("a", 1), ("a", 2), ("b", 7), ("b", 7), ("c", None)]
    warehouse.load("people", table(rows, town=str, x=int))
    found = warehouse.sql(
        f"MINE ITEMSETS OF BINS(x, 2, '{method}') FROM people PARTITION BY town HAVING n >= 1"
        " RETURNING town, items"
    )
    assert found.fetchall() == [("a", ["x=(-inf,2)"]), ("a", ["x=[2,inf)"]), ("b", ["x=(-inf,inf)"])]
