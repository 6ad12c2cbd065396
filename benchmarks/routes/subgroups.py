"""pysubgroup's searches. It needs NumPy below 2, so it runs in the Python that MINESQL_PYSUBGROUP names."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from benchmarks.routes.sessions import database

SERVER = Path(__file__).parents[1] / "pysubgroup_server.py"


@contextmanager
def session(path: Path) -> Iterator["subprocess.Popen[str]"]:
    """A process that has imported pysubgroup, and holds the table as a data frame."""
    if "MINESQL_PYSUBGROUP" not in os.environ:
        raise FileNotFoundError("Set MINESQL_PYSUBGROUP to a Python that has pysubgroup and numba.")
    with database(path) as db:
        db.table("records").to_csv("records.csv")
    command = [os.environ["MINESQL_PYSUBGROUP"], "-P", "-Wignore", str(SERVER), "records.csv"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=sys.stderr, text=True) as server:
        assert server.stdout is not None
        server.stdout.readline()
        yield server


def top_segments(server: "subprocess.Popen[str]", **question: object) -> pd.DataFrame:
    assert server.stdin is not None and server.stdout is not None
    print(json.dumps(question), file=server.stdin, flush=True)
    return pd.DataFrame(json.loads(server.stdout.readline()), columns=["items", "n", "n_test"])
