"""minesql, through each of its interfaces."""

import io
import json
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

import minesql
from benchmarks.routes.sessions import database


def statement(connection: Any, text: str) -> pd.DataFrame:
    """An Arrow-backed frame, as the quickest peers give."""
    frame: pd.DataFrame = minesql.connect(connection).sql(text).arrow().to_pandas(types_mapper=pd.ArrowDtype)
    return frame


def statement_to_df(connection: Any, text: str) -> pd.DataFrame:
    return minesql.connect(connection).sql(text).df()


@contextmanager
def after(path: Path, text: str) -> Iterator[DuckDBPyConnection]:
    """A database in which a statement has already run."""
    with database(path) as db:
        minesql.connect(db).sql(text)
        yield db


@contextmanager
def frame(path: Path) -> Iterator[tuple[pd.DataFrame, int]]:
    with database(path) as db:
        lines = db.table("records").df()
    yield lines, lines["basket"].nunique()


def itemsets_function(source: tuple[pd.DataFrame, int], n: int) -> pd.DataFrame:
    lines, n_total = source
    return minesql.itemsets(lines, basket="basket", item="item", min_support=(n - 0.5) / n_total).df()


@contextmanager
def copied_file(path: Path) -> Iterator[str]:
    yield shutil.copy(path, "copy.duckdb")


def command_line(file: str, text: str) -> pd.DataFrame:
    """Unlike every other route, this one pays for starting Python and for its imports."""
    program = Path(sysconfig.get_path("scripts")) / "minesql"
    done = subprocess.run([program, file, "-c", text, "--format", "csv"], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return pd.read_csv(io.StringIO(done.stdout), converters={"items": json.loads})
