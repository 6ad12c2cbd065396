"""DIVERSE keeps what going down the whole result would keep."""

from dataclasses import replace

import pyarrow as pa
import pytest
from generators import shops, sites
from hypothesis import strategies as st
from jobs import Job, check_jobs
from oracle import expressions as sql
from oracle import results
from oracle.itemsets import itemset, itemsets
from oracle.results import Selection
from oracle.rules import disjoint_pairs, rules
from oracle.sequences import sequences, sequential_rules
from oracle.values import diverse, with_values

from minesql.patterns import diverse as product

MINERS = {
    results.ITEMSETS.name: itemsets,
    results.RULES.name: rules,
    results.NEGATIVE_PATTERNS.name: disjoint_pairs,
    results.SEQUENCES.name: sequences,
    results.SEQUENTIAL_RULES.name: sequential_rules,
}
orders = st.sampled_from([[], [(sql.column("size"), "DESC")], [(sql.column("n"), "ASC")]])


@st.composite
def choices(draw, by=(None, None, "item_label", "department")):
    """The clauses, and what they keep of a partition's patterns."""
    by, limit = draw(st.sampled_from(by)), draw(st.sampled_from([6, 3, 20, 1]))
    share = draw(st.sampled_from([None, 0.7, 0.25, 1, 0.6]))
    words = ["DIVERSE", by and f"BY {by}", share and f"OVERLAP {share}", f"LIMIT {limit}"]

    def rows(selection, patterns):
        return selection.rows(diverse(selection.patterns(patterns), limit, by, share or 0.5))

    return " ".join(filter(None, words)), rows


@st.composite
def jobs(draw, kind):
    data = draw(sites() if "SEQUEN" in kind.name else shops(max_items=5))
    having = [sql.compare("n", ">=", draw(st.integers(1, 2)))]
    if kind is results.NEGATIVE_PATTERNS:
        having = [sql.compare("side_n", ">=", 1), sql.compare("lift", "<=", 1)]
    selection = Selection(kind, having, order_by=draw(orders))
    clauses, rows = draw(choices())
    options = draw(st.sampled_from(["", "OPTIONS (pushdown = false)"]))
    statement = f"MINE {kind.name} {data.source} {selection.sql} {clauses} {options}"
    return Job(data.tables, statement, list(selection.columns), rows(selection, MINERS[kind.name](data.data)))


@st.composite
def valued_partition_jobs(draw):
    """With a threshold on value alone."""
    kind = replace(results.ITEMSETS, default_columns="items size n n_total support total_value value_share")
    selection = Selection(
        kind, [sql.compare("total_value", ">=", 4)], order_by=[(sql.column("total_value"), "DESC")]
    )
    clauses, rows = draw(choices(by=(None, "item_label")))
    tables, expected = [], []
    for store in range(3):
        shop = draw(shops(max_items=5, alphabet=list("abcde")))
        lines = shop.tables["sales"]
        tables.append(lines.append_column("store", pa.array([store] * len(lines))))
        valued = [(row["basket"], {row["item"]}, row["price"]) for row in lines.to_pylist() if row["basket"]]
        expected += [(store, *row) for row in rows(selection, with_values(itemsets(shop.data), valued))]
    source = "OF item FROM sales PARTITION BY store GROUP BY basket VALUE price"
    statement = f"MINE ITEMSETS {source} {selection.sql} {clauses}"
    return Job({"sales": pa.concat_tables(tables)}, statement, ["store", *selection.columns], expected)


@st.composite
def evaluation_jobs(draw):
    earlier, shop = (draw(shops(max_items=4, alphabet=list("abcd"))) for _ in range(2))
    selection, (clauses, rows) = Selection(results.ITEMSETS), draw(choices(by=(None, "item_label")))
    return Job(
        {"earlier": earlier.tables["sales"], **shop.tables},
        f"EVALUATE known {shop.source} {clauses}",
        list(selection.columns),
        rows(selection, [itemset(items, shop.data) for items in earlier.data.occurring()]),
        {"known": "MINE ITEMSETS OF item FROM earlier GROUP BY basket HAVING n >= 1"},
    )


@pytest.fixture
def short_stretches(monkeypatch):
    """So that tiny results take several stretches, and several rounds in each."""
    monkeypatch.setattr(product, "_FIRST_STRETCH", 1)
    monkeypatch.setattr(product, "_FRONT", range(2, 3))


@pytest.mark.parametrize("kind", [getattr(results, name.replace(" ", "_")) for name in MINERS], ids=MINERS)
def test_each_kind(warehouse, kind):
    check_jobs(jobs(kind), warehouse, share=0.2)


def test_a_long_way_down(warehouse, short_stretches):
    check_jobs(jobs(results.ITEMSETS), warehouse, share=0.3)


def test_partitions_with_value(warehouse, short_stretches):
    check_jobs(valued_partition_jobs(), warehouse, share=0.2)


def test_evaluate(warehouse):
    check_jobs(evaluation_jobs(), warehouse, share=0.1)
