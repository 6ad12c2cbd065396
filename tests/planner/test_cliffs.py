"""Statements that could stall give the right answer, or are refused, after steps of few rows."""

import random
import re
from itertools import combinations, islice

import pytest
from support import baskets, step_rows, table

import minesql
from minesql.engines.workspace import Workspace
from minesql.patterns import top_k
from minesql.search import lookahead, task

FROM = "OF item FROM sales GROUP BY basket"


def lines(contents):
    return table([(key, item) for key, items in enumerate(contents) for item in items], basket=int, item=int)


def largest_step(steps):
    return max(step.rows for step in steps)


@pytest.fixture
def refused(monkeypatch):
    """Runs a statement that must be refused, and gives the error's text and the steps that ran."""
    workspaces = []
    monkeypatch.setattr(Workspace, "__enter__", lambda work: workspaces.append(work) or work)

    def run(database, statement):
        with pytest.raises(minesql.TooManyPatternsError) as refusal:
            database.sql(statement)
        return str(refusal.value), workspaces[-1].steps

    return run


@pytest.fixture
def eager_samples(monkeypatch):
    monkeypatch.setattr(task, "_WORTH_SAMPLING", 0)
    monkeypatch.setattr(task, "_TELLING_HITS", 100)
    monkeypatch.setattr(lookahead, "_LONG_BASKET", 48)
    monkeypatch.setattr(lookahead, "_MANY_PAIRS", 0)


@pytest.mark.parametrize(
    ("statement", "first"),
    [
        ("ITEMSETS {} HAVING size >= 2 LIMIT 3", [([0, 1],), ([0, 2],), ([0, 3],)]),
        ("ITEMSETS {} HAVING size >= 2 ORDER BY n DESC, size LIMIT 1", [([0, 1],)]),
        ("RULES {} HAVING confidence >= 0.5 LIMIT 3", [([0], [1]), ([0], [2]), ([0], [3])]),
        ("RULES {} ORDER BY leverage DESC LIMIT 2", [([0], [1]), ([0], [2])]),
    ],
)
def test_a_top_k_stops_at_a_tie(warehouse, monkeypatch, statement, first):
    monkeypatch.setattr(top_k, "_FIRST_QUOTA", 100)
    warehouse.load("sales", lines([range(40), range(100, 140)]))
    result = warehouse.sql(f"MINE {statement.format(FROM)}")
    assert [row[: len(first[0])] for row in result.fetchall()] == first
    assert largest_step(result.steps) <= 80 * 79 / 2


def test_a_top_k_needs_only_the_first_of_many_twins(warehouse, monkeypatch):
    monkeypatch.setattr(top_k, "_SMALLEST_TRIAL", 2000)
    warehouse.load("sales", lines([range(100)] * 2))
    result = warehouse.sql(f"MINE ITEMSETS {FROM} HAVING size >= 6 LIMIT 4")
    assert [tuple(row[0]) for row in result.fetchall()] == list(islice(combinations(range(100), 6), 4))
    assert largest_step(result.steps) <= 100 * 99 / 2


def test_improvement_takes_no_more_rows_than_there_are_rules(db):
    db.register("sales", lines([range(9)] * 3))
    result = db.sql(f"MINE RULES {FROM} HAVING n >= 2 RETURNING improvement")
    assert result.fetchall() == [(0,)] * (9 * 2**8 - 9)
    assert largest_step(result.steps) == len(result)
    assert not any("recount" in step.name for step in result.steps)


@pytest.mark.parametrize(
    ("condition", "pairs"),
    [
        ("COUNT(DISTINCT item_label // 10) = 1", 4 * 45),
        ("COUNT(DISTINCT nullif(item_label // 10, 0)) = 1", 3 * 45 + 10 * 30),
        ("MAX(item_label) < 5", 10),
        ("7 IN items", 39),
        ("SUM(item_label) >= 75", 4),
    ],
)
def test_conditions_on_items_prune_negative_patterns(warehouse, condition, pairs):
    warehouse.load("sales", lines([item] for item in range(40)))
    result = warehouse.sql(f"MINE NEGATIVE PATTERNS {FROM} HAVING side_n >= 1 AND lift < 1 AND {condition}")
    assert len(result.fetchall()) == pairs
    assert step_rows(result, "patterns/negative.screened") == [pairs]


@pytest.mark.parametrize(
    ("contents", "statement", "count"),
    [
        ([range(400)] * 2, "ITEMSETS {} HAVING n >= 2 AND size <= 2", 400 * 401 // 2),
        ([range(96)] * 2, "ITEMSETS {} HAVING n >= 2 AND size <= 3", 96 + 4560 + 142_880),
        ([range(14)] * 2, "RULES {} HAVING n >= 2", 14 * 2**13 - 14),
        (
            [[item] for item in range(400)],
            "NEGATIVE PATTERNS {} HAVING side_n >= 1 AND lift < 1",
            400 * 399 // 2,
        ),
    ],
    ids=["pairs", "triples", "rules", "negative"],
)
@pytest.mark.usefixtures("eager_samples")
def test_a_sample_refuses_an_explosion_but_not_what_just_fits(db, refused, contents, statement, count):
    db.register("sales", lines(contents))
    limited = f"MINE {statement.format(FROM)} RETURNING n OPTIONS (max_patterns = {{}})"
    assert len(db.sql(limited.format(count))) == count
    _, steps = refused(db, limited.format(count // 6))
    assert largest_step(steps) <= count // 6


@pytest.mark.usefixtures("eager_samples")
def test_a_level_is_sampled_before_it_is_counted(warehouse, refused, monkeypatch):
    monkeypatch.setattr("minesql.search.tree._CANDIDATES_PER_BATCH", 5000)
    monkeypatch.setattr(lookahead, "_LONG_BASKET", 1000)
    chance = random.Random(1)
    warehouse.load("sales", lines(chance.sample(range(70), 40) for _ in range(60)))
    _, steps = refused(warehouse, f"MINE ITEMSETS {FROM} HAVING n >= 2 OPTIONS (max_patterns = 20000)")
    assert not any("batch" in step.name for step in steps)
    assert largest_step(steps) < 3000


@pytest.mark.usefixtures("eager_samples")
def test_long_baskets_are_refused_before_their_pairs_are_counted(warehouse, refused):
    warehouse.load("sales", lines([range(240)] * 2))
    _, steps = refused(warehouse, f"MINE ITEMSETS {FROM} HAVING n >= 2 OPTIONS (max_patterns = 500000)")
    assert largest_step(steps) < 240 * 239 / 2


def test_perfect_items_that_cannot_fit_are_refused(warehouse, refused):
    warehouse.load("sales", lines([range(70)] * 2))
    statement = f"MINE ITEMSETS {FROM} HAVING n >= 2 AND size <= 3 OPTIONS (max_patterns = 5000)"
    assert largest_step(refused(warehouse, statement)[1]) == 70 * 69 / 2


@pytest.mark.parametrize("ending", ["HAVING n >= 2", "HAVING SUM(item_label) > 60 LIMIT 5"])
def test_a_refusal_names_the_partition_and_the_basket(warehouse, refused, ending):
    rows = [("large", key, key % 7) for key in range(100)]
    rows += [("small", key, item) for key, length in ((500, 12), (501, 13)) for item in range(length)]
    warehouse.load("sales", table(rows, store=str, basket=int, item=int))
    source = "OF item FROM sales PARTITION BY store GROUP BY basket"
    text, _ = refused(warehouse, f"MINE RULES {source} {ending} OPTIONS (max_patterns = 50)")
    assert text.count("the partition store = small, with 2 baskets") == 1
    assert re.search(r"the basket 50\d, with 12 of those, while the 2 longest share 12", text)


def test_a_refusal_names_the_items_that_are_nearly_everywhere(warehouse, refused):
    warehouse.load("sales", baskets("abc*10 abd*9 a"))
    text, _ = refused(warehouse, f"MINE ITEMSETS {FROM} HAVING n >= 2 OPTIONS (max_patterns = 5)")
    assert "2 items in 90% of the baskets or more, such as a, b" in text


@pytest.mark.usefixtures("eager_samples")
def test_the_first_batches_foretell_an_explosion(db, refused, monkeypatch):
    monkeypatch.setattr("minesql.search.tree._CANDIDATES_PER_BATCH", 10_000)
    db.register("sales", lines([range(first, first + 24) for first in range(0, 480, 24)] * 2))
    # With a condition to test, no item is set aside as perfect.
    having = "n >= 2 AND SUM(item_label) < 10000"
    _, steps = refused(db, f"MINE ITEMSETS {FROM} HAVING {having} OPTIONS (max_patterns = 200000)")
    assert sum(step.rows for step in steps if step.name.startswith("search/tree.nodes")) < 80_000


@pytest.mark.usefixtures("eager_samples")
def test_a_first_batch_from_all_classes_loses_no_pattern(db, monkeypatch):
    monkeypatch.setattr("minesql.search.tree._CANDIDATES_PER_BATCH", 4000)
    chance = random.Random(2)
    contents = [sorted(chance.sample(range(64), 5)) for _ in range(300)]
    db.register("sales", lines(contents))
    expected = {subset for items in contents for size in range(1, 6) for subset in combinations(items, size)}
    result = db.sql(f"MINE ITEMSETS {FROM} HAVING n >= 1 OPTIONS (max_patterns = {len(expected)})")
    assert sorted(tuple(row[0]) for row in result) == sorted(expected)
    assert any(
        "batch 2" in step.name and "<> 0" in step.sql for step in result.steps if "candidates" in step.name
    )


def test_min_apriori_sees_an_explosion_in_one_basket(warehouse, refused):
    warehouse.load("sales", lines([range(6), range(6, 9)]))
    statement = "MINE ITEMSETS OF MIN_APRIORI(item, 1) FROM sales GROUP BY basket HAVING support >= 0.5"
    assert len(warehouse.sql(f"{statement} OPTIONS (max_patterns = 70)").fetchall()) == 63 + 7
    _, steps = refused(warehouse, f"{statement} OPTIONS (max_patterns = 60)")
    assert not any(step.name.startswith("search/tree") for step in steps)
