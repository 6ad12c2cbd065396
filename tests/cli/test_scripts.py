import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import duckdb
import openpyxl
import pyarrow.parquet
import pytest

RULE = """MINE RULES OF product FROM 'sales.csv' GROUP BY order_id HAVING n >= 2 AND confidence = 1
RETURNING antecedent, consequent, n, conviction"""
RULE_AS_JSON = [{"antecedent": ["jam"], "consequent": ["tea"], "n": 2, "conviction": "Infinity"}]


def test_a_statement_comes_from_an_argument_a_file_or_standard_input(cli):
    Path("script.sql").write_text(f"\ufeffSELECT 'not shown';\n{RULE};", encoding="utf-8")
    outcome = cli("-c", RULE)
    assert (outcome.status, outcome.err) == (0, "")
    assert "antecedent" in outcome.out
    assert "jam" in outcome.out
    assert cli("-f", "script.sql") == cli(stdin=RULE) == cli("-f", "-", stdin=RULE) == outcome


def test_lists_in_csv_are_json(cli):
    header, row = csv.reader(io.StringIO(cli("-c", RULE, "--format", "csv").out))
    assert header == ["antecedent", "consequent", "n", "conviction"]
    assert (json.loads(row[0]), int(row[2]), float(row[3])) == (["jam"], 2, float("inf"))


def test_json_is_strict(cli):
    assert json.loads(cli("-c", RULE, "--format", "json").out, parse_constant=pytest.fail) == RULE_AS_JSON
    assert [json.loads(cli("-c", RULE, "--format", "jsonl").out)] == RULE_AS_JSON


def test_an_empty_result_keeps_its_shape(cli):
    assert cli("-c", "SELECT 1 AS a WHERE false", "--format", "csv").out == "a\n"
    assert json.loads(cli("-c", "SELECT 1 AS a WHERE false", "--format", "json").out) == []


def test_a_commands_rows_can_be_exported(cli):
    assert cli("-c", "CREATE TABLE t AS SELECT 1; SHOW TABLES", "--format", "csv").out == "name\nt\n"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[("30", 30), ("0.07", 0.07), (".5", 0.5), ("true", True), ('["a", "b"]', ["a", "b"])],
        *[("007", "007"), ("'30'", "30"), ("it's; --", "it's; --"), ("a=b", "a=b"), ("", ""), ("NaN", "NaN")],
    ],
)
def test_parameters(cli, written, value):
    assert json.loads(cli("-c", "SELECT $x AS x", "--param", f"x={written}", "--format", "json").out) == [
        {"x": value}
    ]


def test_the_extension_picks_the_format(cli):
    for name in ("r.json", "r.parquet", "r.xlsx", "r.tsv", "r.txt"):
        assert cli("-c", RULE, "-o", name) == (0, "", "")
    assert json.loads(Path("r.json").read_text()) == RULE_AS_JSON
    assert pyarrow.parquet.read_table("r.parquet")["antecedent"].to_pylist() == [["jam"]]
    assert list(openpyxl.load_workbook("r.xlsx").active.values)[1] == ("jam => tea", 2, "inf")
    assert Path("r.tsv").read_text().startswith("antecedent\tconsequent\t")
    assert "jam" in Path("r.txt").read_text()


def test_a_report(cli):
    pytest.importorskip("plotly")
    assert cli("-c", RULE, "-o", "r.html").status == 0
    assert "MINE RULES OF" in Path("r.html").read_text(encoding="utf-8")


def test_a_large_result_is_written_whole_and_in_order(cli):
    cli("-c", "SET preserve_insertion_order = false; FROM range(300000) ORDER BY 1 DESC", "-o", "r.parquet")
    assert sorted(pyarrow.parquet.read_table("r.parquet")["range"].to_pylist()) == list(range(300_000))
    cli("-c", "FROM range(300000) ORDER BY 1 DESC", "-o", "r.csv")
    assert Path("r.csv").read_text().split()[1:] == [str(n) for n in reversed(range(300_000))]


def test_text_is_never_a_formula(cli):
    query = "SELECT unnest(['=1+1', '@x', '+A1', '-A1', '-5', 'a=b']) AS \"=name\""
    assert cli("-c", query, "--format", "csv").out.split() == [
        "'=name",
        "'=1+1",
        "'@x",
        "'+A1",
        "'-A1",
        "-5",
        "a=b",
    ]
    cli("-c", query, "-o", "r.xlsx")
    cells = openpyxl.load_workbook("r.xlsx").active["A"]
    assert [cell.value for cell in cells[:2]] == ["=name", "=1+1"]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize("statement", ["SELECT missing", "SELECT repeat('x', 40000) AS too_long_for_a_cell"])
def test_a_failed_run_keeps_the_old_output(cli, statement):
    Path("r.xlsx").write_text("old")
    assert cli("-c", statement, "-o", "r.xlsx").status == 1
    assert Path("r.xlsx").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["r.xlsx", "sales.csv"]


def test_a_replaced_file_keeps_its_permissions_and_links(cli):
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    cli("-c", "SELECT 1 AS a", "-o", "link.csv")
    assert Path("private.csv").read_text() == "a\n1\n"
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600


def test_a_database_keeps_its_tables_and_can_be_read_only(cli):
    assert cli("shop.duckdb", "-c", f"CREATE TABLE rules AS {RULE}").status == 0
    assert (
        json.loads(cli("shop.duckdb", "--read-only", "-c", "FROM rules", "--format", "json").out)
        == RULE_AS_JSON
    )
    refused = cli("shop.duckdb", "--read-only", "-c", "DROP TABLE rules")
    assert refused.status == 1
    assert "read-only" in refused.err
    with duckdb.connect("shop.duckdb") as connection:
        assert connection.sql("SHOW TABLES").fetchall() == [("rules",)]


def test_notices_and_errors_go_to_standard_error(cli):
    Path("titled.csv").write_text("Sales\n\nid,item\n1,a\n")
    noticed = cli("-c", "FROM read_table('titled.csv')", "--format", "csv")
    assert (noticed.status, noticed.out) == (0, "id,item\n1,a\n")
    assert noticed.err.startswith("Notice: Left out the title")
    failed = cli("-c", "MINE RULS OF a FROM b")
    assert (failed.status, failed.out) == (1, "")
    assert failed.err.startswith("Error: Expected a kind of pattern")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "statement is empty"),
        (["-c", "SELECT 1", "-f", "sales.csv"], "not both"),
        (["-f", "missing.sql"], "does not exist"),
        (["-c", "SELECT 1", "--param", "n"], "name=value"),
        (["-c", "SELECT 1", "-o", "r.doc"], "--format"),
        (["-c", "SELECT 1", "-o", "missing/r.csv"], "doesn't exist"),
        (["-c", "SELECT 1", "--format", "parquet"], "needs a file"),
        (["shop.db", "-c", "SELECT 1", "--format", "csv", "-o", "shop.db"], "is an input"),
    ],
)
def test_wrong_usage(cli, arguments, message):
    outcome = cli(*arguments)
    assert outcome.status == 2
    assert message in outcome.err


def test_compile(cli):
    table = "CREATE TABLE sales AS FROM 'sales.csv'"
    statement = "MINE ITEMSETS OF product FROM sales GROUP BY order_id HAVING n >= $n AND size <= 2"
    assert cli("compile", "-c", statement, "--param", "n=2", "-o", "script.sql").status == 0
    with duckdb.connect() as connection:
        connection.execute(table)
        rows = connection.execute(Path("script.sql").read_text()).fetchall()
    assert [row[0] for row in rows] == [["tea"], ["jam"], ["jam", "tea"]]


def test_a_result_on_postgres_is_exported_alike(cli, postgres_url):
    statement = """MINE ITEMSETS OF item FROM (VALUES (1, 'a'), (1, 'b')) AS sales (id, item)
    GROUP BY id HAVING n >= 1"""
    remote = cli(postgres_url, "-c", statement, "--format", "csv")
    assert remote == cli("-c", statement, "--format", "csv")
    assert len(remote.out.splitlines()) == 4


@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", RULE],
        ["-c", "FROM sales.csv"],
        ["-c", 'FROM "sales.csv"'],
        ["-c", "FROM read_csv(['./sal*.csv'])"],
        ["-c", "FROM read_table($file)", "--param", "file=sales.csv"],
        ["-c", "CREATE TABLE t AS FROM 'link.csv'; FROM t"],
        ["shop.duckdb", "-c", "FROM outer_view"],
    ],
)
def test_the_output_never_replaces_an_input(cli, arguments):
    before = Path("sales.csv").read_text()
    Path("link.csv").symlink_to("sales.csv")
    cli("shop.duckdb", "-c", "CREATE VIEW v AS FROM read_csv('sales.csv'); CREATE VIEW outer_view AS FROM v")
    outcome = cli(*arguments, "-o", "sales.csv")
    assert (outcome.status, Path("sales.csv").read_text()) == (2, before)
    assert "is an input" in outcome.err


def test_the_output_never_replaces_an_attached_database_or_the_script(cli):
    cli("shop.duckdb", "-c", "CREATE TABLE t AS SELECT 1")
    assert cli("-c", "ATTACH 'shop.duckdb'; FROM shop.t", "--format", "csv", "-o", "shop.duckdb").status == 2
    Path("script.txt").write_text("SELECT 1")
    assert cli("-f", "script.txt", "-o", "script.txt").status == 2
    with Path("script.txt").open() as script:
        command = [sys.executable, "-m", "minesql", "-o", "script.txt"]
        assert subprocess.run(command, stdin=script, capture_output=True).returncode == 2


def test_an_earlier_output_is_replaced(cli):
    for _ in range(2):
        assert cli("-c", "SELECT '*', '.*', '', repeat('x', 9) FROM 'sales.csv'", "-o", "r.csv").status == 0
