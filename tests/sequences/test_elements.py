"""Conditions on lists of lists."""

import pytest
from support import events

import minesql

RULES = "MINE SEQUENTIAL RULES OF item FROM visits GROUP BY visitor SEQUENCE BY moment MAX CONSEQUENT 2"


@pytest.fixture
def site(db):
    db.register("visits", events("p qr", "p qr", "p q"))
    return db


@pytest.mark.parametrize(
    ("condition", "consequents"),
    [
        ("'r' IN consequent[1]", [[["r"]], [["q", "r"]]]),
        ("'r' IN flatten(consequent)", [[["r"]], [["q", "r"]]]),
        ("['q', 'r'] IN consequent", [[["q", "r"]]]),
        ("['q'] NOT IN consequent", [[["r"]], [["q", "r"]]]),
        ("['r'] IN elements[2:]", [[["r"]]]),
        ("consequent = [['q']]", [[["q"]]]),
        ("consequent[1] = ['q', 'r']", [[["q", "r"]]]),
    ],
)
def test_a_condition_may_name_an_item_or_a_whole_element(site, condition, consequents):
    result = site.sql(f"{RULES} HAVING n >= 2 AND {condition} RETURNING consequent")
    assert [consequent for (consequent,) in result.fetchall()] == consequents


def test_an_item_is_not_sought_among_elements(site):
    with pytest.raises(minesql.StatementError, match=r"'r' IN consequent\[1\]"):
        site.sql(f"{RULES} HAVING n >= 2 AND 'r' IN consequent")
