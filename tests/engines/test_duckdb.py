"""What the templates assume of DuckDB beyond its documentation."""

import duckdb
import pytest

import minesql


@pytest.mark.parametrize("in_transaction", [False, True])
def test_the_rowids_of_a_table_stored_by_many_threads_are_consecutive(in_transaction):
    with duckdb.connect(config={"threads": 8}) as connection:
        engine = minesql.connect(connection).engine
        if in_transaction:
            engine.run("BEGIN")
        engine.materialize("source", "FROM range(1000000)")
        branches = [f"FROM source WHERE hash(range) % 7 = {share}" for share in range(3)]
        with engine.tuned():
            rows = engine.materialize("numbered", " UNION ALL ".join(branches), numbered=True)
        assert engine.fetch("SELECT max(rowid) - min(rowid) + 1 FROM numbered") == [(rows,)]
