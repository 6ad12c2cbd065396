"""Made tables.sql and answers.jsonl, which stand for users' saved tables and so must never be made again.

It ran in a checkout of commit a5d9b72, on that commit's generated example data, with DuckDB 2.0:

    PYTHONPATH=. python PATH/TO/make.py
"""

import json
import warnings
from pathlib import Path

import duckdb

import minesql

DATA = {
    "sales": "SELECT basket_id, customer_id % 12 AS household, store, sold_at, product, quantity "
    "FROM read_table('examples/sales.csv') WHERE basket_id <= 160",
    "customers": "FROM read_table('examples/customers.csv') WHERE customer_id <= 100",
    "products": "SELECT product, category, department FROM read_table('examples/products.csv')",
    "taxonomy": "FROM read_table('examples/taxonomy.csv')",
}
PARAMS = {"old": 50}
SALES = "FROM sales WHERE basket_id % 2 = HALF"
JOINED = "FROM sales JOIN products USING (product) WHERE basket_id % 2 = HALF"
PEOPLE = "FROM customers WHERE customer_id % 2 = HALF"
BASKETS = f"{SALES} GROUP BY basket_id"
VISITS = f"product {SALES} GROUP BY household SEQUENCE BY sold_at"
SET, SEQUENCE = "items, n", "elements, n"
RULE = "antecedent, consequent, n, n_antecedent, n_consequent"
# Each is mined on the even keys, and used on the odd ones: its kind, clauses, condition and columns.
TABLES = {
    "itemsets": ("ITEMSETS", f"product {BASKETS}", "size >= 2", SET),
    "closed_numbers": ("CLOSED ITEMSETS", f"quantity {BASKETS}", "TRUE", SET),
    "amounts": (
        "ITEMSETS",
        f"MIN_APRIORI(product, quantity) {BASKETS}",
        "size = 2",
        "items, round(support, 6)",
    ),
    "rules": ("RULES", f"product {BASKETS}", "lift > 1", RULE),
    "by_store": ("RULES", f"product {SALES} PARTITION BY store GROUP BY basket_id", "TRUE", f"store, {RULE}"),
    "negative": ("NEGATIVE PATTERNS", f"product {BASKETS}", "side_n >= 8 AND lift <= 0.9", RULE),
    "deviations": ("DEVIATIONS", f"area, BINS(age, 3) {PEOPLE} TARGET weekly_spend", "TRUE", "antecedent, n"),
    "sequences": ("SEQUENCES", VISITS, "size = 3 AND length = 2", SEQUENCE),
    "sequential_rules": ("SEQUENTIAL RULES", f"{VISITS} MAX GAP INTERVAL 3 DAY", "size <= 3", RULE),
    "binned": (
        "RULES",
        f"BINS(age, 3), BINS(weekly_spend, 2, 'width'), FLAGS(children) {PEOPLE} TARGET churned",
        "size >= 3",
        RULE,
    ),
    "ranges": ("RULES", f"RANGES(income, 4), LUMP(area, 0.3) {PEOPLE}", "TRUE", f"{RULE}, expected_support"),
    "binned_by_app": (
        "RULES",
        f"BINS(age, 2, 'cluster'), LUMP(area, 0.3) {PEOPLE} PARTITION BY app",
        "TRUE",
        f"app, {RULE}",
    ),
    "binned_times": ("ITEMSETS", f"BINS(sold_at, 3), BINS(quantity, [2]), store {SALES}", "size = 3", SET),
    "rolled_up": ("RULES", f"ROLLUP(department, category) {JOINED} GROUP BY basket_id", "lift > 1.3", RULE),
    "under": ("RULES", f"product UNDER taxonomy(child, parent) {BASKETS}", "lift > 2 AND size = 2", RULE),
    "unnamed": (
        "ITEMSETS",
        f"FLAGS(age >= $old), BINS(income / $old, 2), left(md5('salt' || area), 4) {PEOPLE} "
        "PARTITION BY weekly_spend > $old",
        "size = 3",
        "items, n, n_total",
    ),
}


def dump(con, table):
    [(creation, comment)] = con.execute(
        "SELECT sql, comment FROM duckdb_tables() WHERE table_name = ?", [table]
    ).fetchall()
    rows = con.execute(f"SELECT CAST(COLUMNS(*) AS VARCHAR) FROM {table}").fetchall()
    assert rows, table
    values = ",\n".join(f"({', '.join(map(quoted, row))})" for row in rows)
    commenting = f"COMMENT ON TABLE {table} IS {quoted(comment)};\n" if comment else ""
    return f"{creation}\n{commenting}INSERT INTO {table} VALUES\n{values};\n"


def quoted(text):
    return "NULL" if text is None else "'" + text.replace("'", "''") + "'"


def uses(name, kind, clauses, columns):
    clauses = clauses.replace("HALF", "1")
    yield f"EVALUATE {name} OF {clauses} RETURNING pattern_id, {columns}"
    if kind == "RULES":
        key = "basket_id" if "basket_id" in clauses else "customer_id"
        baskets = f"{clauses.partition(' TARGET')[0].partition(' GROUP BY')[0]} GROUP BY {key}"
        yield f"RECOMMEND 2 USING {name} OF {baskets} RETURNING {key}, rank, item, antecedent LIMIT 12"


if __name__ == "__main__":
    warnings.simplefilter("ignore", minesql.Notice)
    con, folder, answers = duckdb.connect(), Path(__file__).parent, []
    db = minesql.connect(con)
    for name, query in DATA.items():
        db.sql(f"CREATE TABLE {name} AS {query}")
    for name, (kind, clauses, condition, columns) in TABLES.items():
        least = "support >= 0.1" if name == "amounts" else "TRUE" if name == "negative" else "n >= 3"
        mining = f"MINE {kind} OF {clauses.replace('HALF', '0')} HAVING {least} AND {condition} LIMIT 6"
        db.sql(f"CREATE TABLE {name} AS {mining}", PARAMS)
        for statement in uses(name, kind, clauses, columns):
            rows = db.sql(statement, PARAMS).fetchall()
            assert rows, statement
            answers.append(json.dumps({"statement": statement, "params": PARAMS, "rows": rows}) + "\n")
    head = "-- Generated example data, and the patterns that commit a5d9b72 saved from it. See make.py.\n\n"
    (folder / "tables.sql").write_text(head + "\n".join(dump(con, table) for table in (*TABLES, *DATA)))
    (folder / "answers.jsonl").write_text("".join(answers))
