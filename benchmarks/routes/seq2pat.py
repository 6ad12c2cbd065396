"""Seq2Pat's C++ miner, for one-item elements with a max gap."""

import pandas as pd
from duckdb import DuckDBPyConnection
from sequential.seq2pat import Attribute, Seq2Pat

from benchmarks.datasets import query
from benchmarks.questions import Sequences
from benchmarks.routes.coding import Lists, arrow_frame, code_sequences, one_item_elements
from benchmarks.stopwatch import mining


def sequences(db: DuckDBPyConnection, question: Sequences) -> pd.DataFrame:
    events, times, items = code_sequences(db, question.n)
    miner = Seq2Pat(events.to_python(range(1, len(items) + 1)), max_span=None)
    miner.add_constraint(Attribute(times.to_arrow().to_pylist()).gap() <= question.max_gap)
    with mining():
        # get_patterns would fork, send this through a queue and sort it.
        found = miner._get_cython_imp(question.n).mine()
    # Seq2Pat omits one-item patterns.
    found += [[code + 1, n] for code, n in db.sql(query("peers/single_events", n=question.n)).fetchall()]
    counts = [pattern.pop() for pattern in found]
    patterns = Lists.from_python(found)
    return arrow_frame(
        elements=one_item_elements(Lists(patterns.offsets, patterns.codes - 1), items), n=counts
    )
