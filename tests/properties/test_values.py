"""VALUE: its columns for every kind, and the searches that it bounds."""

from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

import pyarrow as pa
import pytest
from clauses import item_conditions, thresholds
from generators import keyed, rollups, seeds, shops, sites, subsets_of, surveys, taxonomies
from hypothesis import strategies as st
from jobs import Job, check_jobs, mining_job
from oracle import expressions as sql
from oracle import results
from oracle.amounts import deviations
from oracle.items import attribute_items
from oracle.itemsets import Baskets, is_superset, itemset, itemsets
from oracle.patterns import closed
from oracle.results import Selection
from oracle.rules import disjoint_pairs, rules
from oracle.sequences import sequences, sequential_rules
from oracle.values import with_values

from minesql.patterns import value_bounds
from minesql.search import utility

AMOUNTS = [
    (pa.int64(), [1, 2, 3, 5, 8, 40]),
    (pa.int64(), [7, -3, 0, 12, -9, None, 2, 30]),
    (pa.int64(), [-1, -4, 0, None, 2]),
    (pa.decimal128(9, 2), [Decimal("0.10"), Decimal("2.99"), Decimal("-1.25"), Decimal("15.00"), None]),
    (pa.float64(), [0.1, 0.2, 0.3, 7.5, -0.7, 0.0, None]),
]
NO_CONDITION = st.nothing()
pushdown = st.sampled_from(["", "", "OPTIONS (pushdown = false)"])


@dataclass(frozen=True)
class Valued:
    """A table with the column `value`, and its rows as the oracle takes them."""

    table: pa.Table
    rows: list


@st.composite
def valued(draw, lines, key, gives):
    """Some lines are repeated, each time with a value of its own."""
    kind, amounts = draw(st.sampled_from(AMOUNTS))
    random = Random(draw(seeds))
    lines = lines.take([*range(len(lines)), *random.choices(range(len(lines)), k=3)])
    lines = lines.append_column("value", pa.array(random.choices(amounts, k=len(lines)), kind))
    return Valued(
        lines, [(row[key], gives(row), row["value"]) for row in lines.to_pylist() if row[key] is not None]
    )


def valued_kind(kind, has_total=True):
    leading = "total_value" if has_total else "basket_value"
    columns = f"{kind.default_columns} {leading} value_share"
    return replace(kind, default_columns=columns, default_order=(sql.column(leading), "DESC"))


@st.composite
def bounded(draw, kind, patterns, conditions=NO_CONDITION, extras=()):
    """A selection whose search is bounded by a value that some pattern has, by a top-k, or by a count."""
    leading = kind.default_order[0].sql
    name = draw(st.sampled_from([leading, leading, "basket_value", "value_share"]))
    having = draw(st.lists(conditions | st.builds(sql.compare, *map(st.just, ("size", "<=", 2))), max_size=1))
    selection = Selection(kind, having, [sql.column(extra) for extra in extras])
    levels = sorted({round(float(p[name]), 4) for p in patterns if (p[name] or 0) > 0.001})
    way = draw(st.sampled_from(["floor", "top", "both", "count"]))
    if way in ("floor", "both") and levels:
        having.append(sql.compare(name, draw(st.sampled_from([">=", ">"])), draw(st.sampled_from(levels))))
    if way == "count" or draw(st.integers(0, 3)) == 3:
        having.append(draw(thresholds()))
    if way in ("top", "both") or not levels:
        ranked = draw(st.sampled_from([name, name, leading, "n"]))
        return replace(selection, order_by=[(sql.column(ranked), "DESC")], limit=draw(st.integers(1, 12)))
    return selection


@st.composite
def basket_jobs(draw, kind, prefix=""):
    shop = draw(shops(max_items=5))
    sales = draw(valued(shop.tables["sales"], "basket", lambda row: {row["item"]}))
    found = rules(shop.data) if kind is results.RULES else itemsets(shop.data)
    patterns = with_values(closed(found, is_superset) if prefix else found, sales.rows)
    extras = ["basket_value"] + ["antecedent_value", "consequent_value"] * (kind is results.RULES)
    selection = draw(bounded(valued_kind(kind), patterns, item_conditions(shop.catalog, patterns), extras))
    source = f"{shop.source} VALUE value"
    return mining_job({"sales": sales.table}, source, selection, patterns, draw(pushdown), prefix)


@st.composite
def hierarchy_jobs(draw, hierarchies):
    tree = draw(hierarchies)
    contents = draw(keyed(subsets_of(tree.values), 4, 7))
    lines = tree.table(
        [(key, item) for key, items in contents.items() for item in sorted(items) or [None]], basket=int
    )
    items = {values: item for item, values in tree.values.items()}

    def gives(row):
        item = items.get(tuple(row[name] for name in tree.columns))
        return set() if item is None else tree.catalog.with_ancestors([item])

    sales = draw(valued(lines, "basket", gives))
    has_total = not any(
        tree.catalog.is_legal([a, b]) for _, given, _ in sales.rows for a in given for b in given
    )
    patterns = with_values(itemsets(Baskets(contents, tree.catalog)), sales.rows, has_total)
    selection = draw(bounded(valued_kind(results.ITEMSETS, has_total), patterns))
    source = f"OF {tree.form} FROM sales GROUP BY basket VALUE value"
    return mining_job({"sales": sales.table, **tree.tables}, source, selection, patterns, draw(pushdown))


@st.composite
def segment_jobs(draw, kind, is_grouped):
    """Without GROUP BY, a row counts once however many of a pattern's items it gives."""
    lines = (
        draw(surveys()).tables["people"].drop_null()
        if kind is results.DEVIATIONS
        else draw(surveys()).tables["people"]
    )
    lines = pa.concat_tables(
        [lines, lines.from_pylist([{"person": 1, "browser": "x", "country": "x", "hours": 9}], lines.schema)]
    )
    people = draw(
        valued(
            lines, "person", lambda row: attribute_items({name: row[name] for name in ("browser", "country")})
        )
    )
    rows = people.rows if is_grouped else [(at, *row[1:]) for at, row in enumerate(people.rows)]
    data = Baskets(
        {key: set().union(*(given for other, given, _ in rows if other == key)) for key, *_ in rows}
    )
    source = f"OF browser, country FROM people {'GROUP BY person' * is_grouped}"
    found = itemsets(data)
    if kind is results.DEVIATIONS:
        source += " TARGET hours"
        statistics = deviations(data, dict(enumerate(people.table["hours"].to_pylist())))
        found = [type(each)(itemset(each["antecedent"], data) | each) for each in statistics]
    patterns = with_values(found, rows, has_total=not is_grouped)
    selection = draw(bounded(valued_kind(kind, has_total=not is_grouped), patterns))
    if kind is results.DEVIATIONS:  # q_value needs a count
        selection = replace(
            selection, kind=replace(selection.kind, default_columns="antecedent n mean total_value")
        )
        clauses = selection.sql.replace("ORDER BY", "RETURNING antecedent, n, mean, total_value ORDER BY")
        clauses += "" if selection.limit else " RETURNING antecedent, n, mean, total_value"
        statement = f"MINE DEVIATIONS {source} VALUE value {clauses}"
        return Job({"people": people.table}, statement, list(selection.columns), selection.rows(patterns))
    return mining_job({"people": people.table}, f"{source} VALUE value", selection, patterns)


@st.composite
def sequence_jobs(draw, kind):
    site = draw(sites())
    visits = draw(valued(site.tables["visits"], "visitor", lambda row: {row["item"]}))
    found = sequences(site.data) if kind is results.SEQUENCES else sequential_rules(site.data)
    patterns = with_values(found, visits.rows, has_total=False)
    selection = draw(bounded(valued_kind(kind, has_total=False), patterns))
    return mining_job(
        {"visits": visits.table}, f"{site.source} VALUE value", selection, patterns, draw(pushdown)
    )


@st.composite
def negative_jobs(draw):
    shop = draw(shops(max_items=4))
    sales = draw(valued(shop.tables["sales"], "basket", lambda row: {row["item"]}))
    having = [sql.compare("side_n", ">=", 2), sql.compare("lift", "<=", 1)]
    selection = Selection(
        valued_kind(results.NEGATIVE_PATTERNS), having, [sql.column("consequent_value")], limit=9
    )
    patterns = with_values(disjoint_pairs(shop.data), sales.rows)
    return mining_job({"sales": sales.table}, f"{shop.source} VALUE value", selection, patterns)


@st.composite
def partition_jobs(draw):
    """Each partition has its own total, and finds its own threshold."""
    kind, amounts = draw(st.sampled_from(AMOUNTS))
    random, tables, stores = Random(draw(seeds)), [], []
    for store in range(3):
        shop = draw(shops(max_items=4, alphabet=list("abcd")))
        lines = shop.tables["sales"].select(["basket", "item"])
        values = [value and value * (store + 1) for value in random.choices(amounts, k=len(lines))]
        values = [round(value, 2) if isinstance(value, float) else value for value in values]
        lines = lines.append_column("value", pa.array(values, kind))
        tables.append(lines.append_column("store", pa.array([store] * len(lines))))
        rows = [(row["basket"], {row["item"]}, row["value"]) for row in lines.to_pylist() if row["basket"]]
        stores.append(with_values(itemsets(shop.data), rows))
    selection = draw(bounded(valued_kind(results.ITEMSETS), stores[1]))
    return Job(
        {"sales": pa.concat_tables(tables)},
        f"MINE ITEMSETS OF item FROM sales PARTITION BY store GROUP BY basket VALUE value {selection.sql}",
        ["store", *selection.columns],
        [(store, *row) for store, patterns in enumerate(stores) for row in selection.rows(patterns)],
    )


@st.composite
def evaluation_jobs(draw):
    earlier, shop = (draw(shops(max_items=4, alphabet=list("abcd"))) for _ in range(2))
    sales = draw(valued(shop.tables["sales"], "basket", lambda row: {row["item"]}))
    given = [itemset(items, shop.data) for items in earlier.data.occurring()]
    selection = Selection(valued_kind(results.ITEMSETS), extras=[sql.column("basket_value")])
    return Job(
        {"earlier": earlier.tables["sales"], "sales": sales.table},
        f"EVALUATE known {shop.source} VALUE value {selection.sql}",
        list(selection.columns),
        selection.rows(with_values(given, sales.rows)),
        {"known": "MINE ITEMSETS OF item FROM earlier GROUP BY basket HAVING n >= 1"},
    )


def test_itemsets(warehouse):
    check_jobs(basket_jobs(results.ITEMSETS), warehouse)


def test_small_batches_and_passes_that_are_given_up(warehouse, monkeypatch):
    monkeypatch.setattr(utility, "_PAIRS_PER_BATCH", 20)
    monkeypatch.setattr(utility, "_WORTH_BUCKETS", 0)
    monkeypatch.setattr(utility, "_BUCKETS", 7)
    monkeypatch.setattr(utility, "_WORTH_PROBING", 0)
    monkeypatch.setattr(value_bounds, "_SMALLEST_TRIAL", 6)
    monkeypatch.setattr(value_bounds, "_GROWTH_PER_PASS", 1)
    check_jobs(basket_jobs(results.ITEMSETS), warehouse, share=0.3)


def test_rules(warehouse):
    check_jobs(basket_jobs(results.RULES), warehouse, share=0.4)


def test_closed_itemsets(warehouse):
    check_jobs(basket_jobs(results.ITEMSETS, "CLOSED"), warehouse, share=0.2)


@pytest.mark.parametrize("hierarchies", [rollups(), taxonomies()], ids=["rollup", "under"])
def test_hierarchies(warehouse, hierarchies):
    check_jobs(hierarchy_jobs(hierarchies), warehouse, share=0.2)


@pytest.mark.parametrize(
    ("kind", "is_grouped"),
    [(results.ITEMSETS, False), (results.ITEMSETS, True), (results.DEVIATIONS, False)],
    ids=["segments", "grouped", "deviations"],
)
def test_several_attributes(warehouse, kind, is_grouped):
    check_jobs(segment_jobs(kind, is_grouped), warehouse, share=0.15)


@pytest.mark.parametrize("kind", [results.SEQUENCES, results.SEQUENTIAL_RULES], ids=["sequences", "rules"])
def test_sequences_take_their_whole_value(warehouse, kind):
    check_jobs(sequence_jobs(kind), warehouse, share=0.15)


def test_negative_patterns(warehouse):
    check_jobs(negative_jobs(), warehouse, share=0.1)


def test_partitions(warehouse):
    check_jobs(partition_jobs(), warehouse, share=0.3)


def test_evaluate(warehouse):
    check_jobs(evaluation_jobs(), warehouse, share=0.1)
