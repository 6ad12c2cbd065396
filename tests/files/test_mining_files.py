"""Files after FROM, inside MINE."""

import json

import openpyxl
import pyarrow.parquet
import pytest
from support import baskets

import minesql


def counts(db, source, item="item", key="id"):
    statement = f"MINE ITEMSETS OF {item} FROM {source} GROUP BY {key} HAVING n >= 1 AND size = 1"
    return {items[0]: (n, total) for items, n, total in db.sql(f"{statement} RETURNING items, n, n_total")}


@pytest.mark.parametrize(
    "items",
    [("7", "007"), ("1.1", "1.10"), ("t", "true"), ("1", "+1"), ("NA", "1"), ("2026-1-2", "2026-01-02")],
)
@pytest.mark.parametrize(
    "source",
    [
        "'data.csv'",
        "data.csv",
        "read_csv('data.csv', header = true)",
        "(SELECT id, code AS item FROM 'data.csv' AS named(id, code))",
    ],
)
def test_items_are_never_merged(db, save, items, source):
    save(f"id,item\n1,{items[0]}\n2,{items[1]}\n")
    assert counts(db, source) == dict.fromkeys(items, (1, 2))


def test_keys_are_never_merged_or_dropped(db, save):
    save("id,item\n1.1,a\n1.10,a\n#3,a\n")
    assert counts(db, "'data.csv'") == {"a": (3, 3)}


def test_integer_items_are_integers(db, save):
    save("id,item\n1,10\n1,2\n")
    result = db.sql("MINE ITEMSETS OF data.item FROM 'data.csv' GROUP BY id HAVING n >= 1 AND size = 2")
    assert result.fetchall()[0][0] == [2, 10]


def test_attributes_under_a_star_are_never_merged(db, save):
    save("version,beta\n1.1,t\n1.10,true\n")
    found = db.sql("MINE ITEMSETS OF * FROM 'data.csv' HAVING n >= 1 AND size = 1 RETURNING items")
    assert {item for ([item],) in found} == {"version=1.1", "version=1.10", "beta=t", "beta=true"}


def test_a_star_beside_other_roles(db, save):
    save("size,price,day\n1.1,0.5,01/02/2026\n1.10,9.5,02/01/2026\n")
    result = db.sql(
        "MINE ITEMSETS OF * EXCLUDE (day), BINS(price, [5], ['low', 'high']) FROM 'data.csv' "
        "HAVING n >= 1 AND size = 2"
    )
    assert [row[0] for row in result] == [["price=high", "size=1.10"], ["price=low", "size=1.1"]]


def test_a_hierarchy_from_a_file_keeps_its_codes(db, save):
    save("id,item\n1,1.1\n2,1.10\n")
    save("child,parent\n1.1,01\n1.10,1\n", "tree.csv")
    found = counts(db, "'data.csv'", item="item UNDER 'tree.csv'(child, parent)")
    assert found == dict.fromkeys(["1.1", "1.10", "01", "1"], (1, 2))


def test_other_columns_are_typed(db, save):
    save("id;item;price;day\n1;a;9,5;30.01.2026\n1;b;10,25;30.01.2026\n2;a;9,5;01.02.2026\n")
    result = db.sql(
        """MINE ITEMSETS OF item FROM 'data.csv' WHERE day < DATE '2026-02-01' GROUP BY id
        HAVING n >= 1 AND size = 2 RETURNING n_total, MAX(price)"""
    )
    assert result.fetchall() == [(1, 10.25)]


def test_a_join_of_files_does_not_match_007_with_7(db, save):
    save("id,code\n1,7\n2,007\n")
    save("code,item\n7,seven\n", "names.csv")
    assert counts(db, "'data.csv' JOIN 'names.csv' n USING (code)") == {"seven": (1, 1)}


def test_files_in_with_clauses_and_subqueries(db, save):
    save("id,item\n1,1.1\n2,1.10\n3,2.csv\n")
    save("item\n1.10\n", "wanted.csv")
    result = db.sql(
        """WITH sales AS (SELECT * FROM 'data.csv')
        MINE ITEMSETS OF item FROM sales WHERE item IN (FROM 'wanted.csv') OR item IN ('a.csv', '2.csv')
        GROUP BY id HAVING n >= 1 RETURNING items"""
    )
    assert result.fetchall() == [(["1.10"],), (["2.csv"],)]


def test_unclear_dates_are_refused_only_where_they_matter(db, save):
    save("id,day,item\n1,01/02/2026,a\n1,02/01/2026,b\n")
    assert counts(db, "'data.csv'") == {"a": (1, 1), "b": (1, 1)}
    assert counts(db, "'data.csv'", key="id, day") == {"a": (1, 2), "b": (1, 2)}
    statement = "MINE SEQUENCES OF item FROM {} GROUP BY id SEQUENCE BY day HAVING n >= 1 AND size = 2"
    with pytest.raises(minesql.DataError, match=r"column day .* day-first or month-first: 01/02/2026"):
        db.sql(statement.format("'data.csv'"))
    day_first = db.sql(statement.format("read_csv('data.csv', dateformat = '%d/%m/%Y')"))
    assert day_first.fetchall()[0][0] == [["b"], ["a"]]


def test_times_that_are_not_understood_are_refused(db, save):
    save("id,day,item\n1,9th of May,a\n1,10th of May,b\n")
    with pytest.raises(minesql.DataError, match=r"column day .* dateformat"):
        db.sql("MINE SEQUENCES OF item FROM 'data.csv' GROUP BY id SEQUENCE BY day HAVING n >= 1")


def test_a_dirty_number_is_named(db, save):
    save("id,item,price\n1,a,1\n1,b,2\n2,c,about 3\n")
    result = db.sql("MINE ITEMSETS OF item FROM 'data.csv' WHERE price IS NOT NULL GROUP BY id HAVING n >= 1")
    assert "'about 3' isn't a number" in result.notices[0]


@pytest.mark.parametrize("other", ["Tea", "tea.", "\uff54ea"])
@pytest.mark.parametrize("items", ["item", "*"])
def test_lookalikes_stay_apart_with_a_notice(db, save, other, items):
    save(f"id,item\n1,tea\n2,{other}\n")
    result = db.sql(f"MINE ITEMSETS OF {items} FROM 'data.csv' GROUP BY id HAVING n >= 1")
    assert len(result) == 2
    assert repr(other) in result.notices[0]


def test_options_that_only_duckdb_knows_leave_the_file_to_it(db, save):
    save("id,item\n1,007\n")
    result = db.sql(
        "MINE ITEMSETS OF item FROM read_csv('data.csv', types = {'item': 'INT'}) GROUP BY id HAVING n >= 1"
    )
    assert result.fetchall()[0][0] == [7]
    assert "left to DuckDB" in result.notices[0]


def test_parquet(db, save, tmp_path):
    pyarrow.parquet.write_table(baskets("ab a"), tmp_path / "a[1].parquet")
    pyarrow.parquet.write_table(baskets("z"), tmp_path / "a1.parquet")
    assert counts(db, "'a[1].parquet'", key="basket") == {"a": (2, 2), "b": (1, 2)}


@pytest.mark.parametrize("name", ["data.json", "data.jsonl"])
def test_json_text_stays_text(db, save, name):
    records = [{"id": 1, "item": ["01-02-2026", "1-2-2026"], "day": "2026-01-02"}, {"id": 2, "item": []}]
    save(json.dumps(records) if name == "data.json" else "\n".join(map(json.dumps, records)), name)
    assert counts(db, f"'{name}'") == {"01-02-2026": (1, 2), "1-2-2026": (1, 2)}
    assert counts(db, f"'{name}' WHERE year(day) = 2026") == {"01-02-2026": (1, 1), "1-2-2026": (1, 1)}


@pytest.fixture
def workbook(save, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Sales"], [], ["id", "item"], [1, "007"], [2, 7], [2, "=1+1"]]:
        book.active.append(row)
    book.active["B6"].data_type = "s"
    notes = book.create_sheet("Notes")
    for row in [[], [None, "id", "item", None, "Remember"], [None, 1, "a"], [None, 2, "b"], [None, "x", "y"]]:
        notes.append(row)
    book.save(tmp_path / "data.xlsx")


def test_a_spreadsheet(db, workbook):
    assert counts(db, "'data.xlsx'") == {"007": (1, 2), "7": (1, 2), "=1+1": (1, 2)}


def test_a_sheet_and_a_range(db, workbook):
    assert counts(db, "read_xlsx('data.xlsx', sheet = 'Notes', range = 'B2:C4')") == {
        "a": (1, 2),
        "b": (1, 2),
    }


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("read_xlsx('data.xlsx', sheet = 'Notes')", "Give the table's range"),
        ("read_xlsx('data.xlsx', sheet = 'Q1')", "It has Sheet, Notes"),
        ("read_xlsx('data.xlsx', range = 'B2')", "no range of cells"),
        ("read_xlsx('data.xlsx', range = 'X1:Z9')", "is empty"),
        ("'text.xlsx'", "as a spreadsheet"),
    ],
)
def test_spreadsheet_errors(db, workbook, save, source, message):
    save("id,item\n", "text.xlsx")
    with pytest.raises(minesql.Error, match=message):
        counts(db, source)


@pytest.mark.parametrize(
    ("content", "n_total"),
    [
        ("milk,tea\n1,\n,\n\n1,1\n,\n", 4),
        ("milk,tea\n1,0\n,\n\n1,1\n,\n", 2),
        ("milk,tea,\n1,0,\n,,\n1,1,\n", 2),
    ],
)
def test_a_row_of_empty_flags_is_a_basket_where_false_is_written_so(db, save, content, n_total):
    save(content)
    result = db.sql("MINE ITEMSETS OF FLAGS(*) FROM 'data.csv' HAVING n >= 2 RETURNING items, n, n_total")
    assert result.fetchall() == [(["milk"], 2, n_total)]


def test_a_json_field_may_mix_numbers_and_text(db, save):
    save('{"item": "tea", "price": 2}\n{"item": "jam", "price": "n/a"}\n', "data.jsonl")
    priced = "FROM 'data.jsonl' WHERE TRY_CAST(price AS DOUBLE) > 1"
    assert db.sql(f"MINE ITEMSETS OF item {priced} HAVING n >= 1 RETURNING items").fetchall() == [(["tea"],)]
    assert len(db.sql("FROM read_table('data.jsonl')")) == 2


@pytest.mark.parametrize("other", ["café ", "cafe\u0301"])
def test_json_text_that_looks_the_same_gets_a_notice(db, save, other):
    save(json.dumps([{"basket": 1, "item": "café"}, {"basket": 2, "item": other}]), "data.json")
    result = db.sql("MINE ITEMSETS OF item FROM 'data.json' GROUP BY basket HAVING n >= 1")
    assert len(result) == 2
    assert "count as different values" in result.notices[0]


def test_an_empty_json_file_is_refused_as_such(db, save):
    save("", "data.jsonl")
    with pytest.raises(minesql.DataError, match="is empty"):
        db.sql("MINE ITEMSETS OF item FROM 'data.jsonl' HAVING n >= 1")


def test_a_file_with_only_a_header_is_named_as_the_cause(db, save):
    save("basket,item\n")
    result = db.sql("MINE ITEMSETS OF item FROM 'data.csv' GROUP BY basket HAVING n >= 1")
    assert (len(result), result.notices) == (0, ["data.csv has a header and no rows."])
