import gc
import os
import signal
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("jobs", "support", "warehouses")

import servers  # noqa: E402
from support import small_database, unavailable  # noqa: E402
from warehouses import WAREHOUSES, temporary_tables  # noqa: E402

import minesql  # noqa: E402

settings.register_profile(
    "minesql",
    max_examples=int(os.environ.get("MINESQL_EXAMPLES", "3")),
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("minesql")

# Or each of the many child processes would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell's background job inherits an ignored Ctrl-C, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)

MARKS = {"postgres": pytest.mark.postgres, "spark": pytest.mark.spark}


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data sets and other miners' answers."""
    folder = os.environ.get("MINESQL_DATA")
    if not folder or not Path(folder).is_dir():
        unavailable("MINESQL_DATA doesn't name the folder of public data")
    return Path(folder)


@pytest.fixture
def db():
    """A connection to an empty DuckDB database, in which minesql must leave nothing behind."""
    with small_database() as connection:
        database = minesql.connect(connection)
        yield database
        database.close()
        assert [name for name in temporary_tables(connection) if "minesql" in name] == []


@pytest.fixture(scope="session")
def postgres_server():
    with servers.postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database, and a role that is no superuser."""
    return postgres_server.emptied()


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    with servers.spark(tmp_path_factory.mktemp("spark")) as session:
        yield session


@pytest.fixture(params=[pytest.param(name, marks=MARKS.get(name, ())) for name in WAREHOUSES])
def warehouse(request):
    """An empty database on each engine in turn."""
    opened = WAREHOUSES[request.param](request)
    yield opened
    opened.close()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run every test, but only half the cases of each")
    parser.addoption("--passed-to", type=Path, metavar="FILE", help="list the tests that pass in FILE")
    parser.addoption("--passed-from", type=Path, metavar="FILE", help="leave out the tests that FILE lists")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks through all the imported modules


def pytest_terminal_summary(terminalreporter, config):
    if path := config.getoption("passed_to"):
        path.write_text("\n".join(report.nodeid for report in terminalreporter.getreports("passed")))


def pytest_collection_modifyitems(config, items):
    on_spark = (Path(__file__).parent / "engines" / "on_spark.txt").read_text().splitlines()
    path = config.getoption("passed_from")
    passed = set(path.read_text().splitlines()) if path else set()

    cases_seen, surplus = Counter(), set()
    for item in items if config.getoption("quick") else ():
        # Every second case would always drop the same value of a parameter that has two.
        if cases_seen[item.function].bit_count() % 2:
            surplus.add(item)
        cases_seen[item.function] += 1

    def is_spared(item):
        is_slow = item.get_closest_marker("spark") and "warehouse" in item.fixturenames
        is_chosen = os.environ.get("MINESQL_SPARK") == "all" or any(line in item.nodeid for line in on_spark)
        return item.nodeid in passed or item in surplus or (is_slow and not is_chosen)

    config.hook.pytest_deselected(items=list(filter(is_spared, items)))
    items[:] = [item for item in items if not is_spared(item)]
