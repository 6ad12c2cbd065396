import os
from pathlib import Path

import duckdb
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("jobs", "support", "warehouses")

import servers  # noqa: E402
from support import unavailable  # noqa: E402
from warehouses import WAREHOUSES, temporary_tables  # noqa: E402

import minesql  # noqa: E402

settings.register_profile(
    "minesql",
    max_examples=int(os.environ.get("MINESQL_EXAMPLES", "25")),
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("minesql")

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
    with duckdb.connect() as connection:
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


def pytest_collection_modifyitems(config, items):
    lines = (Path(__file__).parent / "engines" / "on_spark.txt").read_text().splitlines()
    if os.environ.get("MINESQL_SPARK") != "all":
        spared = [
            item
            for item in items
            if item.get_closest_marker("spark")
            and "warehouse" in item.fixturenames
            and not any(line in item.nodeid for line in lines)
        ]
        config.hook.pytest_deselected(items=spared)
        items[:] = [item for item in items if item not in spared]
