"""minesql rules, itemsets and sequences."""

import json
from pathlib import Path

import pytest

import minesql

SHAPES = {
    "a row for each item": "Order No;Product;qty\n1;tea;1\n1;jam;1\n2;tea;2\n2;jam;1\n3;tea;1\n4;ham;5\n",
    "a basket on each line": "tea,jam\njam,tea\ntea\nham\n",
    "spaces": "tea jam\njam tea\ntea\nham\n",
    "a numbered header": "Item1,Item2\ntea,jam\njam,tea\ntea,\nham,\n",
    "a list in a cell": 'tid,items\n1,"tea, jam"\n2,"jam,tea"\n3,tea\n4,ham\n',
    "a Python list": "tid;items\n1;['tea', 'jam']\n2;['jam', 'tea']\n3;['tea']\n4;[]\n",
    "padded with tabs": "tea\tjam\tham\ntea\tjam\t\nham\t\t\ntea\t\t\n",
    "quantities beside flags": "tea,jam,ham\n2,1,0\n2,1,0\n1,0,0\n0,0,1\n",
    "flags": "id,tea,jam,ham\n1,1,1,0\n2,1,1,0\n3,1,0,0\n4,0,0,1\n",
}


def found(outcome, *columns):
    assert outcome.status == 0, outcome.err
    return [tuple(row[name] for name in columns) for row in json.loads(outcome.out)]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_files_shape_is_recognised(cli, shape):
    Path("data.csv").write_text(SHAPES[shape])
    outcome = cli("itemsets", "data.csv", "--format", "json")
    assert found(outcome, "items", "n", "n_total") == [(["jam", "tea"], 2, 4)]


def test_the_printed_statement_gives_the_printed_rules(cli):
    statement, _, table = cli("rules", "sales.csv").out.partition(";\n\n")
    assert len(minesql.connect().sql(statement)) == 1
    assert cli("-c", statement).out == table


def test_a_first_look_has_no_near_copies(cli):
    Path("data.csv").write_text("cake,icing,eggs\n" * 5 + "tea,jam\n" * 3)
    sets = [items for (items,) in found(cli("itemsets", "data.csv", "--format", "json"), "items")]
    assert sets == [["cake", "eggs"], ["cake", "icing"], ["eggs", "icing"], ["jam", "tea"]]
    assert len(found(cli("itemsets", "data.csv", "--near-copies", "--format", "json"), "items")) == 5


@pytest.mark.parametrize(
    "text",
    [
        "who,product,Paid\n1,tea,1\n1,jam,1\n2,tea,1\n2,jam,1\n3,ham,9\n3,rye,2\n4,ham,8\n4,rye,1\n",
        "id,tea,jam,ham,rye,Paid\n1,1,1,0,0,2\n2,1,1,0,0,2\n3,0,0,1,1,11\n4,0,0,1,1,9\n",
    ],
    ids=["rows", "flags"],
)
def test_a_value_ranks_the_patterns(cli, text):
    Path("data.csv").write_text(text)
    outcome = cli("itemsets", "data.csv", "--value", "paid", "--format", "json")
    assert found(outcome, "items", "total_value") == [(["ham", "rye"], 20), (["jam", "tea"], 4)]
    assert "Did you mean Paid" in cli("itemsets", "data.csv", "--value", "payd").err


def test_unclear_columns_are_listed_and_asked_for(cli):
    Path("data.csv").write_text("who,when,what\n1,5,tea\n1,5,jam\n1,6,tea\n1,6,jam\n2,5,tea\n")
    unsure = cli("itemsets", "data.csv")
    assert unsure.status == 2
    assert "--item" in unsure.err
    assert "who, when, what" in unsure.err
    named = cli(
        "itemsets", "data.csv", "--item", "What", "--basket", "who", "--basket", "when", "--format", "json"
    )
    assert found(named, "items", "n", "n_total") == [(["jam", "tea"], 2, 3)]
    asked = cli("itemsets", "data.csv", "-o", "r.json", stdin="what\nwhen\n", terminal=True)
    assert 'GROUP BY "when"' in asked.err
    assert "Did you mean what" in cli("itemsets", "data.csv", "--item", "whatt").err


def test_a_table_without_a_header_is_not_taken_for_baskets(cli):
    Path("data.csv").write_text("1,2026-01-05,tea\n1,2026-01-05,jam\n")
    outcome = cli("rules", "data.csv")
    assert outcome.status == 2
    assert "column0, column1, column2" in outcome.err


def test_a_table_with_a_bad_line_is_not_taken_for_baskets(cli):
    Path("data.csv").write_text("order_id,product\n1,tea\n1,jam,oops\n2,tea\n")
    outcome = cli("rules", "data.csv")
    assert outcome.status == 1
    assert "line 3" in outcome.err


def test_reading_options_reach_the_statement(cli):
    Path("data.csv").write_text("1:茶\n1:奶\n2:茶\n2:奶\n", encoding="gbk")
    assert "encoding" in cli("itemsets", "data.csv").err
    options = ["--encoding", "gbk", "--delim", ":", "--no-header", "--item", "column1"]
    assert found(cli("itemsets", "data.csv", *options, "--format", "json"), "items") == [(["奶", "茶"],)]


@pytest.mark.parametrize(
    "text",
    [
        "user,Date,Time,page\n1,30/01/2026,10:00,q\n1,30/01/2026,9:00,p\n2,30/01/2026,11:00,p\n2,01/02/2026,8:00,q\n",
        "case:concept:name,concept:name,time:timestamp\n1,q,2026-01-02\n1,p,2026-01-01\n2,p,2026-01-01\n2,q,2026-01-03\n",
        "p q\np q r\n",
        "p q -1\np q -1\n",
        "p -1 q -1 -2\np -1 q -1 -2\n",
    ],
)
def test_sequences(cli, text):
    Path("data.txt").write_text(text)
    assert found(cli("sequences", "data.txt", "--format", "json"), "elements", "n") == [([["p"], ["q"]], 2)]


@pytest.mark.parametrize("layout", [(), ("--layout", "lines")])
def test_a_column_before_numbered_items(cli, layout):
    Path("data.csv").write_text("Transaction,Item 1,Item 2\n2,tea,jam\n2,tea,jam\n1,ham,\n")
    outcome = cli("itemsets", "data.csv", *layout, "--format", "json")
    assert found(outcome, "items", "n", "n_total") == [(["jam", "tea"], 2, 3)]


@pytest.mark.parametrize("key", ["order", "who"])
def test_quantities_are_flags_where_above_zero(cli, key):
    Path("data.csv").write_text(f"{key},tea,jam,oats\n1,2,1,0\n2,1,3,0\n3,0,0,1\n4,1,0,0\n")
    outcome = cli("itemsets", "data.csv", "--layout", "flags", "--format", "json")
    assert found(outcome, "items", "n", "n_total") == [(["jam", "tea"], 2, 4)]


def test_a_table_with_gaps_is_not_taken_for_padded_baskets(cli):
    Path("data.csv").write_text("smokes,drinks\noften,never\nnever,often\nrarely,\n")
    assert cli("itemsets", "data.csv").status == 2


def test_a_date_and_a_twelve_hour_clock(cli):
    events = "1,2021-03-14,open,9:58:00 AM\n1,2021-03-14,pay,12:30:00 PM\n1,2021-03-14,leave,1:05:00 PM\n"
    Path("data.csv").write_text("user,day,event,time\n" + events)
    outcome = cli(
        "sequences",
        "data.csv",
        "--time",
        "day",
        "--time",
        "time",
        "--min-count",
        "1",
        "--near-copies",
        "--format",
        "json",
    )
    assert ([["open"], ["pay"], ["leave"]],) in found(outcome, "elements")


@pytest.mark.parametrize(
    "text",
    [
        "no,item,later\n1,tea,0\n2,tea,0\n2,jam,0\n3,jam,1\n4,jam,1\n",
        "tea,jam,later\n1,0,0\n1,1,0\n0,1,1\n0,1,1\n",
    ],
)
@pytest.mark.filterwarnings("ignore::minesql.Notice")
def test_compare_finds_what_differs(cli, text):
    Path("data.csv").write_text(text)
    outcome = cli("itemsets", "data.csv", "--compare", "later = 1", "--format", "json")
    assert found(outcome, "items", "n_test", "n_control") == [(["tea"], 0, 2), (["jam"], 2, 1)]
    assert "COMPARE later = 1" in outcome.err


@pytest.mark.parametrize(("time", "gap"), [("2026-01-05 10:{:02}:00", "20 minutes"), ("{}", "20")])
def test_sessions_and_paths(cli, time, gap):
    clicks = [(1, "home"), (2, "search"), (3, "cart"), (41, "home"), (42, "search"), (43, "cart")]
    rows = [f"7,{time.format(minute)},{page}" for minute, page in clicks]
    Path("log.csv").write_text("\n".join(["visitor,time,page", *rows]))
    outcome = cli(
        "sequences",
        "log.csv",
        "--session-gap",
        gap,
        "--consecutive",
        "--near-copies",
        "--max-size",
        "2",
        "--format",
        "json",
    )
    assert found(outcome, "elements", "n") == [([["home"], ["search"]], 2), ([["search"], ["cart"]], 2)]
    assert "--consecutive goes with minesql sequences" in cli("rules", "sales.csv", "--consecutive").err


@pytest.mark.parametrize(
    "text",
    [
        "InvoiceNo,Description,Qty\n1,Milk,1\n1,Bread,1\n2,Milk,1\n2,Bread, dark,1\n3,Milk,1\n",
        "Who,What\n" + "ann,Milk\n" * 3 + "bob,Bread, dark\n" + "bob,Milk\n" * 30,
    ],
)
def test_a_stray_comma_does_not_turn_a_table_into_lines_of_baskets(cli, text):
    Path("data.csv").write_text(text)
    outcome = cli("itemsets", "data.csv")
    assert outcome.status == 1
    assert "line 5 has more" in outcome.err
