import pytest
from clauses import SEQUENCE_STRATEGIES
from generators import timing_clauses
from support import events, records, table
from textbook import CONTAINMENT, FIVE_SEQUENCES, SOME_OF_THEIR_COUNTS

SEQUENCES = "MINE SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment"


def counts(result):
    return {" ".join(map("".join, row["elements"])): row["n"] for row in records(result)}


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
def test_five_sequences_at_half_support(warehouse, strategy):
    warehouse.load("visits", events(*FIVE_SEQUENCES))
    found = counts(warehouse.sql(f"{SEQUENCES} HAVING support >= 0.5 OPTIONS (strategy = '{strategy}')"))
    assert found.items() >= SOME_OF_THEIR_COUNTS.items()


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
@pytest.mark.parametrize("case", CONTAINMENT)
def test_containment(warehouse, case, strategy):
    sequence, timing, contained = CONTAINMENT[case]
    warehouse.load("visits", events(sequence))
    statement = f"{SEQUENCES}{timing_clauses(timing)} HAVING n >= 1 AND size <= 3"
    found = counts(warehouse.sql(f"{statement} OPTIONS (strategy = '{strategy}')"))
    assert set(found.values()) == {1}
    assert {pattern: pattern in found for pattern in contained} == contained


def test_events_without_a_time_are_left_out_with_a_notice(warehouse):
    warehouse.load("visits", table([(1, 1, "p"), *[(1, None, "q")] * 7], visitor=int, moment=int, item=str))
    result = warehouse.sql(f"{SEQUENCES} HAVING n >= 1")
    assert counts(result) == {"p": 1}
    assert any("7" in notice for notice in result.notices)
