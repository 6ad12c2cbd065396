import pytest
from support import records, table
from textbook import AGES


def test_a_young_group_against_the_rest(warehouse):
    warehouse.load("people", table(AGES, segment=str, age=float))
    (row,) = records(
        warehouse.sql("MINE DEVIATIONS OF segment FROM people TARGET age DELTA 5 HAVING n >= 10")
    )
    expected = {"n": 50, "mean": 23, "stddev": 3.5, "n_rest": 250, "mean_rest": 30, "stddev_rest": 6.5}
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert (row["difference"], row["z"]) == pytest.approx((-7, 3.11), abs=0.005)
