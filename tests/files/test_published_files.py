"""Files as people saved and published them."""

import pytest

import minesql

READINGS = [
    ("groceries.csv", "item FROM read_baskets($f) GROUP BY basket", 9835, 169),
    ("Market_Basket_Optimisation.csv", "item FROM read_baskets($f) GROUP BY basket", 7501, 119),
    ("store_data_padded.csv", "item FROM read_baskets($f) GROUP BY basket", 7501, 119),
    ("store_data_quoted_list.csv", "string_split_regex(items, ' *, *') FROM $f GROUP BY tid", 7501, 118),
    ("GroceryStoreDataSet.csv", "item FROM read_baskets($f, header = true) GROUP BY basket", 20, 11),
    ("musculacao.csv", "item FROM read_baskets($f) GROUP BY basket", 26, 11),
    ("BreadBasket_DMS.csv", "Item FROM $f GROUP BY Transaction", 9531, 95),
    ("Groceries_dataset.csv", "column2 FROM $f GROUP BY column0, column1", 14963, 167),
    ("basket_analysis.csv", "FLAGS(*) FROM $f", 999, 16),
    ("supermarket_t_question.csv", "FLAGS(*) FROM $f", 4627, 8),
    ("GoodsOrder_gbk.csv", "Goods FROM read_csv($f, encoding = 'gbk') GROUP BY id", 9835, 169),
    ("Binary_dataset.xlsx", "FLAGS(*) FROM read_xlsx($f, range = 'E4:K157')", 153, 7),
]


@pytest.mark.parametrize(("name", "clauses", "baskets", "items"), READINGS, ids=[row[0] for row in READINGS])
def test_the_right_reading(db, shared_data, name, clauses, baskets, items):
    statement = f"MINE ITEMSETS OF {clauses} HAVING n >= 1 AND size = 1 RETURNING n_total"
    assert db.sql(statement, {"f": shared_data / "wild" / name}).fetchall() == [(baskets,)] * items


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("groceries.csv", "read_baskets"),
        ("Market_Basket_Optimisation.csv", "read_baskets"),
        ("musculacao.csv", "read_baskets"),
        ("GoodsOrder_gbk.csv", "encoding"),
        ("Binary_dataset.xlsx", "range"),
    ],
)
def test_what_is_not_a_plain_table_gets_a_message(db, shared_data, name, cause):
    with pytest.raises(minesql.DataError, match=cause):
        db.sql("MINE ITEMSETS OF * FROM $f HAVING n >= 100", {"f": shared_data / "wild" / name})


def test_day_first_dates_with_a_separate_time(db, shared_data):
    query = "SELECT CAST(min(Date + Time) AS TEXT), CAST(max(Date + Time) AS TEXT) FROM read_table($f)"
    result = db.sql(query, {"f": shared_data / "wild" / "BreadBasket_DMS.csv"})
    assert result.fetchall() == [("2016-10-30 09:58:11", "2017-04-09 15:04:24")]


def test_a_date_that_is_a_key_compares_as_a_date(db, shared_data):
    result = db.sql(
        """MINE ITEMSETS OF item FROM $f AS t(member, day, item) WHERE day >= '2015-07-01'
        GROUP BY member, day HAVING n >= 600 RETURNING items, n, n_total""",
        {"f": shared_data / "wild" / "Groceries_dataset.csv"},
    )
    assert result.fetchall() == [(["whole milk"], 689, 3479)]


def test_sentences_as_sequences(db, shared_data):
    source = "read_sequences($f) GROUP BY sequence SEQUENCE BY position MAX GAP 2"
    file = shared_data / "sequences" / "LEVIATHAN_lines.txt.gz"
    assert len(db.sql(f"MINE SEQUENCES OF item FROM {source} HAVING n >= 292", {"f": file})) == 124
