"""Data whose frequent sequences are very many or very long takes few rows and steps, or is refused early."""

from itertools import combinations, product
from random import Random

import pytest
from support import table

import minesql
from minesql.search.sequences import guard, levels

OF = "SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment"


def visits(*sequences):
    """Each sequence is a list of items, or of tuples of items that are at one time."""
    rows = [
        (visitor, moment, item)
        for visitor, elements in enumerate(sequences)
        for moment, element in enumerate(elements)
        for item in (element if isinstance(element, tuple) else (element,))
    ]
    return table(rows, visitor=int, moment=int, item=int)


def most_rows(result):
    return max(step.rows for step in result.steps)


@pytest.fixture
def little_is_listed(monkeypatch):
    monkeypatch.setattr(levels, "_MANY_PATTERNS", 20)


LONG = {
    "distinct": ([(item,) for item in range(30)], ""),
    "repeats": ([(item,) for item in Random(1).choices(range(3), k=24)], ""),
    "span": ([(item,) for item in Random(1).choices(range(3), k=24)], "MAX SPAN 40"),
    "ties": ([tuple(sorted(Random(seed).sample(range(5), 3))) for seed in range(8)], ""),
}


@pytest.mark.usefixtures("little_is_listed")
@pytest.mark.parametrize(("word", "case"), [*product(["CLOSED"], LONG), ("MAXIMAL", "ties")])
def test_equal_sequences_are_one_pattern(warehouse, word, case):
    elements, timing = LONG[case]
    warehouse.load("visits", visits(elements, elements, elements))
    result = warehouse.sql(f"MINE {word} {OF} {timing} HAVING n >= 2 RETURNING elements, n")
    assert result.fetchall() == [(list(map(list, elements)), 3)]
    assert most_rows(result) < 5_000


def test_a_short_closed_search(warehouse, monkeypatch):
    monkeypatch.setattr(levels, "_is_redundant", lambda *_: True)
    warehouse.load("visits", visits([(1, 2), 3], [(1, 2), 4, 3], [2]))
    result = warehouse.sql(f"MINE CLOSED {OF} HAVING n >= 2 RETURNING elements, n")
    assert result.fetchall() == [([[2]], 3), ([[1, 2], [3]], 2)]
    assert any("backscan" in step.name for step in result.steps)


def test_closed_sequences_need_no_option_and_may_be_bounded(db):
    db.register("visits", visits(range(30), range(30), range(30), range(4)))
    assert db.sql(f"MINE CLOSED {OF} HAVING n >= 2 RETURNING size, n").fetchall() == [(4, 4), (30, 3)]
    assert db.sql(f"MINE CLOSED {OF} HAVING n >= 2 AND size < 20 RETURNING size, n").fetchall() == [(4, 4)]


def test_an_item_and_its_ancestor_leave_both_closed(db, monkeypatch):
    monkeypatch.setattr(levels, "_is_redundant", lambda *_: True)
    db.register("visits", visits([1, 2], [1, 2]))
    db.register("tree", table([(1, 9)], child=int, parent=int))
    mine = (
        f"MINE CLOSED {OF.replace('item', 'item UNDER tree(child, parent)')} HAVING n >= 2 RETURNING elements"
    )
    assert db.sql(mine).fetchall() == [([[1], [2]],), ([[9], [2]],)]


def test_a_long_run_takes_few_steps(db):
    db.register("visits", visits([7] * 2000, [7] * 2000, [7] * 1500))
    result = db.sql(f"MINE {OF} HAVING n >= 2 RETURNING size, n")
    assert result.fetchall() == [(size, 3 if size <= 1500 else 2) for size in range(1, 2001)]
    assert len(result.steps) < 200


@pytest.mark.parametrize("bound", [None, 25])
def test_runs_of_several_items(warehouse, monkeypatch, bound):
    monkeypatch.setattr(levels, "_SIZES_PER_TABLE", 6)
    shapes = [(20, 10, 1), (18, 14, 0), (3, 30, 1), (20, 2, 1)]
    sequences = [[1] * a + [2] + [1] * b + [(3, 4)] * c for a, b, c in shapes]
    monkeypatch.setattr("minesql.search.sequences.runs._SLOW_GROWTH", 2)
    warehouse.load("visits", visits(*sequences))
    having = "n >= 3 AND 4 NOT IN items" + (f" AND size <= {bound}" if bound else "")
    result = warehouse.sql(f"MINE {OF} HAVING {having} RETURNING items, n")

    def count(pattern):
        flat = ([3 if each == (3, 4) else each for each in sequence] for sequence in sequences)
        return sum(all(item in rest for item in pattern) for rest in map(iter, flat))

    tried = {(1,) * a + (2,) * b + (1,) * c + (3,) * d for a, b, c, d in product(range(35), (0, 1), repeat=2)}
    expected = {each: count(each) for each in tried if 0 < len(each) <= (bound or 99) and count(each) >= 3}
    assert {tuple(items): n for items, n in result.fetchall()} == expected
    assert any("runs.hits (run 4)" in step.name for step in result.steps)


def test_a_deep_search_under_a_gap_merges_its_tables(warehouse, monkeypatch):
    monkeypatch.setattr(levels, "_SIZES_PER_TABLE", 3)
    warehouse.load("visits", visits([1, 2] * 5, [1, 2] * 6))
    result = warehouse.sql(f"MINE {OF} MAX GAP 1 HAVING n >= 2 RETURNING size")
    assert sorted(size for (size,) in result.fetchall()) == sorted([*range(1, 11), *range(1, 10)])


@pytest.mark.parametrize(("length", "bound"), [(40, ""), (3000, ""), (9000, "AND size <= 2")])
def test_an_explosion_is_refused_from_a_sample(db, monkeypatch, length, bound):
    spent = []
    monkeypatch.setattr("minesql.search.task.Budget.spend", lambda _, patterns: spent.append(patterns))
    db.register("visits", visits([1, 2], range(length), range(length)))
    with pytest.raises(minesql.TooManyPatternsError, match=rf"sequence [12]\D+{length:,} "):
        db.sql(f"MINE {OF} HAVING n >= 2 {bound}")
    assert sum(spent) < 1_000_000


def test_a_refusal_names_the_partition(warehouse, monkeypatch):
    monkeypatch.setattr(guard, "_COSTLY_CANDIDATES", 1)
    warehouse.load("visits", visits([1, 2], range(20), [1, 2], range(20)))
    mine = OF.replace("GROUP BY", "PARTITION BY visitor % 2 AS shop GROUP BY")
    with pytest.raises(minesql.TooManyPatternsError, match="partition shop = 1"):
        warehouse.sql(f"MINE {mine} HAVING n >= 2 OPTIONS (max_patterns = 500)")


@pytest.mark.parametrize("strategy", ["auto", "gsp"])
def test_a_job_that_just_fits_goes_on(db, monkeypatch, strategy):
    monkeypatch.setattr(guard, "_COSTLY_CANDIDATES", 1)
    monkeypatch.setattr(guard, "_SAMPLE", 100)
    db.register("visits", visits(range(11), range(11)))
    result = db.sql(
        f"MINE {OF} HAVING n >= 2 RETURNING items OPTIONS (max_patterns = 2047, strategy = '{strategy}')"
    )
    assert any("looking ahead" in step.name for step in result.steps)
    expected = [each for size in range(1, 12) for each in combinations(range(11), size)]
    assert sorted(tuple(items) for (items,) in result.fetchall()) == sorted(expected)


def test_a_long_path_is_the_only_closed_one(db):
    db.register("visits", visits(*[range(40)] * 3))
    result = db.sql(f"MINE CLOSED {OF} CONSECUTIVE HAVING n >= 2 RETURNING size, n")
    assert result.fetchall() == [(40, 3)]


def test_a_refusal_offers_only_what_would_help(db):
    db.register("visits", visits(*[range(12)] * 3))
    with pytest.raises(minesql.TooManyPatternsError) as refusal:
        db.sql(f"MINE CLOSED {OF} MAX GAP 3 LIMIT 1 OPTIONS (max_patterns = 100)")
    assert "leave out MAX GAP" in str(refusal.value)
    assert not any(way in str(refusal.value) for way in ("bound the size", "take the top", "mine the CLOSED"))
