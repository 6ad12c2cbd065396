"""The search for closed and maximal sets on data too long for the oracle, and within tiny limits."""

import random
from itertools import combinations

import pytest
from support import step_rows, table

import minesql
from minesql.engines import workspace
from minesql.search import closed, closed_bitmaps, closed_masks, closed_tree

each_word = pytest.mark.parametrize("word", ["CLOSED", "MAXIMAL"])
each_search = pytest.mark.parametrize("strategy", ["masks", "words"])


def by_intersection(contents, least_n, word):
    """The closed sets are the intersections of baskets."""
    baskets, meets = [frozenset(items) for items in contents], set()
    for basket in baskets:
        meets |= {basket, *(basket & other for other in meets)}
    counts = {items: sum(items <= basket for basket in baskets) for items in meets if items}
    frequent = [items for items, n in counts.items() if n >= least_n]
    kept = [items for items in frequent if word == "CLOSED" or not any(items < other for other in frequent)]
    return sorted((sorted(items), counts[items]) for items in kept)


def rows_of(contents):
    return table([(key, item) for key, items in enumerate(contents) for item in items], key=int, item=int)


def mine(db, contents, word, ending, options="strategy = 'auto'"):
    db.register("t", rows_of(contents))
    statement = f"MINE {word} ITEMSETS OF item FROM t GROUP BY key HAVING {ending} RETURNING items, n"
    return db.sql(f"{statement} OPTIONS ({options})")


def random_baskets(count, items, share, seed=1):
    chance = random.Random(seed)
    return [[item for item in range(items) if chance.random() < share] for _ in range(count)]


@each_word
@each_search
def test_long_baskets_on_every_engine(warehouse, monkeypatch, word, strategy):
    monkeypatch.setattr(closed_bitmaps, "_WORTH_MEASURING", 0)
    monkeypatch.setattr(closed_bitmaps, "_WORTH_SEEKING_TWINS", 0)
    contents = random_baskets(6, 150, 0.5)
    warehouse.load("t", rows_of(contents))
    statement = f"MINE {word} ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 RETURNING items, n"
    found = warehouse.sql(f"{statement} OPTIONS (strategy = '{strategy}')").fetchall()
    assert sorted(found) == by_intersection(contents, 2, word)


@pytest.mark.parametrize(
    ("word", "strategy"), [("CLOSED", "masks"), ("MAXIMAL", "masks"), ("CLOSED", "words")]
)
def test_shares_lose_no_set(db, monkeypatch, word, strategy):
    monkeypatch.setattr(closed_tree, "_ROWS_PER_SHARE", 500 if strategy == "masks" else 2500)
    monkeypatch.setattr(closed_masks, "_WORTH_MEASURING", 0)
    monkeypatch.setattr(closed_bitmaps, "_BITS_PER_SHARE", 3000)
    monkeypatch.setattr(workspace, "_WORTH_DROPPING", 0)
    contents = random_baskets(200, 16, 0.3)
    result = mine(db, contents, word, "n >= 4", f"strategy = '{strategy}'")
    assert sorted(result) == by_intersection(contents, 4, word)
    assert any("% done" in step.name for step in result.steps)


@each_word
def test_short_and_long_baskets_of_one_root(db, word):
    chance = random.Random(4)
    contents = [[0, *chance.sample(range(1, 60), 25 if key < 4 else 2)] for key in range(150)]
    result = mine(db, contents, word, "n >= 2 AND 0 IN items", "strategy = 'words'")
    assert sorted(result) == by_intersection(contents, 2, word)


@each_word
@pytest.mark.parametrize("most", [20, 10_000], ids=["too many", "few"])
def test_the_frequent_sets_of_short_baskets_are_listed_if_they_are_few(db, monkeypatch, word, most):
    monkeypatch.setattr(closed, "_FEW_FREQUENT", most)
    contents = random_baskets(300, 100, 0.04)
    result = mine(db, contents, word, "n >= 2")
    assert sorted(result) == by_intersection(contents, 2, word)
    assert any(step.name == "search/closed.outermost" for step in result.steps) == (most == 10_000)


@pytest.mark.parametrize(("word", "length"), [("CLOSED", 1500), ("MAXIMAL", 20_000)])
def test_equal_baskets_cost_no_more_than_their_items(db, word, length):
    result = db.sql(
        f"MINE {word} ITEMSETS OF i FROM range(3) a(k), range({length}) b(i) GROUP BY k HAVING n >= 2"
    )
    assert [row[:3] for row in result] == [(list(range(length)), length, 3)]
    assert max(step.rows for step in result.steps) <= 3 * length


@each_word
def test_a_few_long_baskets_cost_their_items_for_each_set(db, word):
    contents = random_baskets(5, 1200, 0.6)
    result = mine(db, contents, word, "n >= 2")
    assert sorted(result) == by_intersection(contents, 2, word)
    assert max(step.rows for step in result.steps) <= 26 * 1200


def test_dense_data_costs_its_closed_sets(db):
    """Each of 12 groups has 5 equal items, so there are 32^12 frequent sets."""
    groups = random_baskets(40, 12, 0.7)
    contents = [[5 * group + copy for group in held for copy in range(5)] for held in groups]
    result = mine(db, contents, "CLOSED", "n >= 2")
    assert sorted(result) == by_intersection(contents, 2, "CLOSED")
    assert sum(step_rows(result, "search/closed_masks.sets")) == len(result)


def test_maximal_sets_of_dense_data_spare_the_closed_ones(db):
    """Any of the 2^40 sets is closed, as each basket lacks one item."""
    contents = [list(items) for items in combinations(range(40), 39)] + [list(range(40))] * 2
    result = mine(db, contents, "MAXIMAL", "n >= 2")
    assert result.fetchall() == [(list(range(40)), 2)]
    assert sum(step_rows(result, "search/closed_masks.sets")) <= 40


@each_search
def test_too_many_are_refused_from_a_share(db, monkeypatch, strategy):
    monkeypatch.setattr(closed_tree, "_ROWS_PER_SHARE", 5000)
    contents = [list(items) for items in combinations(range(40), 39)]
    spent = []
    monkeypatch.setattr(minesql.search.task.Budget, "spend", lambda _, sets: spent.append(sets))
    with pytest.raises(minesql.TooManyPatternsError):
        mine(db, contents, "CLOSED", "n >= 2", f"strategy = '{strategy}', max_patterns = 1000000")
    assert sum(spent) < 100_000


@each_search
@pytest.mark.parametrize(
    ("condition", "keeps", "action"),
    [
        ("MAX(item) <= 5", lambda items: max(items) <= 5, "adds no item"),
        ("SUM(item) <= 12", lambda items: sum(items) <= 12, "adds no item"),
        ("3 IN items AND 9 IN items", lambda items: 3 in items and 9 in items, "cuts branches"),
        ("SUM(item) >= 80", lambda items: sum(items) >= 80, "cuts branches"),
    ],
)
def test_conditions_prune_and_explain_says_so(db, strategy, condition, keeps, action):
    contents = random_baskets(60, 14, 0.6)
    everything = by_intersection(contents, 2, "CLOSED")
    result = mine(db, contents, "CLOSED", f"n >= 2 AND {condition}", f"strategy = '{strategy}'")
    assert sorted(result) == [row for row in everything if keeps(row[0])]
    visited = step_rows(result, f"search/closed_{'masks' if strategy == 'masks' else 'bitmaps'}.sets")
    assert len(result) <= sum(visited) < len(everything) / 2
    explained = db.sql(
        f"EXPLAIN MINE CLOSED ITEMSETS OF item FROM t GROUP BY key HAVING n >= 2 AND {condition}"
    )
    assert action in str(explained.fetchall())
