"""Large jobs run in batches and with wide masks. Tiny limits bring those paths within reach of the oracle."""

import random
from collections import Counter
from itertools import combinations

import pytest
from support import step_rows, table

import minesql
from minesql.engines import workspace
from minesql.search import pairs, tree


def brute_force(contents, least_n):
    counts = Counter(
        subset
        for items in contents
        for size in range(1, len(items) + 1)
        for subset in combinations(items, size)
    )
    found = [(list(subset), n) for subset, n in counts.items() if n >= least_n]
    return sorted(found, key=lambda row: (-row[1], len(row[0]), row[0]))


def load(db, contents):
    db.register(
        "t", table([(key, item) for key, items in enumerate(contents) for item in items], key=int, item=int)
    )


@pytest.mark.parametrize("strategy", ["words", "masks", "fpgrowth", "apriori", "partition"])
@pytest.mark.parametrize("ending", ["HAVING n >= 6", "LIMIT 300"])
def test_batches_lose_no_pattern(db, monkeypatch, strategy, ending):
    monkeypatch.setattr(pairs, "choose_rounds", lambda *_: pairs.Rounds(3))
    monkeypatch.setattr(pairs, "_FOUND_PER_BATCH", 30)
    monkeypatch.setattr(tree, "_CANDIDATES_PER_BATCH", 60)
    monkeypatch.setattr(workspace, "_WORTH_DROPPING", 0)
    chance = random.Random(2)
    contents = [sorted(chance.sample(range(12), chance.randint(1, 7))) for _ in range(300)]
    load(db, contents)
    result = db.sql(f"MINE ITEMSETS OF item FROM t GROUP BY key {ending} OPTIONS (strategy = '{strategy}')")
    expected = brute_force(contents, 6)
    assert [(row[0], row[2]) for row in result] == (expected[:300] if "LIMIT" in ending else expected)
    assert any("batch 2" in step.name for step in result.steps)


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(
    "way", [{}, {"sifts": True}, {"array_length": 41 * 40}], ids=["hashed", "sifted", "indexed"]
)
def test_every_way_to_count_pairs(db, monkeypatch, rounds, way):
    monkeypatch.setattr(pairs, "choose_rounds", lambda *_: pairs.Rounds(rounds, **way))
    monkeypatch.setattr(pairs, "_ARRAY_LENGTH", 307)
    chance = random.Random(3)
    contents = [sorted(chance.sample(range(40), chance.randint(1, 7))) for _ in range(200)]
    load(db, contents)
    result = db.sql("MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 3 OPTIONS (strategy = 'words')")
    assert [(row[0], row[2]) for row in result] == brute_force(contents, 3)


@pytest.mark.parametrize("roots", [2, 700, 999, 1000, 1001, 1414, 1415, 2500, 4000])
def test_an_array_of_counts_has_room_for_every_pair_of_its_round(roots):
    rounds = pairs.choose_rounds(roots, roots, occurrences=10**6, pairs=1e9, least_n=100)
    assert rounds.array_length > roots // rounds.count * roots + roots - 1


@pytest.mark.parametrize("strategy", ["words", "masks", "fpgrowth", "apriori", "partition"])
@pytest.mark.parametrize("item_count", [63, 64, 150, 1500])
def test_any_number_of_items(db, strategy, item_count):
    chance = random.Random(item_count)
    # Item 0 is rarer than the others are on their own, yet meets many of them.
    contents = [sorted({0, *chance.sample(range(item_count), 3)}) for _ in range(40)] * 2
    contents += [[item] for item in range(1, item_count)] * (90 if item_count < 1000 else 2)
    load(db, contents)
    result = db.sql(
        f"MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 OPTIONS (strategy = '{strategy}')"
    )
    assert [(row[0], row[2]) for row in result] == brute_force(contents, 2)


def test_a_basket_past_the_limit_is_refused(db):
    source = f"range({pairs.MAX_BASKET_LENGTH + 1}) AS items(item), range(2) AS keys(key)"
    with pytest.raises(minesql.DataError, match="One basket holds 50,001 frequent items"):
        db.sql(f"MINE ITEMSETS OF item FROM {source} GROUP BY key HAVING n >= 2")


def test_equal_baskets_give_few_sets_to_compare_for_closedness(db):
    result = db.sql("MINE CLOSED ITEMSETS OF i FROM range(9) a(k), range(110) b(i) GROUP BY k HAVING n >= 9")
    assert [row[:3] for row in result] == [(list(range(110)), 110, 9)]
    assert max(step_rows(result, "search/closed.completed")) < 250


def hub_baskets(db):
    """Item 0 is in every basket, and meets each of 300 others twice."""
    load(db, [[0, *range(first, first + 3)] for first in range(1, 301, 3)] * 2)
    return (
        "MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 AND 0 IN items OPTIONS (strategy = 'words')"
    )


def test_one_large_class_is_split_into_batches(db, monkeypatch):
    monkeypatch.setattr(tree, "_CANDIDATES_PER_BATCH", 5000)
    result = db.sql(hub_baskets(db))
    assert len(result) == 1 + 100 * 7
    assert max(step_rows(result, "search/tree.candidates")) < 300 * 299 / 2


def test_pairs_that_pruning_spares_no_parent_for_take_no_rounds(db, monkeypatch):
    monkeypatch.setattr(pairs, "_ARRAY_LENGTH", 700)
    monkeypatch.setattr(pairs, "_HASHED_PER_ROUND", 700)
    assert len(step_rows(db.sql(hub_baskets(db)), "search/pairs.frequent")) == 1
