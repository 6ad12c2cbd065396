import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from support import baskets
from traitlets.config import Config


@pytest.fixture
def shell(tmp_path):
    shell = InteractiveShell.instance(
        ipython_dir=str(tmp_path), config=Config(HistoryManager={"enabled": False})
    )
    shell.run_line_magic("load_ext", "minesql")
    yield shell
    InteractiveShell.clear_instance()


def test_cells_share_a_database_and_read_variables(shell):
    shell.user_ns |= {"sales": baskets("ab*2 c"), "least": 2, "unwanted": "' OR {least}"}
    shell.run_cell_magic("minesql", "-r sales", "CREATE TABLE kept AS FROM sales WHERE item <> $unwanted")
    cell = "%%minesql -o found\nMINE ITEMSETS OF item FROM kept GROUP BY basket HAVING n >= $least"
    shown = shell.run_cell(cell).result
    assert shown is shell.user_ns["found"]
    assert [row[0] for row in shown] == [["a"], ["b"], ["a", "b"]]


def test_a_named_connection_stays_in_use(shell, shop):
    shell.user_ns["shop"] = shop
    shell.run_cell_magic("minesql", "shop", "SELECT 1")
    assert shell.run_cell_magic("minesql", "", "SELECT count(*) FROM customers").fetchall() == [(300,)]


@pytest.mark.parametrize(
    ("line", "cell", "message"),
    [
        ("absent", "SELECT 1", "no variable absent"),
        ("In", "SELECT 1", "isn't a connection"),
        ("-o 1x", "SELECT 1", "name of a variable"),
        ("-r In", "SELECT 1", "list"),
        ("", "SELECT $absent", "has no value"),
        ("", "MINE RULES", "Expected OF"),
    ],
)
def test_mistakes_are_explained_without_a_traceback(shell, line, cell, message):
    with pytest.raises(UsageError, match=message):
        shell.run_cell_magic("minesql", line, cell)
