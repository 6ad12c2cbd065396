"""What is particular to DuckDB, and what minesql assumes of it beyond its documentation."""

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


SALES = "(VALUES (1, 'a'), (1, 'b'), (2, 'a')) AS sales (basket, item)"
ITEMSETS = f"MINE ITEMSETS OF item FROM {SALES} GROUP BY basket HAVING n >= 1"


def test_a_commit_between_batches_loses_no_row(db):
    db.sql("BEGIN")
    result = db.sql("MINE ITEMSETS OF range FROM range(9) GROUP BY range // 9 HAVING n >= 1")
    batches = result.batches(50)
    rows = next(batches).to_pylist()
    db.sql("COMMIT")
    rows += [row for batch in batches for row in batch.to_pylist()]
    assert len(rows) == 511
    assert rows == result.arrow().to_pylist()


def test_pivot_stands_alone_around_mine_or_inside_it(db):
    alone = db.sql("PIVOT (SELECT 1 k, 'a' p, 2 v) ON p USING sum(v)")
    assert (len(alone), alone.columns, alone.fetchall()) == (1, ["k", "a"], [(1, 2)])
    assert db.sql(f"PIVOT ({ITEMSETS}) ON size USING sum(n) GROUP BY n_total").fetchall() == [(2, 3, 1)]
    flags = f"(PIVOT (FROM {SALES}) ON item USING count(*))"
    assert (
        db.sql(f"MINE ITEMSETS OF FLAGS(a, b) FROM {flags} HAVING n >= 1").fetchall()
        == db.sql(ITEMSETS).fetchall()
    )


def test_a_catalog_without_duckdbs_transactions(db):
    # DuckLake and the other foreign catalogs are extensions, so this stands in for their refusal.
    db.sql("CREATE MACRO txid_current() AS error('DuckTransaction::Get called on non-DuckDB transaction')")
    db.sql(ITEMSETS).save("itemsets")
    assert len(db.sql("FROM itemsets")) == 3


@pytest.mark.skipif(duckdb.__version__ < "2", reason="the setting is a boolean before DuckDB 2")
def test_names_that_fold_to_upper_case(db, tmp_path):
    (tmp_path / "t.csv").write_text("basket,item\n1,a\n")
    usual = db.sql(ITEMSETS)
    db.sql("SET preserve_identifier_case = 'uppercase'")
    result = db.sql(ITEMSETS)
    assert result.arrow() == usual.arrow()
    assert (len(result.long()), len(next(result.batches()))) == (4, 3)
    assert len(db.sql(f"FROM read_table('{tmp_path}/t.csv')")) == 1
    assert len(db.sql(f"CREATE TABLE t AS {ITEMSETS}; EVALUATE t OF item FROM {SALES} GROUP BY basket")) == 3
    assert minesql.compile(f"{ITEMSETS} AND size <= 2", database=db)
    assert db.sql("SELECT 1 AS one").columns == ["ONE"]
