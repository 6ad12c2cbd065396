"""Result.write, of which the command line is a skin: tests/cli/test_scripts.py has more on each format."""

import csv
import json
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest

import minesql

SUM = 9007199254740993


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(path):
    return list(openpyxl.load_workbook(path).active.values)


@pytest.mark.parametrize("extension", ["txt", "csv", "tsv", "json", "jsonl", "parquet", "xlsx", "html"])
def test_every_format(db, extension):
    if extension == "html":
        pytest.importorskip("plotly")
    db.sql("MINE ITEMSETS OF 'oolong' AS tea FROM range(2) HAVING n >= 1").write(
        path := Path(f"r.{extension}")
    )
    assert "oolong" in str(cells(path) if extension == "xlsx" else path.read_bytes())
    assert list(Path().iterdir()) == [path]


def test_a_format_overrides_the_extension(db):
    db.sql("SELECT 1 AS a").write("r.dat", "jsonl")
    assert json.loads(Path("r.dat").read_text()) == {"a": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["r.doc"], "format="),
        (["r", "parket"], "parquet\\?"),
        (["no/r.csv"], "doesn't exist"),
        ([".", "csv"], "Can't"),
    ],
)
def test_a_wrong_destination(db, arguments, message):
    with pytest.raises(minesql.Error, match=message):
        db.sql("SELECT 1").write(*arguments)


def test_an_input_is_not_replaced():
    Path("in.csv").write_text("item\na\n")
    with pytest.raises(minesql.Error, match="is an input"):
        minesql.itemsets("in.csv", item="item", min_count=1).write("in.csv")
    with minesql.connect("shop.duckdb") as db, pytest.raises(minesql.Error, match="is an input"):
        db.sql("SELECT 1").write("shop.duckdb", "csv")
    assert Path("in.csv").read_text() == "item\na\n"


def test_an_integer_sum_is_exact(warehouse):
    result = warehouse.sql(f"SELECT sum({SUM}) AS total")
    for path in ("r.parquet", "r.json", "r.csv", "r.xlsx"):
        result.write(path)
    assert pyarrow.parquet.read_table("r.parquet").to_pylist() == [{"total": SUM}]
    assert json.loads(Path("r.json").read_text()) == [{"total": SUM}]
    assert Path("r.csv").read_text().split()[1] == cells("r.xlsx")[1][0] == str(SUM)


def test_a_nested_sum_is_exact(db):
    db.sql(f"SELECT [{{'HUGEINT': sum({SUM})}}] AS totals").write("r.parquet")
    assert pyarrow.parquet.read_table("r.parquet").to_pylist() == [{"totals": [{"HUGEINT": SUM}]}]


@pytest.mark.parametrize("value", ["'=1+1'::BLOB", "union_value(text := '=1+1')", "'=1+1'::VARIANT"])
def test_no_type_is_a_formula(db, value):
    db.sql(f"SELECT {value} AS value").write("r.csv")
    assert list(csv.reader(Path("r.csv").read_text().splitlines())) == [["value"], ["'=1+1"]]


def test_a_column_called_rowid_loses_no_row(db):
    result = db.sql(
        "SELECT range % 2 * 500000 + 0.5 AS RowId, range AS c0 FROM range(5) UNION ALL SELECT NULL, 5"
    )
    rows = [row for batch in result.batches(2) for row in batch.to_pylist()]
    assert rows == result.arrow().to_pylist()
    result.write("r.xlsx")
    assert [row[1] for row in cells("r.xlsx")] == ["c0", *range(6)]


def test_times_that_a_cell_cannot_hold(db):
    db.sql("SELECT DATE '1800-01-02' AS day").write("r.xlsx")
    assert cells("r.xlsx")[1] == ("1800-01-02",)
    with pytest.raises(minesql.DataError, match="never holds"):
        db.sql("SELECT DATE 'infinity' AS never").write("r.xlsx")
