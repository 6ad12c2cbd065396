"""Frames go in as pandas users have them, and what comes out works in pandas."""

import ast
import io
from datetime import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support import baskets, events

import minesql

CARTS = [["a", "b"], ["b", "a"], ["a"], []]
FOUND = [(["a"], 3), (["b"], 2), (["a", "b"], 2)]
MONTHS = pd.PeriodIndex(["2026-01", "2026-01", "2026-02", None], freq="M")
BINS = pd.cut([1, 2, 7, np.nan], [0, 5, 10])
# A column, and the item that is in its first two rows.
COLUMNS = {
    "sparse": (pd.arrays.SparseArray([5, 5, 0, 1]), 5),
    "cut": (BINS, "(0, 5]"),
    "interval": (pd.arrays.IntervalArray.from_tuples([(0, 5), (0, 5), (5, 9), (9, 10)]), "(0, 5]"),
    "period": (MONTHS, datetime(2026, 1, 1)),
    "periods as categories": (pd.Categorical(MONTHS), datetime(2026, 1, 1)),
    "complex": (np.array([1j, 1j, 2, 3]), "1j"),
    "half": (np.array([1.5, 1.5, 2, 3], "float16"), 1.5),
    "long double": (np.array([1.5, 1.5, 2, 3], "longdouble"), 1.5),
    "sets as categories": (pd.Categorical([frozenset("a"), frozenset("a"), frozenset("b"), None]), "a"),
    "other byte order": (np.array([5, 5, 0, 1], np.dtype("int32").newbyteorder()), 5),
    "mixed objects": (["a", "a", 1, object()], "a"),
}


def found(frame, item):
    return minesql.itemsets(frame, item=item, min_count=2, returning="items, n").fetchall()


@pytest.mark.parametrize(
    "kinds",
    [
        [set] * 4,
        [frozenset] * 4,
        [tuple] * 4,
        [lambda cart: np.array(cart, str)] * 4,
        [list, set, tuple, frozenset],
    ],
)
def test_any_collection_is_a_list(kinds):
    carts = [kind(cart) for kind, cart in zip(kinds, CARTS, strict=True)]
    frame = pd.DataFrame({"cart": [None, *carts, np.nan]})
    assert found(frame, "cart") == FOUND
    assert all(cell is cart for cell, cart in zip(frame["cart"][1:-1], carts, strict=True))


def test_a_list_of_text_and_numbers():
    assert found(pd.DataFrame({"cart": [["a", 1, np.nan], {1, "b"}, [np.nan]]}), "cart") == [(["1"], 2)]


def test_sets_in_polars():
    assert found(pl.DataFrame([pl.Series("cart", map(set, CARTS), pl.Object)]), "cart") == FOUND


@pytest.mark.parametrize("name", COLUMNS)
def test_any_column_is_an_item_or_is_ignored(name):
    column, item = COLUMNS[name]
    frame = pd.DataFrame({"cart": CARTS, "odd": column}, index=[3, 3, 1, 0])
    assert found(frame, "cart") == FOUND
    assert found(frame, "odd") == [([item], 2)]


def test_sparse_flags():
    flags = pd.get_dummies(pd.Series(["a", "a", "b"]), sparse=True)
    assert minesql.itemsets(flags, of="FLAGS(*)", min_count=2, returning="items").fetchall() == [(["a"],)]


def test_csv_has_every_value(db):
    frame = db.sql("MINE ITEMSETS OF 'a' AS item FROM range(2000) HAVING n >= 1 RETURNING baskets").df()
    [written] = pd.read_csv(io.StringIO(frame.to_csv()))["baskets"]
    assert ast.literal_eval(written) == tuple(range(1, 2001))


def test_a_large_integer_beside_a_null_is_exact(db):
    frame = db.sql("SELECT unnest([9007199254740993, NULL]) AS n").df()
    assert "9007199254740993" in frame.to_csv()


@pytest.mark.parametrize(
    ("rows", "statement"),
    [
        (baskets("ab*2 ac"), "ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 1 RETURNING items, *"),
        (
            baskets("ab*2 ac"),
            "RULES OF item FROM t GROUP BY basket, 1 + 1 HAVING n >= 2 RETURNING *, baskets",
        ),
        (
            baskets("ab*2 ac"),
            "ITEMSETS OF {'x': item} FROM t GROUP BY basket HAVING n >= 1 RETURNING *, members",
        ),
        (events("a b", "ab c"), "SEQUENCES OF item FROM t GROUP BY visitor SEQUENCE BY moment HAVING n >= 1"),
    ],
)
def test_patterns_work_in_pandas(db, tmp_path, rows, statement):
    db.register("t", rows)
    result = db.sql(f"MINE {statement}")
    frame = result.df()
    key, twice = frame.columns[0], pd.concat([frame, frame])
    assert twice.groupby(key)["n"].sum().to_dict() == dict(zip(frame[key], 2 * frame["n"], strict=True))
    assert len(twice.merge(frame, on=key)) == len(twice)
    assert twice.drop_duplicates().equals(frame)
    assert frame.sort_values(key)[key].tolist() == sorted(frame[key])
    frame.to_parquet(tmp_path / "frame.parquet")
    assert pd.read_parquet(tmp_path / "frame.parquet").shape == frame.shape
    assert db.sql(f"FROM '{tmp_path}/frame.parquet'").fetchall() == result.fetchall()


def test_a_frame_of_patterns_can_be_evaluated(db):
    db.register("t", baskets("ab*2 ac"))
    mined = db.sql("MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 2")
    db.register("patterns", mined.df())
    assert db.sql("EVALUATE patterns OF item FROM t GROUP BY basket").fetchall() == mined.fetchall()


def test_nulls_and_empty_lists(db):
    result = db.sql("SELECT unnest([[['a', NULL], NULL, []], NULL, []]) AS nested")
    assert result.df()["nested"].tolist() == [(("a", None), None, ()), None, ()]
    assert db.sql("SELECT [1] AS a, 2 AS b WHERE false").df().shape == (0, 2)


def test_a_value_that_pandas_cannot_hold_is_named(db):
    with pytest.raises(minesql.DataError, match="column never"):
        db.sql("SELECT DATE 'infinity' AS never").df()


def test_polars(warehouse):
    warehouse.load("t", baskets("ab*2 a"))
    result = warehouse.sql("MINE ITEMSETS OF item FROM t GROUP BY basket HAVING n >= 2 RETURNING items, n")
    assert result.pl().schema == {"items": pl.List(pl.String), "n": pl.Int64}
    assert result.pl().rows() == FOUND
