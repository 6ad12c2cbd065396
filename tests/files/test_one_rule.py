"""Two spellings never become one item or key, and a date or a number compares as one."""

from datetime import date

import duckdb
import pytest

import minesql

CODES = "id,code,price\n1,250.1,1.50\n2,250.10,2.5\n3,250.10,2.50\n"
DAYS = "member,day,item\n1,21-07-2015,tea\n1,05-01-2015,tea\n2,30-06-2015,tea\n2,01-08-2015,jam\n"


def counts(db, clauses):
    found = db.sql(f"MINE ITEMSETS OF {clauses} HAVING n >= 1 AND size = 1 RETURNING items[1], n")
    return dict(found.fetchall())


ROUTES = [
    "CASE WHEN id > 0 THEN code END FROM 'data.csv'",
    "coalesce(code, 'none') FROM 'data.csv'",
    "item FROM (SELECT id, code item FROM 'data.csv')",
    "item FROM (SELECT id, (code) AS item FROM 'data.csv')",
    "item FROM (SELECT * RENAME (code AS item) FROM 'data.csv')",
    "item FROM (SELECT * FROM 'data.csv') AS t(id, item)",
    "item FROM (WITH t(id, item) AS (SELECT id, code FROM 'data.csv') FROM t)",
    "item FROM (SELECT 0 AS id, '' AS item WHERE false UNION ALL SELECT id, code FROM 'data.csv')",
    "item FROM 'data.csv', unnest([code]) AS u(item)",
    "items FROM (SELECT id, list(code) AS items FROM read_table('data.csv') GROUP BY ALL)",
    "item FROM (SELECT id, code AS c, c AS item FROM 'data.csv')",
    "item FROM (SELECT * RENAME (code AS item) FROM 'data.csv' JOIN main.ids USING (id))",
    "(SELECT any_value(code) FROM 'data.csv' AS d WHERE d.id = ids.id) FROM ids",
]


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("other", ["250.1", "250.2"])
def test_an_item_keeps_its_spelling_on_every_route(db, save, route, other):
    save(CODES.replace("250.1,", f"{other},"))
    db.sql("CREATE TABLE ids AS FROM range(4) AS r(id)")
    assert counts(db, f"{route} GROUP BY id") == {other: 1, "250.10": 2}


@pytest.mark.parametrize(
    "route",
    [
        "item FROM (UNPIVOT 'data.csv' ON code INTO NAME kind VALUE item)",
        "item FROM (SELECT id, COLUMNS('^code$') AS item FROM 'data.csv')",
        "item FROM (SELECT id, #2 AS item FROM 'data.csv')",
        "t['code'] FROM 'data.csv' AS t",
        "greatest(code || '', '') FROM 'data.csv'",
        "code FROM loaded",
    ],
)
def test_spellings_stay_apart_where_a_column_is_not_followed(db, save, route):
    save(CODES)
    db.sql("CREATE TABLE loaded AS FROM read_table('data.csv')")
    assert counts(db, f"{route} GROUP BY id") == {"250.1": 1, "250.10": 2}


def test_a_price_is_summed_however_it_is_spelled(db, save):
    save(CODES)
    statement = "MINE ITEMSETS OF code FROM 'data.csv' GROUP BY id HAVING n >= 1 AND SUM(price) < 9"
    assert sorted(db.sql(f"{statement} RETURNING SUM(price)").fetchall()) == [(1.5,), (2.5,)]
    assert counts(db, "round(price * 2) FROM 'data.csv' WHERE price > 2 GROUP BY id") == {5: 2}
    assert db.sql("SELECT sum(price) FROM read_table('data.csv')").fetchall() == [(6.5,)]


def test_read_table_merges_spellings_only_when_told(db, save):
    save(CODES)
    untold = db.sql("SELECT price FROM read_table('data.csv')")
    assert untold.fetchall() == [("1.50",), ("2.5",), ("2.50",)]
    assert "by_value = ['price']" in untold.notices[0]
    told = db.sql("SELECT code, price FROM read_table('data.csv', by_value = ['price']) WHERE id > 1")
    assert told.fetchall() == [("250.10", 2.5)] * 2


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("day >= '2015-07-01'", {"tea": 1, "jam": 1}),
        ("day BETWEEN DATE '2015-07-01' AND DATE '2015-07-31'", {"tea": 1}),
        ("day IN ('2015-08-01')", {"jam": 1}),
        ("CAST(day AS DATE) >= DATE '2015-07-01'", {"tea": 1, "jam": 1}),
        ("month(day) = 8", {"jam": 1}),
        ("day = (SELECT max(day) FROM 'data.csv')", {"jam": 1}),
        ("day IN (SELECT day FROM holidays)", {"jam": 1}),
        ("day LIKE '%-08-%'", {"jam": 1}),
    ],
)
def test_a_key_compares_as_a_date(db, save, condition, expected):
    save(DAYS)
    db.sql("CREATE TABLE holidays AS SELECT DATE '2015-08-01' AS day")
    assert counts(db, f"item FROM 'data.csv' WHERE {condition} GROUP BY member, day") == expected


def test_a_key_compares_as_a_number(db, save):
    save("id,item\n9.5,tea\n10.5,jam\n")
    assert counts(db, "item FROM 'data.csv' WHERE id > '9.7' GROUP BY id") == {"jam": 1}


def test_a_renamed_key_compares_as_a_date(db, save):
    save(DAYS)
    source = "(FROM 'data.csv') AS t(m, d, i) WHERE d >= '2015-08-01'"
    result = db.sql(f"MINE ITEMSETS OF i FROM {source} PARTITION BY d GROUP BY m HAVING n >= 1 RETURNING d")
    assert result.fetchall() == [(date(2015, 8, 1),)]


def test_a_column_that_must_be_both_is_refused(db, save):
    save(CODES)
    with pytest.raises(minesql.DataError, match=r"'250\.1' and '250\.10' would become one number"):
        counts(db, "code FROM 'data.csv' WHERE code > 250 GROUP BY id")
    apart = counts(db, "code FROM 'data.csv' WHERE CAST(code AS DOUBLE) > 250 GROUP BY id")
    assert apart == {"250.1": 1, "250.10": 2}


@pytest.mark.parametrize(
    "source",
    [
        "'data.csv' JOIN 'names.csv' ON code = icd",
        "'data.csv' NATURAL JOIN 'names.csv' AS n(code)",
        "(SELECT id, 'sugar' AS name FROM 'data.csv' WHERE code IN (SELECT icd FROM 'names.csv'))",
    ],
)
def test_a_join_does_not_merge_spellings(db, save, source):
    save(CODES)
    save("icd,name\n250.1,sugar\n", "names.csv")
    assert counts(db, f"name FROM {source} GROUP BY id") == {"sugar": 1}


def test_dates_join_however_each_file_writes_them(db, save):
    save(DAYS)
    save("day,feast\n2015-08-01,Lammas\n", "feasts.csv")
    assert counts(db, "feast FROM 'data.csv' JOIN 'feasts.csv' USING (day) GROUP BY member, day") == {
        "Lammas": 1
    }


@pytest.mark.parametrize(
    ("rows", "use", "value"),
    [
        ("1,tea,$1.50\n1,jam,$2.50\n", "HAVING n >= 1 AND SUM(x) > 3", r"\$1\.50"),
        ("1,tea,9\n1,jam,10\n2,ham,about 3\n", "HAVING n >= 1 RETURNING MAX(x)", "about 3"),
        ("1,tea,9th of May\n", "WHERE x >= '2026-05-01' HAVING n >= 1", "9th of May"),
    ],
)
def test_text_that_should_be_a_value_is_named(db, save, rows, use, value):
    save("id,item,x\n" + rows)
    with pytest.raises(minesql.DataError, match=f"column x of data.csv .* '{value}'"):
        db.sql(f"MINE ITEMSETS OF item FROM 'data.csv' {use}")


def test_a_column_can_be_converted_under_its_own_name(db, save):
    save("id,item,price\n1,tea,$1.50\n1,jam,$2.50\n")
    source = "(SELECT * REPLACE (CAST(replace(price, '$', '') AS DOUBLE) AS price) FROM 'data.csv')"
    result = db.sql(
        f"MINE ITEMSETS OF item FROM {source} GROUP BY id HAVING n >= 1 AND size = 2 RETURNING SUM(price)"
    )
    assert result.fetchall() == [(4.0,)]


def test_rows_keep_their_places_when_the_session_does_not_keep_order(save):
    # Long lines, so that the file is large enough for several threads to share.
    save("id,item,price\n" + f"1,{'x' * 150},2\n" * 130_000 + "Total,,5\n")
    with duckdb.connect(config={"threads": 8, "preserve_insertion_order": False}) as connection:
        db = minesql.connect(connection)
        assert db.sql("SELECT count(*), max(id) FROM read_table('data.csv')").fetchall() == [(130_000, 1)]
        assert connection.sql("SELECT current_setting('preserve_insertion_order')").fetchall() == [(False,)]


def test_a_measured_column_may_be_spelled_in_two_ways(db, save):
    save(CODES)
    assert counts(db, "BINS(price, [2], ['low', 'high']) FROM 'data.csv'") == {
        "price=low": 1,
        "price=high": 2,
    }
    amounts = "MINE ITEMSETS OF MIN_APRIORI(code, price) FROM 'data.csv' GROUP BY id HAVING support > 0"
    assert len(db.sql(amounts)) == 2


def test_serial_numbers_are_not_compared_with_a_date(db, save):
    save("item,day\ntea,46027.5\n")
    with pytest.raises(minesql.DataError, match=r"day is compared with a date.* 46027\.5"):
        counts(db, "item FROM 'data.csv' WHERE day >= DATE '2026-01-05'")


def test_a_file_read_as_text_is_joined_as_text(db, save):
    save("id,code\n1,7\n")
    save("code,name\n007,agent\n7,seven\n", "names.csv")
    source = "'data.csv' JOIN read_table('names.csv', all_varchar = true) USING (code)"
    assert counts(db, f"name FROM {source} GROUP BY id") == {"seven": 1}


def test_a_missing_key_among_integers_makes_no_basket(db, save):
    save("basket,item\n1,tea\n2,tea\nNULL,jam\nNULL,beer\n")
    result = db.sql("MINE ITEMSETS OF item FROM 'data.csv' GROUP BY basket HAVING n >= 1")
    assert result.fetchall() == [(["tea"], 1, 2, 2, 1.0)]
    assert any("'NULL' was read as NULL" in notice for notice in result.notices)


def test_an_item_called_na_is_counted_with_a_notice(db, save):
    save("basket,item\n1,tea\n1,NA\n")
    result = db.sql("MINE ITEMSETS OF item FROM 'data.csv' GROUP BY basket HAVING n >= 1 AND size = 2")
    assert [row[0] for row in result] == [["NA", "tea"]]
    assert any("nullstr" in notice for notice in result.notices)


def test_a_join_of_two_files_merges_no_two_codes(db, save):
    save("basket,code\n1,1.10\n2,2.5\n")
    save("code,name\n1.1,tea\n2.5,jam\n", "names.csv")
    statement = (
        "MINE ITEMSETS OF name FROM {} AS d JOIN 'names.csv' USING (code) GROUP BY basket HAVING n >= 1"
    )
    with pytest.raises(minesql.DataError, match=r"'1\.1' with '1\.10'"):
        db.sql(statement.format("'data.csv'"))
    for option, names in [("by_value = ['code']", ["jam", "tea"]), ("all_varchar = true", ["jam"])]:
        assert [row[0][0] for row in db.sql(statement.format(f"read_table('data.csv', {option})"))] == names


@pytest.mark.parametrize("prices", [("$9.00", "$10.00"), ("9 €", "10 €"), ("9%", "10%")])
def test_amounts_with_a_sign_are_never_ordered_as_text(db, save, prices):
    save("basket,item,price\n1,tea,{}\n1,jam,{}\n".format(*prices))
    with pytest.raises(minesql.DataError, match="isn't a number"):
        db.sql("MINE ITEMSETS OF item FROM 'data.csv' GROUP BY basket HAVING n >= 1 RETURNING MAX(price)")


@pytest.mark.parametrize(
    "text", ["#ai,#ml\n#ai,#data,#ml\nnews,#ai\n", "# tags\n#ai -1 #ml -1 -2\n#ai -1 -2\nnews -1 #ai -1 -2\n"]
)
def test_a_sequence_may_start_with_a_hashtag(db, save, text):
    save(text, "tags.txt")
    result = db.sql("SELECT count(DISTINCT sequence) FROM read_sequences('tags.txt') WHERE item = '#ai'")
    assert result.fetchall() == [(3,)]


def test_a_data_file_is_refused_as_the_database(save):
    with pytest.raises(minesql.EngineError, match="not a database"):
        minesql.connect(save("basket,item\n1,1.1\n2,1.10\n"))
