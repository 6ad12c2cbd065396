"""read_baskets and read_sequences."""

import pytest

import minesql


@pytest.mark.parametrize(
    "text",
    [
        "oat milk,tea\njam\n",
        "\ufeffoat milk; tea\r\n\r\njam\r\n",
        "oat milk\ttea\njam",
        'oat milk,,"tea",\n,,,\n"jam","",,\n',
        "'oat milk',tea\njam\n",
        "sep=;\noat milk;tea\njam\n",
        "# Exported today, by the till\noat milk,tea\njam\n",
    ],
)
def test_a_basket_on_each_line(db, save, text):
    save(text)
    assert db.sql("FROM read_baskets('data.csv')").fetchall() == [(1, "oat milk"), (1, "tea"), (2, "jam")]


def test_the_delimiter_may_first_appear_far_down(db, save):
    save("oat milk\n\n" + "oat milk\n" * 1000 + "oat milk,tea\n")
    result = db.sql("SELECT item, count(*) FROM read_baskets('data.csv') GROUP BY ALL ORDER BY ALL")
    assert result.fetchall() == [("oat milk", 1002), ("tea", 1)]


@pytest.mark.parametrize("blank", ["", ",", '""', "\n"])
def test_a_line_that_may_be_a_title_is_not_guessed(db, save, blank):
    save(f"March sales,\n{blank}\ntea,jam\n")
    with pytest.raises(minesql.DataError, match="like a title"):
        db.sql("FROM read_baskets('data.csv')")
    assert [len(db.sql(f"FROM read_baskets('data.csv', skip = {lines})")) for lines in (0, 1)] == [3, 2]


def test_fimi_items_are_integers(db, save):
    save("1 2  10 \n3\n", "data.dat")
    assert db.sql("FROM read_baskets('data.dat')").fetchall() == [(1, 1), (1, 2), (1, 10), (2, 3)]


def test_items_stay_text_if_one_is_not_an_integer(db, save):
    save("7 8\n" * 30_000 + "007\n")
    assert db.sql("SELECT count(DISTINCT item), max(basket) FROM read_baskets('data.csv')").fetchall() == [
        (3, 30_001)
    ]


def test_quotes_and_comment_signs(db, save):
    save('"a,b","say ""hi""",12" pizza\n#1,c\n')
    items = [item for _, item in db.sql("FROM read_baskets('data.csv')")]
    assert items == ["a,b", 'say "hi"', '12" pizza', "#1", "c"]


def test_an_open_quote_is_refused(db, save):
    save('a,b\n"c,d\n')
    with pytest.raises(minesql.DataError, match=r"Line 2 of .* has a quote"):
        db.sql("FROM read_baskets('data.csv')")
    assert len(db.sql("FROM read_baskets('data.csv', quote = '')")) == 4


def test_a_numbered_header_is_left_out_unless_told(db, save):
    save("Item1,Item2\ntea,jam\n")
    untold = db.sql("FROM read_baskets('data.csv')")
    assert len(untold) == 2
    assert "header" in untold.notices[0]
    assert len(db.sql("FROM read_baskets('data.csv', header = false)")) == 4
    assert db.sql("FROM read_baskets('data.csv', header = true)").fetchall() == [(1, "tea"), (1, "jam")]


def test_delimiter_and_encoding(db, save):
    save("茶,绿:奶\n", encoding="gbk")
    result = db.sql("FROM read_baskets('data.csv', delim = ':', encoding = 'gbk')")
    assert result.fetchall() == [(1, "茶,绿"), (1, "奶")]


def test_a_very_long_line(db, save):
    save("1\n" + " ".join(map(str, range(400_000))) + "\n")
    assert len(db.sql("FROM read_baskets('data.csv')")) == 400_001


def test_baskets_of_several_files_are_numbered_apart(db, save):
    save("a,b\n", "1.csv")
    save("c,d\n", "2.csv")
    assert db.sql("FROM read_baskets('*.csv')").fetchall() == [(1, "a"), (1, "b"), (2, "c"), (2, "d")]


def test_sequences(db, save):
    save("@CONVERTED\n1 2 -1 3 -1 -2\n\n-2\n<5> 4 -1 <9> 1 -1 -2\n6 -1 7 -2 8 -1 -2\n", "data.txt")
    assert db.sql("FROM read_sequences('data.txt')").fetchall() == [
        *[(1, 1, 1), (1, 1, 2), (1, 2, 3)],
        (2, 1, None),
        *[(3, 5, 4), (3, 9, 1)],
        *[(4, 1, 6), (4, 2, 7)],
        (5, 1, 8),
    ]


def test_a_table_is_not_a_file_of_sequences(db, save):
    save("id,day,item\n1,2026-1-2,a\n")
    with pytest.raises(minesql.DataError, match="SPMF"):
        db.sql("FROM read_sequences('data.csv')")


def test_readers_in_plain_sql_and_in_mine(db, save):
    save("a,b\na\n")
    db.sql("CREATE TABLE t AS FROM read_baskets('data.csv')")
    db.sql("INSERT INTO t SELECT b.basket + 2, b.item FROM read_baskets('data.csv') b WHERE item = 'a'")
    mine = "MINE ITEMSETS OF item FROM {} GROUP BY basket HAVING n >= 2 RETURNING items, n"
    assert db.sql(mine.format("t")).fetchall() == [(["a"], 4)]
    assert db.sql(mine.format("read_baskets('data.csv')")).fetchall() == [(["a"], 2)]


def test_a_view_cannot_hold_a_reader(db, save):
    save("a,b\n")
    with pytest.raises(minesql.StatementError, match="CREATE TABLE"):
        db.sql("CREATE VIEW v AS FROM read_baskets('data.csv')")


def test_items_that_differ_only_in_case_get_a_notice(db, save):
    save("tea,jam\nTea\n")
    result = db.sql("FROM read_baskets('data.csv')")
    assert len(result) == 3
    assert "holds both 'Tea' and 'tea'" in result.notices[0]


def test_a_quoted_item_may_hold_a_line_break(db, save):
    save('tea,"jam\nlarge" \ntea,oats\ntea\n')
    found = db.sql("FROM read_baskets('data.csv')").fetchall()
    assert found == [(1, "tea"), (1, "jam\nlarge"), (2, "tea"), (2, "oats"), (3, "tea")]


def test_columns_before_numbered_items_are_no_items(db, save):
    save("Count,Item 1,Item 2\n2,tea,jam\n0,,\n1,tea,\n")
    assert db.sql("FROM read_baskets('data.csv')").fetchall() == [
        (1, "tea"),
        (1, "jam"),
        (2, None),
        (3, "tea"),
    ]


@pytest.mark.parametrize("text", ["1 2 3\n1 2\n", "p1,p2\np3\n", "a,b1,b2\nb1,a\n", "0,1\n"])
def test_numbered_items_are_no_header(db, save, text):
    save(text)
    assert db.sql("SELECT max(basket) FROM read_baskets('data.csv')").fetchall() == [(text.count("\n"),)]


@pytest.mark.parametrize("text", ["1 2 3\n3 2\n", "1 2 3 -1\n3 2 -1\n", "1,2,3\n3,2\n", "1,2,3\n3,2,\n"])
def test_without_marks_each_item_is_an_element(db, save, text):
    save(text)
    found = db.sql("FROM read_sequences('data.csv')").fetchall()
    assert found == [(1, 1, 1), (1, 2, 2), (1, 3, 3), (2, 1, 3), (2, 2, 2)]


def test_marks_that_start_far_down_are_refused(db, save):
    save("1 2 3\n" * 50_000 + "1 -1 2 -1 -2\n")
    with pytest.raises(minesql.DataError, match="Only some"):
        db.sql("FROM read_sequences('data.csv')")
