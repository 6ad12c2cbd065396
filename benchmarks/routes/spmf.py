"""SPMF's Java miners, in a JVM that is already running. They read and write files."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from py4j.java_gateway import JavaGateway

from benchmarks.datasets import query
from benchmarks.questions import Sequences
from benchmarks.routes.coding import Lists, arrow_frame, code_items
from benchmarks.routes.sessions import database
from benchmarks.stopwatch import mining


@contextmanager
def session(path: Path) -> Iterator[tuple[DuckDBPyConnection, JavaGateway]]:
    jar = str(files("spmf") / "binaries" / "spmf.jar")
    with database(path) as db, closing(JavaGateway.launch_gateway(classpath=jar, die_on_exit=True)) as java:
        yield db, java


def sequences(
    source: tuple[DuckDBPyConnection, JavaGateway], question: Sequences, algorithm: str
) -> pd.DataFrame:
    db, java = source
    # SPMF measures a gap in elements, so under a max gap rare items must keep their places.
    items = code_items(db, "item", 1 if question.max_gap else question.n)
    [(total,)] = db.execute(
        f"COPY ({query('peers/spmf_input')}) TO 'sequences.txt' (HEADER false)"
    ).fetchall()

    settings = [f"{(question.n - 0.5) / total:.12f}"]
    if question.max_gap:
        settings += [""] * {"SPAM": 2, "CM-SPAM": 3}[algorithm] + [str(question.max_gap)]
    parameters = java.new_array(java.jvm.String, len(settings))
    parameters[0 : len(settings)] = settings
    with mining():
        java.jvm.ca.pfv.spmf.gui.CommandProcessor.runAlgorithm(
            algorithm, "sequences.txt", "patterns.txt", parameters
        )

    found = db.sql(query("peers/spmf_output")).to_arrow_table()
    patterns = found["elements"].combine_chunks()
    elements = Lists.from_arrow(patterns.values)
    decoded = Lists(elements.offsets, elements.codes - 1).decode(items)
    return arrow_frame(elements=pa.ListArray.from_arrays(patterns.offsets, decoded), n=found["n"])
