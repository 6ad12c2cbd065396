from support import table


def test_equal_values_share_a_bin_and_null_is_in_none(warehouse):
    warehouse.load("people", table(list(enumerate([0, 0, 0, 0, 9, None])), person=int, age=int))
    source = "OF BINS(age, 3) FROM people GROUP BY person"
    rows = warehouse.sql(f"MINE ITEMSETS {source} HAVING n >= 1 RETURNING baskets, n_total").fetchall()
    assert rows == [([0, 1, 2, 3], 6), ([4], 6)]
