"""Throwaway servers: PostgreSQL on a private socket, and Spark on 127.0.0.1."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import REQUIRES_ALL, unavailable

SPARK_SETTINGS = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.log.level": "OFF",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
    # On a few rows, the optimizing compiler takes more time than it saves.
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
    "-XX:ReservedCodeCacheSize=256m",
}


def require(engine, module):
    if not REQUIRES_ALL and engine not in os.environ.get("MINESQL_ENGINES", "").split(","):
        pytest.skip(f"MINESQL_ENGINES doesn't name {engine}")
    if not find_spec(module):
        unavailable(f"{module} isn't installed")


@dataclass(frozen=True)
class Postgres:
    folder: Path
    programs: Path

    def url(self, role):
        return f"postgresql://{role}@/postgres?host={self.folder}"

    def administer(self, sql):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def emptied(self):
        self.administer("DROP OWNED BY analyst CASCADE; GRANT ALL ON SCHEMA public TO analyst")
        self.administer("GRANT CREATE ON DATABASE postgres TO analyst")
        return self.url("analyst")


@contextmanager
def postgres():
    require("postgres", "psycopg")
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        unavailable("PostgreSQL's initdb isn't installed")
    programs = Path(initdb).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="minesql-postgres-") as folder:

        def run(program, *arguments):
            command = [programs / program, "-D", folder, *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        # As on most real servers, text doesn't sort by code point.
        locale = ["--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en-US"]
        run("initdb", "--no-sync", "--auth=trust", "-U", "postgres", "-E", "UTF8", *locale)
        run("pg_ctl", "start", "-l", "log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        try:
            server = Postgres(Path(folder), programs)
            server.administer("CREATE ROLE analyst LOGIN")
            yield server
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def spark_environment():
    require("spark", "pyspark")
    if not shutil.which("java") and "JAVA_HOME" not in os.environ:
        unavailable("Java isn't installed")
    return {"SPARK_LOCAL_IP": "127.0.0.1"}


@contextmanager
def spark(folder):
    os.environ.update(spark_environment())
    from pyspark.sql import SparkSession

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = SPARK_SETTINGS | {
        "spark.sql.warehouse.dir": str(folder / "tables"),
        "spark.local.dir": str(folder),
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(port),
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        yield session
