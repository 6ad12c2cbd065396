"""Large jobs run in batches and with wide masks. Tiny limits bring those paths within reach of the oracle."""

import random
from collections import Counter
from itertools import combinations

import pytest
from support import step_rows, table

import minesql
from minesql.engines import workspace
from minesql.search import bitmaps, pair_costs, pairs, tree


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


def skewed_baskets(items):
    chance, weights = random.Random(3), [1 / (rank + 9) for rank in range(items)]
    return [sorted(set(chance.choices(range(items), weights, k=chance.randint(1, 9)))) for _ in range(600)]


@pytest.mark.parametrize("strategy", ["words", "fpgrowth"])
@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(("width", "step"), [(None, "hashed"), (5, "sifted"), (200, "of_cells")])
def test_every_way_to_count_pairs(db, monkeypatch, strategy, rounds, width, step):
    monkeypatch.setattr(pairs, "choose_rounds", lambda *_: pairs.Rounds(rounds, width))
    load(db, contents := skewed_baskets(150))
    result = db.sql(
        f"MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 OPTIONS (strategy = '{strategy}')"
    )
    assert [(row[0], row[2]) for row in result] == brute_force(contents, 2)
    assert step_rows(result, f"search/pairs.{step}")


@pytest.mark.parametrize("rounds", [(1, 200), (3, 5), (2, None)])
@pytest.mark.parametrize(
    "clauses",
    [
        "GROUP BY key HAVING n >= 2",
        "PARTITION BY key % 2 AS odd GROUP BY key HAVING n >= 2",
        "GROUP BY key HAVING n >= 2 AND SUM(item) >= 150",
        "GROUP BY key HAVING n >= 2 AND BOOL_OR(item % 7 = 3)",
        "GROUP BY key HAVING n >= 2 AND COUNT(DISTINCT item) = size AND COUNT(DISTINCT MIN(item % 2)) = 1",
    ],
)
def test_the_head_changes_nothing(db, monkeypatch, rounds, clauses):
    load(db, skewed_baskets(150))
    statement = f"MINE ITEMSETS OF item FROM t {clauses} OPTIONS (strategy = 'words', pushdown = $on)"
    expected = db.sql(statement, {"on": False}).fetchall()
    monkeypatch.setattr(pairs, "suits_head", lambda *_, **__: True)
    monkeypatch.setattr(pairs, "choose_rounds", lambda *_: pairs.Rounds(*rounds))
    monkeypatch.setattr(pairs, "_FOUND_PER_BATCH", 30)
    result = db.sql(statement, {"on": True})
    assert result.fetchall() == expected
    assert any(len(row[-5]) > 2 for row in expected)
    assert step_rows(result, "search/head.transposed")


def test_the_head_counts_more_baskets_than_a_row_has_bits(db, monkeypatch):
    monkeypatch.setattr(pairs, "suits_head", lambda *_, **__: True)
    chance = random.Random(4)
    load(db, contents := [sorted(chance.sample(range(6), chance.randint(1, 5))) for _ in range(4000)])
    result = db.sql("MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 OPTIONS (strategy = 'words')")
    assert [(row[0], row[2]) for row in result] == brute_force(contents, 2)


@pytest.mark.parametrize("baskets", [60, 700, 9000])
@pytest.mark.parametrize("strategy", ["words", "apriori"])
def test_compaction_changes_no_count(db, monkeypatch, baskets, strategy):
    """Supports run from nearly all baskets to few, so some words are full and others have one bit."""
    for name in ("_COMPACTION_COST", "_MANY_CANDIDATES", "_LEAST_GROWTH", "_MANY_ROWS"):
        monkeypatch.setattr(bitmaps, name, 0)
    chance, supports = random.Random(5), [0.99, 0.97, 0.9, 0.5, 0.5, 0.4, 0.3, 0.1, 0.05]
    contents = [[item for item, p in enumerate(supports) if chance.random() < p] for _ in range(baskets)]
    load(db, contents)
    result = db.sql(
        f"MINE ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 OPTIONS (strategy = '{strategy}')"
    )
    assert [(row[0], row[2]) for row in result] == brute_force(contents, 2)
    assert step_rows(result, "search/compaction.compacted")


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
    # Each item is in one long basket and in one of its own, so the patterns are few.
    source = f"range({pairs.MAX_BASKET_LENGTH + 1}) AS items(item), unnest([-1, item]) AS keys(key)"
    with pytest.raises(minesql.DataError, match="One basket holds 50,001 frequent items"):
        db.sql(f"MINE ITEMSETS OF item FROM {source} GROUP BY key HAVING n >= 2")


def hub_baskets(db):
    """Item 0 is in every basket, and meets each of 300 others twice."""
    load(db, [[0, *range(first, first + 3)] for first in range(1, 301, 3)] * 2)
    having = "HAVING n >= 2 AND BOOL_OR(item = 0)"
    return f"MINE ITEMSETS OF item FROM t GROUP BY key {having} OPTIONS (strategy = 'words')"


def test_one_large_class_is_split_into_batches(db, monkeypatch):
    monkeypatch.setattr(tree, "_CANDIDATES_PER_BATCH", 5000)
    result = db.sql(hub_baskets(db))
    assert len(result) == 1 + 100 * 7
    assert max(step_rows(result, "search/tree.candidates")) < 300 * 299 / 2


def test_pairs_that_pruning_spares_no_parent_for_take_no_rounds(db, monkeypatch):
    monkeypatch.setattr(pair_costs, "_ARRAY_BITS", 11)
    monkeypatch.setattr(pair_costs, "_HASHED_PAIR_COST", 1000)
    assert len(step_rows(db.sql(hub_baskets(db)), "search/pairs.of_cells")) == 1
