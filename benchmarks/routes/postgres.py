"""A throwaway PostgreSQL server on a private socket, and the textbook's Apriori in SQL."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
import psycopg

from benchmarks.datasets import query
from benchmarks.routes.sessions import database

SETTINGS = ["listen_addresses=", "fsync=off", "shared_buffers=256MB", "temp_buffers=256MB", "work_mem=256MB"]


def _programs() -> Path:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        raise FileNotFoundError("PostgreSQL's initdb is not on the PATH.")
    return Path(found).resolve().parent


@contextmanager
def _server() -> Iterator[Path]:
    programs, folder = _programs(), Path("postgres").resolve()
    folder.mkdir(mode=0o700)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    if user:
        folder.parent.chmod(0o711)
        shutil.chown(folder, user)
    quietly: dict[str, Any] = {"user": user, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(
        [programs / "initdb", "--no-sync", "-U", "postgres", "-E", "UTF8", folder], check=True, **quietly
    )
    # Without pg_ctl the server stays a child of this process, to be measured and stopped with it.
    options = [f"--{setting}" for setting in SETTINGS]
    server = subprocess.Popen([programs / "postgres", "-D", folder, "-k", folder, *options], **quietly)
    try:
        while subprocess.run([programs / "pg_isready", "-q", "-h", folder]).returncode:
            if server.poll() is not None:
                raise RuntimeError("PostgreSQL did not start.")
            time.sleep(0.05)
        yield folder
    finally:
        server.terminate()
        server.wait()


@contextmanager
def session(path: Path) -> Iterator[psycopg.Connection[Any]]:
    with database(path) as db:
        db.table("records").select("basket, item").write_csv("records.csv", header=False)
    with (
        _server() as folder,
        psycopg.connect(host=str(folder), user="postgres", autocommit=True) as connection,
    ):
        connection.execute("CREATE TABLE records (basket bigint, item integer)")
        with connection.cursor().copy("COPY records FROM STDIN (FORMAT csv)") as copy:
            copy.write(Path("records.csv").read_bytes())
        connection.execute("VACUUM ANALYZE records")
        yield connection


def apriori(connection: psycopg.Connection[Any], n: int) -> pd.DataFrame:
    def store(table: str, sql: str) -> int:
        rows = connection.execute(f"CREATE TEMP TABLE {table} ON COMMIT DROP AS {sql}".encode()).rowcount
        connection.execute(f"ANALYZE {table}".encode())
        return rows

    found = []
    with connection.transaction():
        store("lines", query("peers/apriori_lines", n=n))
        connection.execute("CREATE INDEX ON lines (item, basket)")
        for k in count(1):
            if k > 2 and not store(f"candidates{k}", query("peers/apriori_candidates", k=k)):
                break
            store(f"frequent{k}", query("peers/apriori_count", k=k, n=n))
            found += [(row[:-1], row[-1]) for row in connection.execute(f"TABLE frequent{k}".encode())]
    return pd.DataFrame(found, columns=["items", "n"])
