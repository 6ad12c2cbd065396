import gc
from datetime import datetime, timedelta

import duckdb
import polars
import pytest
from support import baskets, events, records, table

import minesql

COLUMNS = {"basket": "basket", "item": "item"}
EVENTS = {"basket": "visitor", "time": "moment", "item": "item"}


@pytest.mark.parametrize("convert", [lambda rows: rows, lambda rows: rows.to_pandas(), polars.from_arrow])
def test_the_result_outlives_the_frame(convert):
    result = minesql.itemsets(convert(baskets("ab ab c")), **COLUMNS, min_count=2, returning="items, n")
    gc.collect()
    assert result.fetchall() == [(["a"], 2), (["b"], 2), (["a", "b"], 2)]
    assert list(result.df()["n"]) == [2, 2, 2]


def test_thresholds_are_exact():
    rules = minesql.rules(baskets("ab*7 a*3 c*90"), **COLUMNS, min_support=0.07, min_confidence=0.7)
    assert sorted(row[:2] for row in rules) == [(["a"], ["b"]), (["b"], ["a"])]


def test_the_statement_is_shown_and_runs_again(db):
    db.register("my sales", baskets("ab ab ac d"))
    result = minesql.rules(
        "my sales", connection=db, **COLUMNS, min_count=1, max_size=2, where="item <> $gone",
        having="lift > 9 OR n > 1", order_by="confidence DESC", limit=1, params={"gone": "d"},
        options={"pushdown": False},
    )  # fmt: skip
    assert result.statement == (
        'MINE RULES OF "item"\nFROM "my sales"\nWHERE item <> $gone\nGROUP BY "basket"\n'
        "HAVING n >= 1 AND size <= 2 AND (lift > 9 OR n > 1)\nORDER BY confidence DESC\nLIMIT 1\n"
        "OPTIONS (pushdown = FALSE)"
    )
    again = db.sql(result.statement, {"gone": "d"})
    assert result.fetchall() == again.fetchall() == [(["b"], ["a"], 2, 2, 3, 3, 2 / 3, 1, 1)]


def test_column_names_are_never_sql():
    key, item = "group by", 'it"; DROP $x --'
    frame = table([(1, "a"), (2, "a")], **{key: int, item: str})
    assert minesql.itemsets(frame, basket=key, item=item, min_count=2, returning="items").fetchall() == [
        (["a"],)
    ]


@pytest.mark.parametrize("name", ["it's.csv", "export"])
def test_a_path(tmp_path, name):
    (tmp_path / name).write_text("basket,item\n1,7\n2,007\n")
    for path in (tmp_path / name, str(tmp_path / name)):
        assert minesql.itemsets(path, **COLUMNS, min_count=1, returning="items").fetchall() == [
            (["007"],),
            (["7"],),
        ]


def test_a_callers_connection_is_left_as_found():
    with duckdb.connect() as connection:
        connection.execute("CREATE SCHEMA shop; CREATE TABLE shop.frame AS SELECT 1 AS basket, 'z' AS item")
        assert minesql.itemsets("shop.frame", connection=connection, **COLUMNS, min_count=1).fetchall()[0][
            0
        ] == ["z"]
        with minesql.itemsets(baskets("a"), connection=connection, **COLUMNS, min_count=1) as result:
            assert result.fetchall()[0][0] == ["a"]
        with pytest.raises(minesql.Error):
            minesql.itemsets(baskets("a"), connection=connection, item="missing", min_count=1)
        gc.collect()
        assert connection.sql("SELECT name FROM (SHOW ALL TABLES)").fetchall() == [("frame",)]


def test_closed_and_maximal():
    def found(**which):
        return [row[0] for row in minesql.itemsets(baskets("ab a"), **COLUMNS, min_count=1, **which)]

    assert found(closed=True) == [["a"], ["a", "b"]]
    assert found(maximal=True) == [["a", "b"]]


def test_attributes_partitions_and_a_target():
    frame = table([("x", "red", "yes")] * 2 + [("y", "red", "no")], shop=str, colour=str, sold=str)
    result = minesql.rules(frame, of="*", target="sold", partition_by="shop", min_count=1)
    assert [row[:4] for row in result] == [
        ("x", ["colour=red"], ["sold=yes"], 2),
        ("y", ["colour=red"], ["sold=no"], 1),
    ]


def test_sequences_with_a_gap_in_time():
    rows = [(1, datetime(2026, 1, day), item) for day, item in ((1, "p"), (3, "q"), (9, "r"))]
    frame = polars.DataFrame(rows, schema=["visitor", "moment", "item"], orient="row")
    result = minesql.sequences(frame, **EVENTS, max_gap=timedelta(days=2), min_count=1, having="length > 1")
    assert [row[0] for row in result] == [[["p"], ["q"]]]


def test_sequential_rules():
    [rule] = records(
        minesql.sequential_rules(events("p q", "p q", "p"), **EVENTS, min_count=1, min_confidence=0.6)
    )
    assert (rule["antecedent"], rule["consequent"], rule["n"], rule["n_antecedent"]) == (
        [["p"]],
        [["q"]],
        2,
        3,
    )


def test_negative_patterns():
    result = minesql.negative_patterns(baskets("a*5 b*5 c"), **COLUMNS, min_count=5, max_lift=0.5)
    assert [row[:3] for row in result] == [(["a"], ["b"], 0)]


def test_deviations_take_one_value_for_a_basket():
    rows = [(1, "a", 1), (1, "a", 9), (2, "a", 12), (3, "b", 1), (4, "b", 3)]
    frame = table(rows, basket=int, item=str, paid=int)
    result = minesql.deviations(frame, **COLUMNS, target="paid", aggregate="sum", min_count=2)
    assert {row["antecedent"][0]: row["mean"] for row in records(result)} == {"a": 11, "b": 2}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_count": 1}, "either item"),
        ({"item": "item", "min_suport": 0.1}, "Did you mean min_support"),
        ({"item": "item", "min_support": "0.1 OR true"}, "Expected a number"),
        ({"item": "item", "min_count": 1, "closed": True, "maximal": True}, "closed or maximal"),
        ({"item": "itme", "min_count": 1}, "itme"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(minesql.Error, match=message):
        minesql.itemsets(baskets("ab"), **arguments)


def test_data_that_is_no_frame():
    with pytest.raises(minesql.Error, match="not a list"):
        minesql.itemsets([["a", "b"]], item="item", min_count=1)
