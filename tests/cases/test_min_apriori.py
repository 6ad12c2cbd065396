import pytest
from support import table
from textbook import WORD_COUNTS, WORD_SUPPORTS


def supports(warehouse, least):
    warehouse.load("words", table(WORD_COUNTS, document=int, term=str, frequency=int))
    source = "OF MIN_APRIORI(term, frequency) FROM words GROUP BY document"
    rows = warehouse.sql(f"MINE ITEMSETS {source} HAVING support >= {least}").fetchall()
    return {tuple(items): support for items, _, support in rows}


def test_support_is_the_sum_of_least_scaled_amounts(warehouse):
    found = supports(warehouse, 0.1)
    assert {words: found[words] for words in WORD_SUPPORTS} == pytest.approx(WORD_SUPPORTS)


def test_a_support_that_equals_the_threshold_is_kept(warehouse):
    assert ("W1", "W2") in supports(warehouse, 0.9)
