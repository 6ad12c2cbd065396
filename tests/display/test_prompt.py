import os
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from pygments.token import Keyword

from minesql.cli.prompt import PrivateHistory, is_complete
from minesql.cli.words import MineLexer, NameCompleter


def completions(completer, text):
    """What Tab offers at the bar."""
    document = Document(text.replace("|", ""), text.index("|"))
    return [
        found.text for found in completer.get_completions(document, CompleteEvent(completion_requested=True))
    ]


@pytest.mark.parametrize(
    "text", ["SELECT 1;", "SELECT 1; -- one", "SHOW TABLES;", "EXPLAIN MINE\nx;\n", "help", ""]
)
def test_enter_runs(text):
    assert is_complete(text, "duckdb")


@pytest.mark.parametrize(
    "text", ["SELECT 1", "SELECT ';", "SELECT 1 -- one;", "SELECT /* ;", "EXPLAIN SELECT ';"]
)
def test_enter_continues(text):
    assert not is_complete(text, "duckdb")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mine seq|", ["SEQUENCES", "SEQUENTIAL RULES"]),
        ("MINE RULES OF weekl|", ["weekly_spend"]),
        ("MINE RULES OF weekl| FROM sales", []),
        ("MINE RULES OF product FROM s|", ["sales"]),
        ("MINE RULES OF product FROM sales parti|", ["PARTITION BY"]),
        ("MINE RULES OF product FROM sales HAVING\nlevera|", ["leverage"]),
        ("HAVING MAX(item_su|", ["item_support"]),
        ("SELECT 'sal|", []),
    ],
)
def test_completion(shop, text, expected):
    assert completions(NameCompleter(shop), text) == expected


def test_new_tables_are_completed_and_odd_names_quoted(db):
    completer = NameCompleter(db)
    assert completions(completer, "SELECT unit|") == []
    db.sql('CREATE TABLE t ("Unit Price" INT)')
    completer.forget_tables()
    assert completions(completer, "SELECT unit|") == ['"Unit Price"']


def test_mining_words_are_highlighted():
    tokens = MineLexer().get_tokens("mine RULES OF miner FROM t SEQUENCE BY x HAVING 'MINE'")
    keywords = [text for kind, text in tokens if kind in Keyword]
    assert keywords == ["mine", "RULES", "OF", "FROM", "SEQUENCE BY", "HAVING"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (
            "MINE RULES OF p\nFROM 'a.csv' HAVING 'tea' IN items;",
            ["MINE RULES OF p\nFROM 'a.csv' HAVING 'tea' IN items;"],
        ),
        ("FROM 'https://example.com/a.csv?sig=k';", ["FROM $hidden;"]),
        ("SELECT md5('k' || email) FROM t; -- k", ["SELECT md5($hidden || email) FROM t;"]),
        ("ATTACH 'a.duckdb' (ENCRYPTION_KEY 'k');", []),
        ("SELECT 1; SET anything = k;", []),
        ("SELECT 'k;", []),
        ("k;", []),
    ],
)
def test_the_history_s_file_has_only_what_is_known_to_be_safe(tmp_path, typed, kept):
    history = PrivateHistory(tmp_path / "history", "duckdb")
    history.append_string(typed)
    assert history.get_strings() == [typed]
    assert list(PrivateHistory(tmp_path / "history", "duckdb").load_history_strings()) == kept


def test_a_session_outlives_errors_and_ctrl_c_and_keeps_its_history(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    history = tmp_path / "history"
    environment = os.environ | {
        "MINESQL_HISTORY": str(history),
        "TERM": "xterm",
        "PROMPT_TOOLKIT_NO_CPR": "1",
    }
    session = pexpect.spawn(sys.executable, ["-m", "minesql"], env=environment, timeout=60)

    def answer(typed, expected):
        session.expect("minesql>")
        session.send(typed)
        session.expect(expected)

    answer("CREATE TABLE t AS\rSELECT 6 * 7000 AS x;\r", "1 row")
    answer("SELEC;\r", "Error")
    answer("SELECT sum(hash(range)) FROM range(1000000000000);\r", "step 1")
    session.sendintr()
    session.expect("Cancelled")
    answer("SELECT x, 'postgresql://me:hunter2@host' FROM t;\r", "42000")
    answer("\x04", pexpect.EOF)
    assert session.wait() == 0
    assert "+CREATE TABLE t AS\n+SELECT 6 * 7000 AS x;" in history.read_text()
    assert "hunter2" not in history.read_text()
    assert history.stat().st_mode & 0o077 == 0
