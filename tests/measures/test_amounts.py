"""Min-Apriori on enough baskets for its first pass to skip some, and together with other clauses."""

import random

import pytest
from oracle.amounts import min_apriori
from support import table

import minesql
from minesql.search import amounts, tree

WORDS = "MINE ITEMSETS OF MIN_APRIORI(term, frequency) FROM words"


def random_rows(seed):
    chance = random.Random(seed)
    return [
        (document, term, chance.choice([1, 1, 1, 2, 9]))
        for document in range(25)
        for term in set(chance.choices("aaaabbbcccddef", k=chance.randint(1, 12)))
    ]


def load(db, rows):
    db.register("words", table(rows, document=int, term=str, frequency=int))


def supports(db, clauses):
    return {tuple(items): support for items, _, support in db.sql(f"{WORDS} {clauses}").fetchall()}


@pytest.mark.parametrize(("seed", "least"), [(0, 0.15), (1, 0.3), (2, 0.4)])
def test_the_first_pass_and_its_batches_lose_no_set(db, monkeypatch, seed, least):
    monkeypatch.setattr(amounts, "_PAIRS_PER_BATCH", 50)
    monkeypatch.setattr(tree, "_CANDIDATES_PER_BATCH", 2)
    load(db, rows := random_rows(seed))
    expected = {tuple(p["items"]): float(p["support"]) for p in min_apriori(rows) if p["support"] >= least}
    assert len(expected) > 6
    assert supports(db, f"GROUP BY document HAVING support >= {least}") == expected


@pytest.mark.parametrize(
    "condition",
    [
        "MAX(item_support) <= 0.8",
        "MIN(item_n) <= 12",
        "SUM(MAX(frequency)) >= 18",
        "support >= MIN(item_support) / 2",
        "COUNT(DISTINCT item_label < 'c') = 1",
    ],
)
def test_pushdown_changes_nothing(db, condition):
    load(db, random_rows(5))
    clauses = f"GROUP BY document HAVING support >= 0.1 AND {condition}"
    assert supports(db, clauses) == supports(db, f"{clauses} OPTIONS (pushdown = false)") != {}


def test_each_partition_is_scaled_on_its_own(db):
    load(db, random_rows(6))
    rest = "GROUP BY document HAVING support >= 0.3"
    together = db.sql(f"{WORDS} PARTITION BY document % 2 AS half {rest}").fetchall()
    apart = [
        (h, *row) for h in (0, 1) for row in db.sql(f"{WORDS} WHERE document % 2 = {h} {rest}").fetchall()
    ]
    assert together == apart


def test_saved_sets_are_measured_again(db):
    load(db, random_rows(7))
    db.sql(f"CREATE TABLE saved AS {WORDS} GROUP BY document HAVING support >= 0.3")
    load(db, rows := random_rows(8))
    found = db.sql("EVALUATE saved OF MIN_APRIORI(term, frequency) FROM words GROUP BY document").fetchall()
    expected = {tuple(p["items"]): float(p["support"]) for p in min_apriori(rows)}
    assert len(found) == len(db.sql("FROM saved").fetchall()) > 6
    assert [support for *_, support in found] == [expected[tuple(items)] for items, *_ in found]


def test_the_python_function_builds_the_same_statement(db):
    load(db, random_rows(9))
    arguments = {"basket": "document", "item": "term", "amount": "frequency", "min_support": 0.3}
    found = minesql.itemsets("words", connection=db, **arguments).fetchall()
    assert found == db.sql(f"{WORDS} GROUP BY document HAVING support >= 0.3").fetchall() != []


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"{WORDS} GROUP BY document HAVING n >= 2", "no n. Use support"),
        (f"{WORDS} GROUP BY document", r"Try HAVING support >= 0\.5"),
        (f"{WORDS.replace('MINE', 'MINE CLOSED')} GROUP BY document HAVING support > 0.5", "MIN_APRIORI"),
        (f"{WORDS.replace('frequency', '-frequency')} GROUP BY document HAVING support > 0.5", "negative"),
    ],
)
def test_refusals(db, statement, message):
    load(db, random_rows(1))
    with pytest.raises(minesql.Error, match=message):
        db.sql(statement)
